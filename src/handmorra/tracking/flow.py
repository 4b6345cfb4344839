"""Lucas-Kanade optical flow at a hand's joints, for a tenth of the landmark network's cost."""

from dataclasses import replace

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.tracking.regions import Detection, Region

# Pixels a side: of the hand's square, and of the patch around a joint, about two fingers wide.
SIZE, PATCH = 96, 13
# The farthest that a hand is carried, in sides of the square. A stroke is looked at.
MOST_MOVED = 0.06
# The most that a joint may move against the others, likewise. A finger that opens moves more.
MOST_BENT = 0.025
# The most that a patch may differ where it is found, as a share of the square's contrast.
MOST_CHANGED = 0.05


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
        if (np.abs(shift) > leeway * MOST_MOVED).any() or (
            np.abs(moves - shift) > leeway * MOST_BENT
        ).any():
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
