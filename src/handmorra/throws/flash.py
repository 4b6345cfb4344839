"""Fingers that went out around the beat, even if too briefly to be read."""

from handmorra.throws.sample import Sample
from handmorra.throws.showing import CHANGE
from handmorra.throws.strokes import Strokes


class Flash:
    """After one, a fist is the hand on its way back, not a throw."""

    def __init__(self, earliest: float, latest: float) -> None:
        # The last time that fingers were out, having gone out between `earliest` and `latest`.
        self.seen: float | None = None
        self._earliest, self._latest = earliest, latest
        self._was_closed = False
        self._out_since: float | None = None

    def follow(self, sample: Sample, strokes: Strokes) -> None:
        t = sample.t
        if sample.is_closed:
            self._out_since = None
            if self.seen and strokes.has_pumped_since(self.seen):
                self.seen = None
        elif self._was_closed and self._earliest <= t <= self._latest:
            self._out_since = t
        elif self._out_since is not None and t - self._out_since >= CHANGE:
            self.seen = t
        self._was_closed = sample.is_closed
