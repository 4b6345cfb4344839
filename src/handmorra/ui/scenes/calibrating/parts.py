"""What the two calibrations have in common."""

from collections.abc import Sequence

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, cut_left, cut_right, cut_top, rows
from handmorra.ui.kit.theme import Color
from handmorra.ui.words import short_name

POINT_HEIGHT = 68


def draw_whose(canvas: Canvas, name: str) -> None:
    """The profile that is being taught, in the header's free corner."""
    label, words = rows(cut_right(cut_top(canvas.area, theme.CONTROL_HEIGHT)[0], 200)[0], [2, 3], 0)
    canvas.text("Profile", label, theme.SMALL, theme.MIST, "right")
    canvas.title(short_name(name), words, theme.NORMAL, theme.GOLD, "right")


def draw_points(
    canvas: Canvas, rect: FRect, title: str, points: Sequence[str], color: Color = theme.CREAM
) -> None:
    """A heading over a few short paragraphs."""
    block = around(rect.center, rect.w, min(rect.h, 56 + POINT_HEIGHT * len(points)))
    heading, rest = cut_top(block, 48, 8)
    canvas.title(title, heading, 32, color, "left")
    for point, cell in zip(points, rows(rest, len(points), 4), strict=True):
        bullet, words = cut_left(cell, 12, 10)
        canvas.disc(bullet.center, 5, theme.GOLD)
        canvas.text(point, words, color=theme.MIST, align="left")
