"""Auto-levels, which undo dim light and haze before a network looks."""

import math

import numpy as np

from handmorra.devices.frame import Pixels

# Samples along each side, which tell the light as well as every pixel would.
GRID = 24
# The brightness, 0 to 1, to which a darker middle is lifted.
TARGET = 0.5
# A lower power, or a stretch of fewer levels than this, brings out more noise than detail.
LEAST_GAMMA, LEAST_REACH = 0.35, 50


def levelled(square: Pixels) -> Pixels:
    """Stretch the shadows to black and the highlights to white, and lift a dark middle."""
    import cv2

    step = max(1, len(square) // GRID)
    samples = square[::step, ::step]
    peaks = np.sort(samples.max(axis=2), axis=None)
    black, white = 0.8 * peaks[len(peaks) // 50], peaks[-1 - len(peaks) // 50]
    reach = max(white - black, LEAST_REACH)
    third = len(samples) // 3
    middle = (np.median(samples[third:-third, third:-third].max(axis=2)) - black) / reach
    gamma = max(math.log(TARGET) / math.log(min(max(middle, 0.01), TARGET)), LEAST_GAMMA)
    table = 255 * ((np.arange(256) - black) / reach).clip(0, 1) ** gamma
    return cv2.LUT(square, table.astype(np.uint8))  # type: ignore[return-value]
