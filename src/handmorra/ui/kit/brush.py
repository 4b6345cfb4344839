"""What a glove is painted with: inked ribbons and lumps, laid along chains of balls."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

import pygame
from pygame import Surface, Vector2

from handmorra.ui.kit import theme
from handmorra.ui.kit.easing import clamp
from handmorra.ui.kit.layout import Point
from handmorra.ui.kit.theme import Color

CLOTH: Color = (255, 251, 240)
SHADE: Color = (214, 205, 232)
CURVE_STEPS = 16

# All lengths are hundredths of the square. A ball is a centre and a radius.
Ball = tuple[Vector2, float]
EDGE = 1.7
MIDDLE = Vector2(50, 50)
FOOT = Vector2(53, 95)


def curve(controls: Sequence[Point | Vector2], first: float, last: float) -> list[Ball]:
    """Balls along a cubic Bézier curve, with radii from `first` to `last`."""
    balls = []
    for step in range(CURVE_STEPS + 1):
        share = step / CURVE_STEPS
        points = [Vector2(control) for control in controls]
        while len(points) > 1:
            points = [a.lerp(b, share) for a, b in pairwise(points)]
        balls.append((points[0], first + (last - first) * share))
    return balls


def _rib(before: Ball, ball: Ball, after: Ball) -> tuple[Vector2, Vector2]:
    """The two points at which the edges of a ribbon touch one of its balls."""
    way = after[0] - before[0]
    angle = math.degrees(math.acos(clamp((before[1] - after[1]) / (way.length() or 1), -1, 1)))
    spoke = way * (ball[1] - 0.5) / (way.length() or 1)
    return ball[0] + spoke.rotate(angle), ball[0] + spoke.rotate(-angle)


class Brush:
    """Paints on a square surface, zoomed about the cuff's foot, mirrored, and then leaning."""

    def __init__(self, surface: Surface, zoom: float, lean: float, mirrored: bool) -> None:
        self._surface = surface
        self._unit = surface.width / 100
        self._zoom = zoom
        self._lean = lean
        self._mirrored = mirrored

    def _part(self, balls: Sequence[Ball], light: Color = CLOTH) -> None:
        self._stroke(balls, theme.INK, EDGE)
        self._stroke(balls, SHADE)
        self._stroke(balls, light, -1.1, Vector2(-0.9, -0.6))

    def _lump(
        self,
        balls: Sequence[Ball],
        color: Color,
        grown: float = 0,
        shift: Vector2 | None = None,
        shaded_from: int | None = None,
    ) -> None:
        """Fill all that lies between the balls."""
        if shaded_from is not None:
            lit = [
                (centre + Vector2(-1.2, -1.2), radius - 1.2)
                for centre, radius in balls[shaded_from:]
            ]
            balls = [*balls[:shaded_from], *lit]
        for pair in combinations(balls, 2):
            self._stroke(pair, color, grown, shift)

    def _stroke(
        self, balls: Sequence[Ball], color: Color, grown: float = 0, shift: Vector2 | None = None
    ) -> None:
        placed = [
            (self._place(centre + (shift or (0, 0))), (radius + grown) * self._unit * self._zoom)
            for centre, radius in balls
        ]
        # Circles land on whole pixels, and would make the edge of a ribbon lumpy.
        for index, (centre, radius) in enumerate(placed):
            is_end = index in (0, len(placed) - 1)
            pygame.draw.circle(
                self._surface, color, round(centre), radius + (0.5 if is_end else -1)
            )
        if len(placed) > 1:
            neighbours = zip([placed[0], *placed], placed, [*placed[1:], placed[-1]], strict=False)
            ribs = [_rib(*three) for three in neighbours]
            for (left, right), (next_left, next_right) in pairwise(ribs):
                pygame.draw.polygon(self._surface, color, (left, next_left, next_right, right))

    def _place(self, point: Vector2) -> Vector2:
        offset = (point - FOOT) * self._zoom + FOOT - MIDDLE
        if self._mirrored:
            offset.x = -offset.x
        return (offset.rotate(self._lean) + MIDDLE) * self._unit
