"""The rivals' portraits: a bust for each, with one face that makes every expression."""

import pygame
from pygame import FRect, Surface

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around
from handmorra.ui.kit.pen import Pen
from handmorra.ui.kit.portraits.cast import CAST, draw_robot
from handmorra.ui.kit.portraits.face import Expression, Face
from handmorra.ui.kit.sprites import smoothly

__all__ = ["Expression", "draw_portrait"]

# Where the middle of the head is, in the square.
HEAD = (50, 50)


def draw_portrait(
    canvas: Canvas,
    rival: str,
    rect: FRect,
    expression: Expression = Expression.CALM,
    *,
    is_locked: bool = False,
    is_blinking: bool = False,
) -> None:
    """A bust that stands on the foot of the largest square in `rect`.

    An id that is not in the cast, such as a user's bot, is a robot. A locked one is a silhouette.
    """

    def draw(draft: Surface) -> None:
        pen = Pen(draft)
        with pen.at(*HEAD):
            CAST.get(rival.partition("-")[0], draw_robot)(pen, Face(pen, expression, is_blinking))

    def paint(size: tuple[int, int]) -> Surface:
        sprite = smoothly(size, theme.INK, draw)
        if is_locked:
            sprite.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
            sprite.fill(theme.RAISED, special_flags=pygame.BLEND_RGB_ADD)
        return sprite

    key = "portrait", rival, expression, is_locked, is_blinking
    canvas.stamp(key, around(rect.center, min(rect.size)), paint)
