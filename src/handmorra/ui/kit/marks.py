"""Small drawn symbols. The marks say by their shape what a colour also says."""

from pygame import FRect, Vector2

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import Point, clamp
from handmorra.ui.kit.pen import Pen, draw_with_pen
from handmorra.ui.kit.theme import GOLD, INK, Color

BALLOON_TAIL = 16


def draw_tick(canvas: Canvas, centre: Point, size: float, color: Color) -> None:
    _draw(canvas, centre, size, color, [(-0.42, 0.04), (-0.12, 0.32), (0.42, -0.3)])


def draw_cross(
    canvas: Canvas, centre: Point, size: float, color: Color, edged: bool = False
) -> None:
    for ink, grown in ((INK, 6), (color, 0)) if edged else ((color, 0),):
        for way in (-0.32, 0.32):
            _draw(canvas, centre, size, ink, [(-way, -0.32), (way, 0.32)], grown)


def draw_equals(canvas: Canvas, centre: Point, size: float, color: Color) -> None:
    for y in (-0.19, 0.19):
        _draw(canvas, centre, size, color, [(-0.34, y), (0.34, y)])


def draw_crown(canvas: Canvas, centre: Point, size: float, color: Color) -> None:
    tips = [(-0.46, -0.2), (0.0, -0.36), (0.46, -0.2)]
    edge = [(-0.36, 0.24), tips[0], (-0.2, 0.0), tips[1], (0.2, 0.0), tips[2], (0.36, 0.24)]
    x, y = centre
    canvas.polygon([(x + across * size, y + down * size) for across, down in edge], color)
    for across, down in tips:
        canvas.disc((x + across * size, y + down * size), size * 0.07, color)
    canvas.line([(x + way * size, y + 0.35 * size) for way in (-0.33, 0.33)], size / 10, color)


def draw_flame(canvas: Canvas, rect: FRect) -> None:
    def draw(pen: Pen) -> None:
        tongues = [(56, 4), (56, 4), (66, 34), (92, 58), (76, 97), (24, 97), (8, 62), (24, 28)]
        pen.blob([*tongues, (24, 28), (36, 46), (36, 22)], (255, 128, 48), 4)
        pen.blob([(52, 44), (52, 44), (74, 78), (50, 96), (28, 78)], GOLD, 0)

    draw_with_pen(canvas, "flame", rect, draw)


def _draw(
    canvas: Canvas, centre: Point, size: float, color: Color, points: list[Point], grown: float = 0
) -> None:
    placed = [(centre[0] + x * size, centre[1] + y * size) for x, y in points]
    canvas.line(placed, size / 5 + grown, color)


def draw_balloon(canvas: Canvas, rect: FRect, speaker: Point, ground: Color = theme.CREAM) -> None:
    """An empty speech balloon, with a tail below that leans toward the speaker."""
    x = clamp(speaker[0], rect.left + 34, rect.right - 34)
    tip = x + clamp(speaker[0] - x, -22, 22), rect.bottom + BALLOON_TAIL
    tail = [(x - 11, rect.bottom - 2), tip, (x + 11, rect.bottom - 2)]
    canvas.box(rect.inflate(8, 8), theme.INK, 22)
    canvas.line(tail, 8, theme.INK)
    canvas.box(rect, ground, 18)
    canvas.polygon(tail, ground)


def draw_star(canvas: Canvas, centre: Point, size: float, is_earned: bool) -> None:
    """Gold once it is earned, and else an outline."""
    reaches = (Vector2(0, -size * (0.23 if n % 2 else 0.48)).rotate(36 * n) for n in range(11))
    edge = [(centre[0] + it.x, centre[1] + it.y + 0.04 * size) for it in reaches]
    if is_earned:
        canvas.polygon(edge, GOLD)
    canvas.line(edge, size / 12, GOLD if is_earned else theme.FADED)
