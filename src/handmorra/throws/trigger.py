"""What the referee asks of a trigger, and what it gets back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from handmorra.hands import Hand, Reading
from handmorra.reasons import Reason
from handmorra.throws.swings import Swing


@dataclass(frozen=True)
class Sight:
    """One person's playing hand in one frame."""

    hand: Hand
    reading: Reading
    # Its arm's strokes in the picture, and whether the picture has just moved there at all.
    swing: Swing | None = None
    has_moved: bool = True
    # Whether it has just taken over from another hand, whose strokes are not its own.
    is_another: bool = False


@dataclass(frozen=True)
class Throw:
    sign: str
    # When the sign formed or landed, in seconds.
    formed: float
    confidence: float
    # Seconds from the beat to its forming. None if it was not made for a beat.
    timing: float | None = None
    # Whether the hand has done nothing at all since the last beat's throw.
    is_still: bool = False


# For each person who throws, in the order of their sights: the throw, or why there is none.
Verdict = tuple[Throw | Reason, ...]


class Trigger(Protocol):
    """Decides when the hands of one person, or of two at once, count as thrown."""

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        """Open an attempt at `t`: no earlier frame counts. Only `beat` heeds `due` and `period`."""

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        """Take a frame (None for a person with no hand in it), or a bare tick (`sights` None).

        After a verdict, nothing happens until the next `open`.
        """

    def close(self, t: float) -> Verdict | None:
        """The source has ended: judge the open attempt if a throw was under way."""

    @property
    def is_throwing(self) -> bool:
        """Whether a throw is under way, so that the playing hand must not change."""

    @property
    def progress(self) -> float:
        """How near the throw is, 0 to 1, for the screen: the time held, or the strokes made."""
