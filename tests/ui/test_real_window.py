"""From the menu through every main screen and out again, by real keys and clicks."""

import shutil
import subprocess
import sys

import pytest

from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.storage.profiles import load_profile
from handmorra.storage.recordings import list_recordings
from tests.support.real_window import ROOT, display, real_window
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="a real window needs Xvfb and xdotool",
)


def calibrate(window):
    window.click("calibrate")
    window.wait_for("HandCalibration", "Good distance")
    window.press("Return")
    window.wait_for("HandCalibration", "Read right after")
    window.click("save")
    window.wait_for("HandCalibration", "Try it")
    window.click("done")
    window.wait_for("MenuScene")
    assert set(load_profile("default", print).fits["shapes"].examples) >= {"paper", "well"}


def play_a_match(window):
    window.click("rivals")
    window.wait_for("RivalsScene")
    window.click("mode", across=0.8)
    window.click("fewer-points")
    window.press("Return", "Return", "Escape")
    window.wait_for("MenuScene")
    window.click("play")
    window.wait_for("PracticeScene")
    window.click("skip")
    window.wait_for("MatchScene", "Rematch")
    window.press("c")
    window.wait_for("CoachScene", "Try this")
    window.press("Escape")
    window.wait_for("MatchScene", "Rematch")
    window.click("leave")
    window.wait_for("MenuScene")
    (stored,) = list_recordings()
    recording = read_recording(stored.path)
    assert (recording.end.reason, max(recording.end.score), check(recording)) == ("points", 2, [])
    assert {own for own, _ in recording.played()} == {"paper"}


def watch_the_replay(window):
    window.click("recordings")
    window.wait_for("RecordingsScene", "passes")
    window.press("Return")
    window.wait_for("ReplayScene", "Whole match checked")
    window.press("Left", "Home", "Right")
    window.wait_for("ReplayScene", "Round 1: seal")
    window.click("seek", across=0.99)
    window.wait_for("ReplayScene", " won 2–")
    window.click("back")
    window.wait_for("RecordingsScene")
    window.press("Escape")
    window.wait_for("MenuScene")


def ask_the_coach(window):
    window.click("coach")
    window.wait_for("CoachScene", "always threw scissors")
    window.click("back")
    window.wait_for("MenuScene")


def try_the_lab(window):
    window.click("lab")
    window.click("weight-well")
    window.press("4", "1")
    window.wait_for("LabScene", "41%")
    window.click("run")
    # The equilibrium takes a third of a point from each of the 1,500 stones.
    window.wait_for("LabScene", "−500")
    window.click("page", across=0.9)
    window.wait_for("LabScene", "1/3")
    window.press("Escape")
    window.wait_for("MenuScene")


def test_no_screen_is_a_dead_end(tmp_path):
    with real_window(tmp_path) as window:
        for visit in (calibrate, play_a_match, watch_the_replay, ask_the_coach, try_the_lab):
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
            window.wait_for("NamingScene")
            window.press(*name, "Return")
            window.wait_for("FriendsScene", name)
        window.click("play")
        window.wait_for("MatchScene", "bea wins!")
        window.wait_for("MatchScene", "ada: You showed paper")
        window.press("Escape")
        window.wait_for("FriendsScene", "0 – 1")


def test_hands_alone_go_from_the_menu_to_a_rematch_and_out():
    command = [sys.executable, "-m", "tests.support.hands_alone"]
    with display() as environment:
        game = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (game.returncode, game.stdout, game.stderr) == (0, "x11\n", "")
