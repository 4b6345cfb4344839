import pytest
from msgspec import structs

from handmorra.games import load_game
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee.events import End
from handmorra.referee.inputs import Guess, Pause, Pick, Strike, Tempo
from tests.support.matches import on_the_beat, record, setup_for


def first(lines, event):
    return next(line for line in lines if line.get("event") == event)


def change_move(lines):
    """Even with points to match, the seal gives it away."""
    played = first(lines, "round")
    played["moves"][1] = "stone"
    played["points"] = list(load_game("well").points(*played["moves"]))


def change_own_move(lines):
    """With the points and the final score to match, the round's own sentence gives it away."""
    played = first(lines, "round")
    played["moves"][0] = next(it for it in ("scissors", "well") if it != played["moves"][0])
    before, played["points"] = played["points"], load_game("well").points(*played["moves"])
    for seat in (0, 1):
        lines[-1]["score"][seat] += played["points"][seat] - before[seat]


def seal_late(lines):
    seal = first(lines, "seal")
    lines.remove(seal)
    lines.insert(lines.index(first(lines, "round")), seal)


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (change_move, "does not match its seal"),
        (change_own_move, '"Paper covers the well" for “reason”'),
        (lambda lines: lines.remove(first(lines, "void")), "2.00 s has neither a round nor a void"),
        (seal_late, "before the throw"),
        (lambda lines: first(lines, "round").update(points=[2, 0]), "[2, 0] for “points”"),
        (lambda lines: first(lines, "round").update(nonces=[None, None]), "does not match"),
        (lambda lines: first(lines, "round")["moves"].__setitem__(0, "lizard"), "not one of"),
        (lambda lines: first(lines, "round").update(seats=[0, 0]), "“seats”"),
        (lambda lines: lines.remove(first(lines, "seal")), "not sealed"),
        (
            lambda lines: lines.insert(1, dict(first(lines, "seal"), seal="0" * 64)),
            "about its seal",
        ),
        (lambda lines: lines.remove(first(lines, "round")), "lacks the round"),
        (lambda lines: lines[-1].update(score=[9, 0]), "“score”"),
        (lambda lines: lines[-1].update(winner=0), "“winner”"),
        (lambda lines: lines[-1].update(strikes=1), "“strikes”"),
        (lambda lines: lines[0]["settings"].update(points=1), "lacks the end"),
    ],
)
def test_a_changed_recording_fails_its_check(run, lines, save, tamper, cause):
    assert run("replay", save(lines), "--headless").status == 0
    tamper(lines)
    ran = run("replay", save(lines), "--headless")
    assert ran.status == 1
    assert cause in ran.err
    assert "win" not in ran.out and "stopped" not in ran.out


def test_a_forged_win_is_neither_told_nor_counted(run, lines, save):
    lines[-1].update(winner=0, reason="points", score=[9, 0])
    path = save(lines)
    for words in (["--headless"], ["--rerun"]):
        assert "You win" not in run("replay", path, *words).out
        assert "end" not in [it["event"] for it in run("replay", path, *words, "--json").records]
    ran = run("stats", path, "--json")
    assert (ran.out, "fails its check" in ran.err) == ("", True)


@pytest.mark.parametrize(
    ("setup", "script"),
    [
        (setup_for(input="mouse", computers=3, teams=True), [Pick(0, "paper")] * 3),
        (setup_for(players=2, computers=1), on_the_beat(*[("paper", "well")] * 12)),
        (setup_for("murra"), [Guess(0, 2), *on_the_beat("1", "0"), Tempo(80)]),
        (
            setup_for(points=1, computers=2, opponent="adaptive"),
            [
                step
                for beat in range(1, 6)
                for step in (*on_the_beat("stone", first=beat), Pause(), Strike(0, "well"))
            ],
        ),
    ],
    ids=["teams", "three seats", "morra", "strikes"],
)
def test_an_honest_recording_holds_its_events_and_passes(run, tmp_path, setup, script):
    path = tmp_path / "match.jsonl.gz"
    events = record(path, script, setup)
    recording = read_recording(path)
    stored = [structs.replace(it, recording=None) if isinstance(it, End) else it for it in events]
    assert list(recording.events) == stored
    assert recording.setup == setup
    assert check(recording) == []
    rerun = run("replay", path, "--rerun", "--json").records
    replayed = run("replay", path, "--headless", "--json").records
    assert [line for line in rerun if line["event"] != "differs"] == replayed
