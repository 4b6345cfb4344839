"""Cartoon drawing: flat colours inside an inked edge, on a square that is 100 units wide."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import Point, around
from handmorra.ui.kit.painter import smoothly
from handmorra.ui.kit.theme import Color

# The width of the inked edge, in the pen's units.
EDGE = 1.3
OVAL_STEPS = 40
# Rounds of Chaikin's corner cutting, after which no corner shows.
ROUNDINGS = 3


def draw_with_pen(
    canvas: Canvas, key: Hashable, rect: FRect, draw: Callable[["Pen"], object]
) -> None:
    """Fill the largest square of `rect`. `draw` is called only if `key` is new at this size."""
    square = around(rect.center, min(rect.size))
    canvas.stamp(key, square, lambda size: smoothly(size, theme.INK, lambda it: draw(Pen(it))))


class Pen:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        # A similarity transform: z becomes z * turn + origin, in pixels.
        self._origin, self._turn = 0j, complex(surface.width / 100)

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, zoom: float = 1) -> Iterator[None]:
        """Draw about another origin, turned clockwise and enlarged."""
        before = self._origin, self._turn
        self._origin += complex(x, y) * self._turn
        self._turn *= zoom * 1j ** (degrees / 90)
        try:
            yield
        finally:
            self._origin, self._turn = before

    def shape(self, corners: Sequence[Point], color: Color, edge: float = EDGE) -> None:
        if edge:
            self.line([*corners, corners[0]], 2 * edge)
        pygame.draw.polygon(self._surface, color, self._placed(corners))

    def blob(self, controls: Sequence[Point], color: Color, edge: float = EDGE) -> None:
        """A smooth shape inside its control points. A point given twice makes a corner."""
        self.shape(_rounded(controls, is_closed=True), color, edge)

    def oval(
        self, x: float, y: float, across: float, down: float, color: Color, edge: float = EDGE
    ) -> None:
        for grown, paint in ((edge, theme.INK), (0, color)) if edge else ((0, color),):
            self.shape(oval_points(x, y, across + grown, down + grown), paint, 0)

    def dot(self, x: float, y: float, radius: float, color: Color, edge: float = 0) -> None:
        self.oval(x, y, radius, radius, color, edge)

    def line(
        self, points: Sequence[Point], width: float, color: Color = theme.INK, edge: float = 0
    ) -> None:
        if edge:
            self.line(points, width + 2 * edge)
        half, spots = width * abs(self._turn) / 2, self._placed(points)
        for start, end in pairwise(spots):
            if start != end:
                side = (end - start).rotate(90).normalize() * half
                quad = start + side, end + side, end - side, start - side
                pygame.draw.polygon(self._surface, color, quad)
        for spot in spots:
            pygame.draw.circle(self._surface, color, spot, half)

    def curve(
        self, controls: Sequence[Point], width: float, color: Color = theme.INK, edge: float = 0
    ) -> None:
        self.line(_rounded(controls, is_closed=False), width, color, edge)

    def star(self, x: float, y: float, radius: float, color: Color, tips: int = 4) -> None:
        spokes = (
            Vector2(0, -radius * (0.4 if step % 2 else 1)).rotate(180 * step / tips)
            for step in range(2 * tips)
        )
        self.shape([(x + spoke.x, y + spoke.y) for spoke in spokes], color, 0)

    def _placed(self, points: Sequence[Point]) -> list[Vector2]:
        placed = (complex(*point) * self._turn + self._origin for point in points)
        return [Vector2(z.real, z.imag) for z in placed]


def oval_points(
    x: float, y: float, across: float, down: float, start: float = 0, end: float = 360
) -> list[Point]:
    """Along an ellipse, in degrees clockwise from its right."""
    turns = np.radians(np.linspace(start, end, OVAL_STEPS + 1))
    return [(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in turns]


def symmetric(right: Sequence[Point]) -> list[Point]:
    """A whole outline from its right half, mirrored about x = 0."""
    return [*right, *((-x, y) for x, y in reversed(right))]


def _rounded(controls: Sequence[Point], is_closed: bool) -> list[Point]:
    """Chaikin's corner cutting, which tends to a quadratic B-spline."""
    points = list(controls)
    for _ in range(ROUNDINGS):
        cut = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise([*points, points[0]] if is_closed else points)
            for share in (0.25, 0.75)
        ]
        points = cut if is_closed else [points[0], *cut, points[-1]]
    return points
