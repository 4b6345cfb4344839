"""What the palm detector learns from: scenes, a focal loss on its anchors, and their squares."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from handmorra.tracking.networks import DETECTOR_SIZE, SQUARE_SCALE, SQUARE_SHIFT
from handmorra.tracking.regions import Detection
from handmorra.tracking.search import levelled
from models import light
from models.fitting import as_input
from models.graph import Graph
from models.scenes import Scenes, affine, moved, warped
from models.subjects import PALM, Subject

# The network is convolutional, so most passes are of smaller scenes, at under half the cost.
SIZES, PASS = (192, 128, 128, 128, 128, 128, 128, 128), 4
# Pixels: the sides of a hand's square, of which the detector's input is 192.
SMALLEST, LARGEST = 26, 330
# Shares of the scenes: with no hand, with a person in the room, and levelled as a pass may be.
EMPTY, PEOPLED, LEVELLED = 0.1, 0.7, 0.2
# Each layer's stride, and the sides in pixels that its anchors answer for.
LAYERS = ((8, (28.5, 43.6)), (16, (67, 84, 105, 123, 144, 166)))
# An anchor is a palm's from this overlap, or if it is nearly the best. Near misses are let be.
OVERLAP, NEARLY_BEST, NEAR_MISS = 0.5, 0.85, 0.7
# Of an anchor's 18 numbers: the box's middle and sides, the wrist, and the middle knuckle.
USED = [0, 1, 2, 3, 4, 5, 8, 9]
BOX_WEIGHT = 2.0


def detector_losses(graph: Graph, scenes: Scenes) -> Iterator[Tensor]:
    for size in SIZES:
        pictures, hands = zip(*(scene(scenes, size) for _ in range(PASS)), strict=True)
        is_palm, counts, boxes, box_weights = (
            torch.from_numpy(np.stack(it)).float()
            for it in zip(*(_targets(it, size) for it in hands), strict=True)
        )
        proposed, logits = graph(as_input(pictures))
        logits = logits[..., 0]
        entropy = functional.binary_cross_entropy_with_logits(logits, is_palm, reduction="none")
        focal = (entropy * (logits.sigmoid() - is_palm).square() * counts).sum()
        off = (proposed[..., USED] - boxes) / boxes[..., 2:3]
        misplaced = functional.smooth_l1_loss(off, 0 * off.detach(), reduction="none", beta=0.05)
        yield torch.stack([focal, BOX_WEIGHT * (misplaced.sum(dim=2) * box_weights).sum()]) / PASS


def scene(scenes: Scenes, size: int) -> tuple[np.ndarray, list[np.ndarray]]:
    """A BGR square with up to three hands, and their joints."""
    chance, hands = scenes.chance, []
    frame, picture = _frame(size, chance), scenes.room(size)
    if chance.random() < PEOPLED:
        side, turn = size * 5 ** chance.uniform(-1, 0.2), chance.normal(0, 0.4)
        picture = scenes.with_person(picture, chance.uniform(*frame), side, turn)
    for count in range(0 if chance.random() < EMPTY else chance.choice([1, 2, 3, 3])):
        subject, is_photo = scenes.hand(rendered=0.5)
        largest = size * (0.8 if count else LARGEST / DETECTOR_SIZE)
        placing = _placing(subject, frame, largest, chance)
        points = moved(subject, placing)
        layer, mask = warped(subject.pixels, placing, size)
        if any(_covers(mask, it) for it in hands):
            continue
        is_at_home = is_photo and not count and chance.random() < 0.6
        picture = scenes.pasted(layer if is_at_home else picture, layer, mask, is_photo)
        hands.append(points)
    (left, top), (right, bottom) = frame
    framed = np.zeros((size, size, 3), np.uint8)
    framed[top:bottom, left:right] = light.spoiled_room(picture, chance, 0.55)[
        top:bottom, left:right
    ]
    return levelled(framed) if chance.random() < LEVELLED else framed, hands


def _frame(size: int, chance: Generator) -> np.ndarray:
    """The corners of the camera's frame. Around it the square is black."""
    margins = np.array([0, chance.choice([0, 1 / 8, 7 / 32], p=[0.5, 0.35, 0.15])])
    if chance.random() < 0.15:
        margins = margins[::-1]
    if chance.random() < 0.12:
        margins = 0.5 - (0.5 - margins) * chance.uniform(0.6, 0.9)
    return (np.array([margins, 1 - margins]) * size).astype(int)


def _placing(subject: Subject, frame: np.ndarray, largest: float, chance: Generator) -> np.ndarray:
    points = subject.points[:, :2]
    side = SMALLEST * (largest / SMALLEST) ** (chance.random() ** 0.55)
    own = max(2.4 * np.ptp(points[PALM], axis=0).max(), 1.4 * np.ptp(points, axis=0).max())
    # The knuckles lie anywhere in the frame, so that a large hand is often cut by its edge.
    inset = min(side * chance.uniform(0, 0.35), np.ptp(frame, axis=0).min() / 2)
    place = chance.uniform(frame[0] + inset, frame[1] - inset)
    knuckles = points[[0, 5, 9, 13, 17]].mean(axis=0)
    # Renders of throws are upright as they are.
    turn = chance.normal(0, 0.3) if subject.source == "thrown" else chance.uniform(0, math.tau)
    return affine(knuckles, place, side / own, turn, chance)


def _covers(mask: np.ndarray, hand: np.ndarray) -> bool:
    x, y = hand.clip(0, len(mask) - 1).astype(int).T
    return bool(mask[y, x].mean() > 0.15)


def _targets(hands: list[np.ndarray], size: int) -> tuple[np.ndarray, ...]:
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
