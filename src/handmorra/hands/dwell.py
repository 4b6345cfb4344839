"""A dwell timer: whether something has been held for so many seconds."""

import math

# Seconds of lost tracking that do not count as letting go.
BLINK = 0.3


class Dwell:
    def __init__(self, seconds: float, blink: float = BLINK) -> None:
        self._seconds, self._blink = seconds, blink
        self._first = self._last = -math.inf
        # The share of the time for which it has been held. It is done at 1.
        self.progress = 0.0

    def update(self, t: float, is_held: bool) -> bool:
        """Take one frame's answer, and say whether it has now been held for long enough."""
        if t - self._last > self._blink:
            self._first, self.progress = t, 0.0
        if is_held:
            self._last = t
            self.progress = max(0.0, (t - self._first) / self._seconds)
        return self.progress >= 1

    def await_release(self) -> None:
        """What is being held counts for nothing, until it has been let go."""
        self._first, self.progress = math.inf, 0.0
