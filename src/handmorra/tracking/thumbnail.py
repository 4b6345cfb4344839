"""How much of the picture has changed, for a small part of a network's cost."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Points

# Cells along each side of the picture, and samples along each side of a cell. Their mean evens out
# a camera's noise.
CELLS, SAMPLES = 24, 3
# A cell that changes by no more than this share of the contrast is still. Where noise alone is
# more, nothing is ever still, which costs time and loses nothing.
STILL = 0.1


class Thumbnail:
    def __init__(self, pixels: Pixels) -> None:
        import cv2

        self._size = pixels.shape[1::-1]
        samples = cv2.resize(pixels, (CELLS * SAMPLES, CELLS * SAMPLES))
        cells = cv2.resize(samples, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
        self._cells = cells.sum(axis=2, dtype=np.int16)

    def share_changed(self, later: Self, ignored: Iterable[Points]) -> float:
        """Of the cells, leaving out those around each set of `ignored` points."""
        contrast = max(int(self._cells.max() - self._cells.min()), 1)
        has_changed = np.abs(later._cells - self._cells) / contrast > STILL
        for points in ignored:
            cells = points[:, :2] / self._size * CELLS
            corners = np.array([cells.min(axis=0) - 1, cells.max(axis=0) + 2])
            (left, top), (right, bottom) = corners.clip(0, CELLS).astype(int)
            has_changed[top:bottom, left:right] = False
        return float(has_changed.mean())
