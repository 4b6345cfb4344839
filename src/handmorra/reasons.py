"""Why a throw is void, a match is paused or a match is over. `wording` has their sentences."""

from dataclasses import dataclass
from enum import StrEnum, auto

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
