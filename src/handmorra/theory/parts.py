"""A game's moves taken apart: the shape, or in morra the fingers and the guess."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np

from handmorra.games import Game, ShapeGame
from handmorra.theory.mixes import Floats, Indices


@dataclass(frozen=True, eq=False)
class Part:
    """One of the choices that make up a move."""

    name: str
    # The values that a move able to score may have. A guess of 8 fingers is not among them.
    values: tuple[str, ...]
    # For each move, the index of its value, or `len(values)` for any other.
    of_move: Indices
    # Moves by values: 1 where the move has that value.
    members: Floats

    def __deepcopy__(self, copies: dict[int, Any]) -> Self:
        return self


def scoring_moves(game: Game) -> Floats:
    """1 for each move that can score, and 0 for a call that cannot come true.

    Any shape is a move in earnest, also one that beats nothing.
    """
    if isinstance(game, ShapeGame):
        return np.ones(len(game.moves))
    return np.where(game.payoffs.max(axis=1) > 0, 1.0, 0.0)


@cache
def parts_of(game: Game) -> tuple[Part, ...]:
    """The game's parts. The first is the one that the hand shows."""
    scoring = scoring_moves(game)
    parts = []
    for name, by_move in game.parts.items():
        values = tuple(dict.fromkeys(v for v, can in zip(by_move, scoring, strict=True) if can))
        of_move = np.array([values.index(v) if v in values else len(values) for v in by_move])
        parts.append(Part(name, values, of_move, np.eye(len(values) + 1)[of_move, :-1]))
    return tuple(parts)
