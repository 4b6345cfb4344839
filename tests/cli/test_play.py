import argparse
import shutil
import signal
import subprocess
import sys

import pytest

from handmorra.cli.play import add_arguments
from handmorra.recording.reader import read_recording
from tests.support import videos

GAME = [sys.executable, "-m", "handmorra"]


def moves(ran, side=0):
    return [line["moves"][side] for line in ran.records if line["event"] == "round"]


@pytest.fixture
def play(run):
    return lambda video, *flags: run("play", "--source", video, "--headless", "--json", *flags)


@pytest.fixture
def room(tmp_path):
    return videos.empty_room(tmp_path / "stanza è vuota.avi", seconds=2.5)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "scissors paper scissors paper"),
        (["--game", "morra", "--call", "5"], "1:5 2:5 3:5 4:5 5:5 1:5 2:5 3:5 4:5 5:5"),
    ],
)
def test_the_counting_clip_plays_what_it_shows(play, shared_data, flags, expected):
    ran = play(shared_data / "clips/count_coderenko.mp4", "--trigger", "hold", *flags)
    assert (moves(ran), ran.err, ran.status) == (expected.split(), "", 0)


@pytest.mark.parametrize("trigger", ["hold", "beat"])
@pytest.mark.parametrize("name", ["nohand_intel_man.mp4", "nohand_intel_pair.mp4"])
def test_a_clip_with_no_hand_plays_nothing(play, shared_data, name, trigger):
    ran = play(shared_data / "clips" / name, "--trigger", trigger, "--tempo", "100")
    assert (moves(ran), ran.records[-1]["score"]) == ([], [0, 0])


def test_a_spliced_video_plays_all_four_shapes_to_the_end(play, run, shared_data, tmp_path):
    shapes = ["paper", "scissors", "stone", "well"] * 3
    video = videos.save(tmp_path / "spliced.avi", videos.on_the_beat(shared_data, shapes))
    ran = play(video, "--tempo", "60", "--points", "4", "--seed", "1")
    assert len(moves(ran)) >= 4
    assert moves(ran) == shapes[: len(moves(ran))]
    end = ran.records[-1]
    assert end["reason"] == "points"
    for how in ("--headless", "--rerun"):
        again = run("replay", end["recording"], how, "--json")
        assert (again.status, again.records) == (0, [*ran.records[:-1], end | {"recording": None}])


def test_two_pairs_play_from_two_clips_side_by_side(play, shared_data, tmp_path):
    left = ["paper", "paper", "stone", "scissors"]
    right = ["well", "scissors", "stone", "paper"]
    pictures = [videos.on_the_beat(shared_data, shapes) for shapes in (left, right)]
    video = videos.save(tmp_path / "pairs.avi", videos.side_by_side(*pictures))
    ran = play(video, "--tempo", "60", "--players", "4", "--teams")
    assert (moves(ran, 0), moves(ran, 1)) == (left, right)
    seats = [line["seats"] for line in ran.records if line["event"] == "round"]
    assert seats == [[0, 1], [0, 3], [2, 3], [2, 3]]


def test_a_left_hander_throws_and_guesses_in_endurance(play, shared_data, tmp_path):
    left, right = ["paper", "scissors"], ["stone", "scissors"]
    pictures = [videos.on_the_beat(shared_data, shapes) for shapes in (left, right)]
    video = videos.save(tmp_path / "hands.avi", videos.side_by_side(*pictures))
    flags = "--game", "morra", "--calls", "hand", "--left-handed", "--endurance", "--tempo", "60"
    ran = play(video, *flags)
    assert moves(ran, 0) == ["5:5", "2:4"]
    assert ran.records[-1]["tempo_reached"] == 60


def test_an_empty_room_voids_each_beat_and_no_library_speaks(room):
    command = [*GAME, "play", "--source", room, "--tempo", "60", "--headless", "--no-record"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr, ran.stdout.count("no hand in view")) == (0, "", 2)


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_a_match_attempts_no_connection(room, tmp_path):
    log = tmp_path / "calls"
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=network,execve", "-o", log]
    subprocess.run([*trace, *GAME, "play", "--source", room, "--headless"], check=True)
    calls = log.read_text()
    assert "execve(" in calls
    assert [line for line in calls.splitlines() if "AF_INET" in line] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_finishes_the_recording(tmp_path):
    path = tmp_path / "match.jsonl.gz"
    flags = ["--players", "0", "--points", "100000", "--headless", "--record", path]
    with subprocess.Popen([*GAME, "play", *flags], stdout=subprocess.PIPE, text=True) as game:
        while "Round 3" not in game.stdout.readline():
            assert game.poll() is None
        game.send_signal(signal.SIGINT)
        assert str(path) in game.stdout.read()
    assert (game.returncode, read_recording(path).end.reason) == (0, "stopped")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--source gone.mp4", "does not exist"),
        ("--record matches/", "is a folder"),
        ("--hedless", "handmorra play --help"),
        ("--source empty.mp4", "is empty"),
        ("--source notes.txt", "not a video"),
        ("--source .", "is a folder"),
        ("--source 97", "amera 97"),
        ("--source ROOM --model notes.txt", "model"),
        ("--source ROOM --record notes.txt", "already exists"),
        ("--source ROOM --record a.jsonl --no-record", "not allowed"),
        ("--source ROOM --profile nobody", "nobody"),
        ("--source ROOM --game morra", "--call N"),
        ("--source ROOM --game morra --calls voice", "--audio"),
        ("--source ROOM --game morra --audio notes.txt", "not a sound"),
        ("--input mouse", "needs a window"),
        ("--game chess", "no game called"),
        ("--points 0", "whole number"),
        ("--tempo 101", "20 to 100"),
        ("--frobnicate", "unrecognized"),
    ],
)
def test_bad_input_gets_one_plain_message(run, room, tmp_path, monkeypatch, home, flags, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("Remember the milk.")
    ran = run("play", "--headless", *(room if it == "ROOM" else it for it in flags.split()))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
    assert list(home.rglob("*.jsonl*")) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_a_bare_command_says_so_and_runs_the_demo(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    ran = subprocess.run(GAME, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "no display" in ran.stdout.splitlines()[0]
    assert "Checked" in ran.stdout


@pytest.mark.parametrize(
    ("flag", "menu_name", "value"),
    [("--calls", "Hand", "hand"), ("--input", "Mouse", "mouse")],
)
def test_the_menus_words_work_as_flags(flag, menu_name, value):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    assert getattr(parser.parse_args([flag, menu_name]), flag.lstrip("-")) == value
