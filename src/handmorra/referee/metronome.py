"""When the next throw is due."""

import math

# Seconds: the least warning before the first throw, and after a pause.
COUNT_IN = 3.0


class Metronome:
    """Throw k is due k periods after an anchor, so that rounding never adds up."""

    def __init__(self, tempo: float) -> None:
        self.tempo = tempo
        self._anchor = 0.0
        self._count = 1

    @property
    def period(self) -> float:
        return 60 / self.tempo

    @property
    def due(self) -> float:
        return self._anchor + self._count * self.period

    def count_in(self, t: float) -> None:
        """Start anew at `t`, with whole beats of warning."""
        self._anchor, self._count = t, math.ceil(COUNT_IN / self.period)

    def advance(self, t: float) -> None:
        """Go on to the next beat that is not already well past at `t`."""
        passed = math.floor((t - self._anchor) / self.period + 0.5)
        self._count = max(self._count + 1, passed)

    def change(self, tempo: float) -> None:
        """The coming beat stands, because the player is already moving toward it."""
        self._anchor, self._count, self.tempo = self.due, 0, tempo
