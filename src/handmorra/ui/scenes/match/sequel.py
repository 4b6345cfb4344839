"""What follows a match. Whoever starts one, such as a knockout, may hand this in."""

from collections.abc import Callable
from dataclasses import dataclass

from handmorra.referee.state import MatchState


@dataclass(frozen=True)
class Onward:
    """The end card's main button, with a line beside it that says where it leads."""

    label: str
    words: str
    # Called once the match has been closed and its scene has left.
    go: Callable[[], None]
    # The id of a rival whose portrait stands beside the words.
    rival: str | None = None


@dataclass(frozen=True)
class Sequel:
    onward: Onward | None = None
    has_rematch: bool = True
    # A few words for the end card, such as "Semi-final".
    tags: tuple[str, ...] = ()


# It is asked at each end, and must change nothing: the winning round may yet be struck.
Follow = Callable[[MatchState], Sequel]
