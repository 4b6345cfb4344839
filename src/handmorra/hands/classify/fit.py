"""What calibration keeps of one player: a few example hands for each sign.

Landmarks are kept, and nothing that depends on the reader's weights, so a fit outlives them.
"""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from handmorra.games.game import Game
from handmorra.games.shapes import SHAPES
from handmorra.hands.hand import LANDMARKS, Hand, Points

VERSION = 1
COUNTS = tuple("012345")
SIGNS = {"shapes": SHAPES, "counts": COUNTS}
# Room for the views of a turning hand, at 168 characters each in every recording's header.
MAX_EXAMPLES = 16
# A coordinate is one signed byte, so a step is about a millimetre.
_REACH = 127
_EXAMPLE_BYTES = 2 * LANDMARKS * 3


def family_of(game: Game) -> str:
    """The games that share a fit: "shapes" or "counts"."""
    return "counts" if game.calls else "shapes"


@dataclass(frozen=True)
class HandFit:
    # Each sign's example hands, from `pack`.
    examples: Mapping[str, tuple[bytes, ...]] = field(default_factory=dict)
    # The signs that the player shows by a pose of their own.
    substitutes: frozenset[str] = frozenset()

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "examples": {
                sign: [base64.b64encode(example).decode() for example in examples]
                for sign, examples in self.examples.items()
            },
            "substitutes": sorted(self.substitutes),
        }

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        """Raises ValueError if it is damaged, or from a later release."""
        try:
            if stored["version"] != VERSION:
                raise ValueError(f"the hand fit is not of version {VERSION}")
            examples = {
                sign: tuple(base64.b64decode(text, validate=True) for text in texts)
                for sign, texts in stored["examples"].items()
            }
            substitutes = frozenset(stored["substitutes"])
        except (KeyError, TypeError, AttributeError):
            raise ValueError("the hand fit is damaged") from None
        if not substitutes <= set(examples) <= {*SHAPES, *COUNTS}:
            raise ValueError("the hand fit names an unknown sign")
        for kept in examples.values():
            if len(kept) > MAX_EXAMPLES or {len(example) for example in kept} != {_EXAMPLE_BYTES}:
                raise ValueError("the hand fit's examples are damaged")
        return cls(examples, substitutes)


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
