"""A pair of signs here is the player's (left, right), as in the mirrored picture."""

import pytest

from handmorra import load_recording
from handmorra.errors import HandmorraError
from handmorra.reasons import worded
from handmorra.referee.events import Correction, Void
from handmorra.referee.inputs import Strike
from handmorra.throws.reader import Match
from tests.support.matches import feed, frames, on_the_beat, only, record, send, setup_for, thrown


def started(game="morra", **changes):
    match = Match(setup_for(game, calls="hand", points=99, **changes))
    match.start()
    return match


@pytest.mark.parametrize(
    ("game", "throws", "moves"),
    [
        ("morra", [("2", "5"), ("0", "0"), ("5", "1")], ["5:7", "0:0", "1:6"]),
        ("murra", [("2", "5"), ("0", "0"), ("0", "3")], ["5:7", "1:2", "3:4"]),
        ("morra3", [("3", "1"), ("3", "2"), ("1", "2")], ["1:3", "2:3", "2:1"]),
    ],
)
def test_the_right_hand_throws_and_the_left_guesses(game, throws, moves):
    assert thrown(feed(started(game), on_the_beat(*throws))) == moves


def test_a_left_hander_swaps_them():
    assert thrown(feed(started(left_handed=True), on_the_beat(("2", "5")))) == ["2:7"]


def test_a_guess_may_form_after_the_throw():
    script = frames(("1", "0"), 0, 0.8) + frames(("1", "5"), 0.8, 1.15)
    assert thrown(feed(started(), script + frames(("3", "5"), 1.15, 1.5))) == ["5:8"]


def test_a_guess_is_read_as_a_hold_ends():
    match = started(trigger="hold")
    script = frames(("2", "5"), 0, 1) + frames(("3", "5"), 1, 2) + frames(("3", "1"), 2, 3)
    assert thrown(feed(match, script)) == ["5:7", "1:4"]
    (void,) = only(Void, feed(match, frames((None, "1"), 3, 4) + frames((None, "2"), 4, 5)))
    assert worded(void.reason).startswith("no guess: your left hand")


@pytest.mark.parametrize(
    ("hands", "sentence"),
    [
        ((None, "2"), "no guess: your left hand is not in view"),
        (("2", None), "no throw: your right hand is not in view"),
        ((None, None), "no hand in view"),
        (("5", "2"), "illegal guess: show 1, 2 or 3 with your left hand, not 5"),
        (("2", "5"), "illegal count: show 1, 2 or 3 fingers, not 5 (right hand)"),
    ],
)
def test_a_void_says_which_hand(hands, sentence):
    match = started("morra3")
    (void,) = only(Void, feed(match, on_the_beat(hands)))
    assert worded(void.reason).startswith(sentence)
    assert thrown(feed(match, on_the_beat(("3", "1"), first=2))) == ["1:3"]


def test_the_guess_is_shown_by_the_calling_hand_alone():
    match = started()
    feed(match, frames((None, "2"), 0, 0.2))
    assert (match.asking, match.reader.shown_guess) == ((), None)
    feed(match, frames(("3", None), 0.2, 0.4))
    assert match.reader.shown_guess == 3


def test_a_corrected_count_keeps_its_guess():
    match = started()
    feed(match, on_the_beat(("2", "5")))
    assert only(Correction, send(match, Strike(0, "4")))[0].meant == "4:6"


def test_a_recording_passes_the_check_and_reruns(tmp_path):
    setup = setup_for("morra", calls="hand", left_handed=True)
    record(tmp_path / "a.jsonl", on_the_beat(("2", "5"), (None, "1"), ("0", "3")), setup)
    recording = load_recording(tmp_path / "a.jsonl")
    assert [played.moves[0] for played in recording.rounds] == ["2:7", "0:3"]
    assert recording.check() == recording.rerun() == []


@pytest.mark.parametrize(
    "changes", [{"game": "well"}, {"players": 2}, {"input": "mouse"}, {"call": 5}], ids=str
)
def test_calls_by_hand_need_morra_one_player_and_a_camera(changes):
    with pytest.raises(HandmorraError, match=r"[Cc]all"):
        setup_for(**{"game": "morra", "calls": "hand", **changes})
