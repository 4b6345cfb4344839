"""Smooth shapes and text, placed in design units and drawn at the window's real resolution."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial, wraps
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import Point, around, inset
from handmorra.ui.kit.lettering import BODY, DISPLAY, Align, Face, Style, aligned, letter
from handmorra.ui.kit.painter import Painter, Sprites, Stroke, blank
from handmorra.ui.kit.poses import Tracing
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

Chain = Sequence[Point]
Draw = TypeVar("Draw", bound=Callable[..., FRect | None])


class Text(NamedTuple):
    """A text as it was drawn, so that a test can tell whether it can be read."""

    words: str
    place: FRect
    # The size that was asked for, and the size at which it fitted.
    wanted: float
    size: float
    is_cut: bool


def reused(draw: Draw) -> Draw:
    """For a function of a canvas that draws by its arguments alone, and returns nothing or a place.

    With the arguments of the last frame, it is not run again: its strokes are taken from there.
    """

    @wraps(draw)
    def again(canvas: "Canvas", *given: Any, **named: Any) -> FRect | None:
        painter, texts = canvas.painter, canvas.texts
        values = [tuple(it) if type(it) in (FRect, list, Vector2) else it for it in given]
        key = draw, *painter.clip, *values, *named.items()
        if drawn := canvas.drawn_before.get(key):
            painter.strokes += drawn[0]
            texts += drawn[1]
        else:
            first_stroke, first_text = len(painter.strokes), len(texts)
            place = draw(canvas, *given, **named)
            drawn = painter.strokes[first_stroke:], texts[first_text:], place
        canvas.drawn[key] = drawn
        return None if drawn[2] is None else drawn[2].copy()

    return cast(Draw, again)


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.painter = Painter(surface)
        # Every text of this frame, and how many of them lie under a veil.
        self.texts: list[Text] = []
        self.veiled = 0
        # What each `reused` call has drawn and returned, in this frame and in the last.
        self.drawn: dict[Hashable, tuple[list[Stroke], list[Text], FRect | None]] = {}
        self.drawn_before = self.drawn
        self._letter = lru_cache(CACHED_TEXTS)(letter)
        # How the glove makes a sign that is not built in, if a player has taught it.
        self.tracing_of: Callable[[str], Tracing | None] = lambda sign: None
        self.size = surface.size
        self.scale = min(surface.width / LEAST_ROOM[0], surface.height / LEAST_ROOM[1])
        # Single pixels are then too small to be seen, and far finer than a camera's.
        self.is_retina = self.scale >= 2
        self.whole = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        room = around(self.whole.center, *MOST_ROOM).clip(self.whole)
        # Where a screen lays itself out.
        self.area = inset(room, theme.MARGIN)
        screens = CACHED_SCREENS * surface.width * surface.height
        self.sprites = Sprites(min(screens, MOST_CACHED_PIXELS))
        self._backdrop: Surface | None = None

    @property
    def surface(self) -> Surface:
        """With all that has been drawn so far painted on it."""
        self.painter.paint()
        return self.painter.surface

    def pixels(self, rect: FRect) -> Rect:
        """A rectangle in pixels. Its size does not depend on its place, so sprites can move."""
        scale = self.scale
        size = max(round(rect.w * scale), 1), max(round(rect.h * scale), 1)
        return Rect((round(rect.x * scale), round(rect.y * scale)), size)

    def backdrop(self) -> None:
        """Begin a frame."""
        self.texts, self.veiled = [], 0
        self.drawn_before, self.drawn = self.drawn, {}
        self.painter.begin()
        surface = self.painter.surface
        self._backdrop = self._backdrop or _sunburst(surface)
        self.picture(self._backdrop, surface.get_rect())

    def veil(self) -> None:
        """Dim all that has been drawn, to put a card over it."""
        self.veiled, surface = len(self.texts), self.painter.surface
        dim = partial(surface.fill, (70, 68, 92), special_flags=pygame.BLEND_RGB_MULT)
        self.painter.add("veil", surface.get_rect(), dim)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.painter.clip
        self.painter.clip = self.pixels(rect).clip(before)
        try:
            yield
        finally:
            self.painter.clip = before

    def picture(self, opaque: Surface, place: Rect) -> None:
        """`place` is in pixels. The picture has its size, or half of it rounded up."""

        def paint() -> None:
            if opaque.size == place.size:
                self.painter.surface.blit(opaque, place)
            else:
                _draw_doubled(self.painter.surface, opaque, place)

        self.painter.add(opaque, place, paint, place)

    def stamp(
        self, key: Hashable, rect: FRect, paint: Callable[[tuple[int, int]], Surface]
    ) -> None:
        """Draw `paint(size in pixels)`, which is called only if `key` is new at this size."""
        place = self.pixels(rect)
        self._blit(self.sprites.get((key, place.size), lambda: paint(place.size)), place.topleft)

    @reused
    def box(self, rect: FRect, color: Color, radius: float = theme.RADIUS) -> None:
        """A filled, rounded rectangle. A colour with a fourth number is see-through."""
        place = self.pixels(rect)
        corner = min(round(radius * self.scale), place.w // 2, place.h // 2)
        key = "box", color, corner
        if len(color) == 4:
            self.stamp(key, rect, lambda size: self._see_through(size, color, corner))
        else:
            fill = partial(self._fill_rounded, self.painter.surface, place, color, corner)
            self.painter.add(key, place, fill, place.inflate(0, -2 * corner))

    @reused
    def outline(
        self, rect: FRect, color: Color, width: float = 3, radius: float = theme.RADIUS
    ) -> None:
        """The edge of a rounded rectangle, on its inside."""
        place = self.pixels(rect)
        corner = min(round(radius * self.scale), place.w // 2, place.h // 2)
        thick = max(1, round(width * self.scale))

        def paint() -> None:
            surface = self.painter.surface
            _draw_corners(surface, place, self._round(corner, thick, color))
            across, down = place.inflate(-2 * corner, 0), place.inflate(0, -2 * corner)
            for strip in (
                (across.x, place.top, across.w, thick),
                (across.x, place.bottom - thick, across.w, thick),
                (place.left, down.y, thick, down.h),
                (place.right - thick, down.y, thick, down.h),
            ):
                pygame.draw.rect(surface, color, strip)

        self.painter.add(("outline", color, corner, thick), place, paint)

    def round_off(self, rect: FRect, radius: float, ground: Color) -> None:
        """Paint the ground back over the corners of a square picture."""
        place, half = self.pixels(rect), round(radius * self.scale)
        key = "corners", half, ground
        mask = self.sprites.get(key, lambda: _ring_sprite(half, half, 2 * half, ground))
        self.painter.add(key, place, partial(_draw_corners, self.painter.surface, place, mask))

    @reused
    def panel(self, rect: FRect, edge: Color = theme.RAISED, width: float = 2) -> None:
        """The dark card that most things lie on."""
        self.box(rect, theme.PANEL, 22)
        self.outline(rect, edge, width, 22)

    def disc(self, centre: Point, radius: float, color: Color) -> None:
        self.ring(centre, radius, radius + 1, color)

    @reused
    def ring(self, centre: Point, radius: float, width: float, color: Color) -> None:
        sprite = self._round(round(radius * self.scale), round(width * self.scale), color)
        self._blit(sprite, sprite.get_rect(center=round(Vector2(centre) * self.scale)).topleft)

    @reused
    def arc(self, centre: Point, radius: float, width: float, share: float, color: Color) -> None:
        """A share of a ring, clockwise from the top."""
        steps = round(min(share, 1) * ARC_STEPS)
        if steps <= 0:
            return

        def paint(size: tuple[int, int]) -> Surface:
            half = size[0] // 2
            sprite = self._round(half, round(width * self.scale), color).copy()
            # The rest of the ring is wiped away, by a fan that reaches beyond it.
            turns = (math.tau * step / ARC_STEPS for step in range(steps, ARC_STEPS + 1))
            fan = [(half + 2 * half * math.sin(it), half - 2 * half * math.cos(it)) for it in turns]
            pygame.draw.polygon(sprite, (*color[:3], 0), [(half, half), *fan])
            return sprite

        if steps == ARC_STEPS:
            self.ring(centre, radius, width, color)
            return
        self.stamp(("arc", steps, width, color), around(centre, 2 * radius), paint)
        for turn in (0, 360 * steps / ARC_STEPS):
            end = Vector2(0, width / 2 - radius).rotate(turn) + centre
            self.disc((end.x, end.y), width / 2, color)

    @reused
    def line(self, points: Chain, width: float, color: Color, *others: Chain) -> None:
        """A line with round ends and joints. Several in one call cost far less than one by one."""
        half = max(1, round(width * self.scale / 2))
        chains = tuple(map(self._spots, (points, *others)))
        spots = list({spot for it in chains for spot in it})

        def paint() -> None:
            dot = self._round(half, half + 1, color)
            # pygame's own wide lines are thinner on a slant.
            for (x, y), (to_x, to_y) in (pair for it in chains for pair in pairwise(it)):
                reach = (half - 0.5) / (math.hypot(to_x - x, to_y - y) or 1)
                dx, dy = (y - to_y) * reach, (to_x - x) * reach
                ends = (x, y, 1), (to_x, to_y, 1), (to_x, to_y, -1), (x, y, -1)
                self._fill([(int(a + way * dx), int(b + way * dy)) for a, b, way in ends], color)
            self.painter.surface.fblits([(dot, (x - half, y - half)) for x, y in spots])

        if spots:
            self.painter.add(("line", chains, half, color), _bounds(spots, half + 2), paint)

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        spots = self._spots(points)
        paint = partial(self._fill, spots, color)
        self.painter.add(("polygon", spots, color), _bounds(spots, 2), paint)

    def arrow(self, start: Point, end: Point, width: float, color: Color) -> None:
        back = (Vector2(start) - end).normalize() * width * 2.6
        left, right = back.rotate(36) + end, back.rotate(-36) + end
        self.line([start, end], width, color)
        self.line([(left.x, left.y), end, (right.x, right.y)], width, color)

    @reused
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
        self._blit(sprite, (int(x), y))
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

    @reused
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
        lettered = self._letter(text, style, self.pixels(room).size)
        width = lettered.picture.width / self.scale + 2 * pad
        lozenge = FRect(rect.x + aligned(rect.w - width, align), rect.y, width, rect.h)
        self.box(lozenge, ground, 30)
        self.title(text, around(lozenge.center, room.w, room.h), size, color)
        return lozenge

    def _blit(self, sprite: Surface, corner: tuple[int, int]) -> None:
        blit = partial(self.painter.surface.blit, sprite, corner)
        self.painter.add(sprite, Rect(corner, sprite.size), blit)

    def _spots(self, points: Sequence[Point]) -> tuple[tuple[int, int], ...]:
        return tuple((round(x * self.scale), round(y * self.scale)) for x, y in points)

    def _fill(self, spots: Sequence[tuple[int, int]], color: Color) -> None:
        # The fill rounds down and the smooth edge does not, so both get whole pixels.
        if not self.is_retina:
            pygame.draw.aalines(self.painter.surface, color, True, spots)
        pygame.draw.polygon(self.painter.surface, color, spots)

    def _round(self, radius: int, thick: int, color: Color) -> Surface:
        key = ("round", radius, thick, color)
        return self.sprites.get(key, lambda: _ring_sprite(radius, radius - thick, radius, color))

    def _fill_rounded(self, surface: Surface, place: Rect, color: Color, corner: int) -> None:
        _draw_corners(surface, place, self._round(corner, corner + 1, color))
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


def _bounds(spots: Sequence[tuple[int, int]], margin: int) -> Rect:
    xs, ys = zip(*spots, strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    return Rect(left, top, max(xs) + margin - left, max(ys) + margin - top)


def _draw_doubled(surface: Surface, picture: Surface, place: Rect) -> None:
    """Each pixel as four, within the surface's clip. That is twice as quick as pygame's `scale`."""
    part = surface.get_clip()
    x, y = part.x - place.x, part.y - place.y
    needed = Rect(x // 2, y // 2, part.w // 2 + 1, part.h // 2 + 1).clip(picture.get_rect())
    picture = picture.subsurface(needed)
    is_alike = picture.get_masks()[:3] == surface.get_masks()[:3]
    source = pygame.surfarray.pixels2d(picture if is_alike else picture.convert(surface)).T
    # A number of twice a pixel's width holds it twice.
    wide = source.astype(f"u{2 * source.itemsize}", order="C")
    wide *= 1 + 256**source.itemsize
    rows = wide.view(source.dtype)[:, x % 2 :][:, : part.w]
    target = pygame.surfarray.pixels2d(surface.subsurface(part)).T
    target[::2], target[1::2] = rows[: (part.h + 1) // 2], rows[y % 2 :][: part.h // 2]


def _draw_corners(surface: Surface, place: Rect, sprite: Surface) -> None:
    """Draw each quarter of a square sprite in its corner of `place`."""
    half = sprite.width // 2
    for x, from_x in ((place.left, 0), (place.right - half, half)):
        for y, from_y in ((place.top, 0), (place.bottom - half, half)):
            surface.blit(sprite, (x, y), (from_x, from_y, half, half))


def _ring_sprite(half: int, inner: float, outer: float, color: Color) -> Surface:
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
