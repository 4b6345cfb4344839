"""What the practice asks for, and when it is satisfied. No drawing, and no clock of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median

from handmorra.errors import HandmorraError
from handmorra.hands.dwell import Dwell
from handmorra.storage.profiles import update_profile
from handmorra.throws.trigger import Sight

# Seconds for which a hand is kept well in the frame, or a move is shown.
HOLD = 0.6

PERIOD = 2.5
# Seconds either side of a beat within which a throw is taken to be meant for it.
REACH = 0.8
# Seconds for which the sign must then stay, so that a flicker is not timed.
SETTLE = 0.12
THROWS = 3
# Seconds. A throw further than this from the middle one was a slip, and not a delay.
AGREEMENT = 0.2
# Only the latest throws are compared, so that the first fumbles are forgotten.
REMEMBERED = 6


class Holding:
    """Waits for a hand that passes a test to be held."""

    def __init__(self, passes: Callable[[Sight, float], bool]) -> None:
        self._passes = passes
        self._dwell = Dwell(HOLD)

    @property
    def progress(self) -> float:
        return self._dwell.progress

    def see(self, t: float, sight: Sight | None, light: float) -> None:
        if self.progress < 1:
            self._dwell.update(t, sight is not None and self._passes(sight, light))


class Timing:
    """Times the opening of a fist against a slow beat, as the camera sees it."""

    def __init__(self, sign: str, start: float) -> None:
        self.sign = sign
        self.due = start + PERIOD
        # Seconds after the beat, for each throw that was seen.
        self.latenesses: list[float] = []
        # When the last beat was judged, and its throw's lateness, or None if it had no throw.
        self.last: tuple[float, float | None] | None = None
        self._formed: float | None = None
        self._was_closed = False

    def see(self, t: float, sign: str | None) -> None:
        """`sign` is None with no hand in view."""
        if sign == self.sign:
            self._formed = t if self._formed is None else self._formed
        elif sign is not None:
            self._formed, self._was_closed = None, True
        if self._formed is not None and t - self._formed >= SETTLE:
            if self._was_closed and abs(self._formed - self.due) <= REACH:
                self.latenesses.append(self._formed - self.due)
                self._next(t, self.latenesses[-1])
            self._was_closed = False
        if t > self.due + REACH + SETTLE:
            self._next(t, None)

    @property
    def delay(self) -> float | None:
        return usual_lateness(self.latenesses)

    @property
    def progress(self) -> float:
        return 1.0 if self.delay is not None else min(len(self.latenesses), THROWS - 1) / THROWS

    def _next(self, t: float, lateness: float | None) -> None:
        self.last = t, lateness
        self.due += PERIOD


def usual_lateness(latenesses: Sequence[float]) -> float | None:
    """The median of the throws that agree with one another, once enough of them do."""
    latest = latenesses[-REMEMBERED:]
    for centre in sorted(latest, key=lambda it: abs(it - median(latest))):
        near = [it for it in latest if abs(it - centre) <= AGREEMENT]
        if len(near) >= THROWS:
            return median(near)
    return None


def keep_delay(profile: str, delay: float, warn: Callable[[str], None]) -> None:
    try:
        update_profile(profile, lambda it: replace(it, delay=round(delay, 3)), warn)
    except HandmorraError as error:
        warn(str(error))
