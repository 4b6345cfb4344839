"""The installed command, in a real window, from real video."""

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from handmorra.storage.profiles import update_profile
from tests.support import videos, words
from tests.support.real_window import display

pytestmark = pytest.mark.skipif(not shutil.which("Xvfb"), reason="a real window needs Xvfb")
# Real seconds after which a window is taken to have hung.
DEADLOCK = 300


def in_window(*flags, **variables):
    command = [sys.executable, "-m", "handmorra", "play", "--json", *flags]
    with display() as environment:
        environment.pop("SDL_AUDIODRIVER")
        ran = subprocess.run(
            command, env=environment | variables, capture_output=True, text=True, timeout=DEADLOCK
        )
    assert (ran.returncode, ran.stderr) == (0, "")
    return [json.loads(line) for line in ran.stdout.splitlines()]


def test_the_window_plays_a_video_just_as_headless_does(run, shared_data, tmp_path):
    shapes = ["paper", "well", "stone", "scissors"]
    video = videos.save(tmp_path / "shapes.avi", videos.on_the_beat(shared_data, shapes))
    flags = ["--source", video, "--trigger", "hold", "--seed", "5", "--no-record"]
    events = in_window(*flags)
    assert [event["moves"][0] for event in events if "moves" in event] == shapes
    assert events == run("play", *flags, "--headless", "--json").records


def test_ctrl_c_ends_a_match_in_the_window_as_done():
    command = [sys.executable, "-m", "handmorra", "play", "--json", "--input", "mouse"]
    with (
        display() as environment,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as game,
    ):
        assert json.loads(game.stdout.readline())["event"] == "seal"
        game.send_signal(signal.SIGINT)
        assert json.loads(game.stdout.read())["reason"] == "stopped"
    assert game.returncode == 0


def test_morra_is_called_through_the_microphone_to_its_end(run, shared_data, tmp_path):
    update_profile("default", lambda profile: replace(profile, voice=words.taught_voice()), print)
    # The fist comes last: one that opens half a beat later is a late count, and no 0.
    shapes, calls = ["scissors", "paper", "scissors", "stone"], [3, 7, 4, 3]
    video = videos.save(tmp_path / "morra.avi", videos.on_the_beat(shared_data, shapes))
    said = [(beat - 0.1, words.spoken(call)) for beat, call in enumerate(calls, 1)]
    (words.room(30, *said) * 32767).astype("<i2").tofile(tmp_path / "in.raw")
    events = in_window(
        *["--source", video, "--game", "morra", "--calls", "voice", "--points", "1", "--seed", "2"],
        SDL_AUDIODRIVER="disk",
        SDL_DISKAUDIOFILEIN=str(tmp_path / "in.raw"),
        SDL_DISKAUDIOFILE=str(tmp_path / "out.raw"),
    )
    moves = [event["moves"][0] for event in events if "moves" in event]
    assert (moves, events[-1]["reason"]) == (["2:3", "5:7", "2:4", "0:3"], "points")
    replayed = run("replay", events[-1]["recording"], "--headless", "--json")
    assert replayed.status == 0
    assert replayed.records == [*events[:-1], events[-1] | {"recording": None}]
