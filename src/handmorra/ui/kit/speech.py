"""A comic's speech balloon."""

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.easing import clamp
from handmorra.ui.kit.layout import Point
from handmorra.ui.kit.theme import Color

TAIL = 16


def draw_balloon(canvas: Canvas, rect: FRect, speaker: Point, ground: Color = theme.CREAM) -> None:
    """Empty, with a tail below that leans toward the speaker."""
    x = clamp(speaker[0], rect.left + 34, rect.right - 34)
    tip = x + clamp(speaker[0] - x, -22, 22), rect.bottom + TAIL
    tail = [(x - 11, rect.bottom - 2), tip, (x + 11, rect.bottom - 2)]
    canvas.box(rect.inflate(8, 8), theme.INK, 22)
    canvas.line(tail, 8, theme.INK)
    canvas.box(rect, ground, 18)
    canvas.polygon(tail, ground)
