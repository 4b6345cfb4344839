"""Geometric rules whose log odds are added to the network's, for views that it has seldom seen.

A finger is out if its tip is further from the wrist than its middle joint. A well needs a closed
ring of thumb and index around an open hole, measured in mean bone lengths of the hand.
"""

import numpy as np

from handmorra.hands.classify.features import Floats, ring_of
from handmorra.hands.classify.network import POSES
from handmorra.hands.hand import Points

# The tips of a real well are seldom 0.75 apart, and those of the letter C mostly over 1.2.
OPEN_GAP = 1.0
OPEN_GAP_BLUR = 0.1
TOUCHING_GAP = 0.8
# The area between a fist's thumb and index is under this, and that of a tube is over it.
HOLE_AREA = 1.2
# Log odds of a tube against a stone: for each unit of area, for each unit of gap, and at most.
AREA_WEIGHT = 8.0
GAP_WEIGHT = 16.0
MOST_EVIDENCE = 4.0

_STONE, _RING, _TUBE, _OTHER = map(POSES.index, ("stone", "ring", "tube", "other"))


def weigh_ring(poses: Points, rows: Floats) -> Points:
    """The probabilities of POSES, given the ring in these rows of features."""
    gap, area = ring_of(rows)
    evidence = np.minimum(AREA_WEIGHT * (area - HOLE_AREA), GAP_WEIGHT * (TOUCHING_GAP - gap))
    poses = poses.copy()
    stone, tube = poses[:, _STONE], poses[:, _TUBE]
    favoured = tube * np.exp(evidence.clip(-MOST_EVIDENCE, MOST_EVIDENCE))
    closed = (stone + tube) / (stone + favoured)
    poses[:, _STONE], poses[:, _TUBE] = closed * stone, closed * favoured
    is_open = 0.5 + 0.5 * np.tanh((gap - OPEN_GAP) / (2 * OPEN_GAP_BLUR))
    for well in (_RING, _TUBE):
        poses[:, _OTHER] += poses[:, well] * is_open
        poses[:, well] *= 1 - is_open
    return poses


# The straightness at which a finger is as likely out as not, and how sharply that changes.
HALF_OUT = 0.08
BLUR = 0.04
# Log odds: for or against one finger being out, and for an open pose if all four are.
FINGER_EVIDENCE = 2.0
OPEN_EVIDENCE = 3.0

# An OK sign's index finger can pass for straight, so it must not lose to paper by this.
_IS_OPEN = np.isin(POSES, ("paper", "four", "ring"))


def straightness(landmarks: Points) -> Points:
    """Hands by four fingers: how many palms further from the wrist tip is than middle joint."""
    reach = np.linalg.norm(landmarks[:, 0] - landmarks[:, 0, :1], axis=2)
    return (reach[:, 8::4] - reach[:, 6::4]) / (reach[:, 9:10] + 1e-9)


def straight_evidence(landmarks: Points) -> Points:
    """Log odds to add to the network's: for each of POSES, then for each finger from the thumb."""
    leaning = np.tanh((straightness(landmarks) - HALF_OUT) / (2 * BLUR))
    all_out = (0.5 + 0.5 * leaning).prod(axis=1, keepdims=True)
    thumb = np.zeros_like(all_out)
    return np.hstack([OPEN_EVIDENCE * all_out * _IS_OPEN, thumb, FINGER_EVIDENCE * leaning])
