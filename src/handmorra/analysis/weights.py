"""A player's weights as typed: one a move, or `move=weight`."""

import math
from collections.abc import Sequence

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.theory.matrix_files.cells import readings_of


def parse_weights(game: Game, words: Sequence[str]) -> list[float]:
    """A weight for each word or, if they are named, for each move. `mix_from` judges them."""
    named = ["=" in word for word in words]
    if not any(named):
        return [_weight(word) for word in words]
    if not all(named):
        raise HandmorraError(
            f"{words[named.index(False)]!r} names no move. Write every weight as move=weight, "
            "or none."
        )
    weights: dict[str, float] = {}
    for word in words:
        name, _, weight = word.rpartition("=")
        move = game.parse_move(name)
        if move in weights:
            raise HandmorraError(f"{move} is given two weights. Name each move once.")
        weights[move] = _weight(weight)
    return [weights.get(move, 0.0) for move in game.moves]


def _weight(word: str) -> float:
    # "18, 26, 15, 1" is a natural way to type a list.
    readings = readings_of(word.rstrip(",;"))
    if not readings:
        raise HandmorraError(f"The weight {word!r} is not a number. Write it like 18, 0.5 or 1/3.")
    if len(readings) > 1 and "," in word:
        raise HandmorraError(f"The weight {word!r} can be read two ways. Write it with no comma.")
    return readings.get(".", readings.get(",", math.nan))
