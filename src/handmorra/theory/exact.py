"""Zero-sum games in exact integer arithmetic: one optimum, and the vertices of the optimal set."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cmp_to_key, reduce
from operator import and_

from handmorra.theory.mixes import Floats

# A mix as whole weights with no common factor. Their sum is its smallest denominator.
Weights = tuple[int, ...]
Table = list[list[int]]

# The longest denominator of a fraction typed into a cell, as in 355/113.
_MAX_TYPED_DENOMINATOR = 10**6
# Whole numbers longer than this, in bits, make exact arithmetic slow.
_MAX_BITS = 256
# A degenerate game can have a vast number of corners. Past this many, a second's work, we stop.
_MAX_CORNERS = 2000
# Work is counted in operations on small numbers, of which Python does several million a second.
MAX_WORK = 8_000_000
# A product of two numbers of this many bits costs about one more such operation.
_WORD_BITS = 400
# A game that may take this many times the work allowed is not begun.
_HOPELESS = 5
# Bits in the random numbers that break ties between pivots.
_TIE_BITS = 64


class TooSlowError(Exception):
    """Exact arithmetic would take more than a few seconds."""


class _Budget:
    def __init__(self, work: float) -> None:
        self._left = work

    def spend(self, operations: int, bits: int = 0, other_bits: int = 0) -> None:
        """On numbers of these two lengths. Raises TooSlowError once the work is used up."""
        self._left -= operations * (1 + bits * other_bits / _WORD_BITS**2)
        if self._left < 0:
            raise TooSlowError


def whole_table(matrix: Floats) -> tuple[Table, Fraction]:
    """The matrix as whole numbers, and their unit. 0.1 and 1/3 are taken as meant."""
    cells = dict.fromkeys(matrix.ravel().tolist(), Fraction(0))
    denominator = 1
    for cell in cells:
        cells[cell] = _as_meant(cell)
        denominator = math.lcm(denominator, cells[cell].denominator)
        if denominator.bit_length() > _MAX_BITS:
            cells = {cell: Fraction(cell) for cell in cells}
            denominator = max(fraction.denominator for fraction in cells.values())
            break
    whole = {cell: int(fraction * denominator) for cell, fraction in cells.items()}
    factor = math.gcd(*whole.values()) or 1
    table = [[whole[cell] // factor for cell in row] for row in matrix.tolist()]
    return table, Fraction(factor, denominator)


def _as_meant(cell: float) -> Fraction:
    typed = Fraction(cell).limit_denominator(_MAX_TYPED_DENOMINATOR)
    decimal = Fraction(repr(cell))
    return typed if float(typed) == cell and typed.denominator < decimal.denominator else decimal


def optimum(table: Table, work: float = math.inf) -> tuple[Fraction, Weights, Weights]:
    """The value, and an optimal mix of rows and of columns: simplex with integer pivoting.

    A random perturbation of the bounds breaks ties, so that a degenerate game does not stall.
    Raises TooSlowError past `work`.
    """
    budget, chance = _Budget(work), random.Random(0)
    height, width = len(table), len(table[0])
    lift = 1 - min(map(min, table))
    # With every move in play, each would take a pivot, and numbers would grow to this length.
    moves = min(height, width)
    longest = moves * (max(map(max, table)) + lift).bit_length()
    _Budget(_HOPELESS * work).spend(moves * height * width, longest, longest)
    # After the columns, each line has its perturbation and its bound.
    tableau = [[*(it + lift for it in row), 1 + chance.getrandbits(_TIE_BITS), 1] for row in table]
    tableau.append([-1] * width + [0, 0])
    # Variables under `width` are columns, and the rest are rows' slacks.
    outside, inside = list(range(width)), list(range(width, width + height))
    divisor, is_stalled = 1, False
    while gaining := [j for j in range(width) if tableau[-1][j] < 0]:
        # The steepest column is quick, and Bland's rule cannot cycle.
        column = min(gaining, key=(outside if is_stalled else tableau[-1]).__getitem__)
        row = _leaving_row(tableau, column, inside)
        is_stalled = tableau[row][-2:] == [0, 0]
        bits = tableau[row][column].bit_length()
        budget.spend(height * width, bits, bits)
        divisor = _pivot(tableau, row, column, divisor)
        outside[column], inside[row] = inside[row], outside[column]
    prices = dict(zip(outside, tableau[-1], strict=False))
    amounts = dict(zip(inside, (line[-1] for line in tableau), strict=False))
    row_mix = _reduced([prices.get(width + i, 0) for i in range(height)])
    column_mix = _reduced([amounts.get(j, 0) for j in range(width)])
    return Fraction(divisor, tableau[-1][-1]) - lift, row_mix, column_mix


def _leaving_row(tableau: Table, column: int, inside: Sequence[int]) -> int:
    """The ratio test, by the bound and then its perturbation. Cross-multiplying saves the gcds."""

    def compare(i: int, k: int) -> int:
        a, b = tableau[i], tableau[k]
        by_bound, by_perturbation = (a[j] * b[column] - b[j] * a[column] for j in (-1, -2))
        return by_bound or by_perturbation or inside[i] - inside[k]

    return min((i for i in range(len(inside)) if tableau[i][column] > 0), key=cmp_to_key(compare))


def _pivot(tableau: Table, row: int, column: int, divisor: int) -> int:
    lead, pivot = tableau[row], tableau[row][column]
    for i, line in enumerate(tableau):
        if i != row:
            factor = line[column]
            line[:] = [(pivot * a - factor * b) // divisor for a, b in zip(line, lead, strict=True)]
            line[column] = -factor
    lead[column] = divisor
    return pivot


def corners(table: Table, value: Fraction, column_mix: Weights, work: float) -> list[Weights]:
    """Every corner of the optimal row mixes, simplest first. Raises TooSlowError past `work`.

    The double description method: start from the pure moves, and cut by one column at a time.
    """
    budget = _Budget(work)
    margins = [[cell * value.denominator - value.numerator for cell in row] for row in table]
    # Only a best answer to an optimal mix of columns can be played, and it holds them to the value.
    rows = [i for i, row in enumerate(margins) if _dot(row, column_mix) == 0]
    everything = sum(1 << i for i in rows)
    # Each corner, with a bit for every bound that it touches: the rows' first, then the columns'.
    found = {tuple(int(i == k) for k in range(len(table))): everything ^ (1 << i) for i in rows}
    columns = list(zip(*margins, strict=True))
    for j in sorted(range(len(columns)), key=lambda j: column_mix[j] == 0):
        bits = max(map(max, found)).bit_length(), max(map(abs, columns[j])).bit_length()
        budget.spend(len(found) * len(table), *bits)
        slack = {corner: _dot(corner, columns[j]) for corner in found}
        bound = 1 << (len(table) + j)
        kept = {c: found[c] | bound for c in found if slack[c] == 0}
        if column_mix[j] == 0:
            kept |= {c: found[c] for c in found if slack[c] > 0}
        for corner, touched in _crossings(found, slack, len(rows), budget):
            budget.spend(4 * len(table), sum(bits), sum(bits))
            kept[corner] = touched | bound
            if len(kept) > _MAX_CORNERS:
                raise TooSlowError
        found = kept
    return sorted(found, key=lambda corner: (sum(corner), [-weight for weight in corner]))


def _crossings(
    found: dict[Weights, int], slack: dict[Weights, int], size: int, budget: _Budget
) -> Iterator[tuple[Weights, int]]:
    """Where the edges between corners cross the column's bound."""
    above, below = ([c for c in found if sign * slack[c] > 0] for sign in (1, -1))
    budget.spend(len(above) * len(below))
    if not (above and below):
        return
    # For each bound, a bit for every corner that touches it.
    touching: dict[int, int] = defaultdict(int)
    for place, touched in enumerate(found.values()):
        for bound in _bits(touched):
            touching[bound] |= 1 << place
    for high in above:
        for low in below:
            shared = found[high] & found[low]
            if shared.bit_count() < size - 2:
                continue
            budget.spend(2 * shared.bit_count())
            # Two corners share an edge if no third touches all the bounds that both do.
            alike = reduce(and_, map(touching.__getitem__, _bits(shared)), (1 << len(found)) - 1)
            if alike.bit_count() == 2:
                pairs = zip(high, low, strict=True)
                yield _reduced([slack[high] * b - slack[low] * a for a, b in pairs]), shared


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _reduced(weights: Sequence[int]) -> Weights:
    factor = math.gcd(*weights)
    return tuple(weight // factor for weight in weights)
