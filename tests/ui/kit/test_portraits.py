import numpy as np
import pygame

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.portraits import CAST, Expression, draw_portrait


def pixels_of(rival, expression=Expression.CALM, **state):
    canvas = Canvas(pygame.Surface((96, 72)))
    draw_portrait(canvas, rival, canvas.whole, expression, **state)
    return pygame.surfarray.array3d(canvas.surface)


def test_no_two_rivals_or_expressions_look_alike():
    looks = [(rival, expression) for rival in (*CAST, "mine.py") for expression in Expression]
    assert len({pixels_of(*look).tobytes() for look in looks}) == len(looks)


def test_a_locked_rival_is_a_silhouette():
    pixels = pixels_of("mimi", is_locked=True)
    assert np.array_equal(pixels.max(axis=(0, 1)), theme.RAISED)
