"""Smooth shapes and text, placed in design units and drawn at the window's real resolution."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import Point, around, inset
from handmorra.ui.kit.lettering import BODY, DISPLAY, Align, Face, Style, aligned, letter
from handmorra.ui.kit.poses import Tracing
from handmorra.ui.kit.sprites import Sprites, blank
from handmorra.ui.kit.theme import Color

# Design units. A canvas is never smaller; a window of another shape has more room one way.
LEAST_ROOM = (960, 720)
# Beyond this the two sides of a match would be too far apart to see at once.
MOST_ROOM = (1440, 860)
# The cache holds six screenfuls of sprites, but at most 100 MB.
CACHED_SCREENS = 6
MOST_CACHED_PIXELS = 25_000_000
CACHED_TEXTS = 400
ARC_STEPS = 48

T = TypeVar("T")


class Text(NamedTuple):
    """A text as it was drawn, so that a test can tell whether it can be read."""

    words: str
    place: FRect
    # The size that was asked for, and the size at which it fitted.
    wanted: float
    size: float
    is_cut: bool


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        # Every text of this frame, and how many of them lie under a veil.
        self.texts: list[Text] = []
        self.veiled = 0
        self._letter = lru_cache(CACHED_TEXTS)(letter)
        # How the glove makes a sign that is not built in, if a player has taught it.
        self.tracing_of: Callable[[str], Tracing | None] = lambda sign: None
        self.size = surface.size
        self.scale = min(surface.width / LEAST_ROOM[0], surface.height / LEAST_ROOM[1])
        self.whole = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        room = around(self.whole.center, *MOST_ROOM).clip(self.whole)
        # Where a screen lays itself out.
        self.area = inset(room, theme.MARGIN)
        screens = CACHED_SCREENS * surface.width * surface.height
        self.sprites = Sprites(min(screens, MOST_CACHED_PIXELS))
        self._backdrop: Surface | None = None

    def pixels(self, rect: FRect) -> Rect:
        """A rectangle in pixels. Its size does not depend on its place, so sprites can move."""
        scale = self.scale
        size = max(round(rect.w * scale), 1), max(round(rect.h * scale), 1)
        return Rect((round(rect.x * scale), round(rect.y * scale)), size)

    def backdrop(self) -> None:
        """Begin a frame."""
        self.texts, self.veiled = [], 0
        if self._backdrop is None:
            self._backdrop = _sunburst(self.surface)
        self.surface.blit(self._backdrop)

    def veil(self) -> None:
        """Dim all that has been drawn, to put a card over it."""
        self.veiled = len(self.texts)
        self.surface.fill((70, 68, 92), special_flags=pygame.BLEND_RGB_MULT)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def stamp(
        self, key: Hashable, rect: FRect, paint: Callable[[tuple[int, int]], Surface]
    ) -> None:
        """Draw `paint(size in pixels)`, which is called only if `key` is new at this size."""
        place = self.pixels(rect)
        self.surface.blit(self.sprites.get((key, place.size), lambda: paint(place.size)), place)

    def box(self, rect: FRect, color: Color, radius: float = theme.RADIUS) -> None:
        """A filled, rounded rectangle. A colour with a fourth number is see-through."""
        place = self.pixels(rect)
        corner = min(round(radius * self.scale), place.w // 2, place.h // 2)
        if len(color) == 4:
            key = ("box", color, corner)
            self.stamp(key, rect, lambda size: self._see_through(size, color, corner))
        else:
            self._fill_rounded(self.surface, place, color, corner)

    def outline(
        self, rect: FRect, color: Color, width: float = 3, radius: float = theme.RADIUS
    ) -> None:
        """The edge of a rounded rectangle, on its inside."""
        place = self.pixels(rect)
        corner = min(round(radius * self.scale), place.w // 2, place.h // 2)
        thick = max(1, round(width * self.scale))
        self.corners(self.surface, place, self._round(corner, thick, color))
        across, down = place.inflate(-2 * corner, 0), place.inflate(0, -2 * corner)
        for strip in (
            (across.x, place.top, across.w, thick),
            (across.x, place.bottom - thick, across.w, thick),
            (place.left, down.y, thick, down.h),
            (place.right - thick, down.y, thick, down.h),
        ):
            pygame.draw.rect(self.surface, color, strip)

    def panel(self, rect: FRect, edge: Color = theme.RAISED, width: float = 2) -> None:
        """The dark card that most things lie on."""
        self.box(rect, theme.PANEL, 22)
        self.outline(rect, edge, width, 22)

    def disc(self, centre: Point, radius: float, color: Color) -> None:
        self.ring(centre, radius, radius + 1, color)

    def ring(self, centre: Point, radius: float, width: float, color: Color) -> None:
        sprite = self._round(round(radius * self.scale), round(width * self.scale), color)
        self.surface.blit(sprite, sprite.get_rect(center=round(Vector2(centre) * self.scale)))

    def arc(self, centre: Point, radius: float, width: float, share: float, color: Color) -> None:
        """A share of a ring, clockwise from the top."""
        steps = round(min(share, 1) * ARC_STEPS)
        if steps <= 0:
            return

        def paint(size: tuple[int, int]) -> Surface:
            half = size[0] // 2
            sprite = ring_sprite(half, half - width * self.scale, half, color)
            axis = np.arange(2 * half, dtype=np.float32) + 0.5 - half
            turn = np.arctan2(axis[:, None], -axis) % math.tau
            pygame.surfarray.pixels_alpha(sprite)[turn > math.tau * steps / ARC_STEPS] = 0
            return sprite

        self.stamp(("arc", steps, width, color), around(centre, 2 * radius), paint)
        for turn in (0, 360 * steps / ARC_STEPS):
            end = Vector2(0, width / 2 - radius).rotate(turn) + centre
            self.disc((end.x, end.y), width / 2, color)

    def line(self, points: Sequence[Point], width: float, color: Color) -> None:
        """A line through the points, with round ends and joints."""
        half = max(1, round(width * self.scale / 2))
        dot = self._round(half, half + 1, color)
        spots = [round(Vector2(point) * self.scale) for point in points]
        for start, end in pairwise(spots):
            if start != end:
                side = (end - start).rotate(90).normalize() * (half - 0.5)
                start, end = start - (0.5, 0.5), end - (0.5, 0.5)
                self._polygon([start + side, end + side, end - side, start - side], color)
        self.surface.fblits([(dot, spot - (half, half)) for spot in spots])

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        self._polygon([Vector2(point) * self.scale for point in points], color)

    def arrow(self, start: Point, end: Point, width: float, color: Color) -> None:
        back = (Vector2(start) - end).normalize() * width * 2.6
        left, right = back.rotate(36) + end, back.rotate(-36) + end
        self.line([start, end], width, color)
        self.line([(left.x, left.y), end, (right.x, right.y)], width, color)

    def text(
        self,
        text: str,
        rect: FRect,
        size: float = theme.NORMAL,
        color: Color = theme.CREAM,
        align: Align = "center",
        *,
        face: Face = BODY,
        top: bool = False,
    ) -> FRect:
        """Text that fits `rect`, midway down it unless `top`. Returns the room that it took."""
        place = self.pixels(rect)
        style = Style(face, round(size * self.scale), color, align)
        sprite, fitted, is_cut = self._letter(text, style, place.size)
        x = place.x + aligned(place.w - sprite.width, align)
        y = place.y if top else place.centery - sprite.height // 2
        self.surface.blit(sprite, (x, y))
        taken = FRect(Vector2(x, y) / self.scale, Vector2(sprite.size) / self.scale)
        self.texts.append(Text(text, taken, size, fitted / self.scale, is_cut))
        return taken

    def title(
        self,
        text: str,
        rect: FRect,
        size: float = theme.TITLE,
        color: Color = theme.CREAM,
        align: Align = "center",
    ) -> FRect:
        """Text in the round display face."""
        return self.text(text, rect, size, color, align, face=DISPLAY)

    def pill(
        self,
        text: str,
        rect: FRect,
        size: float = theme.NORMAL,
        color: Color = theme.CREAM,
        ground: Color = theme.SMOKE,
        align: Align = "center",
    ) -> FRect:
        """A title on a lozenge just wide enough for it: legible over any picture."""
        pad = min(rect.h * 0.4, 22)
        room = inset(rect, pad, 2)
        style = Style(DISPLAY, round(size * self.scale), color, "center")
        width = (
            self._letter(text, style, self.pixels(room).size).picture.width / self.scale + 2 * pad
        )
        lozenge = FRect(rect.x + aligned(rect.w - width, align), rect.y, width, rect.h)
        self.box(lozenge, ground, 30)
        self.title(text, around(lozenge.center, room.w, room.h), size, color)
        return lozenge

    @staticmethod
    def corners(surface: Surface, place: Rect, sprite: Surface) -> None:
        """Draw each quarter of a square sprite in its corner of `place`."""
        half = sprite.width // 2
        for x, from_x in ((place.left, 0), (place.right - half, half)):
            for y, from_y in ((place.top, 0), (place.bottom - half, half)):
                surface.blit(sprite, (x, y), (from_x, from_y, half, half))

    def _polygon(self, spots: Sequence[Vector2], color: Color) -> None:
        # The fill rounds down and the smooth edge does not, so both get whole pixels.
        whole = [round(spot) for spot in spots]
        pygame.draw.aalines(self.surface, color, True, whole)
        pygame.draw.polygon(self.surface, color, whole)

    def _round(self, radius: int, thick: int, color: Color) -> Surface:
        key = ("round", radius, thick, color)
        return self.sprites.get(key, lambda: ring_sprite(radius, radius - thick, radius, color))

    def _fill_rounded(self, surface: Surface, place: Rect, color: Color, corner: int) -> None:
        self.corners(surface, place, self._round(corner, corner + 1, color))
        # Surface.fill moves a rectangle that starts off the surface, where it should cut it.
        for strip in (
            place.inflate(0, -2 * corner),
            Rect(place.x + corner, place.top, place.w - 2 * corner, corner),
            Rect(place.x + corner, place.bottom - corner, place.w - 2 * corner, corner),
        ):
            surface.fill(color, strip.clip(surface.get_rect()))

    def _see_through(self, size: tuple[int, int], color: Color, corner: int) -> Surface:
        sprite = blank(size, color)
        self._fill_rounded(sprite, sprite.get_rect(), color[:3], corner)
        sprite.fill((255, 255, 255, color[-1]), special_flags=pygame.BLEND_RGBA_MULT)
        return sprite


def ring_sprite(half: int, inner: float, outer: float, color: Color) -> Surface:
    """A square of side 2 × `half`, coloured between two distances from its middle."""
    sprite = blank((2 * half, 2 * half), color)
    if half:
        axis = np.arange(2 * half, dtype=np.float32) + 0.5 - half
        distance = np.hypot(axis[:, None], axis)
        cover = np.clip(np.minimum(outer - distance, distance - inner) + 0.5, 0, 1)
        pygame.surfarray.pixels_alpha(sprite)[:] = cover * (color[3] if len(color) == 4 else 255)
    return sprite


def _sunburst(like: Surface) -> Surface:
    """A glow with faint rays. It is soft, so a small one is painted and stretched."""
    width = 480
    height = max(1, min(4 * width, round(width * like.height / like.width)))
    x = np.linspace(-1, 1, width, dtype=np.float32)[:, None]
    y = np.linspace(-0.9, 1.1, height, dtype=np.float32) * height / width
    distance = np.hypot(x, y)
    rays = np.clip(np.sin(14 * np.arctan2(y, x)) * distance * 14, -1, 1)
    glow = (np.clip(1 - distance / 1.25, 0, 1) * (0.9 + 0.14 * rays))[..., None]
    colors = np.array(theme.NIGHT) * (1 - glow) + np.array(theme.DUSK) * glow
    small = pygame.surfarray.make_surface(colors.round().astype(np.uint8)).convert(like)
    return pygame.transform.smoothscale(small, like.size)


class Layer:
    """A part of the screen that is drawn again only when what it shows has changed.

    It keeps a copy of the pixels, background included, so the background must not change.
    """

    def __init__(self) -> None:
        self._shown: object = None
        self._copy = Surface((0, 0))
        self._texts: list[Text] = []

    def draw(self, canvas: Canvas, rect: FRect, state: object, paint: Callable[[], T]) -> T | None:
        """Returns what `paint` returns, or None if `state` is as it was and nothing was painted."""
        place = canvas.pixels(rect).inflate(2, 2).clip(canvas.surface.get_rect())
        shown = (canvas, place, state)
        if shown == self._shown:
            canvas.surface.blit(self._copy, place)
            canvas.texts += self._texts
            return None
        known = len(canvas.texts)
        result = paint()
        self._texts = canvas.texts[known:]
        self._shown, self._copy = shown, canvas.surface.subsurface(place).copy()
        return result
