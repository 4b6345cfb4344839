import pytest

from handmorra.reasons import Advice, Cause, Reason
from handmorra.wording import worded, worded_briefly


def test_every_cause_has_a_sentence_of_its_own():
    reasons = [Reason(cause, legal=("1", "2"), number=3) for cause in Cause]
    assert len(set(map(worded, reasons))) == len(Cause)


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
