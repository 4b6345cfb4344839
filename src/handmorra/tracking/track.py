"""One hand, followed from frame to frame by the landmark network, and between looks by flow."""

import math
from dataclasses import replace
from enum import Enum, auto
from itertools import cycle

from handmorra.tracking.flow import Keyframe
from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import EAGER, HINT, STRONG, SURE, VIEWS, Found, ImageSearch

# Presence that keeps a known hand: MediaPipe's own limit.
KEEP = 0.5
# The share of its last speed that a hand is expected to keep: a stroke ends abruptly.
MOMENTUM = 0.6
# A hand whose own square differs by this much from the one it was seen in, in place or size, is
# read badly. It is looked at again, up to RECENTRINGS times in one frame.
MISFIT = 0.15
RECENTRINGS = 3
# A hand with less presence than WEAK is also tried in another view: near a beat on every frame,
# and otherwise after this many seconds.
WEAK = 0.9
VIEW_INTERVAL = 0.3
# Landmarks that moved less than this since the last frame, in spans, have settled.
SETTLED = 0.05
# Optical flow's limits are this many times wider just after a look.
LEEWAY = 2.5
# The landmark network will follow a face that a hand has passed over. So a weak or doubtful hand
# that lies still is shown to the detector at this interval in seconds, and may fail this often.
CHECK_INTERVAL, MOST_FAILURES = 0.4, 2


class Phase(Enum):
    """Where a frame lies among the beats, and so how much it is worth."""

    URGENT = auto()
    # With no beat, or while a late throw is awaited.
    USUAL = auto()
    # Between one throw and the next.
    LULL = auto()


# Seconds after a look for which optical flow may carry a hand whose shape has not changed, and for
# which it has LEEWAY. 0.045 is one frame of 25 a second, and 0.11 three of 30 or one of 15.
CARRIED = {Phase.URGENT: (0.11, 0.045), Phase.USUAL: (0.21, 0.045), Phase.LULL: (0.35, 0.15)}


class Track:
    def __init__(self, found: Found, t: float) -> None:
        self.hand = found.hand
        # The view that saw the hand best is kept until another does better.
        self.view = found.view
        self.is_sure = found.evidence >= SURE
        self.seen_at = self.moved_at = self._looked_at = self._checked_at = t
        self._failures = 0
        self._compared_at = -math.inf
        self._views = cycle(VIEWS)
        # Pixels a second.
        self._speed = (0.0, 0.0)
        self._keyframe: Keyframe | None = None

    def follow(self, image: ImageSearch, t: float, phase: Phase) -> bool:
        """Whether the hand is in this frame too."""
        hand, age, is_urgent = None, t - self._looked_at, phase is Phase.URGENT
        longest, lenient = CARRIED[phase]
        if self._keyframe and age <= longest:
            hand = self._keyframe.carry(image.pixels, LEEWAY if age <= lenient else 1.0)
        if hand is None:
            hand, self._keyframe = self._look(image, t, is_urgent), None
            if hand.presence < KEEP:
                return False
            self._looked_at = t
            if hand.presence >= WEAK or not is_urgent:
                self._keyframe = Keyframe(image.pixels, hand)
        before, after, passed = self.hand.region, hand.region, t - self.seen_at
        if passed > 0:
            self._speed = ((after.x - before.x) / passed, (after.y - before.y) / passed)
        if hand.distance(self.hand) >= SETTLED:
            self.moved_at = t
        elif t - self._checked_at >= CHECK_INTERVAL:
            self._check(image, hand, t)
        self.hand, self.seen_at = hand, t
        return self._failures <= MOST_FAILURES

    def _check(self, image: ImageSearch, hand: Detection, t: float) -> None:
        if self.is_sure and hand.presence >= WEAK:
            return
        score = image.close_up_score(hand)
        self._checked_at, self.is_sure = t, score >= STRONG
        self._failures = 0 if score >= EAGER else self._failures + 1

    def _look(self, image: ImageSearch, t: float, is_urgent: bool) -> Detection:
        region = self._expected(t)
        hand = image.look(region, self.view)
        for count in range(RECENTRINGS):
            is_fading = count == 0 and hand.presence < KEEP
            if hand.presence < HINT or not (is_fading or _misfit(region, hand.region) > MISFIT):
                break
            again = image.look(hand.region, self.view)
            if again.presence < min(hand.presence, WEAK):
                break
            region, hand = hand.region, again
        if HINT <= hand.presence < WEAK and (is_urgent or t - self._compared_at >= VIEW_INTERVAL):
            self._compared_at = t
            other = next(it for it in self._views if it != self.view)
            again = image.look(region, other)
            if again.presence > hand.presence:
                self.view, hand = other, again
        return hand

    def _expected(self, t: float) -> Region:
        """Where the hand has got to, but never so far that its last place is out of the square."""
        region, ahead = self.hand.region, MOMENTUM * (t - self.seen_at)
        most = region.side / 3
        x, y = (max(-most, min(most, speed * ahead)) for speed in self._speed)
        return replace(region, x=region.x + x, y=region.y + y)


def _misfit(used: Region, own: Region) -> float:
    off = math.hypot(own.x - used.x, own.y - used.y) / used.side
    return max(off, abs(math.log(own.side / used.side)))
