"""Dwell selection: steer a finger onto a control, and hold it there until the ring fills."""

import math
from collections import deque
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from pygame import FRect

from handmorra.hands.dwell import BLINK, Dwell
from handmorra.hands.hand import CURLED_REACH, FINGERS, Hand, Posture
from handmorra.live.equipment import TrackedFrame
from handmorra.locale import _
from handmorra.ui.kit import Canvas, draw_glove, theme
from handmorra.ui.kit.inputs import Inputs
from handmorra.ui.kit.layout import Point, clamp, columns, fixed, inset

# From the screen's top left, in its widths and heights.
Spot = tuple[float, float]

# Palms by which the index fingertip must be further from the wrist than the other three.
INDEX_LEAD = 0.4
# The part of the camera's frame that spans the screen. With the fingertip at its lower edge, the
# rest of the hand is still in the picture.
ACROSS, DOWN = (0.2, 0.8), (0.15, 0.6)
# Seconds that a finger is up before it is a cursor. By then a rising hand has come to rest.
SETTLING = 0.4
# Seconds: the time constant of the low-pass filter that takes the tremor out of the cursor.
SMOOTHING = 0.1
# A cursor is steered once it has gone this far, in screens, within this many seconds.
STEERED, STEERING_TIME = 0.1, 2.0
# Seconds for which it then counts as steered: time enough to hold it on a button.
STEERED_FOR = 4.0

# Seconds that fill the ring.
HOLD = 1.2
# Design units: how far beside a control still counts as on it, and how far a held finger may stray.
MAGNET = 36
STRAYING = 70
RADIUS = 30


def is_pointing(hand: Hand) -> bool:
    """The index finger is out and the other three are curled. The thumb may do as it likes."""
    _, index, *others = Posture.from_hand(hand).reach
    return max(others) < CURLED_REACH and index - max(others) > INDEX_LEAD


class FingerCursor:
    def __init__(self) -> None:
        # None while no finger points.
        self.spot: Spot | None = None
        self.is_steered = False
        self._raised = Dwell(SETTLING)
        self._hand_id: int | None = None
        self._seen_at = self._steered_at = -math.inf
        self._path: deque[tuple[float, Spot]] = deque()

    def follow(self, t: float, hands: Sequence[Hand]) -> None:
        """Take a frame. Of several pointing hands it keeps to one, at first the largest."""
        pointing = filter(is_pointing, hands)
        hand = max(pointing, key=lambda it: (it.id == self._hand_id, it.span), default=None)
        is_other = hand is not None and hand.id != self._hand_id
        if is_other or t - self._seen_at > BLINK:
            self._drop()
        if not self._raised.update(t, hand is not None) or hand is None:
            return
        # The screen mirrors the frame.
        x, y, _ = hand.image[FINGERS[1][-1]]
        aim = np.array([np.interp(1 - x, ACROSS, (0, 1)), np.interp(y, DOWN, (0, 1))])
        lag = ((self.spot or aim) - aim) * math.exp((self._seen_at - t) / SMOOTHING)
        self.spot = tuple((aim + lag).tolist())
        self._hand_id, self._seen_at = hand.id, t
        self._path.append((t, self.spot))
        while t - self._path[0][0] > STEERING_TIME:
            self._path.popleft()
        if any(math.dist(self.spot, earlier) > STEERED for _, earlier in self._path):
            self.rest()
            self._steered_at = t
        self.is_steered = t - self._steered_at < STEERED_FOR

    def rest(self) -> None:
        """It has to be steered again."""
        self._path.clear()
        self._steered_at, self.is_steered = -math.inf, False

    def await_release(self) -> None:
        """A finger that is up now is no cursor until it has been lowered."""
        self._raised.await_release()
        self._drop()

    def _drop(self) -> None:
        self.spot = None
        self.rest()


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
        self, frame: TrackedFrame | None, whole: FRect, ui: Inputs, only: Collection[str] | None
    ) -> bool:
        """Whether it presses, at `place`. While hands are playing, `only` a few controls answer."""
        if frame is None:
            self.place = self._hold = None
        if frame is None or frame is self._frame:
            return False
        self._frame = frame
        self._cursor.follow(frame.t, frame.hands)
        self._note_screen((ui, only is None))
        spot = self._cursor.spot
        if spot is None or not (only is None or (only and self._cursor.is_steered)):
            self.place = self._hold = None
            return False
        place = spot[0] * whole.w, spot[1] * whole.h
        places = {id: it for id, it in ui.places.items() if only is None or id in only}
        target, self.place = _snapped(place, places)
        if not self._is_held_on(target, place) or not self._dwell.update(frame.t, True):
            return False
        self._cursor.rest()
        self._dwell, self._is_repeating = Dwell(HOLD), ui.controls[target or ""].repeats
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
