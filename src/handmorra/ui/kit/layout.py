"""Where things go: rows and columns with size hints, and the easing of movements.

Lengths are design units. An easing curve takes any number, and rests outside 0 to 1.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect

from handmorra.ui.kit.theme import GAP

Point = tuple[float, float]


class Size(NamedTuple):
    """The hint for one row or column. A bare number is a `share` with no limit."""

    # Of the room that is left once every `least` has been given.
    share: float = 1
    least: float = 0
    most: float = math.inf


Hints = int | Sequence[float | Size]


@lru_cache
def fixed(length: float) -> Size:
    """With a length of 0 it has no gap either, so `fixed(54 * is_shown)` is an optional row."""
    return Size(0, length, length)


def upto(most: float, share: float = 1) -> Size:
    return Size(share, 0, most)


def inset(rect: FRect, across: float, down: float | None = None) -> FRect:
    return rect.inflate(-2 * across, -2 * (across if down is None else down))


def around(centre: Point, width: float, height: float | None = None) -> FRect:
    height = width if height is None else height
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def columns(rect: FRect, hints: Hints, gap: float = GAP) -> list[FRect]:
    """So many equal columns, or one for each hint. If they leave room, they stand in its middle."""
    return [FRect(x, rect.y, w, rect.h) for x, w in _spans(rect.x, rect.w, hints, gap)]


def rows(rect: FRect, hints: Hints, gap: float = GAP) -> list[FRect]:
    return [FRect(rect.x, y, rect.w, h) for y, h in _spans(rect.y, rect.h, hints, gap)]


def grid(rect: FRect, across: Hints, down: Hints, gap: float = GAP) -> list[FRect]:
    """The cells in reading order."""
    return [cell for row in rows(rect, down, gap) for cell in columns(row, across, gap)]


def _spans(start: float, length: float, hints: Hints, gap: float) -> list[Point]:
    return _shared_out(start, length, (1,) * hints if isinstance(hints, int) else tuple(hints), gap)


# A screen asks for the same few in every frame.
@lru_cache(maxsize=512)
def _shared_out(
    start: float, length: float, hints: Sequence[float | Size], gap: float
) -> list[Point]:
    sizes = [hint if isinstance(hint, Size) else Size(hint) for hint in hints]
    left = length - gap * (sum(size.most > 0 for size in sizes) - 1)
    left -= sum(size.least for size in sizes)
    shares = sum(size.share for size in sizes)
    lengths = [size.least for size in sizes]
    # Those that reach their limit first are served first, and the others share what they leave.
    growing = [(index, size) for index, size in enumerate(sizes) if size.share]
    for index, size in sorted(growing, key=lambda it: (it[1].most - it[1].least) / it[1].share):
        growth = min(max(left, 0) * size.share / shares, size.most - size.least)
        lengths[index] += growth
        left, shares = left - growth, shares - size.share
    spans, start = [], start + left / 2
    for size, span in zip(sizes, lengths, strict=True):
        spans.append((start, span))
        start += span + gap * (size.most > 0)
    return spans


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def ease_out(share: float) -> float:
    return 1 - (1 - clamp(share)) ** 3


def ease_in_out(share: float) -> float:
    share = clamp(share)
    return share * share * (3 - 2 * share)


def overshoot(share: float) -> float:
    """Goes a tenth too far and comes back, as a thing that lands."""
    left = clamp(share) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2
