"""The signs as people form them, and the near misses. Angles are in degrees."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from models.renders.arm import FINGER_RADIUS, Arm, Pose, X, Y, Z
from models.renders.mesh import unit

# The least and the most that a finger's three joints are bent.
BENDS = {
    "|": ((-8, 0, 0), (22, 16, 10)),  # out
    "/": ((0, 3, 0), (45, 22, 14)),  # out, but drooping or cupped
    "s": ((35, 0, 0), (72, 15, 10)),  # straight, but bent at the knuckle
    "f": ((62, 88, 45), (92, 110, 75)),  # folded tight
    "l": ((25, 90, 50), (65, 112, 80)),  # folded loosely
    "k": ((8, 95, 52), (40, 112, 80)),  # folded onto the pads, with the knuckles nearly flat
    "o": ((25, 42, 28), (52, 62, 48)),  # rounded, to meet the thumb
    "r": ((15, 32, 12), (46, 60, 34)),  # relaxed
    "h": ((-12, 55, 40), (12, 85, 65)),  # hooked
}
# The spread of each finger towards the thumb: together, and for each degree that the hand opens.
TOGETHER, FANNED = np.array([-3.0, 0, 3, 6]), np.array([1, 0.1, -0.8, -1.9])


@dataclass(frozen=True)
class Sign:
    pose: str
    # A letter of BENDS for each finger, from the index.
    fingers: str
    # The name of one of THUMBS.
    thumb: str
    share: float
    # Whether the fingers that are out can be counted.
    is_count: bool = True

    @property
    def out(self) -> tuple[bool, ...]:
        return (
            self.thumb in ("out", "up", "beside", "tucked", "forward"),
            *(it in "|/s" for it in self.fingers),
        )


SIGNS = (
    Sign("paper", "||||", "out", 9),
    Sign("paper", "||||", "beside", 5),
    Sign("paper", "||||", "tucked", 3, is_count=False),
    Sign("paper", "||||", "forward", 2.5),
    Sign("paper", "////", "out", 2.5),
    Sign("paper", "////", "beside", 2),
    Sign("scissors", "||ff", "over", 9),
    Sign("scissors", "|/ff", "over", 3),
    Sign("scissors", "||ll", "over", 2),
    Sign("scissors", "||ff", "out", 5),
    Sign("scissors", "|/ll", "out", 1),
    Sign("scissors", "|sff", "over", 3),
    Sign("scissors", "|sff", "out", 0.7),
    Sign("scissors", "ssff", "over", 1),
    Sign("stone", "ffff", "over", 9),
    Sign("stone", "ffff", "side", 4),
    Sign("stone", "llll", "side", 4),
    Sign("stone", "llll", "over", 2.5),
    Sign("stone", "kkkk", "side", 2),
    Sign("stone", "llll", "tucked", 2, is_count=False),
    Sign("tube", "oooo", "ring", 13, is_count=False),
    Sign("tube", "offf", "ring", 1.5, is_count=False),
    Sign("ring", "o|||", "ring", 3.5, is_count=False),
    Sign("ring", "o///", "ring", 3, is_count=False),
    Sign("ring", "orrr", "ring", 2, is_count=False),
    Sign("four", "||||", "across", 6),
    Sign("other", "|fff", "over", 5),
    Sign("other", "ffff", "out", 3.5),
    Sign("other", "ffff", "up", 1.5),
    Sign("other", "llll", "up", 1),
    Sign("other", "|fff", "out", 3.5),
    Sign("other", "|||f", "over", 3),
    Sign("other", "|||l", "over", 1.5),
    Sign("other", "l|||", "over", 1),
    Sign("other", "|||l", "out", 1),
    Sign("other", "fff|", "out", 0.7),
    Sign("other", "fff|", "over", 0.5),
    Sign("other", "|ff|", "over", 0.7),
    Sign("other", "|ff|", "out", 0.4),
    Sign("other", "ff||", "over", 0.3),
    # Relaxed hands, a letter C and a claw.
    Sign("other", "rrrr", "near", 8, is_count=False),
    Sign("other", "rrrr", "beside", 1.5, is_count=False),
    Sign("other", "rrll", "near", 1, is_count=False),
    Sign("other", "oooo", "apart", 2, is_count=False),
    Sign("other", "hhhh", "out", 0.8, is_count=False),
)


def any_sign(signs: tuple[Sign, ...], chance: Generator) -> Sign:
    shares = np.array([it.share for it in signs])
    return signs[chance.choice(len(signs), p=shares / shares.sum())]


def form(sign: Sign, arm: Arm, chance: Generator) -> Pose | None:
    """One way to make a sign, or None if this thumb cannot reach where it belongs."""
    # Fingers of one kind bend alike, but not quite.
    habits = {kind: chance.random(3) for kind in sorted(set(sign.fingers))}
    low, high = np.array([BENDS[it] for it in sign.fingers]).swapaxes(0, 1)
    amounts = np.array([habits[it] for it in sign.fingers]) + chance.normal(0, 0.1, (4, 3))
    opened = chance.uniform(0, 17) * (chance.random() < 0.75)
    is_open = np.array([it in "|/srh" for it in sign.fingers])
    spreads = TOGETHER + is_open * (opened * FANNED + chance.normal(0, 1.5, 4))
    if sign.pose == "scissors":
        apart = chance.uniform(12, 42) if chance.random() < 0.92 else 0
        spreads[:2] = TOGETHER[:2] + apart * (np.array([0, -1]) + chance.uniform(0.35, 0.65))
    fingers = np.column_stack([spreads, low + amounts * (high - low)])
    joints = arm.finger_joints(fingers)
    misses = THUMBS[sign.thumb](arm, joints, sign, chance)
    nearest = np.argpartition(misses, 80)[:80]
    costs = misses[nearest] + _intrusion(arm.thumbs[nearest], joints)
    if costs.min() > (0.09 if sign.thumb == "ring" else 0.25):
        return None
    wrist = (chance.normal(-8, 17), chance.normal(-3, 11))
    return Pose(fingers, int(nearest[costs.argmin()]), wrist)


def _intrusion(thumbs: np.ndarray, joints: np.ndarray) -> np.ndarray:
    """How deep each thumb sinks into the fingers."""
    own = np.concatenate([thumbs[:, 1:], (thumbs[:, 1:] + thumbs[:, :-1]) / 2], axis=1)
    others = np.concatenate([joints[:, :3], (joints[:, 1:] + joints[:, :-1]) / 2], axis=1)
    apart = np.linalg.norm(own[:, :, None] - others.reshape(-1, 3), axis=3)
    return 1.5 * (1.8 * FINGER_RADIUS - apart.min(axis=2)).clip(0).sum(axis=1)


def _from(arm: Arm, target: np.ndarray, chance: Generator, slack: float) -> np.ndarray:
    return np.linalg.norm(arm.thumbs[:, 2] - target - chance.normal(0, slack, 3), axis=1)


def _angled(arm: Arm, low: tuple, high: tuple, chance: Generator) -> np.ndarray:
    return np.abs(arm.thumb_angles - chance.uniform(low, high)).sum(axis=1) / 400


def _out(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    return _angled(arm, (36, 0, -15, -25), (62, 32, 8, 10), chance)


def _up(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """Straight, and nearly in line with the forearm."""
    return _angled(arm, (22, 0, -15, -25), (42, 28, 0, 0), chance)


def _tucked(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """In front of the index finger's knuckle, but not across the palm."""
    return _angled(arm, (8, 12, 0, -15), (28, 50, 25, 45), chance)


