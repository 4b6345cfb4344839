"""Measuring how far a camera and speakers put a player behind the beat."""

from collections.abc import Callable, Sequence
from statistics import median

# A delay is measured by so many throws, of the latest few, that agree to within so many seconds.
THROWS, REMEMBERED, AGREEMENT = 3, 6, 0.2
# Seconds either side of a beat within which a throw is taken to be meant for it.
REACH = 0.8
# Seconds for which the sign must then stay, so that a flicker is not timed.
SETTLE = 0.12


def usual_lateness(latenesses: Sequence[float]) -> float | None:
    """The median of the throws that agree with one another, once enough of them do."""
    latest = latenesses[-REMEMBERED:]
    for centre in sorted(latest, key=lambda it: abs(it - median(latest))):
        near = [it for it in latest if abs(it - centre) <= AGREEMENT]
        if len(near) >= THROWS:
            return median(near)
    return None


class Timing:
    """Times the opening of one person's fist against the beat, as the camera sees it."""

    def __init__(self, sign: str, nearest_beat: Callable[[float], float]) -> None:
        self._sign, self._nearest_beat = sign, nearest_beat
        # By beat, the seconds after it at which its throw was seen.
        self.latenesses: dict[float, float] = {}
        self._formed: float | None = None
        self._was_closed = False

    def see(self, t: float, sign: str | None) -> None:
        """`sign` is None with no hand in view."""
        if sign == self._sign:
            self._formed = t if self._formed is None else self._formed
        elif sign is not None:
            self._formed, self._was_closed = None, True
        if self._formed is not None and t - self._formed >= SETTLE:
            beat = self._nearest_beat(self._formed)
            if self._was_closed and abs(self._formed - beat) <= REACH:
                self.latenesses.setdefault(beat, self._formed - beat)
            self._was_closed = False

    @property
    def delay(self) -> float | None:
        return usual_lateness([*self.latenesses.values()])
