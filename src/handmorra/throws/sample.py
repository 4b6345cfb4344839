"""A playing hand in one frame, and the sign that it shows, steady through frames that flicker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from handmorra.hands import Posture, Reading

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

# Seconds, over two frames at least, that another reading must last to be the hand's new sign.
CHANGE = 0.06
# Seconds. A sign that is back as soon as this was misread meanwhile, not made again.
LAPSE = 0.15
# Seconds before a sign in which the fingers may have been opening to it.
FORMING = 0.4
# Palms that a fingertip goes out when a finger opens, rather than when its landmark shakes.
OPENED = 0.35
# Palms within which every fingertip stays when the reader only changes its mind.
UNMOVED = 0.2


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


@dataclass(slots=True)
class Showing:
    """One unbroken stretch of one sign, or of NONE."""

    sign: str
    # When it was first read, and when the fingers made it: earlier, if only the reading changed.
    began: float
    made: float
    # Seconds by which `made` may be wrong, because the hand was out of sight.
    doubt: float
    # The most closed that the hand was just before, or None if it was not in view.
    wind_up: Sample | None
    last_seen: float

    def has_opened(self, now: Sample) -> bool:
        """Whether fingers went out to make it. Those of a hand on its way back only come in."""
        if self.wind_up is None:
            return not now.is_closed
        return now.posture.opening(self.wind_up.posture) >= OPENED


class Showings:
    def __init__(self) -> None:
        self.current: Showing | None = None
        self._before: Showing | None = None
        # The first of the newest samples that agree with each other.
        self._first: Sample | None = None

    def follow(self, history: Sequence[Sample], change: float = CHANGE) -> None:
        """Take the newest sample of a history."""
        now = history[-1]
        if now.gap > LONGEST_GAP:
            self.current = self._before = self._first = None
        if self._first is None or self._first.sign != now.sign:
            self._first = now
        first, before = self._first, self._before
        if self.current and self.current.sign == now.sign:
            self.current.last_seen = now.t
        elif before and before.sign == now.sign and now.t - before.last_seen <= LAPSE + ROUNDING:
            self.current, self._before = before, None
            before.last_seen = now.t
        elif self.current is None or now.t - first.t >= change:
            self._before, self.current = self.current, self._begin(history, first)

    def _begin(self, history: Sequence[Sample], first: Sample) -> Showing:
        now, old = history[-1], self.current
        since = first.t - first.after - FORMING if first.gap <= LONGEST_GAP else math.inf
        lead_up = [sample for sample in history if since <= sample.t < first.t]
        wind_up = min(lead_up, key=lambda sample: sum(sample.posture.reach), default=None)
        just_before = [it.posture for it in lead_up if it.t >= first.t - first.after - LAPSE]
        if old and just_before and max(map(now.posture.flexing, just_before)) < UNMOVED:
            return Showing(now.sign, first.began, old.made, old.doubt, wind_up, now.t)
        return Showing(now.sign, first.began, first.began, first.doubt, wind_up, now.t)
