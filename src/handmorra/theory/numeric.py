"""Large zero-sum games, by linear programming in floats or, if badly scaled, in long decimals."""

import decimal
import random
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from handmorra.theory.mixes import Floats

# Two gains are equal if they differ by less than this share of the payoffs that make them up.
TOLERANCE = 1e-9
# HiGHS works to 1e-7 or so, and refuses a coefficient over 1e15. Larger cells are clipped.
_MAX_CELL = 1e12
# Where no scale gave a sure answer yet, the next is this quantile of the cells' sizes.
_SCALE_QUANTILES = (0.5, 0.05, 0.0, 0.25, 0.75, 1.0)
# HiGHS needs under 100 interior-point steps. On a badly scaled matrix the simplex method then
# takes over. A few steps a move finish a nearly singular one, but others go on for minutes.
_MAX_STEPS = 2000
# A probability under this, in a test of uniqueness, is the solver's rounding.
_LEAST_MOVE = 1e-6

# Digits beyond those that the payoffs span: a float's 17, and as many again to spare.
_SPARE_DIGITS = 34
# Cells times the digits in each, over all pivots: about three seconds' work.
_MAX_WORK = 400_000_000
# Past this many digits, a product's cost grows with their square.
_LONG_DIGITS = 200


@dataclass(frozen=True)
class Optimum:
    value: float
    row_mix: Floats
    column_mix: Floats
    # How far apart the two mixes' guarantees are, as a share of the payoffs in play.
    gap: float


def optimum(matrix: Floats) -> Optimum | None:
    """The surest answer, in floating point or, where that fails, with more digits."""
    # Near the top of the floats' range, differences would overflow.
    unit = 2.0 ** max(int(np.frexp(np.abs(matrix).max())[1]) - 1000, 0)
    matrix = matrix / unit
    floor, ceiling = matrix.min(axis=1), matrix.max(axis=0)
    if floor.max() == ceiling.min():
        saddle = np.eye(len(floor))[floor.argmax()], np.eye(len(ceiling))[ceiling.argmin()]
        return Optimum(float(floor.max()) * unit, *saddle, 0.0)
    found = _in_floats(matrix, floor.max(), ceiling.min())
    if (found is None or found.gap > TOLERANCE) and (answer := in_decimals(matrix)):
        value, row_mix, column_mix = answer
        found = replace(_appraise(matrix, row_mix, column_mix), value=value)
    return found and replace(found, value=found.value * unit)


def _in_floats(matrix: Floats, floor: float, ceiling: float) -> Optimum | None:
    """Solve at one scale after another, until the two mixes prove each other optimal."""
    centre = float(np.clip(np.quantile(matrix, 0.5, method="lower"), floor, ceiling))
    centred = matrix - centre
    tries = []
    # The value lies between the two pure guarantees, so their distance is the likeliest scale.
    sizes = np.quantile(np.abs(centred[centred != 0]), _SCALE_QUANTILES)
    for scale in dict.fromkeys([ceiling - floor, *sizes]):
        with np.errstate(over="ignore"):
            mixes = _program(np.clip(centred / scale, -_MAX_CELL, _MAX_CELL))
        if mixes:
            polished = _equalise(centred, *mixes), _equalise(-centred.T, *mixes[::-1])
            tries += [_appraise(centred, *mixes), _appraise(centred, *polished)]
        if any(found.gap <= TOLERANCE for found in tries):
            break
    if not tries:
        return None
    best = min(tries, key=lambda found: found.gap)
    return replace(best, value=best.value + centre)


def _program(matrix: Floats) -> tuple[Floats, Floats] | None:
    """The maximin linear programme. The columns' mix is its dual solution."""
    from scipy.optimize import linprog

    height, width = matrix.shape
    tolerances = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    found = linprog(
        np.append(np.zeros(height), -1),
        A_ub=np.hstack([-matrix.T, np.ones((width, 1))]),
        b_ub=np.zeros(width),
        A_eq=[np.append(np.ones(height), 0)],
        b_eq=[1],
        bounds=[(0, None)] * height + [(None, None)],
        method="highs-ipm",
        options={"maxiter": _MAX_STEPS, **tolerances},
    )
    if not found.success or not (found.ineqlin.marginals < 0).any():
        return None
    return _as_mix(found.x[:-1]), _as_mix(-found.ineqlin.marginals)


def _as_mix(weights: Floats) -> Floats:
    weights = np.where(weights > 0, weights, 0.0)
    return weights / weights.sum()


def _equalise(matrix: Floats, mix: Floats, rival: Floats) -> Floats:
    """Nudge `mix` until it gains the same against every column that `rival` plays."""
    played = mix > 0
    block = (matrix[played][:, rival > 0] - mix @ matrix @ rival).T
    block = block / (np.abs(block).max() or 1.0)
    equations = np.block([[block, -np.ones((len(block), 1))], [np.ones(played.sum()), 0]])
    nudged = mix.copy()
    nudged[played] -= np.linalg.lstsq(equations, np.append(block @ mix[played], 0))[0][:-1]
    return _as_mix(nudged) if (nudged > 0).any() else mix


