"""A jointed model of a hand, to show the reader the finger sets and views that photos lack.

Lengths are in palms (wrist to middle knuckle) and angles in degrees. The x axis points to the
thumb's side, y along the fingers and z out of the palm. Everything works on many hands at once.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from handmorra.hands.hand import Points

# draw(low, high) gives one number a hand. Training draws at random; tests take the middle.
Draw = Callable[[float, float], Points]

KNUCKLES = np.array([[0.25, 0.99, 0.04], [0, 1, 0], [-0.22, 0.93, 0.02], [-0.41, 0.79, 0.06]])
BONES = np.array([[0.38, 0.25, 0.22], [0.42, 0.28, 0.24], [0.39, 0.26, 0.23], [0.3, 0.2, 0.19]])
THUMB_ROOT = np.array([0.27, 0.25, 0.14])
THUMB_BONES = np.array([0.35, 0.32, 0.26])
# How far each finger swings towards the thumb in a fully spread hand.
FAN = np.array([16.0, 0.0, -14.0, -32.0])
# How far a lone finger leans either way, with no neighbour to stop it.
LONE_SWING = 35.0

# The range of a finger's bend at each of its three joints.
BENDS = {
    "out": ((-12, 28), (-4, 18), (-4, 14)),
    "slack": ((0, 50), (0, 32), (0, 20)),
    "curled": ((50, 92), (88, 115), (40, 80)),
    # The ring and little finger seldom close fully while their neighbours are out.
    "tucked": ((25, 85), (75, 115), (25, 75)),
    "ring": ((28, 58), (42, 72), (25, 48)),
    # A well so small that it is nearly a fist.
    "tight": ((35, 62), (62, 85), (35, 60)),
    "arched": ((5, 40), (28, 62), (15, 40)),
    "hooked": ((-10, 25), (50, 95), (25, 70)),
    "raised": ((-10, 35), (0, 38), (0, 22)),
}


@dataclass(frozen=True)
class Pose:
    # out, alongside (the flat hand), beside (the fist), folded, ring (on the index tip),
    # near (slack, a finger's width or more from that tip), or opposite (the letter C).
    thumb: str
    # A key of BENDS for the index, middle, ring and little finger.
    fingers: tuple[str, ...]
    # 0 is together and 1 fully spread.
    spread: tuple[float, float] = (0.0, 1.0)


def finger_set(out: str) -> Pose:
    """The pose with these fingers out, thumb first: "01100" is index and middle."""
    closed = "tucked" if "1" in out[1:] else "curled"
    fingers = tuple("out" if flag == "1" else closed for flag in out[1:])
    return Pose("out" if out[0] == "1" else "folded", fingers)


def build(pose: Pose, draw: Draw) -> Points:
    """The landmarks, hands by 21 by 3."""
    spread = draw(*pose.spread)
    width, length = draw(0.85, 1.2), draw(0.88, 1.14)
    points = np.zeros((len(spread), 21, 3))
    # Neighbours in the same state bend much alike.
    shared = {state: [draw(*joint) for joint in BENDS[state]] for state in sorted({*pose.fingers})}
    for finger, state in enumerate(pose.fingers):
        own = [draw(*joint) for joint in BENDS[state]]
        bends = 0.7 * np.array(shared[state]).T + 0.3 * np.array(own).T
        swing = FAN[finger] * spread + draw(-4, 4)
        if state == "out" and pose.fingers.count("out") == 1:
            swing = swing + draw(-LONE_SWING, LONE_SWING)
        if finger == 1 and pose.fingers[2] == "tucked":
            swing = swing - 12 * spread
        if state in ("curled", "tucked", "ring", "tight"):
            swing = 0.2 * swing
        knuckle = KNUCKLES[finger] * _columns(width, 1, 1)
        first = 5 + 4 * finger
        points[:, first : first + 4] = _finger(knuckle, BONES[finger], length, bends, swing)
    root = THUMB_ROOT * _columns(width, 1, 1)
    points[:, 1:5] = _thumb(root, _thumb_target(pose, points, root, draw), draw(0.92, 1.1))
    return points


def turned(points: Points, yaw: ArrayLike, pitch: ArrayLike, roll: ArrayLike) -> Points:
    """Turn hands about the y axis, then the x axis, then the z axis."""
    for degrees, (a, b) in ((yaw, (2, 0)), (pitch, (1, 2)), (roll, (0, 1))):
        angle = np.radians(degrees).reshape(-1, 1)
        before, points = points, points.copy()
        points[..., a] = np.cos(angle) * before[..., a] - np.sin(angle) * before[..., b]
        points[..., b] = np.sin(angle) * before[..., a] + np.cos(angle) * before[..., b]
    return points


def facing_camera(points: Points) -> Points:
    """In the camera's axes (y down, z away), upright, palm first and centred."""
    return (points - points.mean(axis=1, keepdims=True)) * np.array([1.0, -1.0, -1.0])


