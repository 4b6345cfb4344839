"""What calibration keeps of one player: a few example hands for each sign.

Landmarks are kept, and nothing that depends on the reader's weights, so a fit outlives them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from handmorra.games import MorraGame
from handmorra.games.game import Game
from handmorra.games.shapes import SHAPES
from handmorra.hands.hand import LANDMARKS, Hand, Points

COUNTS = tuple("012345")
SIGNS = {"shapes": SHAPES, "counts": COUNTS}
# Room for the views of a turning hand, at 168 characters each in every recording's header.
MAX_EXAMPLES = 16
# A coordinate is one signed byte, so a step is about a millimetre.
_REACH = 127
_EXAMPLE_BYTES = 2 * LANDMARKS * 3

Example = Annotated[bytes, Meta(min_length=_EXAMPLE_BYTES, max_length=_EXAMPLE_BYTES)]
Examples = Annotated[tuple[Example, ...], Meta(min_length=1, max_length=MAX_EXAMPLES)]


def family_of(game: Game) -> str:
    """The games that share a fit: "shapes" or "counts"."""
    return "counts" if isinstance(game, MorraGame) else "shapes"


@dataclass(frozen=True)
class HandFit:
    # Each sign's example hands, from `pack`.
    examples: Mapping[str, Examples] = field(default_factory=dict)
    # The signs that the player shows by a pose of their own.
    substitutes: frozenset[str] = frozenset()
    version: Literal[1] = 1

    def __post_init__(self) -> None:
        if not self.substitutes <= set(self.examples) <= {*SHAPES, *COUNTS}:
            raise ValueError("the hand fit names an unknown sign")


def pack(hand: Hand) -> bytes:
    """A hand's image and world landmarks, without its place and size."""
    points = np.array([hand.points, hand.world])
    points -= points.mean(axis=1, keepdims=True)
    points *= _REACH / np.abs(points).max(axis=(1, 2), keepdims=True).clip(1e-9)
    return points.round().astype(np.int8).tobytes()


def unpack(examples: tuple[bytes, ...]) -> Points:
    """Hands by (image, world) by landmarks by 3."""
    packed = np.frombuffer(b"".join(examples), dtype=np.int8)
    return packed.reshape(-1, 2, LANDMARKS, 3).astype(np.float64)
