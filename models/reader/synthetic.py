"""Examples that no camera took: the hand model from all round, and real hands turned."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from handmorra.hands.hand import Points
from models.reader.examples import POSED, TURNED, Examples
from models.reader.posing import Pose, build, facing_camera, finger_set, turned

View = Callable[[Points, np.random.Generator], Points]

# Hands for each share in `_poses`.
HANDS_A_SHARE = 500
# The sets that are a shape too. Many people throw scissors with the thumb out.
SHAPE_OF_SET = {"11111": "paper", "01100": "scissors", "11100": "scissors", "00000": "stone"}
# Degrees. Further than this, the errors in a real hand's depth would become errors of shape.
TURN = 22
# A flat hand seen edge-on shows one finger. MediaPipe guesses the rest, often as half closed.
GUESSED_PAPER = tuple(
    Pose(thumb, ("slack", "slack", *hidden), (0, 0.3))
    for thumb in ("out", "alongside")
    for hidden in (("slack", "slack"), ("arched", "arched"), ("arched", "ring"))
)
# Degrees from edge-on, as a standard deviation, within which fingers hide one another.
EDGE_ON = 10


def posed_examples(chance: np.random.Generator) -> Examples:
    parts = [_posed(*labelled, _from_all_round, chance) for labelled in _poses()]
    parts += [_posed(pose, "paper", "11111", 2, _edge_on, chance) for pose in GUESSED_PAPER]
    return Examples.joined(parts)


def turned_examples(real: Examples, chance: np.random.Generator) -> Examples:
    yaw, pitch = chance.normal(0, TURN, (2, len(real)))
    both = [turned(real.landmarks[:, kind], yaw, pitch, 0) for kind in (0, 1)]
    level = chance.uniform(0, 0.03, len(real))
    shaken = [points + _wobble(points, level, chance) for points in both]
    return real.remade(np.stack(shaken, axis=1), TURNED)


def gesture_of_set(flags: str) -> str:
    if flags == "00111":
        return ""  # Only the size of the hole tells it from an OK sign.
    return SHAPE_OF_SET.get(flags, "four" if flags == "01111" else "other")


def _posed(
    pose: Pose, gesture: str, fingers: str, shares: int, view: View, chance: np.random.Generator
) -> Examples:
    count = shares * HANDS_A_SHARE
    points = build(pose, lambda low, high: chance.uniform(low, high, count))
    labels = (np.full(count, label) for label in (POSED, POSED, gesture, fingers))
    return Examples(as_tracked(view(points, chance), chance), *labels)


def _poses() -> Iterator[tuple[Pose, str, str, int]]:
    """Each pose with its gesture, its fingers and its share of the examples."""
    for flags in map("".join, product("01", repeat=5)):
        yield finger_set(flags), gesture_of_set(flags), flags, 6 if flags in SHAPE_OF_SET else 2
    yield Pose("alongside", ("out",) * 4, (0, 0.4)), "paper", "11111", 4
    yield Pose("alongside", ("slack",) * 4, (0, 0.6)), "paper", "", 4
    yield Pose("out", ("slack",) * 4), "paper", "11111", 4
    yield Pose("alongside", ("slack", "slack", "tucked", "tucked")), "scissors", "", 3
    yield Pose("folded", ("slack", "slack", "tucked", "tucked")), "scissors", "01100", 3
    yield replace(finger_set("00000"), thumb="beside"), "stone", "00000", 6
    yield Pose("ring", ("ring", "raised", "raised", "raised")), "ring", "00111", 8
    yield Pose("ring", ("ring",) * 4), "tube", "00000", 6
    yield Pose("ring", ("tight",) * 4), "tube", "00000", 2
    yield Pose("opposite", ("arched",) * 4, (0, 0.4)), "other", "", 4
    yield Pose("near", ("arched",) * 4, (0, 0.6)), "other", "", 8
    yield Pose("folded", ("hooked", "curled", "curled", "curled")), "other", "", 3
    yield Pose("out", ("curled", "curled", "curled", "slack")), "other", "10001", 2


def _from_all_round(points: Points, chance: np.random.Generator) -> Points:
    count = len(points)
    pitch = np.degrees(np.arcsin(chance.uniform(-1, 1, count)))
    # Turning about the fingers' axis first keeps the views even over the sphere.
    return turned(facing_camera(points), chance.uniform(0, 360, count), pitch, 0)


def _edge_on(points: Points, chance: np.random.Generator) -> Points:
    count = len(points)
    yaw = chance.choice((-90, 90), count) + chance.normal(0, EDGE_ON, count)
    return turned(facing_camera(points), yaw, chance.normal(0, 20, count), 0)


def as_tracked(points: Points, chance: np.random.Generator) -> Points:
    """Image and world landmarks with faults like MediaPipe's: shallow depth, and wobble."""
    count = len(points)
    level = chance.uniform(0.005, 0.05, count)
    points = points + _wobble(points, level, chance)
    # From a hand at arm's length down to one that is five palms from the lens.
    nearness = chance.uniform(0, 0.2, (count, 1, 1))
    image = points / (1 + nearness * points[..., 2:])
    image[..., 2] *= chance.uniform(0.45, 1.1, (count, 1))
    image[..., 2] += _wobble(points, level + 0.02, chance)[..., 2]
    world = points + _wobble(points, level + 0.02, chance)
    world[..., 2] *= chance.uniform(0.5, 1.1, (count, 1))
    return np.stack([image, world], axis=1)


def _wobble(points: Points, level: Points, chance: np.random.Generator) -> Points:
    """Errors that grow along each finger, of `level` palms a joint."""
    palm = np.linalg.norm(points[:, 9] - points[:, 0], axis=1)
    errors = chance.normal(0, 1, points.shape)
    errors[:, 1:] = errors[:, 1:].reshape(-1, 5, 4, 3).cumsum(axis=2).reshape(-1, 20, 3)
    return errors * (0.7 * level * palm)[:, None, None]
