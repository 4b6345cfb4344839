import errno
import gzip
import io
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee.events import Round
from handmorra.storage.recordings import list_recordings
from tests.support.matches import on_the_beat, only, record

UNTIL_KILLED = """
import sys
from pathlib import Path
from tests.support.matches import on_the_beat, record

def script():
    yield from on_the_beat("paper", "stone", "well")
    print("played", flush=True)
    input()

record(Path(sys.argv[1]), script())
"""


@pytest.mark.parametrize("name", ["killed.jsonl", "killed.jsonl.gz"])
def test_a_killed_game_leaves_every_finished_round(run, tmp_path, name):
    with subprocess.Popen(
        [sys.executable, "-c", UNTIL_KILLED, tmp_path / name],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as game:
        game.stdout.readline()
        game.kill()
    ran = run("replay", tmp_path / name, "--headless", "--json")
    assert [it["moves"][0] for it in ran.records if "moves" in it] == ["paper", "stone", "well"]
    assert ran.status == 0
    assert run("replay", tmp_path / name, "--rerun").status == 0


def test_a_match_goes_to_the_users_folder_and_only_the_player_is_told_where():
    end = record(None, on_the_beat("paper"))[-1]
    assert [str(stored.path) for stored in list_recordings()] == [end.recording]
    assert read_recording(Path(end.recording)).end == replace(end, recording=None)
    text = gzip.decompress(Path(end.recording).read_bytes()).decode()
    assert "/" not in text and "\\" not in text


@pytest.mark.parametrize(
    ("script", "plan"), [([], {}), (on_the_beat("paper"), {"is_recorded": False})]
)
def test_a_match_that_never_began_or_is_not_to_be_recorded_leaves_no_file(script, plan):
    assert record(None, script, **plan)[-1].recording is None
    assert list_recordings() == []


def test_a_file_is_never_replaced(run, tmp_path):
    path = tmp_path / "precious.jsonl"
    path.write_text("mine")
    assert record(path, on_the_beat("paper"))[-1].recording is None
    ran = run("play", "--players", "0", "--headless", "--record", path)
    assert ran.status == 2 and "already exists" in ran.err
    assert path.read_text() == "mine"


@pytest.mark.parametrize("place", ["/dev/full", "file/match.jsonl.gz"])
def test_a_failing_disk_warns_once_and_play_goes_on(tmp_path, capsys, place):
    if place == "/dev/full" and sys.platform != "linux":
        pytest.skip("this system has no /dev/full")
    (tmp_path / "file").touch()
    events = record(tmp_path / place, on_the_beat("paper", "stone"))
    assert len(only(Round, events)) == 2
    assert events[-1].recording is None
    assert capsys.readouterr().out.count("Cannot record") == 1


class SmallDisk(io.FileIO):
    room = 0

    def write(self, data):
        if self.tell() >= self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data[: self.room - self.tell()])


@pytest.mark.parametrize("name", ["match.jsonl", "match.jsonl.gz"])
@pytest.mark.parametrize("room", [0, 10, 100, 3000])
def test_a_full_disk_leaves_a_recording_that_opens_or_none(tmp_path, monkeypatch, name, room):
    path, real_open = tmp_path / name, Path.open

    def small_open(self, mode="r", *more, **named):
        if self == path and mode == "xb":
            return io.BufferedWriter(SmallDisk(self, mode))
        return real_open(self, mode, *more, **named)

    monkeypatch.setattr(SmallDisk, "room", room)
    monkeypatch.setattr(Path, "open", small_open)
    assert record(path, on_the_beat(*["paper", "stone", "well"] * 2))[-1].recording is None
    assert path.exists() == (room == 3000)
    assert not path.exists() or check(read_recording(path)) == []


@pytest.mark.parametrize("left", [b"", gzip.compress(b"")[:10], b'{"format": "handmorra-rec'])
def test_an_empty_recording_harms_nothing(run, left):
    kept = Path(record(None, on_the_beat("paper"))[-1].recording)
    before = run("stats", "--json")
    kept.with_name("empty.jsonl.gz").write_bytes(left)
    assert run("stats", "--json") == before
    assert run("stats", kept.parent).status == run("replay", kept.parent, "--rerun").status == 0
