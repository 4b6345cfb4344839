"""What a hand looks like, by which a player's own examples are found.

The sign network pools its last layer into 1,152 features. A fixed linear projection keeps the
96 directions in which hands differ most and light, skin and mirroring least: the *appearance*.
It is rounded to a letter a number as it comes in, so a recording holds exactly what was read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from handmorra.hands.classify.features import Floats
from handmorra.hands.classify.weights import load_arrays
from handmorra.hands.hand import APPEARANCE_SIZE

# Recordings and profiles hold appearances, so new weights need another APPEARANCE_SIZE.
PROJECTION = "models/projection.npz"
# Letters to a standard deviation. From a to z they span eight, and rounding adds 1% of variance.
LETTERS_PER_SPREAD = 3.0

_MIDDLE = (ord("a") + ord("z")) / 2


@dataclass(frozen=True, eq=False)
class Projection:
    """From the pooled features to an appearance, and from its letters back to numbers."""

    # What is taken from the features, and what they are then divided by.
    centre: Floats
    scale: Floats
    # Features by directions. Each direction has a standard deviation of 1 over all hands.
    directions: Floats
    # What each direction weighs: its spread between poses, over that between views of one hand.
    weights: Floats

    def describe(self, features: Floats) -> str:
        spreads = np.nan_to_num((features - self.centre) / self.scale @ self.directions)
        letters = (_MIDDLE + LETTERS_PER_SPREAD * spreads).round().clip(ord("a"), ord("z"))
        return str(letters.astype(np.uint8).tobytes(), "ascii")

    def vectors(self, appearances: Sequence[str]) -> Floats:
        """One row for each appearance."""
        letters = np.frombuffer("".join(appearances).encode(), np.uint8)
        spreads = (letters.reshape(-1, APPEARANCE_SIZE) - _MIDDLE) / LETTERS_PER_SPREAD
        return spreads.astype(np.float32) * self.weights


@cache
def shipped_projection() -> Projection:
    return Projection(**load_arrays(PROJECTION))
