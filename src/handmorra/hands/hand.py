"""One hand in one picture, the same in play, calibration and replay, and its posture."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import sub
from typing import Annotated, Self

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]

LANDMARKS = 21
# Landmarks are rounded as they come in, so a recording holds exactly what was read live.
# Four places are a fifth of a pixel at 1080p, and a tenth of a millimetre.
DECIMALS = 4
APPEARANCE_SIZE = 96
# "ring" is the well as an OK sign, and "four" is paper but for a thumb folded across the palm.
POSES = ("paper", "scissors", "stone", "ring", "tube", "four", "other")
WRIST = 0
PALM = (0, 5, 9, 13, 17)
# Thumb to little finger, each from its root to its tip.
FINGERS = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16), (17, 18, 19, 20))

# The length of an appearance tells which network it came from. Only APPEARANCE_SIZE is compared.
APPEARANCE_LETTERS = r"\A[a-z]{64,256}\Z"
Appearance = Annotated[str, Meta(pattern=APPEARANCE_LETTERS)]
LogChance = Annotated[float, Meta(ge=-100, le=0)]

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


@dataclass(frozen=True)
class Answer:
    """What the sign network makes of a hand's pixels, in natural logarithms of probabilities."""

    poses: Annotated[tuple[LogChance, ...], Meta(min_length=len(POSES), max_length=len(POSES))]
    # Of 0 to 5 fingers.
    counts: Annotated[tuple[LogChance, ...], Meta(min_length=6, max_length=6)]
    # The landmark network's belief that this is a hand, and so how far the landmarks are trusted.
    trust: Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True, eq=False)
class Hand:
    """MediaPipe's 21 landmarks, as the camera sees them: not mirrored."""

    # x and z in frame widths, y in frame heights, from the top left.
    image: Points
    # Metres from the hand's centre.
    world: Points
    # MediaPipe's belief that it is a right hand, 0 to 1. It flips between versions and mirrors.
    right: float
    # The frame's width over its height.
    aspect: float
    # The same from frame to frame of a video. None in a still.
    id: int | None = None
    # From the sign network, and so None while the pose is changing: its answer, and its features
    # as a letter a number.
    answer: Answer | None = None
    appearance: Appearance | None = None

    @classmethod
    def from_landmarks(
        cls, image: ArrayLike, world: ArrayLike, right: float, aspect: float
    ) -> Self:
        """Check and round raw landmarks. Raises ValueError if they cannot be a hand's."""
        points = np.array([image, world], dtype=np.float64)
        if points.shape != (2, LANDMARKS, 3) or not (np.abs(points) < 1000).all():
            raise ValueError(f"a hand needs {LANDMARKS} finite points of three numbers")
        if not (0 <= right <= 1 and 0.001 < aspect < 1000):
            raise ValueError("a hand's side or aspect is out of range")
        points = points.round(DECIMALS)
        points.flags.writeable = False
        return cls(points[0], points[1], round(float(right), 2), round(float(aspect), DECIMALS))

    @cached_property
    def points(self) -> Points:
        """The image landmarks with the aspect restored: every axis in frame heights."""
        return self.image * np.array([self.aspect, 1.0, self.aspect])

    @cached_property
    def centre(self) -> Points:
        """The middle of the palm: x and y in frame heights."""
        return np.asarray(self.points[list(PALM), :2].mean(axis=0))

    @property
    def across(self) -> float:
        """How far the palm lies from the frame's left edge, in frame widths."""
        return float(self.centre[0]) / self.aspect

    @cached_property
    def span(self) -> float:
        """The longer side of the hand's bounding box, in frame heights."""
        return float(np.ptp(self.points[:, :2], axis=0).max())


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
