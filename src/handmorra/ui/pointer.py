"""Dwell selection: steer a finger onto a control, and hold it there until the ring fills."""

import math
from collections.abc import Collection, Mapping

from pygame import FRect

from handmorra.hands.dwell import Dwell
from handmorra.hands.pointing import FingerCursor
from handmorra.live.hand_source import TrackedFrame
from handmorra.locale import _
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.inputs import Inputs
from handmorra.ui.kit.layout import Point, clamp, columns, fixed, inset

# Seconds that fill the ring.
HOLD = 1.2
# Design units: how far beside a control still counts as on it, and how far a held finger may stray.
MAGNET = 36
STRAYING = 70
RADIUS = 30


class Pointer:
    def __init__(self) -> None:
        # Where the cursor is in design units, if it is shown. It acts as the mouse does.
        self.place: Point | None = None
        self._cursor = FingerCursor()
        self._frame: TrackedFrame | None = None
        self._screen: object = None
        self._has_pressed = False
        # The control that it is held on, and where on the screen the hold began.
        self._hold: tuple[str, Point] | None = None
        self._is_repeating = False
        self._dwell = Dwell(HOLD)

    def follow(
        self,
        frame: TrackedFrame | None,
        whole: FRect,
        controls: Inputs,
        only: Collection[str] | None,
    ) -> bool:
        """Whether it presses, at `place`. While hands are playing, `only` a few controls answer."""
        if frame is None:
            self.place = self._hold = None
        if frame is None or frame is self._frame:
            return False
        self._frame = frame
        self._cursor.follow(frame.t, frame.hands)
        self._note_screen((controls, only is None))
        spot = self._cursor.spot
        if spot is None or not (only is None or (only and self._cursor.is_steered)):
            self.place = self._hold = None
            return False
        place = spot[0] * whole.w, spot[1] * whole.h
        places = {id: it for id, it in controls.places.items() if only is None or id in only}
        target, self.place = _snapped(place, places)
        if not self._is_held_on(target, place) or not self._dwell.update(frame.t, True):
            return False
        self._cursor.rest()
        self._dwell, self._is_repeating = Dwell(HOLD), target in controls.repeating
        self._has_pressed = True
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.place is None:
            return
        canvas.ring(self.place, RADIUS + 3, 14, theme.INK)
        canvas.ring(self.place, RADIUS, 8, theme.CREAM if self._hold else theme.MIST)
        if self._hold:
            canvas.arc(self.place, RADIUS, 8, self._dwell.progress, theme.GREEN)
        canvas.disc(self.place, 7, theme.INK)
        canvas.disc(self.place, 4, theme.CREAM)

    def _note_screen(self, screen: object) -> None:
        """A raised finger may be left over from a throw, so a screen it did not open ignores it."""
        if screen != self._screen:
            self._screen, self._hold = screen, None
            if not self._has_pressed:
                self._cursor.await_release()
        self._has_pressed = False

    def _is_held_on(self, target: str | None, place: Point) -> bool:
        hold = self._hold
        if not (hold and hold[0] == target and math.dist(hold[1], place) <= STRAYING):
            self._hold = (target, place) if target else None
            self._dwell, self._is_repeating = Dwell(HOLD), False
        if not (self._cursor.is_steered or self._is_repeating):
            self._hold = None
        return self._hold is not None


def draw_pointing_hint(canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, theme.INK, 30)
    icon, rest = columns(inset(rect, 5), [fixed(rect.h - 10), 1], 6)
    draw_glove(canvas, "1", inset(icon, 3))
    words = _("Point a finger up, steer to a button, hold")
    canvas.text(words, inset(rest, 6, 0), theme.NORMAL - 2, align="left")


def _snapped(place: Point, places: Mapping[str, FRect]) -> tuple[str | None, Point]:
    """The nearest control within reach, and the nearest place on it."""
    on = {
        id: (clamp(place[0], it.left + 1, it.right - 1), clamp(place[1], it.top + 1, it.bottom - 1))
        for id, it in places.items()
    }
    nearest = min(on, key=lambda id: math.dist(on[id], place), default=None)
    if nearest is None or math.dist(on[nearest], place) > MAGNET:
        return None, place
    return nearest, on[nearest]
