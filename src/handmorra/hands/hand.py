"""One hand in one picture, the same in play, calibration and replay."""

from dataclasses import dataclass
from functools import cached_property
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
