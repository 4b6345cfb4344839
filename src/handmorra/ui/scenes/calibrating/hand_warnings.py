"""A hand calibration's warnings, as a list under its table."""

from collections.abc import Sequence

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import cut_bottom, cut_left, rows

LINE_HEIGHT = 27
# The share of the room that they may take from the table. Beyond it their lines shrink.
MOST_ROOM = 0.36


def lines_of(warnings: Sequence[str]) -> list[str]:
    """A line for each warning. Advice that several end with is given once, after the last."""
    findings: dict[str, list[str]] = {}
    for warning in warnings:
        finding, stop, advice = warning.partition(". ")
        findings.setdefault(advice, []).append(finding + stop.strip())
    lines = []
    for advice, (*others, last) in findings.items():
        if others and advice:
            advice = f"In each case, {advice[0].lower()}{advice[1:]}"
        lines += [*others, f"{last} {advice}".strip()]
    return lines


def draw_warnings(canvas: Canvas, rect: FRect, warnings: Sequence[str]) -> FRect:
    """Draws them at the foot of `rect`, and returns the room above."""
    if not (lines := lines_of(warnings)):
        return rect
    foot, above = cut_bottom(rect, min(LINE_HEIGHT * len(lines), MOST_ROOM * rect.h), 8)
    for line, cell in zip(lines, rows(foot, len(lines), 0), strict=True):
        bullet, words = cut_left(cell, 24, 4)
        canvas.disc(bullet.center, 4, theme.GOLD)
        canvas.text(line, words, theme.NORMAL - 2, theme.GOLD, "left")
    return above
