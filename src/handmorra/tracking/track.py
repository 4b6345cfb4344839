"""One hand, followed from frame to frame by the landmark network alone."""

import math
from dataclasses import replace
from itertools import cycle

from handmorra.devices.frame import Pixels
from handmorra.tracking.preprocess import Preprocess, brightened, plain, skin_balanced
from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import HINT, ImageSearch
from handmorra.tracking.thumbnail import STILL, Thumbnail

# Presence that keeps a known hand: MediaPipe's own limit.
KEEP = 0.5
# The share of its last speed that a hand is expected to keep: a stroke ends abruptly.
MOMENTUM = 0.6
# A hand whose own square differs by this much from the one it was seen in, in place or size, is
# read badly. It is looked at again, up to RECENTRINGS times in one frame.
MISFIT = 0.15
RECENTRINGS = 3
# A hand with less presence than WEAK is tried under another treatment every RETREATING seconds.
WEAK = 0.8
RETREATING = 0.5
PREPROCESSORS = (plain, brightened, skin_balanced)
# Landmarks that moved less than this since the last look, in spans, have settled.
SETTLED = 0.05
# Settled landmarks stand without a new look while their pixels change by no more than this share
# of the contrast, for this many seconds: a tremor for one frame of 30 a second, stillness for
# three. A finger that opens changes them by more.
TREMOR, TREMOR_SECONDS = 0.33, 0.045
STILL_SECONDS = 0.11
# The side of the square that is watched for such change, against the hand's own.
WATCHED = 0.8


class Track:
    def __init__(self, hand: Detection, preprocess: Preprocess, t: float) -> None:
        self.hand = hand
        # What found the hand is kept for as long as it works.
        self.preprocess = preprocess
        self.seen_at = self.moved_at = self._retreated_at = t
        self._preprocessors = cycle(PREPROCESSORS)
        # Pixels a second.
        self._speed = (0.0, 0.0)
        self._thumbnail: Thumbnail | None = None

    def follow(self, image: ImageSearch, t: float) -> bool:
        """Whether the hand is in this frame too."""
        if self._is_resting(image.pixels, t):
            return True
        hand = self._look(image, t)
        if hand.presence < KEEP:
            return False
        before, after, passed = self.hand.region, hand.region, t - self.seen_at
        if passed > 0:
            self._speed = ((after.x - before.x) / passed, (after.y - before.y) / passed)
        self._thumbnail = None
        if hand.distance(self.hand) >= SETTLED:
            self.moved_at = t
        elif hand.presence >= WEAK:
            self._thumbnail = Thumbnail(image.pixels, after.varied(WATCHED))
        self.hand, self.seen_at = hand, t
        return True

    def _is_resting(self, pixels: Pixels, t: float) -> bool:
        age = t - self.seen_at
        if self._thumbnail is None or age > STILL_SECONDS:
            return False
        change = self._thumbnail.changes(Thumbnail(pixels, self._thumbnail.region)).max()
        return float(change) <= (TREMOR if age <= TREMOR_SECONDS else STILL)

    def _look(self, image: ImageSearch, t: float) -> Detection:
        region = self._expected(t)
        hand = image.look(region, self.preprocess)
        for count in range(RECENTRINGS):
            is_fading = count == 0 and hand.presence < KEEP
            if hand.presence < HINT or not (is_fading or _misfit(region, hand.region) > MISFIT):
                break
            again = image.look(hand.region, self.preprocess)
            if again.presence < min(hand.presence, WEAK):
                break
            region, hand = hand.region, again
        if HINT <= hand.presence < WEAK and t - self._retreated_at >= RETREATING:
            self._retreated_at = t
            other = next(it for it in self._preprocessors if it is not self.preprocess)
            again = image.look(region, other)
            if again.presence > hand.presence:
                self.preprocess, hand = other, again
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
