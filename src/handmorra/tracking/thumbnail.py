"""How much a part of the picture has changed, for a small part of a network's cost."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Points
from handmorra.tracking.regions import Region

# Cells along each side. On a hand's square, a finger is about two cells wide.
CELLS = 24
# Samples along each side of a cell. Their mean evens out a camera's noise.
SAMPLES = 3
# A cell that changes by no more than this share of the contrast is still. Where noise alone is
# more, nothing is ever still, which costs time and loses nothing.
STILL = 0.1


class Thumbnail:
    """What a frame holds of a square, upright and coarse."""

    def __init__(self, pixels: Pixels, region: Region) -> None:
        import cv2

        self.region = region
        height, width = pixels.shape[:2]
        left, right = _limits(region.x, region.side, width)
        top, bottom = _limits(region.y, region.side, height)
        self._corner, self._size = (left, top), (right - left, bottom - top)
        samples = cv2.resize(pixels[top:bottom, left:right], (CELLS * SAMPLES, CELLS * SAMPLES))
        cells = cv2.resize(samples, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
        self._cells = cells.sum(axis=2, dtype=np.int16)

    def changes(self, later: Self, ignored: Iterable[Points] = ()) -> Points:
        """Each cell's change, as a share of the contrast; 0 around each set of `ignored` points."""
        contrast = max(int(self._cells.max() - self._cells.min()), 1)
        changes = np.abs(later._cells - self._cells) / contrast
        for points in ignored:
            cells = (points[:, :2] - self._corner) / self._size * CELLS
            corners = np.array([cells.min(axis=0) - 1, cells.max(axis=0) + 2])
            (left, top), (right, bottom) = corners.clip(0, CELLS).astype(int)
            changes[top:bottom, left:right] = 0
        return changes


def _limits(middle: float, side: float, length: int) -> tuple[int, int]:
    first = min(max(int(middle - side / 2), 0), length - 1)
    return first, min(max(int(middle + side / 2), first + 1), length)
