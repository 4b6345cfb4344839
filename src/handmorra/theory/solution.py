"""All that can be said of a zero-sum matrix: its value, and each side's optimal play."""

import contextlib
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from handmorra.errors import HandmorraError
from handmorra.theory import exact, numeric
from handmorra.theory.exact import Table, Weights
from handmorra.theory.mixes import Floats

# With at most this many moves on one side, a game is solved without rounding, and that side's
# corners are listed.
MAX_EXACT_MOVES = 12
# Rounding leaves about this share of the terms of a sum that should be zero.
_CANCELLED = 1e-12
# An answer that may be wrong by more than this share of the payoffs in play is not given.
_WORST_GAP = 1e-6


@dataclass(frozen=True)
class Dominance:
    move: int
    # A move that does at least as well against everything, and better against something.
    better: int
    is_strict: bool


@dataclass(frozen=True)
class Strategy:
    """One side's optimal play. Gains are that side's own."""

    mix: Floats
    # What the mix gains against each of the rival's moves.
    gains: Floats
    dominated: tuple[Dominance, ...]
    is_unique: bool
    # The optimal mixes' corners as whole weights, simplest first, where they could be listed.
    corners: tuple[Weights, ...]


@dataclass(frozen=True)
class Solution:
    value: float
    rows: Strategy
    columns: Strategy


def solve(matrix: ArrayLike) -> Solution:
    """Solve the game in which the row gains `matrix[row, column]` from the column."""
    payoffs = np.asarray(matrix, dtype=np.float64)
    if payoffs.ndim != 2 or not payoffs.size or not np.isfinite(payoffs).all():
        raise HandmorraError("A game needs a table of finite numbers, with a row and a column.")
    if max(payoffs.shape) <= MAX_EXACT_MOVES:
        return _solve_exactly(payoffs)
    if min(payoffs.shape) <= MAX_EXACT_MOVES:
        with contextlib.suppress(exact.TooSlowError):
            return _solve_exactly(payoffs, exact.MAX_WORK)
    found = numeric.optimum(payoffs)
    if found is None or found.gap > _WORST_GAP:
        raise HandmorraError(
            "The payoffs differ too widely in size for a matrix this large to be solved surely. "
            "Bring the largest and the smallest nearer to the rest."
        )
    rows = _numeric_strategy(payoffs, found.value, found.row_mix, found.column_mix)
    columns = _numeric_strategy(-payoffs.T, -found.value, found.column_mix, found.row_mix)
    in_play = float(rows.mix @ np.abs(payoffs) @ columns.mix)
    return Solution(_tidy(found.value, in_play), rows, columns)


def _solve_exactly(payoffs: Floats, work: float = math.inf) -> Solution:
    table, unit = exact.whole_table(payoffs)
    value, row_mix, column_mix = exact.optimum(table, work)

    def strategy(sign: int, whole: Table, own: Weights, other: Weights) -> Strategy:
        """`sign` is 1 for the rows, and -1 for the columns, whose table is then flipped."""
        cells, corners = payoffs if sign > 0 else -payoffs.T, []
        with contextlib.suppress(exact.TooSlowError):
            if len(whole) <= MAX_EXACT_MOVES:
                corners = exact.corners(whole, sign * value, other, work)
        weights = corners[0] if corners else own
        mix, rival = (np.array([w / sum(side) for w in side]) for side in (weights, other))
        is_unique = len(corners) == 1
        if not corners:
            is_unique = numeric.is_unique(cells, float(sign * value * unit), mix, rival)
        totals = np.array(weights, dtype=object) @ np.array(whole, dtype=object)
        gains = np.array([float(total * unit / sum(weights)) for total in totals])
        return Strategy(mix, gains, _dominated(cells), is_unique, tuple(corners))

    flipped = [[-cell for cell in column] for column in zip(*table, strict=True)]
    rows = strategy(1, table, row_mix, column_mix)
    return Solution(float(value * unit), rows, strategy(-1, flipped, column_mix, row_mix))


def _numeric_strategy(payoffs: Floats, value: float, mix: Floats, rival: Floats) -> Strategy:
    gains = np.array(list(map(_tidy, mix @ payoffs, mix @ np.abs(payoffs))))
    # Every move that the rival plays yields the value, which a sum of far larger terms would blur.
    gains[rival > 0] = _tidy(value, float(mix @ np.abs(payoffs) @ rival))
    is_unique = numeric.is_unique(payoffs, value, mix, rival)
    return Strategy(mix, gains, _dominated(payoffs), is_unique, ())


def _tidy(total: float, size_of_terms: float) -> float:
    """Zero for a sum whose terms cancel but for rounding."""
    return 0.0 if abs(total) <= _CANCELLED * size_of_terms else float(total)


def _dominated(payoffs: Floats) -> tuple[Dominance, ...]:
    found = []
    for move, row in enumerate(payoffs):
        wins = (payoffs > row).sum(axis=1) * (payoffs >= row).all(axis=1)
        if wins.any():
            found.append(Dominance(move, int(wins.argmax()), bool(wins.max() == len(row))))
    return tuple(found)
