"""A game split into small contests, so that each part of a move is learnt apart.

In morra the rival's fingers meet our guess, and their guess meets our fingers. Six values are
learnt in a few rounds, where 66 moves would take hundreds.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from handmorra.games import Game, Shared
from handmorra.theory.mixes import ROUNDING, Floats, Part, parts_of, scoring_moves


@dataclass(frozen=True)
class DuelRound:
    """One round as a duel sees it. Values are indices, and `result` is the sign of our gain."""

    theirs: int
    ours: int
    alike: int
    result: int


@dataclass(frozen=True, eq=False)
class Duel(Shared):
    """One part of the rival's move against the part of ours that answers it, as a small matrix."""

    game: Game
    theirs: Part
    # The part of our move that answers `theirs`, and has as many values.
    ours: Part
    # Our values by theirs: our mean gain, from -1 to 1.
    gains: Floats
    # Our values by theirs: the rival's best answers to each of our values, as probabilities.
    their_answer: Floats
    # Their values by theirs: their best answers to our best answers to each value.
    second_guess: Floats

    def throw(self, own: int, other: int) -> DuelRound | None:
        """A round in this duel's terms. An impossible guess says nothing of the next one."""
        values = self.theirs.of_move[other], self.ours.of_move[own], self.theirs.of_move[own]
        if max(values) == len(self.gains):
            return None
        theirs, ours, alike = map(int, values)
        return DuelRound(theirs, ours, alike, int(np.sign(self.game.payoffs[own, other])))


@cache
def duels_of(game: Game) -> tuple[Duel, ...]:
    """A duel for each part of the rival's move."""
    return tuple(_duel(game, theirs) for theirs in parts_of(game))


def _duel(game: Game, theirs: Part) -> Duel:
    ours = max(parts_of(game), key=lambda part: _interplay(_mean_gains(game, part, theirs)))
    gains = _mean_gains(game, ours, theirs)
    gains /= np.abs(gains).max() or 1.0
    their_answer = _best_answers(-gains)
    return Duel(game, theirs, ours, gains, their_answer, _best_answers(gains.T) @ their_answer)


def _mean_gains(game: Game, ours: Part, theirs: Part) -> Floats:
    rows, columns = (part.members * scoring_moves(game)[:, None] for part in (ours, theirs))
    return (rows / rows.sum(axis=0)).T @ game.payoffs @ (columns / columns.sum(axis=0))


def _interplay(gains: Floats) -> float:
    """How much the best row depends on the column."""
    centred = gains - gains.mean(axis=0)
    return float(np.abs(centred - centred.mean(axis=1, keepdims=True)).sum())


def _best_answers(gains: Floats) -> Floats:
    best = gains >= gains.max(axis=1, keepdims=True) - ROUNDING
    return best / best.sum(axis=1, keepdims=True)
