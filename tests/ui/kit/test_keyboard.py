import gzip
import json
import shutil
import subprocess

import pygame
import pytest

from handmorra.storage import home
from handmorra.storage.settings import Settings, update_settings
from handmorra.ui.kit.inputs import by_position
from tests.support.real_window import real_window

# X's numbers for the keys that a US keyboard calls Q, W, E, A, S, D, and 2 and P.
LEFT_BLOCK, TWO, PAUSE = (24, 25, 26, 38, 39, 40), 11, 33


@pytest.mark.parametrize(
    ("scancode", "typed", "meant"),
    [
        (pygame.KSCAN_Q, "й", "q"),
        (pygame.KSCAN_Q, "a", "q"),
        (pygame.KSCAN_2, "é", "2"),
        (pygame.KSCAN_SLASH, "-", "-"),
        (pygame.KSCAN_SEMICOLON, "m", "m"),
        (pygame.KSCAN_SEMICOLON, "s", "\0"),
    ],
)
def test_a_key_goes_by_its_position(scancode, typed, meant):
    press = pygame.Event(pygame.KEYDOWN, key=ord(typed), scancode=scancode, mod=0)
    assert by_position(press).key == ord(meant)


@pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))), reason="it needs the X tools"
)
@pytest.mark.parametrize(
    ("layout", "letters", "pause"),
    [("ru", "ЙЦУФЫВ", "З"), ("fr", "AZEQSD", "P"), ("gr", ";ΣΕΑΣΔ", "Π")],
)
def test_morra_is_played_on_another_layout_in_a_real_window(tmp_path, layout, letters, pause):
    chosen = Settings(game="morra", input="mouse", practised=("morra",), points={"morra": 50})
    update_settings(lambda _: chosen, pytest.fail)
    with real_window(tmp_path) as window:
        window.wait_for("Menu")
        window.send("key", "shift")
        subprocess.run(["setxkbmap", layout], env=window.environment, check=True)
        window.click("play")
        for key in LEFT_BLOCK:
            window.press(key, TWO)
        assert {*letters, pause} <= set(window.screen["words"])
        window.press(PAUSE)
        window.click("leave")
        window.wait_for("Menu")
    assert moves_played() == [f"2:{2 + guess}" for guess in range(6)]


def moves_played():
    (path,) = (home() / "recordings").iterdir()
    with gzip.open(path) as file:
        return [it["moves"][0] for it in map(json.loads, file) if it.get("event") == "round"]
