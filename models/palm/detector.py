"""The palm detector's losses: focal loss on its anchors, and the square that each proposes."""

import math
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from handmorra.tracking.anchors import SQUARE_SCALE, SQUARE_SHIFT
from handmorra.tracking.regions import Detection
from models.palm.fitting import DEVICE, PASS, as_input
from models.palm.graph import Graph
from models.palm.scenes import Scenes
from models.palm.subjects import PALM

# The network is convolutional, so every other pass is of smaller scenes, at under half the cost.
SIZES = (192, 128)
# Each layer's stride, and the sides in pixels that its anchors answer for.
LAYERS = ((8, (28.5, 43.6)), (16, (67, 84, 105, 123, 144, 166)))
# An anchor is a palm's from this overlap, or if it is nearly the best. Near misses are let be.
OVERLAP, NEARLY_BEST, NEAR_MISS = 0.5, 0.85, 0.7
# Of an anchor's 18 numbers: the box's middle and sides, the wrist, and the middle knuckle.
USED = [0, 1, 2, 3, 4, 5, 8, 9]
BOX_WEIGHT = 2.0


def detector_losses(graph: Graph, scenes: Scenes, number: int) -> Tensor:
    size = SIZES[number % len(SIZES)]
    pictures, hands = zip(*(scenes.draw(size) for _ in range(PASS)), strict=True)
    is_palm, counts, boxes, box_weights = (
        torch.from_numpy(np.stack(it)).float().to(DEVICE)
        for it in zip(*(targets(it, size) for it in hands), strict=True)
    )
    proposed, logits = graph(as_input(list(pictures)))
    logits = logits[..., 0]
    entropy = functional.binary_cross_entropy_with_logits(logits, is_palm, reduction="none")
    focal = (entropy * (logits.sigmoid() - is_palm).square() * counts).sum()
    off = (proposed[..., USED] - boxes) / boxes[..., 2:3]
    misplaced = functional.smooth_l1_loss(off, torch.zeros_like(off), reduction="none", beta=0.05)
    return torch.stack([focal, BOX_WEIGHT * (misplaced.sum(dim=2) * box_weights).sum()]) / PASS


def targets(hands: list[np.ndarray], size: int) -> tuple[np.ndarray, ...]:
    """For each anchor: whether it is a palm's, its weight, its box, and the weight of that."""
    centres, sides = _anchors(size)
    is_palm, box_weights = np.zeros((2, len(sides)))
    counts, boxes = np.ones(len(sides)), np.ones((len(sides), len(USED)))
    for points in hands:
        square = Detection(points, points, 0, 1).region
        side = square.side / SQUARE_SCALE
        up = np.array([math.sin(square.turn), -math.cos(square.turn)])
        middle = (square.x, square.y) - SQUARE_SHIFT * side * up
        palm = points[PALM]
        low, high = palm.min(axis=0), palm.max(axis=0)
        overlaps = _overlaps(centres, sides, (low + high) / 2, ((high - low).max() + side) / 2)
        least = min(OVERLAP, NEARLY_BEST * overlaps.max())
        own, near = overlaps >= least, overlaps >= NEAR_MISS * least
        counts[near & (is_palm == 0)] = 0
        # A small palm has few anchors, and counts for as much as a large one.
        is_palm[own], counts[own] = 1, max(1, 6 / own.sum())
        box_weights[near] = (1 + 2 * own[near]) / (near.sum() + 2 * own.sum())
        knuckle = points[0] + up * np.linalg.norm(points[9] - points[0])
        at = centres[near]
        boxes[near] = np.hstack([middle - at, np.full_like(at, side), points[0] - at, knuckle - at])
    return is_palm, counts, boxes, box_weights


@cache
def _anchors(size: int) -> tuple[np.ndarray, np.ndarray]:
    anchors = np.array(
        [
            ((x + 0.5) * stride, (y + 0.5) * stride, side)
            for stride, sides in LAYERS
            for y in range(size // stride)
            for x in range(size // stride)
            for side in sides
        ]
    )
    return anchors[:, :2], anchors[:, 2]


def _overlaps(
    centres: np.ndarray, sides: np.ndarray, middle: np.ndarray, side: float
) -> np.ndarray:
    """Intersection over union. A palm smaller than every anchor counts as nearly their size."""
    side = max(side, 0.75 * sides.min())
    halves = sides[:, None] / 2
    high = np.minimum(centres + halves, middle + side / 2)
    shared = (high - np.maximum(centres - halves, middle - side / 2)).clip(0).prod(axis=1)
    return shared / (sides**2 + side**2 - shared)
