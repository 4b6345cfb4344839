"""Why a throw is void, a match is paused or a match is over. `wording` has their sentences."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Advice(Enum):
    """What a player can change so that their hand is read."""

    SHOW_HAND = auto()
    MORE_LIGHT = auto()
    COME_CLOSER = auto()
    MOVE_BACK = auto()
    MOVE_IN = auto()
    TURN = auto()


class Cause(Enum):
    # A throw is void. After several in a row, the match pauses with the same cause.
    NO_HAND = auto()
    TOO_EARLY = auto()
    TOO_LATE = auto()
    TOO_BRIEF = auto()
    TOO_FEW_PUMPS = auto()
    BEHIND_RIVAL = auto()
    UNCLEAR_SHAPE = auto()
    UNCLEAR_COUNT = auto()
    ILLEGAL_COUNT = auto()
    NO_CALL_CHOSEN = auto()
    NO_CALL_HEARD = auto()
    UNCLEAR_CALL = auto()
    ILLEGAL_CALL = auto()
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
    message: str = ""


class EndReason(StrEnum):
    """The values are those of the `end` event's JSON."""

    POINTS = "points"
    STALEMATE = "stalemate"
    STOPPED = "stopped"