def _columns(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Points:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(np.float64)


def _unit(vectors: Points) -> Points:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _finger(knuckle: Points, bones: Points, length: Points, bends: Points, swing: Points) -> Points:
    angle, side = np.radians(bends.cumsum(axis=1)), np.radians(swing)[:, None]
    ways = _columns(np.cos(angle) * np.sin(side), np.cos(angle) * np.cos(side), np.sin(angle))
    return _chain(knuckle, ways * (bones * length[:, None])[..., None])


def _chain(root: Points, bones: Points) -> Points:
    return np.concatenate([root[:, None], bones], axis=1).cumsum(axis=1)


def _thumb_target(pose: Pose, points: Points, root: Points, draw: Draw) -> Points:
    if pose.thumb == "out":
        angle = np.radians(draw(38, 88))
        way = _unit(_columns(np.sin(angle), np.cos(angle), draw(-0.1, 0.5)))
        return root + way * draw(0.88, 1.0)[:, None]
    if pose.thumb == "alongside":
        return points[:, 5] + _columns(draw(0.14, 0.4), draw(0.05, 0.2), draw(-0.02, 0.3))
    if pose.thumb == "beside":
        return points[:, 6] + _columns(draw(0.1, 0.22), draw(-0.1, 0.12), draw(-0.12, 0.08))
    if pose.thumb == "ring":
        return points[:, 8] + _columns(draw(-0.06, 0.06), draw(-0.14, -0.02), draw(-0.06, 0.04))
    if pose.thumb == "near":
        return points[:, 8] + _columns(draw(0.1, 0.4), draw(-0.55, -0.25), draw(-0.25, 0.05))
    if pose.thumb == "opposite":
        return _columns(draw(0.2, 0.55), draw(0.45, 0.8), draw(0.7, 1.0))
    closed = [i for i, state in enumerate(pose.fingers) if state in ("curled", "tucked")]
    if not closed:
        return _columns(draw(-0.35, 0.08), draw(0.6, 0.95), draw(0.15, 0.42))
    # A folded thumb holds down the nearest closed finger, or the one after it.
    first, second = (points[:, 6 + 4 * i : 8 + 4 * i].mean(axis=1) for i in (closed * 2)[:2])
    held = first + (second - first) * draw(0, 1)[:, None]
    return held + _columns(draw(-0.05, 0.1), draw(-0.15, 0.05), draw(0.02, 0.14))


def _thumb(root: Points, target: Points, length: Points) -> Points:
    """An arc from the root towards the target, which bulges away from the palm's middle."""
    reach = target - root
    along = _unit(reach)
    outward = np.array([1.0, -0.15, 0.25])
    bulge = _unit(outward - along * (along @ outward)[:, None])
    bones = THUMB_BONES * length[:, None]
    slack = (np.linalg.norm(reach, axis=1) - bones[:, 1]) / (bones[:, 0] + bones[:, 2])
    angle = np.arccos(slack.clip(0.2, 1))[:, None] * np.array([0.87, 0.0, -1.17])
    ways = np.cos(angle)[..., None] * along[:, None] + np.sin(angle)[..., None] * bulge[:, None]
    return _chain(root, ways * bones[..., None])
