"""A playing hand in one frame, as the triggers remember it."""

from dataclasses import dataclass

from handmorra.hands.posture import Posture
from handmorra.hands.reading import Reading

# Seconds. So short a loss of the hand can hide no stroke and no other sign.
BLINK = 0.11
# Seconds. The tracker loses a fast hand for up to 0.4 s; a hand gone for longer has left.
LONGEST_GAP = 0.45
# Seconds that one frame can vouch for, so that a stalled camera proves nothing.
LONGEST_FRAME = 0.25
# Seconds. Frames' times are rounded, so spans that should be equal may differ by this.
ROUNDING = 0.002
# Rock is what a game file may call the stone.
FISTS = ("stone", "rock", "0")


@dataclass(frozen=True, slots=True)
class Sample:
    t: float
    posture: Posture
    reading: Reading
    # The reading's sign, which is slow to look up on every comparison.
    sign: str
    # Seconds since the sample before, and how many of those the hand is known to have been there.
    after: float
    watched: float
    # Seconds from the first frame without the hand to this one. Zero if none came between.
    gap: float
    # Whether the picture has just moved there. If not, landmarks that move are only shaking.
    has_moved: bool
    # Whether a slow camera found it again on a downstroke, its fingers smeared into other signs.
    is_smeared: bool

    @property
    def is_closed(self) -> bool:
        """A fist by its reading or by its landmarks, either of which can fail in motion."""
        return self.sign in FISTS or self.posture.is_curled

    @property
    def began(self) -> float:
        """The best guess at when something first seen here came about."""
        return self.t - (self.after / 2 if self.gap <= LONGEST_GAP else 0.0)

    @property
    def doubt(self) -> float:
        """Seconds by which a gap, beyond those of any fast stroke, blurs when that was."""
        return max(self.after - LONGEST_FRAME, 0.0) if 0 < self.gap <= LONGEST_GAP else 0.0
