"""The sentences for reasons and advice: translated for the window, and English everywhere else."""

from collections.abc import Sequence

from handmorra.locale import N_, _, one_of
from handmorra.reasons import Advice, Cause, Reason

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
