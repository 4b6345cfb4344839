"""Scripted hands that count, throw and point. Run as a module, they play with no key or click."""

import pygame
import pytest

from handmorra.ui.flows import main_menu
from handmorra.ui.match.flow import MatchScreen
from handmorra.ui.screens.menu import Menu
from tests.support.chance import seed_system_chance
from tests.support.window import Driver


def count_fingers(window, *signs):
    for sign in signs:
        window.hand_source.signs = sign
        window.wait(1.5)


def throw_until(window, is_done, fingers, guess=None):
    """Open a fist to `fingers` just after each beat. With a `guess`, the other hand shows it."""
    session = window.screen.table.session
    match, beat = session.match, 0.0
    for _ in range(1500):
        if is_done():
            window.hand_source.signs = None
            return
        now = session.now
        beat = match.due if match.due and now > beat + 0.45 else beat
        sign = fingers if beat <= now < beat + 0.45 else "0"
        window.hand_source.signs = (guess, sign) if guess else sign
        window.frames(1, 0.05)
    raise AssertionError(f"stuck at {window.words}")


def play_by_hands_alone(window):
    """From the menu through the morra lesson and a match to a rematch, and out."""
    window.app.remember(opponent="equilibrium", points={"morra": 1})
    for control in ("games", "game-morra", "play", "hand"):
        window.point(control)
    count_fingers(window, *"502")
    for fingers, card in (("2", "You take 1 point"), ("1", "Now the beat"), ("3", "You can play")):
        window.point("go")
        throw_until(window, lambda card=card: window.shows(card), fingers, guess="3")
    window.point("go")
    first = window.screen
    window.point("pause")
    window.point("resume")
    throw_until(window, lambda: window.shows("Rematch"), "2", guess="3")
    window.point("onward")
    assert isinstance(window.screen, MatchScreen) and window.screen is not first
    window.point("pause")
    window.point("leave")
    assert isinstance(window.screen, Menu)
    window.point("quit")
    assert not window.app.is_running


if __name__ == "__main__":
    seed_system_chance(pytest.MonkeyPatch())
    with Driver() as window:
        window.show(main_menu(window.app))
        play_by_hands_alone(window)
        print(pygame.display.get_driver())
