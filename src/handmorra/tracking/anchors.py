"""The palm detector's raw anchors, decoded by weighted non-maximum suppression."""

import math
from typing import NamedTuple

import numpy as np

from handmorra.hands.hand import Points
from handmorra.tracking.regions import Region

# The palm detector's input, in pixels a side.
DETECTOR_SIZE = 192
# Each layer's stride in pixels, and its anchors a cell.
LAYERS = ((8, 2), (16, 6))
# Of an anchor's numbers: the middle and the sides of the palm's box, the wrist, the middle knuckle.
ANCHOR_NUMBERS = 18
MIDDLE, SIDES, WRIST, KNUCKLE = slice(0, 2), slice(2, 4), slice(4, 6), slice(8, 10)
# MediaPipe's rule for a hand's square: its side, and its shift towards the fingers, in palm boxes.
SQUARE_SCALE, SQUARE_SHIFT = 2.6, 0.5
# Anchors with a lower score are not decoded.
LEAST_SCORE = 0.28
# Boxes whose middles lie this near, in sides of the likelier, are of one palm.
SAME_PALM = 0.45


class Proposal(NamedTuple):
    """A square that may hold a hand, and the palm detector's belief that it does."""

    region: Region
    score: float


def anchor_centres(size: int) -> Points:
    return np.concatenate(
        [
            (np.indices((size // stride,) * 2)[::-1].reshape(2, -1).T + 0.5).repeat(each, 0)
            * stride
            for stride, each in LAYERS
        ]
    )


CENTRES = anchor_centres(DETECTOR_SIZE)


def decode(numbers: Points, logits: Points) -> list[Proposal]:
    """The likeliest first, in units of the input's side."""
    likely = logits > math.log(LEAST_SCORE / (1 - LEAST_SCORE))
    scores = 1 / (1 + np.exp(-logits[likely]))
    boxes = numbers.reshape(-1, ANCHOR_NUMBERS)[likely]
    boxes[:, MIDDLE] += CENTRES[likely]
    proposals = []
    while len(scores):
        best = boxes[scores.argmax()]
        apart = np.linalg.norm(boxes[:, MIDDLE] - best[MIDDLE], axis=1)
        same = apart <= SAME_PALM * np.abs(best[SIDES]).max()
        box = np.average(boxes[same], axis=0, weights=scores[same] ** 2)
        proposals.append(Proposal(_square(box / DETECTOR_SIZE), float(scores.max())))
        boxes, scores = boxes[~same], scores[~same]
    return proposals


def _square(box: Points) -> Region:
    across, down = box[KNUCKLE] - box[WRIST]
    turn, side = math.atan2(across, -down), max(float(box[SIDES].max()), 1 / DETECTOR_SIZE)
    x, y = box[MIDDLE] + SQUARE_SHIFT * side * np.array([math.sin(turn), -math.cos(turn)])
    return Region(float(x), float(y), SQUARE_SCALE * side, turn)
