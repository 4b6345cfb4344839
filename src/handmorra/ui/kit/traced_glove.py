"""A glove traced over a hand's landmarks, its parts painted from the farthest to the nearest."""

from itertools import pairwise

import numpy as np
from pygame import Surface, Vector2

from handmorra.hands.hand import FINGERS, PALM, WRIST
from handmorra.ui.kit import theme
from handmorra.ui.kit.brush import CLOTH, EDGE, MIDDLE, SHADE, Ball, Brush, curve
from handmorra.ui.kit.poses import Tracing
from handmorra.ui.kit.theme import Color

# Hundredths of the square: the room for the joints, and the largest that a palm is drawn.
ROOM = 76
LONGEST_PALM = 46
# Shares of the palm's length: a finger's radius, and how far the cuff lies beyond the wrist.
FINGER_RADIUS = 0.145
CUFF_OFFSET = 0.16
THUMB_ROOT, MIDDLE_KNUCKLE = 1, 9


class TracedPainter(Brush):
    def __init__(self, surface: Surface, tracing: Tracing, lean: float, mirrored: bool) -> None:
        super().__init__(surface, 1, lean, mirrored)
        joints = np.array(tracing.joints, dtype=np.float64)
        arm = joints[WRIST] - joints[MIDDLE_KNUCKLE]
        # A palm that points at the camera is short in the picture, and the hand no thinner for it.
        palm = max(float(np.linalg.norm(arm)), 0.45 * float(np.ptp(joints, axis=0).max()), 1e-6)
        self._down = (Vector2(*arm[:2]) or Vector2(0, 1)).normalize()
        cuff = joints[WRIST, :2] + np.array(self._down) * CUFF_OFFSET * palm
        side = np.array(self._down.rotate(90)) * 2 * FINGER_RADIUS * palm
        flat = np.vstack([joints[:, :2], cuff - side, cuff + side])
        low, high = flat.min(axis=0), flat.max(axis=0)
        scale = min(ROOM / (high - low).max(), LONGEST_PALM / palm)
        *self._joints, left, right = (
            Vector2(*it) + MIDDLE for it in (flat - (low + high) / 2) * scale
        )
        self._cuff = left, right
        self._depths = joints[:, 2]
        self._radius = FINGER_RADIUS * palm * scale

    def glove(self, cuff: Color) -> None:
        radius, joints = self._radius, self._joints
        fingers = sorted(FINGERS, key=lambda finger: -self._depths[list(finger[1:])].mean())
        knuckles = self._depths[list(PALM[1:])].mean()
        behind = [it for it in fingers if self._depths[list(it[1:])].mean() > knuckles]
        palm = [(joints[joint], 1.1 * radius) for joint in (THUMB_ROOT, *PALM[1:])]
        palm.append((joints[WRIST].lerp(joints[MIDDLE_KNUCKLE], 0.12), 2 * radius))
        self._lump(palm, theme.INK, EDGE)
        for finger in behind:
            self._part(self._balls(finger))
        self._lump(palm, SHADE)
        self._lump(palm, CLOTH, -1, Vector2(-0.8, -0.6))
        for finger in fingers[len(behind) :]:
            self._grow(self._balls(finger))
        left, right = self._cuff
        band = curve((left, (left + right + self._down * radius) / 2, right), radius, radius)
        self._stroke(band, theme.INK, EDGE)
        self._stroke(band, theme.mixed(cuff, theme.INK, 0.25))
        self._stroke(band, cuff, -1.1, Vector2(-0.4, -1))

    def _balls(self, finger: tuple[int, ...]) -> list[Ball]:
        root = self._radius * (1.35 if finger is FINGERS[0] else 1)
        return curve([self._joints[joint] for joint in finger], root, self._radius)

    def _grow(self, finger: list[Ball]) -> None:
        """A finger before the palm. Its root has no inked edge, and its tip lies over the rest."""
        half = len(finger) // 2
        for start, end in ((0, half + 1), (half, len(finger))):
            self._chain(finger[start + 4 if start == 0 else start : end], theme.INK, EDGE)
            self._chain(finger[max(start - 4, 1) : end], SHADE)
            self._chain(finger[max(start - 6, 0) : end], CLOTH, -1.1, Vector2(-0.9, -0.6))

    def _chain(
        self, balls: list[Ball], color: Color, grown: float = 0, shift: Vector2 | None = None
    ) -> None:
        """Link by link, since a ribbon tears where a finger doubles back."""
        for link in pairwise(balls):
            self._stroke(link, color, grown, shift)
