"""The count up to a beat. The medallion shows it, the fist pumps to it, and the ticks sound it."""

import math
from dataclasses import dataclass

# Seconds between two counts: the pace at which people pump a fist.
STROKE = 0.5
# Seconds after a throw that are left free of counting, for looking at the result.
REST = 1.0
MOST_COUNTS = 3
# Seconds for which the beat itself stays on the screen.
FLASH = 0.25


@dataclass(frozen=True)
class Countdown:
    # Seconds between two counts, and how many come before the beat.
    step: float
    counts: int

    @classmethod
    def of(cls, period: float, is_counting_in: bool) -> "Countdown":
        """A slow beat is counted every time. A fast one is counted in, and then just goes on."""
        room = min(MOST_COUNTS, math.floor((period - REST) / STROKE + 1e-6))
        if room < 1:
            return cls(period, MOST_COUNTS if is_counting_in else 0)
        return cls(STROKE, MOST_COUNTS if is_counting_in else room)

    def number(self, until_beat: float) -> int | None:
        """3, 2, 1, then 0 on the beat. None before the count begins."""
        number = max(0, math.ceil(until_beat / self.step))
        return number if number <= self.counts else None

    def lift(self, until_beat: float) -> float:
        """How high a fist is that comes down on every count, 0 to 1."""
        stroke = min(self.step, STROKE)
        if until_beat <= 0 or until_beat > self.counts * self.step + stroke:
            return 0.0
        return math.sin(math.pi * min(1, until_beat % self.step / stroke))

    def cue(self, before: float, after: float) -> str | None:
        """The sound that is due as the time to the beat falls from `before` to `after`."""
        for number in range(self.counts + 1):
            if after <= number * self.step < before:
                return "tick" if number else "beat"
        return None


def counted_beat(due: float, now: float, period: float) -> float:
    """A verdict may lag behind its beat, as when a call is awaited. The count does not wait."""
    return due if now - due < FLASH else due + period
