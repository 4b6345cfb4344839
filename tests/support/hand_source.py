"""Stand-ins for the camera and the tracker."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from handmorra.devices.camera.webcam import Camera
from handmorra.devices.frame import FrameSource
from handmorra.live.equipment import Equipment, TrackedFrame
from handmorra.ui.pointer import ACROSS, DOWN
from tests.support.hands import posed
from tests.support.matches import hands_showing

# The frames a second of a hand that turns, and the degrees through which it does.
FPS = 8
TURNS = (0, 12, 24, 12, 0, -12, -24, -12)
PICTURE = np.linspace((150, 130, 110), (70, 80, 110), 120)[:, None].repeat(160, 1).astype(np.uint8)


@cache
def _hand(sign, yaw, size):
    return replace(posed(sign, yaw=yaw, size=size, at=(0.5, 0.6)), id=0)


def seen_at(frame, sign, light=0.5, size=0.2):
    """A frame of a hand that turns this way and that, as in a calibration."""
    hands = (_hand(sign, TURNS[frame % len(TURNS)], size),) if sign else ()
    return TrackedFrame(frame / FPS, hands, light)


def pointing_at(x, y):
    """A hand whose index finger puts the cursor there, in the screen's widths and heights."""
    tip = 1 - np.interp(x, (0, 1), ACROSS), np.interp(y, (0, 1), DOWN)
    finger = _hand("1", 0, 0.15)
    return replace(finger, image=finger.image + np.append(tip - finger.image[8, :2], 0))


class ScriptedHandSource(FrameSource):
    """A `HandSource` that is its own camera, on a test's clock.

    Set `signs` to a sign, a (left, right) pair or None. Or set `hands`, or `trouble`. Or set
    `turning` to a function that gives each frame's sign, for a hand that turns.
    """

    is_live, max_lag = True, Camera.max_lag
    has_ended = is_closed = False
    signs = hands = turning = trouble = latest = None
    wanted, size, picture, polls, alternatives = 1, 0.2, PICTURE, 0, ()

    def __init__(self, clock):
        self.source, self._clock = self, clock

    @property
    def now(self):
        return self._clock()

    @property
    def newest(self):
        if self.trouble or self.is_closed:
            return None
        return TrackedFrame(self.now, self.hands or hands_showing(self.signs), 0.5)

    def frames(self):
        return iter(())

    def poll(self, is_held=False):
        self.polls += 1
        if self.trouble or self.is_closed:
            return []
        if self.turning is None:
            self.latest = TrackedFrame(self.now, self.hands or hands_showing(self.signs), 0.5)
            return [self.latest]
        frame = math.floor(self.now * FPS)
        if self.latest and self.latest.t == frame / FPS:
            return []
        self.latest = seen_at(frame, self.turning(), size=self.size)
        return [self.latest]

    def expect(self, beat):
        pass

    def close(self):
        self.is_closed = True


@dataclass(frozen=True, kw_only=True)
class ScriptedEquipment(Equipment):
    """Every camera is `camera`. Videos really play."""

    camera: ScriptedHandSource

    def open_hands(self, source, model, wanted=1):
        if not isinstance(source, int | None):
            return super().open_hands(source, model, wanted)
        self.camera.is_closed, self.camera.number = False, source
        return self.camera


class ScriptedTracker:
    """Sees the same hands in every picture."""

    movements = None

    def __init__(self, *hands):
        self.hands = hands

    def track(self, pixels, t, beat=None):
        return self.hands

    def close(self):
        pass
