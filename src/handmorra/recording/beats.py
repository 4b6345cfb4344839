"""Checking that every beat of a recording has one verdict, a round or a void, at its time.

The beats follow from the setup and the events alone, so they are counted again here.
"""

from collections.abc import Callable

from handmorra.referee.events import Round, Void
from handmorra.referee.metronome import Metronome
from handmorra.referee.setup import Setup

# In seconds, and as a share of the period: no release's window has opened longer before its beat.
MOST_EARLY, EARLY_SHARE = 0.85, 0.6
# Seconds after a beat by which every release has decided it, unless the next beat comes first.
LONGEST_WAIT = 1.7
# Seconds by which a sign's timing may be off, as it is estimated between frames.
TIMING_DOUBT = 0.1


class BeatAudit:
    """Is told when the referee would have used its metronome. `fail` takes a fault."""

    def __init__(self, setup: Setup, fail: Callable[[str], None]) -> None:
        self._setup, self._fail = setup, fail
        self._metronome = Metronome(setup.tempo)
        self.change_tempo = self._metronome.change
        # Whether a beat awaits its verdict. If so, its time and period, and when the wait began.
        self.is_open = False
        self._due, self._period, self._opened = 0.0, self._metronome.period, 0.0

    def open(self, t: float, count_in: bool) -> None:
        if count_in and self._setup.live:
            self._metronome.count_in(t)
        self.is_open, self._opened = self._setup.is_on_beat, t
        self._due, self._period = self._metronome.due + self._setup.delay, self._metronome.period

    def close(self) -> None:
        self.is_open = False

    def take_silence(self, t: float) -> None:
        """An observation at `t` brought no verdict. A stalled camera gives none, and is excused."""
        deadline = self._due + min(LONGEST_WAIT, self._period)
        if self.is_open and t > max(deadline, self._opened):
            self._fail(f"the beat at {self._due:.2f} s has neither a round nor a void")
            self._advance(t)
            self.open(t, count_in=False)

    def take_verdict(self, verdict: Round | Void) -> None:
        if not self.is_open:
            return
        self.close()
        if verdict.t < self._due - min(MOST_EARLY, EARLY_SHARE * self._period):
            self._fail(f"the throws come faster than the tempo of {60 / self._period:g}")
            return
        timings = verdict.timing if isinstance(verdict, Round) else ()
        if any(it is not None and self._due + it > verdict.t + TIMING_DOUBT for it in timings):
            self._fail("by its timing, a sign was read before it was made")
        self._advance(verdict.t)

    def _advance(self, t: float) -> None:
        self._metronome.advance(t - (self._setup.delay if self._setup.rules_version > 1 else 0.0))
