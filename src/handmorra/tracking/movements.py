"""What moves in a video: frame differencing finds the parts, and dense optical flow their way."""

import math

import numpy as np
from numpy.typing import NDArray

from handmorra.devices.frame import Pixels
from handmorra.hands import Movement

Cells = NDArray[np.float32]

# The picture is shrunk to so many rows of cells, which averages away a dim camera's noise, and
# leaves the fastest stroke a few cells a frame. The flow needs a few patches each way.
ROWS, COLUMNS = 48, (16, 192)
PATCH = 8
# Seconds between two pictures that are compared: two frames of 30 a second. A slow hand changes
# too little in less.
INTERVAL = 0.06
# Seconds. Pictures that are further apart, as after a stall, say nothing of the way between.
LONGEST = 1.0
# A cell has changed if it differs by this share of the picture's mean brightness.
CHANGED = 0.1
# Cells. Changes this near to each other are one part, and a smaller part is noise.
JOINED, SMALLEST = 5, 8
# Frame heights a second. What flows more slowly has only changed its light.
SLOWEST = 0.08
MOST_MOVEMENTS = 4
DECIMALS = 3


class MovementFinder:
    """For frames of one size, on a clock that does not fall."""

    def __init__(self) -> None:
        import cv2

        self._flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._flow.setFinestScale(0)
        self._flow.setPatchSize(PATCH)
        self._before: Cells | None = None
        self._t = -math.inf

    def find(self, pixels: Pixels, t: float) -> tuple[Movement, ...]:
        """The largest parts that have moved. None are looked for within INTERVAL of the last."""
        import cv2

        seconds, before = t - self._t, self._before
        if seconds < INTERVAL:
            return ()
        now = self._before = _shrunk(pixels)
        self._t = t
        if before is None or seconds > LONGEST:
            return ()
        # A lamp's flicker, seen through a rolling shutter, scales whole rows. So does exposure.
        before = before * np.median(now / before, axis=1, keepdims=True)
        change = np.abs(now - before).max(axis=2)
        is_changed = (change > CHANGED * now.mean()).astype(np.uint8)
        is_changed = cv2.morphologyEx(is_changed, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        if is_changed.sum() < SMALLEST:
            return ()
        greys = _grey(before), _grey(now)
        flow = self._flow.calc(*greys, None) / ROWS  # type: ignore[call-overload]
        count, parts = cv2.connectedComponents(cv2.dilate(is_changed, np.ones((JOINED, JOINED))))
        found = []
        for part in range(1, count):
            rows, columns = cells = np.nonzero((parts == part) & is_changed)
            speed = np.average(np.hypot(*flow[cells].T), weights=change[cells]) / seconds
            if len(rows) >= SMALLEST and speed >= SLOWEST:
                across = pixels.shape[1] / pixels.shape[0] / now.shape[1]
                left, right = columns.min() * across, (columns.max() + 1) * across
                top, bottom = rows.min() / ROWS, (rows.max() + 1) / ROWS
                fall = np.average(flow[cells][:, 1], weights=change[cells])
                numbers = left, top, right, bottom, fall, seconds
                found.append(Movement(*(round(float(it), DECIMALS) for it in numbers)))
        return tuple(sorted(found, key=lambda it: -it.area)[:MOST_MOVEMENTS])


def _shrunk(pixels: Pixels) -> Cells:
    """Never black, since it is divided by."""
    import cv2

    columns = int(np.clip(round(ROWS * pixels.shape[1] / pixels.shape[0]), *COLUMNS))
    # Sixteen samples a cell cost far less than every pixel of a large frame.
    samples = cv2.resize(pixels, (4 * columns, 4 * ROWS))
    return cv2.resize(samples, (columns, ROWS), interpolation=cv2.INTER_AREA).astype(np.float32) + 1


def _grey(cells: Cells) -> Pixels:
    return np.asarray(cells.mean(axis=2).clip(0, 255), dtype=np.uint8)
