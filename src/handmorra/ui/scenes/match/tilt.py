"""A picture of what to do with a hand that the camera sees edge-on."""

import pygame
from pygame import FRect, Surface

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove, glove_sprite
from handmorra.ui.kit.layout import around, columns, cut_bottom, inset
from handmorra.ui.kit.poses import POSES

# How thin the flat hand is drawn, as a share of its width.
FLATNESS = 0.3


def draw_tilt(canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, theme.SMOKE)
    flat, between, tilted = columns(inset(rect, 8), [3, 1, 3], 4)
    words, picture = cut_bottom(flat, 22, 0)
    canvas.stamp("flat hand", around(picture.center, picture.w, picture.w * FLATNESS), _flat_hand)
    canvas.text("Too flat", words, theme.SMALL, theme.RED)
    y = picture.centery
    canvas.arrow((between.x + 2, y), (between.right - 2, y), 4, theme.GOLD)
    words, picture = cut_bottom(tilted, 22, 0)
    draw_glove(canvas, "5", picture, theme.BLUE, lean=21)
    canvas.text("Tilt it up", words, theme.SMALL, theme.GREEN)


def _flat_hand(size: tuple[int, int]) -> Surface:
    lying = glove_sprite(POSES["paper"], (size[0], size[0]), theme.BLUE, lean=90)
    return pygame.transform.smoothscale(lying, size)
