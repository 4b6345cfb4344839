"""Badly scaled zero-sum games, by the simplex method in decimals of a few hundred digits.

Whole numbers grow with every pivot. These do not, so a pivot's cost is known beforehand.
"""

import decimal
import random
from decimal import Decimal

import numpy as np

from handmorra.theory.mixes import Floats

# Digits beyond those that the payoffs span: a float's 17, and as many again to spare.
_SPARE_DIGITS = 34
# Cells times the digits in each, over all pivots: about three seconds' work.
_MAX_WORK = 400_000_000
# Past this many digits, a product's cost grows with their square.
_LONG_DIGITS = 200


def optimum(matrix: Floats) -> tuple[float, Floats, Floats] | None:
    """The value and both mixes, which the caller must check, or None if that takes too long."""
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
