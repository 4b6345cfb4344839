"""Where things go: rectangles cut out of the window's room, and the easing of their movements.

Lengths are design units. An easing curve takes any number, and rests outside 0 to 1.
"""

from collections.abc import Sequence

from pygame import FRect

from handmorra.ui.kit.theme import GAP

Point = tuple[float, float]


def inset(rect: FRect, across: float, down: float | None = None) -> FRect:
    return rect.inflate(-2 * across, -2 * (across if down is None else down))


def around(centre: Point, width: float, height: float | None = None) -> FRect:
    height = width if height is None else height
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def cut_top(rect: FRect, height: float, gap: float = GAP) -> tuple[FRect, FRect]:
    """The strip, and the rest. The three other cuts answer in the same order."""
    rest = FRect(rect.x, rect.y + height + gap, rect.w, rect.h - height - gap)
    return FRect(rect.x, rect.y, rect.w, height), rest


def cut_bottom(rect: FRect, height: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest, strip = cut_top(rect, rect.h - height - gap, gap)
    return strip, rest


def cut_left(rect: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest = FRect(rect.x + width + gap, rect.y, rect.w - width - gap, rect.h)
    return FRect(rect.x, rect.y, width, rect.h), rest


def cut_right(rect: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest, strip = cut_left(rect, rect.w - width - gap, gap)
    return strip, rest


def columns(rect: FRect, shares: int | Sequence[float], gap: float = GAP) -> list[FRect]:
    """So many equal columns, or one for each share of the width."""
    return [FRect(x, rect.y, w, rect.h) for x, w in _spans(rect.x, rect.w, shares, gap)]


def rows(rect: FRect, shares: int | Sequence[float], gap: float = GAP) -> list[FRect]:
    return [FRect(rect.x, y, rect.w, h) for y, h in _spans(rect.y, rect.h, shares, gap)]


def _spans(start: float, length: float, shares: int | Sequence[float], gap: float) -> list[Point]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    room = length - gap * (len(weights) - 1)
    spans = []
    for weight in weights:
        spans.append((start, room * weight / sum(weights)))
        start += spans[-1][1] + gap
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