def _forward(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """Standing out from the palm, as for a handshake."""
    return _angled(arm, (15, 35, -15, -25), (50, 55, 12, 15), chance)


def _beside(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    return _angled(arm, (20, 0, 0, -15), (40, 30, 28, 15), chance)


def _over(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """On the middle bone of one of the first folded fingers."""
    folded = [number for number, kind in enumerate(sign.fingers) if kind in "fl"]
    finger = joints[folded[int(len(folded) > 2 and chance.random() < 0.5)]]
    bone = finger[2] - finger[1]
    on = finger[1] + chance.uniform(0.3, 1.1) * bone + 0.17 * unit(np.cross(bone, X))
    return _from(arm, on, chance, 0.04)


def _side(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """Along the side of a folded index finger."""
    return _from(arm, chance.dirichlet([1, 3, 1]) @ joints[0, :3] + 0.18 * X, chance, 0.03)


def _across(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    return _from(arm, joints[chance.integers(1, 4), 0] - 0.18 * Y + 0.25 * Z, chance, 0.05)


def _ring(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """Tip to tip, with the thumb bowed out around the hole."""
    middle = joints[0].mean(axis=0)
    pinched = (0.42 - np.linalg.norm(arm.thumbs[:, 1] - middle, axis=1)).clip(0)
    return _from(arm, joints[0, 3], chance, 0.02) + pinched


def _near(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    """Slack, beside the index finger and clear of its tip."""
    touching = (0.3 - np.linalg.norm(arm.thumbs[:, 2] - joints[0, 3], axis=1)).clip(0)
    return _angled(arm, (12, 15, 0, 0), (38, 42, 25, 25), chance) + 2 * touching


def _apart(arm: Arm, joints: np.ndarray, sign: Sign, chance: Generator) -> np.ndarray:
    gaps = np.linalg.norm(arm.thumbs[:, 2] - joints[0, 3], axis=1)
    return _angled(arm, (15, 40, -10, 0), (45, 55, 15, 35), chance) + 3 * (0.45 - gaps).clip(0)


# How far each of an arm's thumb poses is from where a sign wants the thumb, about in decimetres.
THUMBS: dict[str, Callable[[Arm, np.ndarray, Sign, Generator], np.ndarray]] = {
    "out": _out,
    "up": _up,
    "beside": _beside,
    "tucked": _tucked,
    "forward": _forward,
    "over": _over,
    "side": _side,
    "across": _across,
    "ring": _ring,
    "near": _near,
    "apart": _apart,
}
