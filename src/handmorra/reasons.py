"""Why a throw is void, a match is paused or a match is over, and the sentences for that.

They are translated for the window, and English everywhere else.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from handmorra.locale import N_, _, one_of

# Seconds either side of the beat. A webcam times a throw no better, and an ear hears it as one.
ON_THE_BEAT = 0.15


class Advice(StrEnum):
    """What a player can change so that their hand is read."""

    SHOW_HAND = auto()
    MORE_LIGHT = auto()
    COME_CLOSER = auto()
    MOVE_BACK = auto()
    MOVE_IN = auto()
    TURN = auto()


class Cause(StrEnum):
    """The values are the `cause` of a void or a pause, in JSON and recordings: never rename one."""

    # A throw is void. After several in a row, the match pauses with the same cause.
    NO_HAND = auto()
    TOO_EARLY = auto()
    TOO_LATE = auto()
    TOO_BRIEF = auto()
    TOO_FEW_PUMPS = auto()
    BEHIND_RIVAL = auto()
    # A fist that only rested.
    NOT_THROWN = auto()
    # Too few frames came to time or read a throw.
    SLOW_TRACKING = auto()
    UNCLEAR_SHAPE = auto()
    UNCLEAR_COUNT = auto()
    ILLEGAL_COUNT = auto()
    NO_CALL_CHOSEN = auto()
    NO_CALL_HEARD = auto()
    UNCLEAR_CALL = auto()
    ILLEGAL_CALL = auto()
    # With calls by hand. Their reasons have a `side`.
    NO_THROWING_HAND = auto()
    NO_CALLING_HAND = auto()
    UNCLEAR_THROWING_HAND = auto()
    UNCLEAR_CALLING_HAND = auto()
    ILLEGAL_GUESS = auto()
    # In endurance, where a hand that is only held up would last for ever.
    HELD_STILL = auto()
    # Only an edited recording has such a round.
    ILLEGAL_ROUND = auto()
    # A match is paused.
    PLAYER_PAUSED = auto()
    AWAITING_HAND = auto()
    # Trouble outside of play, such as a lost camera, which brings its own message.
    TROUBLE = auto()


@dataclass(frozen=True)
class Reason:
    """Why a throw is void or a match is paused."""

    cause: Cause
    advice: Advice | None = None
    # The count or the call that is illegal.
    number: int | None = None
    # The signs that may be shown, or the lowest and the highest call.
    legal: tuple[str, ...] = ()
    # Said in place of the cause's sentence: trouble's, or that of the release that recorded it.
    message: str = ""
    # Which of the player's own hands is meant: "left" or "right".
    side: str = ""


class EndReason(StrEnum):
    """The values are those of the `end` event's JSON."""

    POINTS = "points"
    STALEMATE = "stalemate"
    STOPPED = "stopped"
    # Only in endurance.
    MISSED_BEATS = "missed_beats"


class Punctuality(StrEnum):
    """How a throw lay to its beat. The values are the words for it."""

    EARLY = "early"
    ON_THE_BEAT = "on the beat"
    LATE = "late"

    @classmethod
    def of(cls, timing: float) -> "Punctuality":
        """`timing` is in seconds after the beat."""
        if abs(timing) <= ON_THE_BEAT:
            return cls.ON_THE_BEAT
        return cls.LATE if timing > 0 else cls.EARLY


