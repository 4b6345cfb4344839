"""A part of the picture that moved. It shows an arm even where blur hides the hand's landmarks."""

from dataclasses import dataclass
from typing import Annotated, Self

from msgspec import Meta

# Frame heights a second. The filmed pumps reach 0.5 to 1.5.
STROKE_SPEED = 0.2

Heights = Annotated[float, Meta(gt=-1000, lt=1000)]


@dataclass(frozen=True, slots=True)
class Movement:
    # Its box, in frame heights from the top left.
    left: Heights
    top: Heights
    right: Heights
    bottom: Heights
    # How far it went down the picture, in frame heights, and in how many seconds. Up is negative.
    fall: Heights
    seconds: Annotated[float, Meta(gt=0, lt=1000)]

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def is_stroke(self) -> bool:
        """Whether it goes up or down as fast as a pumping arm. A swaying body is slower."""
        return abs(self.fall) >= STROKE_SPEED * self.seconds

    def covers(self, x: float, y: float, margin: float) -> bool:
        is_across = self.left - margin <= x <= self.right + margin
        return is_across and self.top - margin <= y <= self.bottom + margin

    def overlaps(self, other: Self) -> bool:
        is_across = self.left < other.right and other.left < self.right
        return is_across and self.top < other.bottom and other.top < self.bottom
