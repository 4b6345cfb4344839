import json
import textwrap
from pathlib import Path

import pytest

from handmorra import load_recording
from handmorra.storage.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"
PLAY = ("play", "--players", 0, "--headless", "--json")
SIMULATE = ("simulate", 1, 1, 1, 1, "--rounds", 5, "--json")
BOT = """\
class Bot:
    def __init__(self, game):
        self.rounds = 0
        {init}

    def choose(self):
        if self.rounds == {late}:
            {choose}
        return "Rock "

    def observe(self, own, other):
        self.rounds += 1
        {observe}
"""


@pytest.fixture
def bot(tmp_path):
    def write(init="pass", choose="pass", observe="pass", late=2, then=""):
        text = BOT.format(init=init, choose=choose, observe=observe, late=late)
        (tmp_path / "my bot.py").write_text(text + textwrap.dedent(then))
        return tmp_path / "my bot.py"

    return write


@pytest.mark.parametrize("game", ["morra", "lizard-spock"])
def test_the_example_plays_a_sealed_match_that_a_seed_repeats(run, tmp_path, game):
    words = (*PLAY, "--game", game, "--opponent", EXAMPLE, "--seed", 3, "--points", 2)
    ran = run(*words, "--record", tmp_path / "m.jsonl")
    assert (ran.status, ran.err) == (0, "")
    assert [it["event"] for it in ran.records[:5]] == [*["seal"] * 2, *["reveal"] * 2, "round"]
    assert run(*words, "--no-record").records[:-1] == ran.records[:-1]
    assert load_recording(tmp_path / "m.jsonl").check() == []


def test_a_bot_is_simulated(run):
    (result,) = run("simulate", "paper=1", "--opponent", EXAMPLE, "--rounds", 100, "--json").records
    assert result["gain"] <= -98 and result["expected_gain"] is None


@pytest.mark.parametrize(
    ("fault", "said", "rounds"),
    [
        ({"choose": "1 / 0"}, "line 8: the bot raised ZeroDivisionError", 2),
        ({"choose": "1 / 0", "late": 0}, "line 8: the bot raised ZeroDivisionError", 0),
        ({"choose": "__import__('json').loads('')"}, "line 8: the bot raised JSONDecodeError", 2),
        ({"choose": "raise SystemExit(0)"}, "line 8: the bot exited", 2),
        ({"choose": "return 'lizard'"}, "line 6: the bot chose 'lizard', which is not a move", 2),
        ({"choose": "return ['paper']"}, "line 6: the bot chose ['paper']", 2),
        ({"observe": "own.nothing"}, "line 13: the bot raised AttributeError", 1),
    ],
)
def test_a_fault_ends_the_match_names_its_line_and_leaves_a_whole_recording(
    run, bot, tmp_path, fault, said, rounds
):
    ran = run(*PLAY, "--opponent", bot(**fault), "--record", tmp_path / "m.jsonl.gz")
    assert (ran.status, ran.records[-1]["reason"]) == (2, "stopped")
    assert f"my bot.py, {said}" in ran.err and ran.err.count("\n") == 1
    recording = load_recording(tmp_path / "m.jsonl.gz")
    assert (len(recording.rounds), recording.check(), recording.rerun()) == (rounds, [], [])
    simulated = run(*SIMULATE, "--opponent", bot(**fault))
    assert (simulated.status, simulated.out, simulated.err) == (2, "", ran.err)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"init": "game.nothing"}, "line 4: the bot raised AttributeError"),
        ({"choose": "return ]"}, "line 8: the bot raised SyntaxError"),
        ({"then": "import no_such_module"}, "line 14: the bot raised ModuleNotFoundError"),
        ({"then": "del Bot"}, "has no class called Bot"),
        ({"then": "del Bot.observe"}, "has no method observe(own, other)"),
    ],
)
def test_a_bot_that_cannot_be_made_is_refused(run, bot, fault, said):
    ran = run(*PLAY, "--opponent", bot(**fault))
    assert (ran.status, ran.out) == (2, "") and "my bot.py" in ran.err and said in ran.err


@pytest.mark.parametrize("command", [PLAY, SIMULATE], ids=["play", "simulate"])
def test_what_a_bot_prints_stays_out_of_the_json(run, bot, command):
    path = bot(init="print('made')", choose="os.write(1, b'raw')", then="import os; print('read')")
    ran = run(*command, "--opponent", path)
    assert ran.status == 0 and ran.records
    assert all(word in ran.err for word in ("read", "made", "raw"))


def test_bots_that_tie_for_ever_reach_a_stalemate(run, bot):
    end = run(*PLAY, "--opponent", bot(), "--no-record").records[-1]
    assert (end["reason"], end["winner"]) == ("stalemate", None)


def test_no_stored_file_makes_a_bot_run(run, bot, tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = bot(choose="return 0", then="open('ran', 'w').close()")
    run(*PLAY, "--opponent", path, "--record", "m.jsonl")
    Path("ran").unlink()
    assert run("replay", "m.jsonl", "--rerun").status == 0
    header, *lines = Path("m.jsonl").read_text().splitlines(keepends=True)
    for key, value in (("bots", [str(path)]), ("opponent", str(path))):
        edited = json.loads(header)
        edited["settings"][key] = value
        Path("m.jsonl").write_text("".join([json.dumps(edited), "\n", *lines]))
        assert run("replay", "m.jsonl", "--rerun").status == (2 if key == "opponent" else 0)
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 2, "opponent": str(path)}))
    assert load_settings(lambda _: None).opponent == Settings().opponent
    assert not Path("ran").exists()