_ADVICE = {
    Advice.SHOW_HAND: N_("Show your hand"),
    # Translators: the room is too dark for the camera.
    Advice.MORE_LIGHT: N_("More light"),
    Advice.COME_CLOSER: N_("Come closer"),
    Advice.MOVE_BACK: N_("Move back a little"),
    Advice.MOVE_IN: N_("Move your hand into the picture"),
    Advice.TURN: N_("Turn your hand towards the camera"),
}
# Programs read these in JSON, so rewording one is a change for users. A cause that names one of
# the player's two hands has a sentence for each.
_SENTENCES: dict[Cause | tuple[Cause, str], str] = {
    Cause.NO_HAND: N_("No hand in view"),
    Cause.TOO_EARLY: N_("Too early"),
    Cause.TOO_LATE: N_("Too late"),
    Cause.TOO_BRIEF: N_("Unclear shape: show it a moment longer"),
    Cause.TOO_FEW_PUMPS: N_("Too early: throw on the third downstroke"),
    Cause.BEHIND_RIVAL: N_("Too late: throw together with your rival"),
    # Translators: to pump is to swing the fist up and down, in time with the count.
    Cause.NOT_THROWN: N_("No throw: pump your fist to throw it"),
    Cause.SLOW_TRACKING: N_("No throw: the light is too dim or the computer is too slow"),
    Cause.UNCLEAR_COUNT: N_("Unclear shape: put each finger right out or right in"),
    # Translators: {legal} is a list with no articles, such as "paper, scissors or stone".
    Cause.UNCLEAR_SHAPE: N_("Unclear shape: show {legal}"),
    # Translators: {legal} is "1, 2 or 3", and {number} the fingers that were shown.
    Cause.ILLEGAL_COUNT: N_("Illegal count: show {legal} fingers, not {number}"),
    # Translators: a call is the number that a morra player shouts.
    Cause.NO_CALL_CHOSEN: N_("No call: choose one before the throw"),
    Cause.NO_CALL_HEARD: N_("No call heard: call on the beat"),
    Cause.UNCLEAR_CALL: N_("Unclear call: say it crisply"),
    Cause.ILLEGAL_CALL: N_("Heard {number}: call {lowest} to {highest}"),
    (Cause.NO_THROWING_HAND, "left"): N_("No throw: your left hand is not in view"),
    (Cause.NO_THROWING_HAND, "right"): N_("No throw: your right hand is not in view"),
    (Cause.NO_CALLING_HAND, "left"): N_("No guess: your left hand is not in view"),
    (Cause.NO_CALLING_HAND, "right"): N_("No guess: your right hand is not in view"),
    (Cause.UNCLEAR_THROWING_HAND, "left"): N_(
        "Unclear throw: put your left hand's fingers fully out or in"
    ),
    (Cause.UNCLEAR_THROWING_HAND, "right"): N_(
        "Unclear throw: put your right hand's fingers fully out or in"
    ),
    (Cause.UNCLEAR_CALLING_HAND, "left"): N_(
        "Unclear guess: hold your left hand's fingers fully out or in"
    ),
    (Cause.UNCLEAR_CALLING_HAND, "right"): N_(
        "Unclear guess: hold your right hand's fingers fully out or in"
    ),
    (Cause.ILLEGAL_GUESS, "left"): N_(
        "Illegal guess: show {legal} with your left hand, not {number}"
    ),
    (Cause.ILLEGAL_GUESS, "right"): N_(
        "Illegal guess: show {legal} with your right hand, not {number}"
    ),
    Cause.HELD_STILL: N_("No throw: move your hand on every beat"),
    Cause.ILLEGAL_ROUND: N_("This round breaks the rules"),
    Cause.PLAYER_PAUSED: N_("Paused"),
    Cause.AWAITING_HAND: N_("Show your hand to begin"),
}
# Their general remedy gives way to advice, since there is only a beat in which to read.
_UNCLEAR = (
    Cause.UNCLEAR_SHAPE,
    Cause.UNCLEAR_COUNT,
    Cause.UNCLEAR_THROWING_HAND,
    Cause.UNCLEAR_CALLING_HAND,
)
_WHICH_HAND = {"left": N_("That was your left hand"), "right": N_("That was your right hand")}


def worded(reason: Reason | Advice) -> str:
    """What happened and what to do, in lower-case English, for JSON, files and the terminal."""
    if isinstance(reason, Advice):
        return _ADVICE[reason].lower()
    if reason.message or reason.cause is Cause.TROUBLE:
        return reason.message
    *others, last = reason.legal or ("",)
    legal = f"{', '.join(others)} or {last}" if others else last
    words = _filled(_sentence(reason).lower(), reason, legal)
    if reason.side and reason.cause in _SENTENCES:
        words += f" ({reason.side} hand)"
    if reason.advice is None:
        return words
    return f"{words}{';' if ':' in words else ':'} {worded(reason.advice)}"


def told(advice: Advice) -> str:
    """In the window's language."""
    return _(_ADVICE[advice])


def explained(reason: Reason, signs: Sequence[str] = ()) -> list[str]:
    """One or two sentences in the window's language. `signs` are its names for the legal ones."""
    if reason.cause is Cause.TROUBLE:
        return [reason.message]
    if reason.advice and reason.cause in _UNCLEAR:
        return [told(reason.advice)]
    words = _filled(_(_sentence(reason)), reason, one_of(signs or reason.legal))
    if reason.advice:
        return [words, told(reason.advice)]
    is_unnamed = reason.side in _WHICH_HAND and reason.cause in _SENTENCES
    return [words, _(_WHICH_HAND[reason.side])] if is_unnamed else [words]


def _sentence(reason: Reason) -> str:
    side = "left" if reason.side == "left" else "right"
    return _SENTENCES.get(reason.cause) or _SENTENCES[reason.cause, side]


def _filled(sentence: str, reason: Reason, legal: str) -> str:
    ends = reason.legal or ("",)
    return sentence.format(legal=legal, number=reason.number, lowest=ends[0], highest=ends[-1])
