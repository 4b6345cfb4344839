"""A display list: a frame is recorded as strokes, and only what differs from the last is painted.

So a screen draws all of itself in every frame, and the pixels of a large window are still cheap.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from handmorra.ui.kit.theme import Color

# Pixels. Painting larger than this to smooth the edges takes longer than a frame.
LARGEST_DRAFT = 900

NOTHING = Rect(0, 0, 0, 0)
# A joined part must save a quarter: it may outgrow a solid picture, and need all beneath painted.
JOINED = 0.75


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


class Stroke(NamedTuple):
    # Equal for two strokes only if they paint the same pixels.
    look: Hashable
    bounds: Rect
    paint: Callable[[], object]
    # The part of its bounds in which it hides all that lies beneath.
    solid: Rect


class Painter:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        # What is added now is cut to this.
        self.clip = surface.get_rect()
        self.strokes: list[Stroke] = []
        self._painted: list[Stroke] = []

    def begin(self) -> None:
        self.strokes = []

    def add(
        self, look: Hashable, place: Rect, paint: Callable[[], object], solid: Rect = NOTHING
    ) -> None:
        """`paint` is called later, if at all, and perhaps once for each of several parts."""
        if bounds := place.clip(self.clip):
            self.strokes.append(Stroke((look, *place, *bounds), bounds, paint, solid.clip(bounds)))

    def forget(self) -> None:
        """The surface no longer holds the last frame."""
        self._painted = []

    def paint(self) -> list[Rect]:
        """Bring the surface up to date. Returns the parts that changed."""
        strokes, changed = self.strokes, self._changed()
        self._painted = strokes.copy()
        all_bounds = [stroke.bounds for stroke in strokes]
        for part in changed:
            over = [strokes[index] for index in part.collidelistall(all_bounds)]
            hiding = (n for n, it in enumerate(over) if it.solid.contains(part))
            for stroke in over[max(hiding, default=0) :]:
                self.surface.set_clip(part.clip(stroke.bounds))
                stroke.paint()
        self.surface.set_clip(None)
        return changed

    def _changed(self) -> list[Rect]:
        frames = self._painted, self.strokes
        # Mostly the same things are drawn, in the same order, and comparing them in pairs is quick.
        if len(frames[0]) == len(frames[1]):
            pairs = (pair for pair in zip(*frames, strict=True) if pair[0].look != pair[1].look)
            return _merged(stroke.bounds for pair in pairs for stroke in pair)
        kept = {stroke.look for stroke in frames[0]} & {stroke.look for stroke in frames[1]}
        before, now = ([it.look for it in frame if it.look in kept] for frame in frames)
        # The same strokes in another order lie differently over each other.
        if before != now:
            return [self.surface.get_rect()]
        return _merged(it.bounds for frame in frames for it in frame if it.look not in kept)


def _merged(parts: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover all of these. Two are joined if they are much the same."""
    merged: list[Rect] = []
    for part in sorted(parts, key=_area, reverse=True):
        for index in part.collidelistall(merged):
            both = part.union(merged[index])
            apart = _area(part) + _area(merged[index])
            if both == merged[index] or _area(both) <= JOINED * apart:
                merged[index] = both
                break
        else:
            merged.append(part)
    return merged


def _area(rect: Rect) -> int:
    return rect.w * rect.h
