"""What the practice asks for, and when it is satisfied. No drawing, and no clock of its own."""

from collections.abc import Callable
from statistics import median

from handmorra.hands.dwell import Dwell
from handmorra.throws.trigger import Sight

# Seconds for which a hand is kept well in the frame, or a move is shown.
HOLD = 0.6
# Seconds after which a lesson goes on anyway. Nobody is kept from playing by a pose.
PATIENCE = 10.0

PERIOD = 2.5
# Seconds either side of a beat within which a throw is taken to be meant for it.
REACH = 0.8
# Seconds for which the sign must then stay, so that a flicker is not timed.
SETTLE = 0.12
THROWS = 3
MOST_BEATS = 6
# Seconds. A throw further than this from the middle one was a slip, and not a delay.
AGREEMENT = 0.2


class Holding:
    """Waits for a hand that passes a test to be held."""

    def __init__(self, passes: Callable[[Sight, float], bool], start: float) -> None:
        self._passes, self._start = passes, start
        self._dwell = Dwell(HOLD)

    @property
    def progress(self) -> float:
        return self._dwell.progress

    def see(self, t: float, sight: Sight | None, light: float) -> None:
        if self.progress < 1:
            self._dwell.update(t, sight is not None and self._passes(sight, light))

    def is_over(self, t: float) -> bool:
        return self.progress >= 1 or t - self._start > PATIENCE


class Timing:
    """Times the opening of a fist against a slow beat, as the camera sees it."""

    def __init__(self, sign: str, start: float) -> None:
        self.sign = sign
        self.due = start + PERIOD
        # Seconds after the beat, for each throw that was seen.
        self.latenesses: list[float] = []
        self._beats = 0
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
                self._next()
            self._was_closed = False
        if t > self.due + REACH + SETTLE:
            self._next()

    def is_over(self, t: float) -> bool:
        return self.delay is not None or self._beats >= MOST_BEATS

    @property
    def delay(self) -> float | None:
        """The player's usual lateness, once enough throws agree on it."""
        for centre in sorted(self.latenesses, key=lambda it: abs(it - median(self.latenesses))):
            near = [it for it in self.latenesses if abs(it - centre) <= AGREEMENT]
            if len(near) >= THROWS:
                return round(median(near), 3)
        return None

    def _next(self) -> None:
        self._beats += 1
        self.due += PERIOD
