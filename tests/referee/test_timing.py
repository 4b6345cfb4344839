"""Timing as a whole match has it: the rounds' own, a long delay, and endurance."""

import pytest

from handmorra import load_recording
from handmorra.cli.narration import narrator
from handmorra.errors import HandmorraError
from handmorra.reasons import Cause
from handmorra.referee.events import End, Round, TempoChanged, Void
from handmorra.referee.inputs import Strike, Tempo
from handmorra.throws.reader import Match
from tests.support.matches import feed, frames, only, record, send, setup_for, thrown

ENDURANCE = setup_for("morra", call=5, endurance=True, points=1)


def started(setup):
    match = Match(setup)
    match.start()
    return match


def opening(match, *lates, fist="stone", sign="paper"):
    """A fist that opens so many seconds after each of the coming beats, as they are seen."""
    events = []
    for late in lates:
        formed = match.attempt.due + late
        events += feed(match, frames(fist, match.t + 0.05, formed))
        events += feed(match, frames(sign, formed, formed + 0.3))
    return events


def test_a_round_has_its_timing_and_the_terminal_says_it(capsys):
    match = started(setup_for(tempo=20, points=99, delay=0.2))
    rounds = only(Round, opening(match, -0.25, 0.0, 0.45))
    assert [played.timing[0] for played in rounds] == pytest.approx([-0.25, 0, 0.45], abs=0.05)
    assert [played.timing[1] for played in rounds] == [None] * 3
    for played, words in zip(rounds, ("early", "on the beat", "late"), strict=True):
        narrator(match.setup, as_json=False)(played)
        assert f"{words})" in capsys.readouterr().out


@pytest.mark.parametrize("delay", [-0.4, 0.75, 2.0])
def test_every_beat_is_judged_at_speed_however_long_the_delay(delay):
    match = started(setup_for(tempo=100, points=99, delay=delay))
    assert len(thrown(feed(match, frames("paper", 0, 6.5 + delay)))) == 10


def test_endurance_speeds_up_and_ends_on_the_third_miss_whatever_the_score():
    match = started(ENDURANCE)
    events = opening(match, *[0.0] * 9, fist="0", sign="2")
    assert send(match, Tempo(20), Strike(0, None)) == []
    assert [event.tempo for event in only(TempoChanged, events)] == [65, 70]
    assert max(match.table.score) >= ENDURANCE.points
    events = feed(match, frames(None, match.t + 0.05, match.t + 6))
    (end,) = only(End, events)
    assert (len(only(Void, events)), match.missed_beats) == (3, 3)
    assert (end.reason, end.winner, end.tempo_reached) == ("missed_beats", None, 70)


def test_a_hand_that_is_only_held_up_misses_in_endurance(tmp_path):
    events = record(tmp_path / "a.jsonl", frames("2", 0, 8), ENDURANCE)
    assert [void.reason.cause for void in only(Void, events)] == [Cause.HELD_STILL] * 3
    recording = load_recording(tmp_path / "a.jsonl")
    assert recording.check() == recording.rerun() == []


@pytest.mark.parametrize(
    "changes", [{"game": "well"}, {"players": 2}, {"trigger": "hold"}], ids=str
)
def test_endurance_is_one_players_morra_on_the_beat(changes):
    with pytest.raises(HandmorraError, match="Endurance"):
        setup_for(**{"game": "morra", "endurance": True, **changes})
