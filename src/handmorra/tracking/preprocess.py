"""Ways to undo poor light before a network looks.

They are gentle on purpose. Stretching the blacks, local contrast and grey all lose more hands than
they find, because the palm detector goes by the colour of skin and is upset by noise.
"""

import math
from collections.abc import Callable

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Points

Preprocess = Callable[[Pixels], Pixels]

# Samples along each side, which tell the light as well as every pixel would.
GRID = 24
# The brightness, 0 to 1, to which a darker middle is lifted.
TARGET = 0.4
# A lower power brings out more noise and banding than detail.
LEAST_GAMMA = 0.35
# The most that one colour is raised or lowered against the others.
MOST_GAIN = 4.0
# Blue, green and red over their mean: of a room under white light, and of skin of any tone.
ROOM = np.array([0.93, 1.0, 1.07])
SKIN = np.array([0.82, 0.95, 1.23])


def plain(square: Pixels) -> Pixels:
    return square


def brightened(square: Pixels) -> Pixels:
    """For dim light, and for a hand against the light."""
    return _relit(square, _samples(square), np.ones(3))


def balanced(square: Pixels) -> Pixels:
    """For coloured light: give the whole square the colour of a room, and brighten it."""
    samples = _samples(square)
    return _relit(square, samples, _gains(samples, ROOM))


def skin_balanced(square: Pixels) -> Pixels:
    """For coloured light, if the hand is in the middle: give the middle the colour of skin."""
    samples = _samples(square)
    return _relit(square, samples, _gains(_middle(samples), SKIN))


def _samples(square: Pixels) -> Points:
    step = max(1, len(square) // GRID)
    return square[::step, ::step].astype(np.float64) + 1


def _middle(samples: Points) -> Points:
    third = len(samples) // 3
    return samples[third:-third, third:-third]


def _gains(samples: Points, colour: Points) -> Points:
    cast = samples.mean(axis=(0, 1)) / colour
    return np.clip(cast.mean() / cast, 1 / MOST_GAIN, MOST_GAIN)


def _relit(square: Pixels, samples: Points, gains: Points) -> Pixels:
    """Smooth the noise away, raise the highlights to white, and lift a dark middle."""
    import cv2

    samples = samples * gains
    peaks = np.sort(samples.max(axis=2), axis=None)
    white = peaks[-1 - len(peaks) // 100]
    middle = min(_middle(samples).mean() / white, TARGET)
    gamma = max(math.log(TARGET) / math.log(middle), LEAST_GAMMA)
    levels = np.minimum(np.arange(256)[:, None] * gains / white, 1) ** gamma
    table = (255 * levels).astype(np.uint8)[:, None]
    return cv2.LUT(cv2.GaussianBlur(square, (5, 5), 0), table)  # type: ignore[return-value]
