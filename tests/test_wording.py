from itertools import product
from types import SimpleNamespace

import pytest

from handmorra import locale
from handmorra.reasons import Advice, Cause, Reason, explained, told, worded
from handmorra.recording.migrations import _cause_of
from handmorra.referee.events import Void, event_to_json

CAUSES = [cause for cause in Cause if cause is not Cause.TROUBLE]
REASONS = [
    Reason(cause, advice, 3, ("1", "2"), side=side)
    for cause, advice, side in product(CAUSES, (None, *Advice), ("", "left", "right"))
]


@pytest.fixture
def speak_italian(monkeypatch):
    """From a catalogue that puts each message in guillemets."""

    def speak():
        catalogue = SimpleNamespace(gettext="«{}»".format)
        monkeypatch.setattr(locale, "_catalogue", lambda language: catalogue)
        monkeypatch.setattr(locale, "_spoken", "it")

    return speak


def test_every_cause_has_a_sentence_of_its_own():
    reasons = [Reason(cause, legal=("1", "2"), number=3) for cause in Cause]
    assert len(set(map(worded, reasons))) == len(Cause)


def test_the_english_is_the_sentence_that_earlier_releases_recorded():
    new = (Cause.NOT_THROWN, Cause.SLOW_TRACKING, Cause.ILLEGAL_ROUND)
    for reason in (it for it in REASONS if it.side and it.cause not in new):
        parsed = _cause_of(worded(reason))
        assert (parsed["cause"], parsed["advice"]) == (reason.cause, reason.advice)
        assert parsed["side"] == reason.side


def test_json_stays_english_while_the_window_speaks_italian(speak_italian):
    english = [event_to_json(Void(1, 0, reason)) for reason in REASONS]
    speak_italian()
    assert [event_to_json(Void(1, 0, reason)) for reason in REASONS] == english
    assert (told(Advice.COME_CLOSER), worded(Advice.COME_CLOSER)) == (
        "«Come closer»",
        "come closer",
    )


def test_the_window_shows_only_whole_translated_sentences(speak_italian):
    speak_italian()
    for sentence in (it for reason in REASONS for it in explained(reason)):
        assert sentence[0] + sentence[-1] == "«»" and sentence.count("«") == 1
    unclear = Reason(Cause.UNCLEAR_SHAPE, legal=("paper", "stone"))
    assert explained(unclear, ("carta", "sasso")) == ["«Unclear shape: show carta o sasso»"]


@pytest.mark.parametrize(
    ("reason", "sentences"),
    [
        (Reason(Cause.UNCLEAR_COUNT, Advice.MORE_LIGHT), ["More light"]),
        (Reason(Cause.NO_HAND, Advice.MORE_LIGHT), ["No hand in view", "More light"]),
        (Reason(Cause.TOO_LATE, side="left"), ["Too late", "That was your left hand"]),
        (Reason(Cause.ILLEGAL_CALL, number=9, legal=("1", "3")), ["Heard 9: call 1 to 3"]),
    ],
)
def test_the_window_gives_one_remedy(reason, sentences):
    assert explained(reason) == sentences
