import pytest

from handmorra.reasons import worded
from handmorra.referee.events import Round, Void
from handmorra.referee.inputs import Call, Guess, Spoken, Stop
from handmorra.throws.reader import Match
from tests.support.matches import feed, frames, on_the_beat, only, send, setup_for, thrown


def started(game="morra", **changes):
    match = Match(setup_for(game, **changes))
    match.start()
    return match


def test_the_call_is_asked_for_before_the_first_beat():
    match = started(live=True)
    assert feed(match, frames("2", 0, 5)) == []
    assert (match.asking, match.due) == ((0,), None)
    send(match, Guess(0, 3))
    assert (match.asking, match.due) == ((), pytest.approx(match.t + 3))


@pytest.mark.parametrize(
    ("game", "given", "signs", "moves"),
    [
        ("morra", Guess(0, 3), "2 2 0 5", "2:5 2:5 0:3 5:8"),
        ("morra", Call(0, 1), "4 0", "4:1 0:1"),
        ("murra", Guess(0, 2), "0 1", "1:3 1:3"),
        ("morra3", Guess(0, 3), "1 2", "1:3 2:3"),
    ],
)
def test_a_call_by_key_stands(game, given, signs, moves):
    match = started(game, points=99)
    send(match, given)
    assert thrown(feed(match, on_the_beat(*signs.split()))) == moves.split()


def test_a_key_that_the_game_lacks_changes_nothing():
    match = started("murra", call=6)
    send(match, Guess(0, 0), Call(0, 11))
    assert thrown(feed(match, on_the_beat("2"))) == ["2:6"]


def test_nothing_is_revealed_until_the_spoken_call_is_known_too():
    match = started(calls="voice")
    assert feed(match, frames("3", 0, 1.6)) == []
    assert thrown(send(match, Spoken(7, began=1.1))) == ["3:7"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "no call"),
        ([Spoken(4, began=0.1)], "no call"),
        ([Spoken(None, began=1.0)], "unclear call"),
        ([Spoken(1, began=1.0)], "heard 1"),
    ],
)
def test_a_missing_stale_unclear_or_illegal_call_voids_the_throw(words, cause):
    match = started("murra", calls="voice")
    events = feed(match, frames("3", 0, 1.5)) + send(match, *words)
    events += feed(match, frames("3", 1.5, 2))
    assert only(Round, events) == []
    assert cause in worded(only(Void, events)[0].reason)


def test_a_throw_still_waiting_for_its_call_is_void_when_the_source_ends():
    match = started(calls="voice")
    feed(match, frames("3", 0, 1.5))
    assert [type(event).__name__ for event in send(match, Stop())] == ["Void", "End"]
