"""Stands in for the camera and tracker under a Driver, on the Driver's clock."""

import numpy as np

from handmorra.live.hand_source import TrackedFrame
from tests.support.matches import hands_showing


class ScriptedHandSource:
    """Set `.signs` to what is shown: a sign, a (left, right) pair, or None. Or set `.trouble`."""

    is_loading = has_ended = is_closed = False

    def __init__(self, window, monkeypatch):
        self._window = window
        self.signs = self.trouble = self.latest = self.hands = None
        self.people = 1
        self.picture = np.full((48, 64, 3), 120, np.uint8)
        monkeypatch.setattr("handmorra.ui.app.open_hand_source", self._open)

    def _open(self, source, model):
        self.is_closed = False
        return self

    @property
    def now(self):
        return self._window.t

    def poll(self):
        if self.trouble or self.is_closed:
            return []
        self.latest = TrackedFrame(self.now, self.hands or hands_showing(self.signs), 0.5)
        return [self.latest]

    def close(self):
        self.is_closed = True
