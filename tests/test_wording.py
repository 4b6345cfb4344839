import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.reasons import Advice, Cause, Reason
from handmorra.wording import parse_reason, worded, worded_briefly

DETAILS = {
    Cause.UNCLEAR_SHAPE: {"legal": ("paper", "scissors", "stone")},
    Cause.ILLEGAL_COUNT: {"legal": ("1", "2", "3"), "number": 0},
    Cause.ILLEGAL_CALL: {"legal": ("2", "10"), "number": 1},
    Cause.NO_THROWING_HAND: {"side": "right"},
    Cause.NO_CALLING_HAND: {"side": "left"},
    Cause.UNCLEAR_THROWING_HAND: {"side": "left"},
    Cause.UNCLEAR_CALLING_HAND: {"side": "right"},
    Cause.ILLEGAL_GUESS: {"side": "left", "legal": ("1", "2", "3"), "number": 5},
}


@pytest.mark.parametrize("cause", [cause for cause in Cause if cause is not Cause.TROUBLE])
def test_every_reason_comes_back_from_its_sentence(cause):
    for advice in (None, *Advice):
        reason = Reason(cause, advice, **DETAILS.get(cause, {}))
        assert parse_reason(worded(reason)) == reason


@given(st.sampled_from(["", "too late", "unclear shape: show ", "heard 07: call "]), st.text())
def test_any_recorded_sentence_is_shown_as_it_was(start, rest):
    assert worded(parse_reason(start + rest)) == start + rest


@pytest.mark.parametrize(
    ("sentence", "cause", "advice"),
    [
        ("paused", Cause.PLAYER_PAUSED, None),
        ("show your hand to begin", Cause.AWAITING_HAND, None),
        ("no hand in view: more light", Cause.NO_HAND, Advice.MORE_LIGHT),
        (
            "unclear shape: show it a moment longer; come closer",
            Cause.TOO_BRIEF,
            Advice.COME_CLOSER,
        ),
        ("heard 1: call 2 to 10", Cause.ILLEGAL_CALL, None),
        ("Camera 0 has stopped.", Cause.TROUBLE, None),
    ],
)
def test_the_sentences_of_version_1_are_understood(sentence, cause, advice):
    reason = parse_reason(sentence)
    assert (reason.cause, reason.advice) == (cause, advice)


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason(Cause.UNCLEAR_COUNT, Advice.MORE_LIGHT), "unclear shape: more light"),
        (Reason(Cause.UNCLEAR_COUNT), "unclear shape: put each finger right out or right in"),
        (Reason(Cause.HELD_STILL), "move your hand on every beat"),
        (Reason(Cause.NO_HAND, Advice.MORE_LIGHT), "no hand in view: more light"),
    ],
)
def test_the_brief_wording_gives_one_remedy_and_does_not_repeat_its_headline(reason, words):
    assert worded_briefly(reason) == words
