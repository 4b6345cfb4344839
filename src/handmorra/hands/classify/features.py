"""Measures of a hand that stay the same when it is moved, resized, rolled or mirrored.

Each is taken three times: flat in the picture, with the picture's estimated depth, and in
MediaPipe's world landmarks. The three fail in different views, and the reader learns which to
trust.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from handmorra.hands.hand import FINGERS, LANDMARKS, WRIST, Hand, Points

Floats = NDArray[np.float32]

_BONES = [bone for finger in FINGERS for bone in zip((WRIST, *finger[:-1]), finger, strict=True)]
_PALM_AXES = [(WRIST, 9), (17, 5)]
_JOINTS = (WRIST, 2, 3, 4, *(finger[joint] for finger in FINGERS[1:] for joint in (0, 1, 3)))
_GAPS = list(combinations(_JOINTS, 2))
_WAYS = len(_BONES) + len(_PALM_AXES)
# Each bone against the palm's axes, the next bone of its finger, and its like in the next finger.
_FIRST, _SECOND = np.array(
    [(bone, axis) for bone in range(len(_BONES)) for axis in range(len(_BONES), _WAYS)]
    + [(bone, bone + 1) for bone in range(len(_BONES)) if bone % 4 != 3]
    + [(bone, bone + 4) for bone in range(len(_BONES) - 4) if bone % 4]
).T
# The outline of the well: up the thumb and back down the index finger.
_RING = np.array([2, 3, 4, 8, 7, 6, 5])
# In mean bone lengths. A bone that points at the camera has no direction in the picture.
_SHORTEST = 0.1
_PALM_EDGES = [(WRIST, 5), (WRIST, 9), (WRIST, 17), (5, 17)]
# Across neighbouring fingers, from the thumb's tip, and how far each finger reaches.
_FINGER_GAPS = [
    *((joint, joint + 4) for finger in FINGERS[1:4] for joint in finger[1:]),
    *((4, joint) for joint in (5, 6, 8, 10, 12, 16, 17, 20)),
    *(gap for root, bend, _, tip in FINGERS[1:] for gap in ((0, tip), (root, tip), (0, bend))),
]
# In palms. Joints that are nearer than this touch, and their distance is noise.
_TOUCHING = 0.15


def _differences(pairs: list[tuple[int, int]]) -> Floats:
    """The matrix that takes landmarks to the vectors between these pairs."""
    identity = np.eye(LANDMARKS, dtype=np.float32)
    return np.array([identity[end] - identity[start] for start, end in pairs]).T.copy()


_TO_VECTORS = _differences(_BONES + _PALM_AXES + _GAPS)
_TO_FINGER_GAPS = _differences(_PALM_EDGES + _FINGER_GAPS)
_TO_RING = _differences([(_RING[0], corner) for corner in _RING[1:]])


def landmarks_of(hand: Hand) -> Points:
    """A hand as (image, world) by landmarks by 3, both with square axes."""
    return np.array([hand.points, hand.world])


def features(landmarks: Points) -> Floats:
    """One row for each hand in `landmarks`, which is hands by (image, world) by 21 by 3."""
    # From here on: hands by (flat, image, world) by (x, y, z) by landmarks.
    points = landmarks[:, (0, 0, 1)].swapaxes(2, 3).astype(np.float32, order="C")
    bones = points[:, 1:] @ _TO_VECTORS[:, : len(_BONES)]
    size = np.sqrt((bones * bones).sum(axis=2)).mean(axis=2) + 1e-9
    points /= size[:, (0, 0, 1), None, None]
    points[:, 0, 2] = 0
    vectors = points @ _TO_VECTORS
    lengths = np.sqrt((vectors * vectors).sum(axis=2))
    ways = vectors[..., :_WAYS] / (lengths[:, :, None, :_WAYS] + _SHORTEST)
    cosines = (ways[..., _FIRST] * ways[..., _SECOND]).sum(axis=2)
    parts = (lengths, cosines, vectors[:, 1:, 2, :_WAYS], _ring_area(points))
    return np.concatenate([part.reshape(len(points), -1) for part in parts], axis=1)


def finger_gaps(landmarks: Points) -> Floats:
    """A few log distances in palms that tell near poses apart, such as fingers spread or joined."""
    points = landmarks[:, (0, 0, 1)].swapaxes(2, 3).astype(np.float32, order="C")
    points[:, 0, 2] = 0
    lengths = np.linalg.norm(points @ _TO_FINGER_GAPS, axis=2)
    palm = lengths[..., : len(_PALM_EDGES)].mean(axis=2, keepdims=True) + 1e-9
    gaps = np.log(lengths[..., len(_PALM_EDGES) :] / palm + _TOUCHING)
    return np.asarray(gaps.reshape(len(points), -1))


def _ring_area(points: Floats) -> Floats:
    spokes = points @ _TO_RING
    turns = spokes[..., :-1] @ spokes[..., 1:].swapaxes(2, 3)
    twice = turns - turns.swapaxes(2, 3)
    return np.sqrt((twice * twice).sum(axis=(2, 3)) / 8)
