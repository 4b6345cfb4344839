"""A camera with no tracker: it shows a posed hand, and whatever sign it is told to."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from handmorra.live.hand_source import TrackedFrame
from tests.support.hands import posed

FPS = 8
# Degrees, through which the hand turns from frame to frame.
TURNS = (0, 12, 24, 12, 0, -12, -24, -12)
PICTURE = np.linspace((150, 130, 110), (70, 80, 110), 120)[:, None].repeat(160, 1).astype(np.uint8)


@cache
def _hand(sign, yaw, size):
    return replace(posed(sign, yaw=yaw, size=size, at=(0.5, 0.6)), id=0)


def seen_at(frame, sign, light=0.5, size=0.2):
    hands = (_hand(sign, TURNS[frame % len(TURNS)], size),) if sign else ()
    return TrackedFrame(frame / FPS, hands, light)


def asked_by(scene):
    """The sign that a hand calibration asks for. Anywhere else, paper."""
    task = getattr(getattr(scene, "lesson", None), "task", None)
    return task.step.sign if task else "paper"


class PuppetHandSource:
    """A stand-in `HandSource`. `showing()` gives each frame's sign, or None for no hand."""

    people, is_loading, has_ended = 1, False, False

    def __init__(self, clock, showing):
        self.picture = self.latest = self.trouble = None
        self.light, self.size = 0.5, 0.2
        self._clock, self._showing = clock, showing
        self._frame = None

    @property
    def now(self):
        return self._clock()

    def poll(self):
        """The newest frame only, as from a camera that is faster than its tracker."""
        frame = math.floor(self.now * FPS)
        if self.trouble or frame == self._frame:
            return []
        self._frame, self.picture = frame, PICTURE
        self.latest = seen_at(frame, self._showing(), self.light, self.size)
        return [self.latest]

    def close(self):
        self.picture = None
