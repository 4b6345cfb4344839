"""A display list: a frame is recorded as strokes, and only what differs from the last is painted.

So a screen draws all of itself in every frame, and the pixels of a large window are still cheap.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from pygame import Rect, Surface

NOTHING = Rect(0, 0, 0, 0)
# A joined part must save a quarter: it may outgrow a solid picture, and need all beneath painted.
JOINED = 0.75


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
            if both == merged[index] or _area(both) <= JOINED * (
                _area(part) + _area(merged[index])
            ):
                merged[index] = both
                break
        else:
            merged.append(part)
    return merged


def _area(rect: Rect) -> int:
    return rect.w * rect.h
