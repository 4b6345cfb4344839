import subprocess
import sys
from pathlib import Path

import pytest

from handmorra.errors import HandmorraError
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


def test_a_match_goes_to_the_users_folder_and_its_end_says_where():
    end = record(None, on_the_beat("paper"))[-1]
    assert [str(stored.path) for stored in list_recordings()] == [end.recording]
    assert read_recording(Path(end.recording)).end == end


@pytest.mark.parametrize(
    ("script", "plan"), [([], {}), (on_the_beat("paper"), {"is_recorded": False})]
)
def test_a_match_that_never_began_or_is_not_to_be_recorded_leaves_no_file(script, plan):
    assert record(None, script, **plan)[-1].recording is None
    assert list_recordings() == []


def test_a_file_is_never_replaced(tmp_path):
    path = tmp_path / "precious.jsonl"
    path.write_text("mine")
    with pytest.raises(HandmorraError, match="already exists"):
        record(path, [])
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
