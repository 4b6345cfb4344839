"""Squares of a picture, turned or mirrored, and the hands seen through them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from handmorra.devices.frame import Pixels
from handmorra.hands.classify.appearance import shipped_projection
from handmorra.hands.hand import POSES, WRIST, Answer, Hand, Points

# The landmark network was trained on an upright square twice the size of these joints' box,
# moved a tenth of that box towards the fingertips.
STEADY_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
REGION_SCALE = 2.0
REGION_SHIFT = 0.1
# Pixels of the picture to one of the cut, from which they are averaged first.
AVERAGED = 2
# Two detections are one hand if their middles lie this near, in spans of the larger.
SAME_HAND = 0.4
# The sign network's answers are cut off here, so that it alone never rules a sign out.
LEAST_LOG_CHANCE = -7.0


@dataclass(frozen=True)
class Region:
    """A square, in pixels of the picture. It may reach beyond the edges."""

    x: float
    y: float
    side: float
    # Radians, clockwise on screen.
    turn: float = 0.0
    mirrored: bool = False

    @classmethod
    def whole(cls, pixels: Pixels) -> Self:
        height, width = pixels.shape[:2]
        return cls(width / 2, height / 2, max(width, height))

    def varied(self, scale: float = 1.0, turn: float = 0.0, mirror: bool = False) -> Self:
        mirrored = self.mirrored != mirror
        return replace(self, side=self.side * scale, turn=self.turn + turn, mirrored=mirrored)

    @cached_property
    def axes(self) -> Points:
        """Rows: the square's x, y and z directions in the picture."""
        cos, sin, flip = math.cos(self.turn), math.sin(self.turn), -1 if self.mirrored else 1
        return np.array([[flip * cos, flip * sin, 0], [-sin, cos, 0], [0, 0, 1]])

    def cut(
        self, pixels: Pixels, size: int, is_padded_black: bool = False, is_averaged: bool = True
    ) -> Pixels:
        """The square as a picture of its own. Beyond the edges it is black, or they repeat."""
        import cv2

        step = self.side / size
        centre = np.array([self.x, self.y])
        if is_averaged and step >= AVERAGED:
            # Averaging, where the warp would skip pixels, also takes the noise out of dim frames.
            pixels, centre, factor = self._shrunk(pixels, int(step))
            step /= factor
        across = self.axes[:2, :2].T * step
        corner = centre - 0.5 - across.sum(axis=1) * (size - 1) / 2
        return cv2.warpAffine(  # type: ignore[return-value]
            pixels,
            np.column_stack([across, corner]),
            (size, size),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_CONSTANT if is_padded_black else cv2.BORDER_REPLICATE,
        )

    def _shrunk(self, pixels: Pixels, factor: int) -> tuple[Pixels, Points, int]:
        """The part under the square, shrunk by a whole factor, and the square's centre in it."""
        import cv2

        centre = np.array([self.x, self.y])
        reach = self.side / 2 * np.abs(self.axes[0, :2]).sum() + factor
        size = np.array(pixels.shape[1::-1])
        first = np.clip(centre - reach, 0, size).astype(int)
        count = (np.clip(centre + reach, 0, size).astype(int) - first) // factor
        if count.min() < 1:
            return pixels, centre, 1
        (left, top), (right, bottom) = first, first + count * factor
        part = pixels[top:bottom, left:right]
        small = cv2.resize(part, tuple(count.tolist()), interpolation=cv2.INTER_AREA)
        return small, (centre - first) / factor, factor  # type: ignore[return-value]

    def locate(self, points: Points) -> Points:
        """Where points of the picture lie in the square, whose side is 1."""
        return (points[:, :2] - (self.x, self.y)) @ self.axes[:2, :2].T / self.side + 0.5

    def place_square(self, inner: "Region") -> "Region":
        """Carry a square from this one, whose side is 1, into the picture."""
        x, y = (np.array([inner.x, inner.y]) - 0.5) @ self.axes[:2, :2] * self.side
        turn = self.turn + (-inner.turn if self.mirrored else inner.turn)
        return Region(self.x + float(x), self.y + float(y), inner.side * self.side, turn)

    def place(self, seen: "Detection") -> "Detection":
        """Carry a detection from the square, whose side is 1, into the picture."""
        points = (seen.points - (0.5, 0.5, 0)) @ self.axes * self.side + (self.x, self.y, 0)
        right = 1 - seen.right if self.mirrored else seen.right
        return replace(seen, points=points, world=seen.world @ self.axes, right=right)


@dataclass(frozen=True, eq=False)
class Detection:
    """Landmarks that may be a hand's."""

    # In pixels on all three axes.
    points: Points
    world: Points
    right: float
    # The network's belief that there is a hand, 0 to 1.
    presence: float
    # From the sign network: its log odds of POSES and then of each count, and its pooled features.
    logits: NDArray[np.float32] | None = None
    features: NDArray[np.float32] | None = None

    @cached_property
    def span(self) -> float:
        return float(np.ptp(self.points[:, :2], axis=0).max())

    @cached_property
    def region(self) -> Region:
        """The square in which the landmark network sees this hand best."""
        flat = self.points[:, :2]
        up = (flat[5] + flat[13]) / 4 + flat[9] / 2 - flat[WRIST]
        turn = math.atan2(up[0], -up[1])
        axes = Region(0, 0, 1, turn).axes[:2, :2]
        upright = flat[STEADY_JOINTS] @ axes.T
        low, high = upright.min(axis=0), upright.max(axis=0)
        width, height = high - low
        x, y = ((low + high) / 2 - (0, REGION_SHIFT * height)) @ axes
        return Region(float(x), float(y), max(REGION_SCALE * max(width, height), 1.0), turn)

    @property
    def likeliest(self) -> tuple[int, ...]:
        """The numbers of the sign network's best pose and count, if it has answered."""
        parts = () if self.logits is None else np.split(self.logits, [len(POSES)])
        return tuple(int(it.argmax()) for it in parts)

    def bending(self, other: "Detection") -> float:
        """The most that a joint has moved against the others, in spans of the larger hand."""
        moves = self.points[:, :2] - other.points[:, :2]
        apart = np.linalg.norm(moves - moves.mean(axis=0), axis=1).max()
        return float(apart) / max(self.span, other.span, 1.0)

    def is_same_hand(self, other: "Detection") -> bool:
        """Also true of a reading of the same pixels that points another way, or of a part."""
        apart = np.linalg.norm(self.points[:, :2].mean(axis=0) - other.points[:, :2].mean(axis=0))
        return bool(apart < SAME_HAND * max(self.span, other.span))

    def share_inside(self, pixels: Pixels) -> float:
        flat = self.points[:, :2]
        return float(((flat >= 0) & (flat <= pixels.shape[1::-1])).all(axis=1).mean())

    def to_hand(self, pixels: Pixels) -> Hand:
        height, width = pixels.shape[:2]
        image = self.points / (width, height, width)
        hand = Hand.from_landmarks(image, self.world, self.right, width / height)
        if self.logits is None or self.features is None:
            return hand
        poses, counts = (
            tuple((it - np.logaddexp.reduce(it)).clip(LEAST_LOG_CHANCE, 0).round(1).tolist())
            for it in np.split(self.logits.astype(np.float64), [len(POSES)])
        )
        answer = Answer(poses, counts, round(self.presence, 2))
        return replace(hand, answer=answer, appearance=shipped_projection().describe(self.features))
