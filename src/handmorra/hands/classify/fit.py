"""What the game keeps of one player's hand: a few examples of each sign.

An example is landmarks and, if the sign network saw the hand, its appearance.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from handmorra.games.game import Game
from handmorra.games.shapes import SHAPES, ShapeGame, identity_of
from handmorra.hands.hand import APPEARANCE_LETTERS, LANDMARKS, Hand, Points

COUNTS = tuple("012345")
# Room for the views of a turning hand, at 300 characters each in every recording's header.
MAX_EXAMPLES = 16
# A coordinate is one signed byte, so a step is about a millimetre.
_REACH = 127
_LANDMARK_BYTES = 2 * LANDMARKS * 3


def _is_whole(example: bytes) -> bool:
    letters = example[_LANDMARK_BYTES:].decode("latin-1")
    return len(example) == _LANDMARK_BYTES or bool(re.match(APPEARANCE_LETTERS, letters))


Examples = Annotated[
    tuple[Annotated[bytes, _is_whole], ...], Meta(min_length=1, max_length=MAX_EXAMPLES)
]


def family_of(game: Game) -> str:
    """The games that share a fit: "shapes" or "counts"."""
    return "counts" if game.calling else "shapes"


def fit_names(game: Game) -> dict[str, str]:
    """What fits call each of the game's signs, so that games share them whatever their spelling."""
    return {sign: identity_of(sign) for sign in game.signs}


def with_fit_names(game: Game) -> Game:
    """The game as the classifier knows it: its signs as fits call them."""
    if isinstance(game, ShapeGame):
        return replace(game, shapes=tuple(fit_names(game).values()), wins=())
    return game


def is_built_in(sign: str) -> bool:
    """Whether the networks know a sign. Any other is known only from a player's examples."""
    return sign in SHAPES or sign in COUNTS


@dataclass(frozen=True)
class HandFit:
    """One player's examples for a family of games, each from `pack`."""

    # Those that were taught in a calibration, by sign.
    examples: Mapping[str, Examples] = field(default_factory=dict)
    # The built-in signs that the player shows by a pose of their own.
    substitutes: frozenset[str] = frozenset()
    # Those from play, the newest last: throws that the player corrected, and that were sure.
    corrected: Mapping[str, Examples] = field(default_factory=dict)
    familiar: Mapping[str, Examples] = field(default_factory=dict)
    version: Literal[1, 2] = 2

    def __post_init__(self) -> None:
        # A substitute goes with its examples, if those were damaged.
        taught = frozenset(filter(is_built_in, self.examples))
        object.__setattr__(self, "substitutes", taught & self.substitutes)
        for group in (self.examples, self.corrected, self.familiar):
            if not all(_is_whole(example) for each in group.values() for example in each):
                raise ValueError("the hand fit's examples are damaged")

    @property
    def throws_learnt(self) -> int:
        return sum(map(len, (*self.corrected.values(), *self.familiar.values())))

    def with_play_of(self, other: "HandFit") -> "HandFit":
        """The same taught examples, with what `other` has learnt in play."""
        return HandFit(self.examples, self.substitutes, other.corrected, other.familiar)

    def labelled(self, sign: str) -> tuple[bytes, ...]:
        """Taught and corrected. A sign that is not built in has none until it has been taught."""
        taught = self.examples.get(sign, ())
        return taught + self.corrected.get(sign, ()) if taught or is_built_in(sign) else ()


def as_taught(fits: Mapping[str, HandFit]) -> dict[str, HandFit]:
    """A profile's fits, without what they have learnt in play."""
    return {family: fit.with_play_of(HandFit()) for family, fit in fits.items() if fit.examples}


def untaught_signs(game: Game, fit: HandFit | None) -> tuple[str, ...]:
    """The game's signs that cannot be read until the player teaches them."""
    taught = fit.examples if fit else {}
    names = fit_names(game).items()
    return tuple(sign for sign, name in names if not is_built_in(name) and name not in taught)


def typical_landmarks(fit: HandFit | None, sign: str) -> Points | None:
    """The image landmarks of a taught sign's most central example, centred and within ±1."""
    if fit is None or identity_of(sign) not in fit.examples:
        return None
    points = unpack(fit.examples[identity_of(sign)])[:, 0] / _REACH
    apart = np.linalg.norm(points[:, None] - points, axis=3).sum(axis=(1, 2))
    return np.asarray(points[apart.argmin()])


def pack(hand: Hand) -> bytes:
    """A hand's image and world landmarks, without its place and size, then its appearance."""
    points = np.array([hand.points, hand.world])
    points -= points.mean(axis=1, keepdims=True)
    points *= _REACH / np.abs(points).max(axis=(1, 2), keepdims=True).clip(1e-9)
    return points.round().astype(np.int8).tobytes() + (hand.appearance or "").encode()


def unpack(examples: tuple[bytes, ...]) -> Points:
    """Hands by (image, world) by landmarks by 3."""
    packed = np.frombuffer(b"".join(it[:_LANDMARK_BYTES] for it in examples), dtype=np.int8)
    return packed.reshape(-1, 2, LANDMARKS, 3).astype(np.float64)


def appearance_of(example: bytes) -> str:
    """Empty if the example has none."""
    return example[_LANDMARK_BYTES:].decode()
