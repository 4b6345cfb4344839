"""From the menu through every main screen and out again, by real keys and clicks."""

import shutil
import subprocess
import sys

import pytest

from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.storage.recordings import list_recordings
from tests.support.real_window import ROOT, display, real_window
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="a real window needs Xvfb and xdotool",
)


def look_at_calibrating(window):
    window.click("profiles")
    window.click("shapes")
    window.wait_for("Trial", "Paper")
    window.click("done")
    window.click("back")
    window.wait_for("Menu")


def play_a_match(window):
    window.click("settings")
    window.wait_for("SettingsScreen")
    window.press("Left", "Left", "Left", "Escape")
    window.click("rivals")
    window.click("free")
    window.wait_for("Practice")
    window.click("skip")
    window.wait_for("EndCard", "Rematch")
    window.click("leave")
    window.wait_for("Menu")
    (stored,) = list_recordings()
    recording = read_recording(stored.path)
    assert (recording.end.reason, max(recording.end.score), check(recording)) == ("points", 2, [])
    assert {played.moves[0] for played in recording.rounds} == {"paper"}


def watch_the_replay(window):
    window.click("history")
    window.wait_for("History", "Rocco")
    window.click("matches")
    window.press("End", "Return")
    window.wait_for("Replay")
    window.click("seek", across=0.99)
    window.wait_for("Replay", " won 2–")
    window.click("back")
    window.wait_for("History")
    window.press("Escape")
    window.wait_for("Menu")


def try_the_lab(window):
    window.click("lab")
    window.click("page", across=0.9)
    window.wait_for("Lab", "1/3")
    window.press("Escape")
    window.wait_for("Menu")


def test_no_screen_is_a_dead_end(tmp_path):
    with real_window(tmp_path) as window:
        for visit in (look_at_calibrating, play_a_match, watch_the_replay, try_the_lab):
            visit(window)
        window.press("Escape")
        window.send("key", "Return")
        assert window.game.wait(PATIENCE) == 0
        assert window.game.stderr.read() == ""


def test_two_friends_type_their_names_and_play(tmp_path):
    with real_window(tmp_path) as window:
        window.click("friend")
        for place, name in enumerate(("ada", "bea")):
            window.click(f"person-{place}")
            window.wait_for("Naming")
            window.press(*name, "Return")
            window.wait_for("Seats", name)
        window.click("play")
        window.click("skip")
        window.wait_for("EndCard", "bea wins!")
        window.press("Escape")
        window.wait_for("Seats", "0 – 1")


def test_hands_alone_go_from_the_menu_to_a_rematch_and_out():
    command = [sys.executable, "-m", "tests.support.hands_alone"]
    with display() as environment:
        game = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (game.returncode, game.stdout, game.stderr) == (0, "x11\n", "")
