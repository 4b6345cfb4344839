"""Running gains as lines, each named at its end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from handmorra.theory.mixes import Floats
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, cut_bottom, cut_left, cut_right, inset
from handmorra.ui.kit.theme import Color

MOST_GRID_GAPS = 5
LABEL_HEIGHT = 21


@dataclass(frozen=True)
class Curve:
    name: str
    color: Color
    values: Floats


def signed(number: float) -> str:
    return f"{round(number):+,}".replace("-", "−") if round(number) else "0"


def grid_of(low: float, high: float) -> range:
    """Round numbers that span from `low` to `high`, and always zero."""
    low, high = min(low, 0), max(high, 0)
    rough = max(1.0, (high - low) / MOST_GRID_GAPS)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step) * step
    return range(first, max(math.ceil(high / step) * step, first + step) + 1, step)


def spread(wanted: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Heights near the wanted ones, in the same order, `gap` apart and none past `lowest`."""
    placed = list(wanted)
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    for rank, place in enumerate(order):
        least = placed[order[rank - 1]] + gap if rank else -math.inf
        placed[place] = min(max(wanted[place], least), lowest - gap * (len(order) - 1 - rank))
    return placed


def draw_chart(canvas: Canvas, rect: FRect, curves: Sequence[Curve], rounds: int) -> None:
    axis, rest = cut_bottom(rect, 20, 4)
    numbers, rest = cut_left(inset(rest, 0, 8), 60, 8)
    names, plot = cut_right(rest, 78, 10)
    grid = grid_of(min(it.values.min() for it in curves), max(it.values.max() for it in curves))

    def height(gain: float) -> float:
        return plot.bottom - plot.h * (gain - grid[0]) / (grid[-1] - grid[0])

    for gain in grid:
        line = around((plot.centerx, height(gain)), plot.w, 1.5)
        canvas.box(line, theme.DUSK if gain else theme.MIST, 0)
        place = around((numbers.centerx, line.centery), numbers.w, 22)
        canvas.text(signed(gain), place, theme.SMALL - 1, theme.MIST, "right")
    for share, words in ((0, "0"), (0.5, f"{rounds // 2:,}"), (1, f"{rounds:,} plays")):
        place = around((plot.x + share * plot.w, axis.centery), 130, axis.h + 2)
        canvas.text(words, place, theme.SMALL - 1, theme.MIST)
    ends = spread([height(it.values[-1]) for it in curves], LABEL_HEIGHT, plot.bottom)
    for curve, y in zip(curves, ends, strict=True):
        step = plot.w / (len(curve.values) - 1)
        points = [
            (plot.x + at * step, height(gain)) for at, gain in enumerate(curve.values.tolist())
        ]
        canvas.line(points, 3.5, curve.color)
        place = around((names.centerx, y), names.w, LABEL_HEIGHT + 2)
        canvas.title(curve.name, place, theme.SMALL, curve.color, "left")
