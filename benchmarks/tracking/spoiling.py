"""Make a good photo hard: spoil its light or its framing."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import FINGERS, Points

# Each takes the photo, the hand's landmarks in pixels, and chance.
Spoiler = Callable[[Pixels, Points, Generator], Pixels]

GAMMA = 2.2
# Blue, green and red shares of a tungsten lamp, a screen, a green tube and a party light.
TINTS = ((0.08, 0.4, 1.0), (1.0, 0.4, 0.12), (0.25, 1.0, 0.3), (0.9, 0.1, 0.8))
# Of what dark skin reflects, against light skin.
MELANIN = (0.8, 0.9, 1.1)


def developed(light: Points, noise: float, chance: Generator) -> Pixels:
    """Linear light as a cheap camera would save it: with noise, in a JPEG."""
    values = 255 * light.clip(0, 1) ** (1 / GAMMA) + chance.normal(0, noise, light.shape)
    _, saved = cv2.imencode(
        ".jpg", values.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 80)
    )
    return cv2.imdecode(saved, cv2.IMREAD_COLOR)


def linear(pixels: Pixels) -> Points:
    return ((np.arange(256) / 255) ** GAMMA)[pixels]


def untouched(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    return pixels


def dim(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """Four to six stops under."""
    return developed(linear(pixels) * 2 ** -chance.uniform(4, 6), 3, chance)


def coloured(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """One of four lamps, up to two stops under."""
    tint = np.array(TINTS[chance.integers(len(TINTS))])
    return developed(linear(pixels) * tint * 2 ** -chance.uniform(0, 2), 3, chance)


def _skin(pixels: Pixels, points: Points) -> Points:
    """From 0 to 1: how much each pixel is of the hand and forearm."""
    palm = np.linalg.norm(points[[5, 9, 17]] - points[0], axis=1).max()
    joints = points.astype(np.int32)
    elbow = (3 * points[0] - 2 * points[9]).astype(np.int32)
    shade = np.zeros(pixels.shape[:2], np.float32)
    cv2.fillConvexPoly(shade, cv2.convexHull(joints[[0, 1, 2, 5, 9, 13, 17]]), 1)
    cv2.polylines(shade, [joints[[0, *finger]] for finger in FINGERS], False, 1, int(palm / 3) + 1)
    cv2.polylines(shade, [np.array([joints[0], elbow])], False, 1, int(palm * 0.7) + 1)
    return cv2.GaussianBlur(shade, (0, 0), palm / 30)[:, :, None]


def backlit(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """Hand and forearm three to five stops under, the rest a stop over, and some glare."""
    shade = _skin(pixels, points)
    gain = 2 * (1 - shade) + shade * 2 ** -chance.uniform(3, 5)
    return developed(linear(pixels) * gain + 0.01, 2, chance)


def dark_skin(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """Skin that reflects a quarter to an eighth as much: backlit, in shade or in coloured light."""
    skin = _skin(pixels, points)
    light = linear(pixels) * (1 - skin + skin * np.array(MELANIN) * 2 ** -chance.uniform(2, 3))
    tint = np.array(TINTS[chance.integers(len(TINTS))])
    hard = (light * (2.5 - 2 * skin) + 0.01, light / 6, light * np.sqrt(tint))
    return developed(hard[chance.integers(len(hard))], 3, chance)


def _box(pixels: Pixels, low: Points, high: Points) -> Pixels:
    (left, top), (right, bottom) = np.maximum([low, high], 0).astype(int)
    part = pixels[top:bottom, left:right]
    return np.ascontiguousarray(part if min(part.shape[:2]) > 8 else pixels)


def tight(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """Cropped to the hand's own box."""
    margin = np.ptp(points, axis=0).max() * chance.uniform(0.02, 0.08)
    return _box(pixels, points.min(axis=0) - margin, points.max(axis=0) + margin)


def cut(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """The edge of the picture takes 15 to 30% of the hand, from the wrist's side."""
    low, high = np.zeros(2), np.array(pixels.shape[1::-1], dtype=float)
    inwards = points.mean(axis=0) - points[0]
    axis = int(np.abs(inwards).argmax())
    lost = np.ptp(points[:, axis]) * chance.uniform(0.15, 0.3)
    if inwards[axis] > 0:
        low[axis] = points[:, axis].min() + lost
    else:
        high[axis] = points[:, axis].max() - lost
    return _box(pixels, low, high)


def tiny(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """Shrunk until the hand is 24 to 40 pixels long."""
    scale = chance.uniform(24, 40) / np.ptp(points, axis=0).max()
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def far(pixels: Pixels, points: Points, chance: Generator) -> Pixels:
    """Somewhere in a 1280 × 720 frame, the hand 70 to 110 pixels long."""
    scale = min(chance.uniform(70, 110) / np.ptp(points, axis=0).max(), 700 / max(pixels.shape))
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    frame = cv2.resize(cv2.resize(pixels, (6, 4), interpolation=cv2.INTER_AREA), (1280, 720))
    height, width = small.shape[:2]
    top, left = chance.integers(720 - height), chance.integers(1280 - width)
    frame[top : top + height, left : left + width] = small
    return frame


LIGHT: tuple[Spoiler, ...] = (dim, coloured, backlit, dark_skin)
FRAMING: tuple[Spoiler, ...] = (tight, cut, tiny, far)
