"""The sentences for reasons and advice, in the window, the terminal, JSON and recordings."""

from collections.abc import Sequence

from handmorra.reasons import Advice, Cause, Reason

_ADVICE = {
    Advice.SHOW_HAND: "show your hand",
    Advice.MORE_LIGHT: "more light",
    Advice.COME_CLOSER: "come closer",
    Advice.MOVE_BACK: "move back a little",
    Advice.MOVE_IN: "move your hand into the picture",
    Advice.TURN: "turn your hand towards the camera",
}
_CAUSES = {
    Cause.NO_HAND: "no hand in view",
    Cause.TOO_EARLY: "too early",
    Cause.TOO_LATE: "too late",
    Cause.TOO_BRIEF: "unclear shape: show it a moment longer",
    Cause.TOO_FEW_PUMPS: "too early: throw on the third downstroke",
    Cause.BEHIND_RIVAL: "too late: throw together with your rival",
    Cause.NOT_THROWN: "no throw: pump your fist to throw it",
    Cause.SLOW_TRACKING: "no throw: the light is too dim or the computer is too slow",
    Cause.UNCLEAR_COUNT: "unclear shape: put each finger right out or right in",
    Cause.UNCLEAR_SHAPE: "unclear shape: show {legal}",
    Cause.ILLEGAL_COUNT: "illegal count: show {legal} fingers, not {number}",
    Cause.NO_CALL_CHOSEN: "no call: choose one before the throw",
    Cause.NO_CALL_HEARD: "no call heard: call on the beat",
    Cause.UNCLEAR_CALL: "unclear call: say it crisply",
    Cause.ILLEGAL_CALL: "heard {number}: call {legal}",
    Cause.NO_THROWING_HAND: "no throw: your {side} hand is not in view",
    Cause.NO_CALLING_HAND: "no guess: your {side} hand is not in view",
    Cause.UNCLEAR_THROWING_HAND: "unclear throw: put your {side} hand's fingers fully out or in",
    Cause.UNCLEAR_CALLING_HAND: "unclear guess: hold your {side} hand's fingers fully out or in",
    Cause.ILLEGAL_GUESS: "illegal guess: show {legal} with your {side} hand, not {number}",
    Cause.HELD_STILL: "no throw: move your hand on every beat",
    Cause.ILLEGAL_ROUND: "this round breaks the rules",
    Cause.PLAYER_PAUSED: "paused",
    Cause.AWAITING_HAND: "show your hand to begin",
}
# The causes whose general remedy gives way to advice, when there is only a beat in which to read.
_UNCLEAR = {
    Cause.UNCLEAR_SHAPE: "unclear shape",
    Cause.UNCLEAR_COUNT: "unclear shape",
    Cause.UNCLEAR_THROWING_HAND: "unclear throw",
    Cause.UNCLEAR_CALLING_HAND: "unclear guess",
}
# Follows any other sentence that is about one of a player's two hands.
_WHICH_HAND = " ({side} hand)"


def worded(reason: Reason | Advice) -> str:
    """Lower-case words that say what happened and what to do."""
    if isinstance(reason, Advice):
        return _ADVICE[reason]
    if reason.message or reason.cause is Cause.TROUBLE:
        return reason.message
    is_range = reason.cause is Cause.ILLEGAL_CALL
    legal = " to ".join(reason.legal) if is_range else _either(reason.legal)
    words = _CAUSES[reason.cause].format(legal=legal, number=reason.number, side=reason.side)
    if reason.side and "{side}" not in _CAUSES[reason.cause]:
        words += _WHICH_HAND.format(side=reason.side)
    if reason.advice is None:
        return words
    return f"{words}{';' if ':' in words else ':'} {_ADVICE[reason.advice]}"


def worded_briefly(reason: Reason) -> str:
    """For the verdict's bar, whose headline has already said that there was no throw."""
    if reason.advice and reason.cause in _UNCLEAR:
        return f"{_UNCLEAR[reason.cause]}: {_ADVICE[reason.advice]}"
    return worded(reason).removeprefix("no throw: ")


def invitation(names: Sequence[str] = (), sides: Sequence[str] = ()) -> str:
    """What a waiting match asks for: a hand of the people named, or these hands of one person."""
    hands = "both hands" if len(sides) > 1 else f"your {''.join(sides)} hand" if sides else ""
    words = f"show {hands or ('your hands' if len(names) > 1 else 'your hand')} to begin"
    return f"{' and '.join(names)}, {words}" if names else words


def _either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else "".join(names)
