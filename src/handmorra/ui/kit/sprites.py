"""Pictures that are painted once and then only copied."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame
from pygame import Surface

from handmorra.ui.kit.theme import Color

# Pixels. Painting larger than this to smooth the edges takes longer than a frame.
LARGEST_DRAFT = 900


class Sprites:
    """Keeps the pictures used last, up to a number of pixels."""

    def __init__(self, most_pixels: int) -> None:
        self._most_pixels = most_pixels
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()
        self.pixels = 0

    def get(self, key: Hashable, paint: Callable[[], Surface]) -> Surface:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        sprite = self._kept[key] = paint()
        self.pixels += sprite.width * sprite.height
        while self.pixels > self._most_pixels and len(self._kept) > 1:
            _, oldest = self._kept.popitem(last=False)
            self.pixels -= oldest.width * oldest.height
        return sprite


def blank(size: tuple[int, int], edge: Color) -> Surface:
    """A clear surface. Smoothing mixes its colour into what is painted, so that is the edge's."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*edge[:3], 0))
    return surface


def smoothly(size: tuple[int, int], edge: Color, paint: Callable[[Surface], object]) -> Surface:
    """Have `paint` work on a larger draft, and shrink it to smooth its edges."""
    longest = max(*size, 1)
    zoom = 4 if longest < 130 else max(1.0, min(2.0, LARGEST_DRAFT / longest))
    draft = blank((round(size[0] * zoom), round(size[1] * zoom)), edge)
    paint(draft)
    return draft if zoom == 1 else pygame.transform.smoothscale(draft, size)
