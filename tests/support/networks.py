"""Scripted hand networks, for which a hand is a red disc. They have the real ones' weaknesses."""

from dataclasses import replace

import cv2
import numpy as np

from handmorra.tracking.networks import Proposal
from handmorra.tracking.regions import Detection, Region

# Along the disc's upright diameter, from the wrist, so that a mirror changes nothing.
HEIGHTS = np.array([0.5, 0.4, 0.3, 0.2, 0.1, *[0.0, -0.2, -0.35, -0.5] * 4])


def picture(*discs, size=(640, 480), light=1.0):
    """Each disc is (x, y, diameter) in pixels."""
    pixels = np.full((size[1], size[0], 3), 200, np.uint8)
    for x, y, diameter in discs:
        cv2.circle(pixels, (round(x), round(y)), diameter // 2, (60, 90, 230), -1)
    return (pixels * light).astype(np.uint8)


def place_of(hand, size=(640, 480)):
    return tuple((hand.image[0, :2] + hand.image[8, :2]) / 2 * size)


def _discs(square):
    red = (square[:, :, 2] > 100) & (square[:, :, 2] // 2 > square[:, :, 0])
    _, _, boxes, centres = cv2.connectedComponentsWithStats(red.astype(np.uint8))
    return [
        (*((centre + 0.5) / len(square)), max(box[2:4]) / len(square))
        for box, centre in zip(boxes[1:], centres[1:], strict=True)
    ]


def _detection(x, y, diameter, presence):
    points = np.column_stack([np.full(21, x), y + HEIGHTS * diameter, np.zeros(21)])
    return Detection(points, points / 10, 0.5, presence)


def _middle_disc(square, presence):
    near = [(np.hypot(x - 0.5, y - 0.5), x, y, size) for x, y, size in _discs(square)]
    away, *disc = min(near, default=(1, 0.5, 0.5, 0.5))
    return _detection(*disc, presence if away < 0.35 and disc[2] > 0.25 else 0.001)


class ScriptedNetworks:
    """None sees in the dark, and the detector misses discs that are very small or large."""

    def __init__(self, presence=0.999, belief=0.999, score=0.9, sizes=(0.06, 0.5), repeats=1):
        self.presence, self.score, self.sizes, self.repeats = presence, score, sizes, repeats
        self.belief, self.logits = belief, np.zeros(13, np.float32)
        self.passes = self.looks = self.judgements = 0
        self.is_closed = False

    def detect(self, square):
        self.passes += 1
        low, high = self.sizes
        discs = [disc for disc in _discs(square) if low < disc[2] < high]
        return [
            Proposal(Region(x, y, 1.4 * size), self.score) for x, y, size in discs
        ] * self.repeats

    def landmarks(self, square):
        self.looks += 1
        return _middle_disc(square, self.presence)

    def sign(self, square):
        self.judgements += 1
        hand = _middle_disc(square, self.belief)
        return replace(hand, logits=self.logits, features=np.zeros(1152, np.float32))

    def close(self):
        self.is_closed = True
