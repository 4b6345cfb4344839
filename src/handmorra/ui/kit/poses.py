"""The glove's poses. It stands in a square of 100, palm to the viewer, thumb on the left."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from handmorra.hands import FINGERS, WRIST, Points


@dataclass(frozen=True)
class Pose:
    # Index to little finger: 0 is straight and 1 is folded onto the palm.
    curls: tuple[float, ...]
    # Degrees clockwise from upright.
    leans: tuple[float, ...]
    # 0 is out to the side and 1 is across the palm.
    thumb: float
    # 1 where the thumb and index join in an O.
    ring: float = 0.0

    def toward(self, other: "Pose", share: float) -> "Pose":
        def between(start: float, end: float) -> float:
            return start + (end - start) * share

        curls, leans = map(between, self.curls, other.curls), map(between, self.leans, other.leans)
        thumb, ring = between(self.thumb, other.thumb), between(self.ring, other.ring)
        return Pose(tuple(curls), tuple(leans), thumb, ring)


@dataclass(frozen=True)
class Tracing:
    """A pose given by a hand's 21 landmarks: x to the right, y down, and z away from the viewer."""

    joints: tuple[tuple[float, ...], ...]

    @classmethod
    def of(cls, landmarks: Points) -> Self:
        """Mirrored if need be, so that it faces left as the other poses do."""
        tips = landmarks[[finger[-1] for finger in FINGERS], 0]
        faces_right = (tips[0] + tips[1:].mean()) / 2 > landmarks[WRIST, 0]
        turned = landmarks * np.array([-1 if faces_right else 1, 1, 1])
        return cls(tuple(map(tuple, turned.tolist())))


FIST = Pose((1, 1, 1, 1), (0, 0, 0, 0), thumb=1)
# A sock puppet seen from the side: the wrist, then each finger from its root, thumb first.
_LIZARD = (
    *((74, 84, 0),),
    *((64, 74, -3), (51, 66, -5), (36, 62, -6), (21, 60, -6)),
    *((60, 42, -4), (42, 31, -5), (27, 34, -5), (15, 42, -5)),
    *((64, 39, 0), (45, 25, 0), (28, 27, 0), (13, 35, 0)),
    *((68, 39, 3), (52, 23, 4), (37, 22, 4), (24, 26, 4)),
    *((72, 43, 6), (61, 27, 8), (50, 22, 8), (40, 22, 8)),
)
POSES: dict[str, Pose | Tracing] = {
    "stone": FIST,
    "paper": Pose((0, 0, 0, 0), (-5, 0, 5, 11), thumb=0),
    "scissors": Pose((0, 0, 1, 1), (-20, 15, 0, 0), thumb=1),
    "well": Pose((0, 0, 0, 0), (0, 1, 16, 33), thumb=0, ring=1),
    "spock": Pose((0, 0, 0, 0), (-17, -19, 19, 18), thumb=0),
    "lizard": Tracing(_LIZARD),
    "0": FIST,
    "1": Pose((0, 1, 1, 1), (-4, 0, 0, 0), thumb=1),
    "2": Pose((0, 0, 1, 1), (-13, 8, 0, 0), thumb=1),
    "3": Pose((0, 0, 0, 1), (-16, 0, 16, 0), thumb=1),
    "4": Pose((0, 0, 0, 0), (-17, -3, 11, 27), thumb=1),
    "5": Pose((0, 0, 0, 0), (-17, -3, 11, 27), thumb=0),
}
