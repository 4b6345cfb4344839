"""Where hands of many people lie, so that a player's few examples can be judged against them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from handmorra.hands.classify.features import Floats, finger_gaps
from handmorra.hands.classify.weights import load_arrays
from handmorra.hands.hand import Points

POSE_SPACE = "models/pose_space.npz"


@dataclass(frozen=True, eq=False)
class PoseSpace:
    """A hand's place is the gaps between its fingers, beside the main axes of its embedding."""

    # The mean gaps, their standard deviations, the mean embedding, and its principal axes.
    gap_centre: Floats
    gap_scale: Floats
    middle: Floats
    axes: Floats
    # The mean place of each of SHAPES.
    means: Floats
    # Inverse covariances: for each of SHAPES, and last for the views of any one pose.
    precisions: Floats

    def places(self, landmarks: Points, embedding: Floats) -> Floats:
        gaps = (finger_gaps(landmarks) - self.gap_centre) / self.gap_scale
        return np.hstack([gaps, (embedding - self.middle) @ self.axes])

    def directions(self, embedding: Floats) -> Floats:
        """Unit vectors from the middle of all hands, so that unlike poses are at right angles."""
        return unit(embedding - self.middle)


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.sqrt((rows * rows).sum(axis=1, keepdims=True)) + 1e-9))


@cache
def shipped_pose_space() -> PoseSpace:
    return PoseSpace(**load_arrays(POSE_SPACE))
