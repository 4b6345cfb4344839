"""Posed hands, for tests that need no real data."""

from dataclasses import replace

import numpy as np

from handmorra.hands.hand import APPEARANCE_SIZE, PALM, Answer, Hand
from handmorra.hands.hand import POSES as NETWORK_POSES
from models.reader.posing import Pose, build, facing_camera, finger_set, turned

PALM_METRES = 0.095
POSES = {
    "paper": finger_set("11111"),
    "scissors": Pose("folded", finger_set("01100").fingers, (0.6, 1.0)),
    "stone": finger_set("00000"),
    "well": Pose("ring", ("ring", "raised", "raised", "raised")),
    "tube": Pose("ring", ("ring",) * 4),
    "relaxed": Pose("near", ("arched",) * 4, (0.0, 0.6)),
    "flat": Pose("alongside", ("out",) * 4, (0.0, 0.1)),
    "none": finger_set("01001"),
    "0": finger_set("00000"),
    "1": finger_set("01000"),
    "2": Pose("folded", finger_set("01100").fingers, (0.6, 1.0)),
    "3": finger_set("01110"),
    "4": finger_set("01111"),
    "5": finger_set("11111"),
}


def posed(
    sign,
    at=(0.5, 0.5),
    *,
    size=0.2,
    yaw=0.0,
    pitch=0.0,
    roll=0.0,
    left=False,
    aspect=4 / 3,
    seed=None,
    towards=None,
):
    """A hand that shows `sign`: a key of POSES, or five flags from the thumb on ("10011").

    `at` is the palm's centre in frame widths and heights, and `size` the palm's length in frame
    heights (an open hand is about twice that). Angles are degrees: yaw 90 is edge-on, 180 the
    back. A `seed` varies the pose as people do. `towards=("paper", 0.4)` is 40% of the way there.
    """
    points = _built(sign, seed)
    if towards:
        points = points + towards[1] * (_built(towards[0], seed) - points)
    points = turned(facing_camera(points), yaw, pitch, roll)[0] * [-1 if left else 1, 1, 1]
    origin = [*points[list(PALM), :2].mean(axis=0), points[0, 2]]
    image = (points - origin) * size / [aspect, 1, aspect] + [*at, 0]
    return Hand.from_landmarks(image, points * PALM_METRES, 0.02 if left else 0.98, aspect)


def _built(sign, seed):
    chance = np.random.default_rng(seed)

    def draw(low, high):
        share = 0.5 if seed is None else chance.uniform(0.2, 0.8)
        return np.array([low + share * (high - low)])

    return build(POSES.get(sign) or finger_set(sign), draw)


def looking(hand, look, likeness=1.0, seed=0):
    """The hand with an appearance.

    Hands of one `look`, a number, are alike. At a `likeness` of 0 they only share their landmarks.
    """
    size = APPEARANCE_SIZE
    own, noise = (np.random.default_rng(it).choice((-1, 1), size) for it in (look, (look, seed, 1)))
    signs = np.where(np.arange(size) < likeness * size, own, noise)
    return replace(hand, appearance="".join("n" if sign > 0 else "m" for sign in signs))


def answered(hand, pose, count, trust=1.0):
    """The hand with a sure answer from the sign network."""
    poses = tuple(0.0 if it == pose else -7.0 for it in NETWORK_POSES)
    return replace(hand, answer=Answer(poses, tuple(-7.0 * (n != count) for n in range(6)), trust))
