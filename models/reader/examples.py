"""Labelled hands in bulk, as the network on landmarks learns from them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from handmorra.hands.hand import Points

# How an example came about.
PHOTO, SPOILED, TURNED, GRAFTED = "photo", "spoiled", "turned", "grafted"
RENDERED, POSED = "rendered", "posed"


@dataclass(frozen=True)
class Examples:
    # Hands by (image, world) by 21 by 3.
    landmarks: Points
    origin: NDArray[np.str_]
    source: NDArray[np.str_]
    # The poses that it may be, between slashes. Empty if it may be any.
    gesture: NDArray[np.str_]
    # A count or, for a made hand, five flags from the thumb on. Empty if ambiguous.
    fingers: NDArray[np.str_]

    def __len__(self) -> int:
        return len(self.landmarks)

    def __getitem__(self, which: NDArray[np.generic]) -> Self:
        return type(self)(*(getattr(self, field.name)[which] for field in fields(self)))

    def remade(self, landmarks: Points, origin: str) -> Self:
        return replace(self, landmarks=landmarks, origin=np.full(len(self), origin))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        return cls(*map(np.concatenate, columns))