def _appraise(matrix: Floats, row_mix: Floats, column_mix: Floats) -> Optimum:
    value = float(row_mix @ matrix @ column_mix)
    sizes = np.abs(matrix)
    in_play = float(row_mix @ sizes @ column_mix)
    # Each shortfall is set against the terms of its own sum, where rounding comes from.
    shortfalls = np.append(value - row_mix @ matrix, matrix @ column_mix - value)
    scales = np.append(row_mix @ sizes, sizes @ column_mix) + in_play
    gap = float((shortfalls / np.where(scales > 0, scales, 1)).max())
    return Optimum(value, row_mix, column_mix, gap)


def is_unique(matrix: Floats, value: float, mix: Floats, rival: Floats) -> bool:
    """Whether `mix` is the only optimal mix of rows, given an optimal `rival` mix of columns."""
    from scipy.optimize import linprog

    margins = matrix / 2 - value / 2
    noise = TOLERANCE * np.abs(margins) + np.spacing(np.abs(matrix))
    rows = (mix > 0) | (margins @ rival >= -(noise @ rival))
    tight = (rival > 0) | (mix @ margins <= mix @ noise)
    block = margins[rows][:, tight].T
    for axis in (1, 0):
        sizes = np.abs(block).max(axis=axis, keepdims=True)
        block = block / np.where(sizes > 0, sizes, 1)
    # Any other optimum lies along a step that keeps the sum, and breaks no bound that is touched.
    total = 1 / np.where(sizes > 0, sizes, 1)
    bounds = np.vstack([block, np.eye(rows.sum())[mix[rows] == 0]])
    if np.linalg.matrix_rank(np.vstack([bounds, total / total.max()]), TOLERANCE) < rows.sum():
        return False
    if (mix[rows] > 0).all() and (rival[tight] > 0).all():
        return True
    found = linprog(
        -bounds.sum(axis=0),
        A_ub=-bounds,
        b_ub=np.zeros(len(bounds)),
        A_eq=total / total.max(),
        b_eq=[0],
        bounds=(-1, 1),
        method="highs-ipm",
    )
    return not found.success or -found.fun < _LEAST_MOVE


def in_decimals(matrix: Floats) -> tuple[float, Floats, Floats] | None:
    """The value and both mixes, which the caller must check, or None if that takes too long.

    It is the simplex method in decimals of a few hundred digits. Whole numbers grow with every
    pivot. These do not, so a pivot's cost is known beforehand.
    """
    height, width = matrix.shape
    span = int(np.ptp(np.log10(np.abs(matrix[matrix != 0])))) + _SPARE_DIGITS
    # One span each for the payoffs, for the perturbation that breaks ties, and for rounding.
    digits = 3 * span
    pivots = _MAX_WORK // (matrix.size * max(digits, digits**2 // _LONG_DIGITS))
    if pivots < 2 * min(height, width):  # A move takes about two.
        return None
    chance = random.Random(0)
    with decimal.localcontext(decimal.Context(prec=digits)):
        one, unit = Decimal(1), Decimal(np.abs(matrix).max())
        nudge, noise = one.scaleb(-span), one.scaleb(-2 * span)
        # Payoffs are lifted to between 1 and 3. Each line ends in its perturbed and its true bound.
        lines = [[Decimal(cell) / unit + 2 for cell in row] for row in matrix.tolist()]
        lines = [[*line, 1 + nudge * Decimal(chance.random()), one] for line in lines]
        tableau = np.array([*lines, [-one] * width + [0 * one] * 2])
        # Variables under `width` are columns, and the rest are rows' slacks.
        outside, inside = np.arange(width), np.arange(width, width + height)
        for _ in range(pivots):
            gaining = np.flatnonzero(tableau[-1, :width] < -noise)
            if not gaining.size:
                break
            # The rule of greatest improvement, which no scale misleads, needs few digits.
            with decimal.localcontext(prec=_SPARE_DIGITS):
                uses = (+tableau[:-1, gaining] * (1 / tableau[:-1, -2:-1])).max(axis=0)
                column = gaining[(uses / tableau[-1, gaining]).argmax()]
            row = (tableau[:-1, column] / tableau[:-1, -2]).argmax()
            factors, tableau[:, column] = tableau[:, column].copy(), 0 * one
            tableau[row, column] = one
            lead = tableau[row] / factors[row]
            tableau -= np.outer(factors, lead)
            tableau[row] = lead
            outside[column], inside[row] = inside[row], outside[column]
        else:
            return None
        weights, total = np.zeros((2, width + height), dtype=object), tableau[-1, -1]
        weights[0, outside], weights[1, inside] = tableau[-1, :width], tableau[:-1, -1]
        mixes = (np.where(weights > noise, weights, 0) / total).astype(float)
        return float((1 / total - 2) * unit), mixes[0, width:], mixes[1, :width]
