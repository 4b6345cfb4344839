"""Where a hand is and how open, in plain numbers that are cheap to compare between frames."""

import math
from dataclasses import dataclass
from functools import lru_cache
from operator import sub
from typing import Self

from handmorra.hands.hand import FINGERS, PALM, WRIST, Hand

# A palm's length, wrist to middle knuckle, over the spread (RMS) of its five landmarks.
# The spread is steadier than any one bone, and changes little as the hand turns.
PALM_PER_SPREAD = 2.6
# Frame heights. Collapsed landmarks must not divide by zero.
LEAST_PALM = 0.01
# Palms moved toward the camera as the hand looks e times larger. At a desk it is about six,
# but a hand's size is far noisier than its place, so it counts for less.
DEPTH_PALMS = 2.0
# Palms from the wrist. Folded fingertips are at 0.5 to 1.1, and straight ones at 1.4 to 1.8.
CURLED_REACH = 1.3


@dataclass(frozen=True, slots=True)
class Posture:
    # The palm's centre and length, in frame heights.
    x: float
    y: float
    palm: float
    # Palms toward the camera, from an arbitrary zero.
    depth: float
    # Each fingertip's distance from the wrist in palms, thumb first.
    reach: tuple[float, ...]
    # The picture's x and y of the way from the first knuckle to the last, as a unit vector in 3D.
    edge: tuple[float, float]

    # Several parts of a match ask this of each frame's hands.
    @classmethod
    @lru_cache(maxsize=8)
    def from_hand(cls, hand: Hand) -> Self:
        points = hand.points.tolist()
        corners = [points[index] for index in PALM]
        centre = [sum(axis) / len(PALM) for axis in zip(*corners, strict=True)]
        spread = math.hypot(*(math.dist(corner, centre) for corner in corners))
        palm = max(PALM_PER_SPREAD * spread / math.sqrt(len(PALM)), LEAST_PALM)
        reach = tuple(math.dist(points[finger[-1]], points[WRIST]) / palm for finger in FINGERS)
        first, last = corners[1], corners[-1]
        width = max(math.dist(first, last), LEAST_PALM)
        edge = (last[0] - first[0]) / width, (last[1] - first[1]) / width
        return cls(centre[0], centre[1], palm, DEPTH_PALMS * math.log(palm), reach, edge)

    @property
    def is_curled(self) -> bool:
        """Whether no finger is straight: a fist, or what a blurred fist is mistaken for."""
        return max(self.reach[1:]) < CURLED_REACH

    def distance(self, other: Self) -> float:
        """How far apart the two are, in palms, so that it is the same near and far."""
        palm = (self.palm + other.palm) / 2
        across, down = (self.x - other.x) / palm, (self.y - other.y) / palm
        return math.hypot(across, down, self.depth - other.depth)

    def is_beyond(self, far: Self, behind: Self) -> bool:
        """Whether a hand that went from `behind` to `far` gets here without turning back."""
        across = (self.x - far.x) * (far.x - behind.x) + (self.y - far.y) * (far.y - behind.y)
        return across / far.palm**2 + (self.depth - far.depth) * (far.depth - behind.depth) >= 0

    def opening(self, before: Self) -> float:
        """The most that any fingertip has gone out since `before`, in palms."""
        return float(max(map(sub, self.reach, before.reach)))

    def flexing(self, before: Self) -> float:
        """The most that any fingertip has gone out or in since `before`, in palms."""
        return float(max(map(abs, map(sub, self.reach, before.reach))))
