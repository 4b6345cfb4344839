"""One hand, followed from frame to frame by the networks, and between looks by optical flow."""

import math
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.tracking import search
from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import Found, ImageSearch, SearchPass, answered, evidence

# Pixels a side: of the hand's square, and of the patch around a joint, about two fingers wide.
SIZE, PATCH = 96, 13
# The farthest that a hand is carried, in sides of the square. A stroke is looked at.
MOST_MOVED = 0.06
# The most that a joint may move against the others, likewise. A finger that opens moves more.
MOST_BENT = 0.025
# The most that a patch may differ where it is found, as a share of the square's contrast.
MOST_CHANGED = 0.05

# Evidence that keeps a hand that the landmark network sees. That alone would follow a face that a
# hand has passed over.
KEPT = 0.0
# A hand that it does not see is kept on this evidence, for this many seconds. Then the detector
# must find it again, in a square of CLOSE_UP times its own.
KEPT_UNSEEN, UNSEEN_FOR, CLOSE_UP = 2.0, 0.3, 1.7
# The share of its last speed that a hand is expected to keep: a stroke ends abruptly.
MOMENTUM = 0.6
# A hand whose middle moved less than this since the last frame, in spans, lies still.
SETTLED = 0.05
# A pose has formed once no joint moves by this much against the others from one frame to the next,
# in spans. The sign network's answer holds until one has moved by SAME_POSE since, or for so long.
FORMED, SAME_POSE = 0.12, 0.07
ANSWER_LASTS = 0.4
# Optical flow's limits are this many times wider just after a look.
LEEWAY = 2.5


class Keyframe:
    """A hand as the landmark network last saw it."""

    def __init__(self, pixels: Pixels, hand: Detection) -> None:
        self._hand = hand
        self._square = _grey(pixels, hand.region)
        joints = hand.region.locate(hand.points) * SIZE
        self._joints = joints.clip(0, SIZE - 1).astype(np.float32)

    def carry(self, pixels: Pixels, leeway: float = 1.0) -> Detection | None:
        """The hand in a later frame, unless it has gone far or changed its shape.

        `leeway` multiplies the limits on both.
        """
        import cv2

        region, patch = self._hand.region, (PATCH, PATCH)
        joints, is_found, _ = cv2.calcOpticalFlowPyrLK(
            self._square, _grey(pixels, region), self._joints, None, winSize=patch, maxLevel=1
        )
        # A patch with no texture has no flow.
        moves = (joints - self._joints)[is_found.ravel() == 1] / SIZE
        shift = np.median(moves, axis=0) if len(moves) else np.zeros(2)
        is_far = (np.abs(shift) > leeway * MOST_MOVED).any()
        if is_far or (np.abs(moves - shift) > leeway * MOST_BENT).any():
            return None
        hand = replace(self._hand, points=self._hand.points + shift @ region.axes[:2] * region.side)
        changes = cv2.blur(cv2.absdiff(self._square, _grey(pixels, hand.region)), patch)
        x, y = self._joints.astype(int).T
        most = leeway * MOST_CHANGED * np.ptp(self._square)
        return hand if changes[y, x].max() <= most else None


def _grey(pixels: Pixels, region: Region) -> Pixels:
    import cv2

    # Averaging a large square would cost a third of a look. A blur takes out most of the noise.
    grey = cv2.cvtColor(region.cut(pixels, SIZE, is_averaged=False), cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(grey, (3, 3), 0)  # type: ignore[return-value]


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
        # The hand now, and as the sign network last saw it.
        self.hand = self._judged = found.hand
        # Whether its last two answers agree. The first may be of fingers that are still opening.
        self._is_confirmed = False
        self.is_sure = found.evidence >= search.SURE
        self.seen_at = self.moved_at = self._looked_at = self._judged_at = self._found_at = t
        # Pixels a second.
        self._speed = (0.0, 0.0)
        self._keyframe: Keyframe | None = None

    def follow(self, image: ImageSearch, t: float, phase: Phase) -> bool:
        """Whether the hand is in this frame too."""
        hand, age = None, t - self._looked_at
        longest, lenient = CARRIED[phase]
        if self._keyframe and age <= longest:
            hand = self._keyframe.carry(image.pixels, LEEWAY if age <= lenient else 1.0)
        if hand is None:
            hand = self._look(image, t)
            if hand is None:
                return False
            self._looked_at, self._keyframe = t, Keyframe(image.pixels, hand)
        if hand.logits is None:
            is_fresh = t - self._judged_at < ANSWER_LASTS or phase is Phase.LULL
            if is_fresh and self._is_confirmed and hand.bending(self._judged) < SAME_POSE:
                hand = answered(hand, self._judged)
            elif hand.bending(self.hand) < FORMED:
                judged = image.judge(hand.region)
                if (odds := evidence(hand, judged)) < KEPT:
                    return False
                hand = self._adopt(Found(answered(hand, judged), odds), t)
        before, after, passed = self.hand.region, hand.region, t - self.seen_at
        if passed > 0:
            self._speed = ((after.x - before.x) / passed, (after.y - before.y) / passed)
        if math.hypot(after.x - before.x, after.y - before.y) >= SETTLED * hand.span:
            self.moved_at = t
        self.hand, self.seen_at = hand, t
        return True

    def _look(self, image: ImageSearch, t: float) -> Detection | None:
        region = self._expected(t)
        hand = image.look(region)
        if hand.presence < search.PRESENT:
            return self._unseen(image, hand, region, t)
        self._found_at = t
        return hand

    def _unseen(
        self, image: ImageSearch, look: Detection, square: Region, t: float
    ) -> Detection | None:
        """The hand that the landmark network has refused, if it is there all the same."""
        judged = image.judge(square)
        odds = evidence(look, judged)
        if odds >= KEPT_UNSEEN and t - self._found_at < UNSEEN_FOR:
            return self._adopt(Found(answered(look, judged), odds), t)
        if judged.presence >= search.HOPELESS:
            for found in image.find([SearchPass(square.varied(CLOSE_UP), is_levelled=True)]):
                if found.hand.is_same_hand(judged):
                    self._found_at = t
                    return self._adopt(found, t)
        return None

    def _adopt(self, found: Found, t: float) -> Detection:
        self._is_confirmed = found.hand.likeliest == self._judged.likeliest
        self._judged, self._judged_at, self.is_sure = found.hand, t, found.evidence >= search.SURE
        return found.hand

    def _expected(self, t: float) -> Region:
        """Where the hand has got to, but never so far that its last place is out of the square."""
        region, ahead = self.hand.region, MOMENTUM * (t - self.seen_at)
        most = region.side / 3
        x, y = (max(-most, min(most, speed * ahead)) for speed in self._speed)
        return replace(region, x=region.x + x, y=region.y + y)
