"""The landmark network's losses: on a spoiled crop, say what the stock one says of the clean crop.

Fitting it to landmarks instead makes it forget more than it learns.
"""

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from handmorra.tracking.networks import LOOK_SIZE
from handmorra.tracking.regions import Detection
from models.palm import light
from models.palm.fitting import PASS, as_input
from models.palm.graph import Graph
from models.palm.scenes import HEADS, Scenes, affine, warped

RATE = 1e-3
# The layers of this many cells a side, which hold what a hand is, are left as they are.
FROZEN_SIDE = 7
# Shares of the crops: left clean, pasted into another room, and cut by the frame's edge.
CLEAN, PASTED, CUT = 0.1, 0.3, 0.15
# Of the features, the image and world landmarks, the presence and the side.
WEIGHTS = (4.0, 0.1, 50.0, 0.6, 0.1)


def distilling_losses(
    student: Graph, teacher: Graph, scenes: Scenes, chance: Generator, number: int
) -> Tensor:
    """In every other pass, the last crop holds no hand."""
    empty = PASS // 4 * (number % 2)
    pairs = [_crops(scenes, chance) for _ in range(PASS - empty)]
    clean, spoiled = map(list, zip(*pairs, strict=True))
    rooms = [_empty_crop(scenes, chance) for _ in range(empty)]
    with torch.no_grad():
        image, presence, side, world, features = teacher(as_input(clean))
    said = student(as_input(spoiled + rooms))
    own_image, _, own_side, own_world, own_features = (it[: len(clean)] for it in said)
    # What the teacher itself doubts teaches less.
    trust = presence.square()
    losses = (
        (trust * (own_features - features).square()).mean() / features.square().mean(),
        (trust * (own_image - image).abs()).mean(),
        (trust * (own_world - world).abs()).mean(),
        functional.binary_cross_entropy(said[1], functional.pad(presence, (0, 0, 0, empty))),
        (trust * (own_side - side).square()).mean(),
    )
    return torch.stack([weight * loss for weight, loss in zip(WEIGHTS, losses, strict=True)])


def _empty_crop(scenes: Scenes, chance: Generator) -> np.ndarray:
    room = scenes.room(LOOK_SIZE)
    if chance.random() < HEADS:
        place, side = chance.normal(0.5, 0.08, 2) * LOOK_SIZE, chance.uniform(0.6, 1.8) * LOOK_SIZE
        room = scenes.with_head(room, place, side, chance.normal(0, 1.2))
    return light.spoiled_room(room, chance)


def _crops(scenes: Scenes, chance: Generator) -> tuple[np.ndarray, np.ndarray]:
    """One hand's square, as roughly as a tracker would place it: clean, and spoiled."""
    subject, size = scenes.subject(), LOOK_SIZE
    square = Detection(subject.points, subject.points, 0, 1).region
    scale = size / square.side / math.exp(chance.normal(0.08, 0.13))
    middle, turn = chance.normal(size / 2, size / 25, 2), chance.normal(0, 0.22)
    placing = affine(np.array([square.x, square.y]), middle, scale, turn, chance, square.turn)
    picture, mask = warped(subject, placing, size)
    clean = (picture * 255).astype(np.uint8)
    if chance.random() < CLEAN:
        return clean, clean
    room = scenes.room(size) if chance.random() < PASTED else picture
    if chance.random() < 0.25:  # Against the light.
        room = room * chance.uniform(1, 2)
    picture = light.blended(room, light.relit_skin(picture, chance), mask)
    spoiled = light.spoiled_room(picture, chance)
    if chance.random() < CUT:
        # The wrist's side of the square, or a flank. Beyond a frame, its edge pixels repeat.
        turned = np.rot90(spoiled, chance.choice([0, 0, 1, 3]))
        edge = int(size * chance.uniform(0.66, 0.85))
        turned[edge:] = turned[edge]
    return clean, spoiled
