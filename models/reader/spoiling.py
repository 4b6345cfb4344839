"""A good photo made hard, and what MediaPipe's landmark network then makes of it."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from handmorra.devices.media.pictures import Pixels
from handmorra.hands.hand import Points
from handmorra.tracking.networks import LOOK_SIZE, Networks
from handmorra.tracking.regions import Detection

# Pixels a side of the square that is spoiled, and its side in the hand's own regions.
SIZE = 288
ROOM = 1.4
# The second look is centred on the first one's hand, as the next frame of a video would be.
LOOKS = 2
# Below this the tracker would report no hand.
LEAST_PRESENCE = 0.5


def spoiled_looks(
    networks: Networks, pixels: Pixels, points: Points, chance: Generator
) -> Iterator[Points]:
    """Image and world landmarks of the hand at `points`, in a spoiled copy of the photo."""
    hand = Detection(points, points, 0.5, 1.0)
    square = hand.region.varied(ROOM, chance.uniform(0, 2 * np.pi), bool(chance.random() < 0.5))
    points = (points - (square.x, square.y, 0)) @ square.axes.T * SIZE / square.side + SIZE / 2
    # Squeezing a picture is much like seeing the hand at a slant.
    squeeze = chance.uniform(0.55, 1.0)
    pixels = cv2.resize(square.cut(pixels, SIZE), None, fx=squeeze, fy=1)
    points = points * (squeeze, 1, 1)
    if chance.random() < 0.25:
        low, high = points[:, 1].min(), points[:, 1].max()
        pixels = pixels[: max(8, int(high - (high - low) * chance.uniform(-0.1, 0.15)))]
    pixels = _relit(_softened(pixels, chance), chance)
    region = replace(hand, points=points).region
    across, down = chance.normal(0, 0.04 * region.side, 2)
    region = replace(region, x=region.x + across, y=region.y + down)
    region = region.varied(chance.uniform(0.9, 1.3), chance.normal(0, 0.3))
    for _ in range(LOOKS):
        seen = region.place(networks.landmarks(region.cut(pixels, LOOK_SIZE)))
        if seen.presence < LEAST_PRESENCE:
            return
        yield np.array([seen.points, seen.world])
        region = seen.region


def _softened(pixels: Pixels, chance: Generator) -> Pixels:
    """Now and then smeared by motion, or shrunk and blown up again."""
    if chance.random() < 0.3:
        pixels = cv2.blur(pixels, chance.permutation([1, chance.integers(4, 14)]).tolist())
    if chance.random() < 0.3:
        scale = chance.uniform(0.2, 0.5)
        small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pixels = cv2.resize(small, pixels.shape[1::-1])
    return pixels


def _relit(pixels: Pixels, chance: Generator) -> Pixels:
    """Dimmer, tinted, with the skin darker against bright walls, and noisy."""
    gain = chance.uniform(0.35, 1.15) * np.exp(chance.normal(0, 0.15, 3))
    curve = 255 * (np.arange(256)[:, None] / 255) ** chance.uniform(0.8, 2.0) * gain
    lit = cv2.LUT(pixels, curve[None].astype(np.float32))
    lit += chance.uniform(0, 4) * chance.standard_normal((*lit.shape[:2], 1), dtype=np.float32)
    return lit.clip(0, 255).astype(np.uint8)
