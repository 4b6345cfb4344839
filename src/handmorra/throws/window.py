"""The timing window around one beat, and how it follows a player's rhythm."""

from collections import deque
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple


class Tolerance(NamedTuple):
    """How far off a throw may be, in seconds."""

    # Either side of the beat, unless a third of the period is less.
    slack: float
    # Between two people's throws.
    lag: float


# Nobody can see a rival's sign and answer it within the strict lag.
STRICT, RELAXED = Tolerance(slack=0.3, lag=0.2), Tolerance(slack=0.6, lag=0.6)

# Seconds, or a third of the period, that a throw begun in time has to settle.
GRACE = 0.4
# Seconds. When a sign formed is known no better than this, and the player has the benefit.
BLUR = 0.07
# Seconds from when a hand nears the end of its stroke until a slow one is still. At speed it is
# a tenth of the period, so that a late throw is not taken for the next one.
LANDING = 0.15
# Seconds for which a still fist is waited for: one that starts to open 0.55 s late has plainly
# done so by then, at 15 frames a second too.
PATIENCE = 0.72
# The share of the period for which it is waited for at most. From half-way, give or take a frame,
# a hand that changes may be getting ready for the next beat.
ROOM = 0.43
# The window follows a player's delay by up to this share of the period, and until it reaches so
# many seconds from the beat.
WIDEST = 0.8
DELAY_SHARE = 0.25
# Seconds either side of the beat. A throw within them is under way well before the window closes.
PUNCTUAL = 0.22
# Punctual throws in a row after which a still fist is no longer waited for.
PROOF = 10
# The delay is the median of the last few timed throws, once there are enough to outvote a slip.
FOLLOWED, FEWEST_FOLLOWED = 5, 3


@dataclass(frozen=True)
class Window:
    """The times at which a throw for the beat that is `due` may form and settle.

    It widens toward the player's usual `delay`, and never narrows: a throw on the beat counts.
    """

    due: float
    period: float
    delay: float = 0.0
    slack: float = STRICT.slack

    @property
    def opens(self) -> float:
        return self.due - self._followed(-self.delay) - self._slack

    @property
    def earliest(self) -> float:
        """The earliest time at which a throw may form, still settling as the window opens."""
        return self.opens - self._landing

    @property
    def closes(self) -> float:
        return self._centre + self._slack

    @property
    def room(self) -> float:
        """The latest time to which the tempo allows waiting."""
        return self._centre + ROOM * self.period

    @property
    def latest(self) -> float:
        """The latest time at which a fist that was still on the beat may open."""
        return max(self.closes, min(self._centre + PATIENCE, self.room))

    @property
    def next_begins(self) -> float:
        """A hand that opens after `latest` and before this is too late, not early for the next."""
        ahead = self.period - STRICT.slack - self._followed(-self.delay)
        return max(self.latest, self.due + min(PATIENCE, ahead))

    @property
    def deadline(self) -> float:
        """When the verdict is due: never after the next window opens, for this player's delay."""
        return self.closes + min(GRACE, self.period / 3)

    @property
    def late_deadline(self) -> float:
        """The deadline for a fist that has been waited for."""
        next_earliest = self._centre + self.period - self._slack - self._landing
        return max(self.deadline, min(self.latest + GRACE, next_earliest))

    @property
    def last_deadline(self) -> float:
        """The deadline for a fist that is watched until the next throw begins."""
        return max(self.late_deadline, self.next_begins + min(GRACE, self.period / 4))

    @property
    def _centre(self) -> float:
        return self.due + self._followed(self.delay)

    @property
    def _slack(self) -> float:
        return min(self.slack, self.period / 3)

    @property
    def _landing(self) -> float:
        return min(LANDING, self.period / 10)

    def _followed(self, delay: float) -> float:
        return min(max(delay, 0.0), WIDEST - self.slack, DELAY_SHARE * self.period)


class Rhythm:
    """A running median of a player's lateness, and their streak of punctual throws."""

    def __init__(self) -> None:
        self._timings: deque[float] = deque(maxlen=FOLLOWED)
        self._streak = 0

    @property
    def is_punctual(self) -> bool:
        return self._streak >= PROOF

    @property
    def delay(self) -> float:
        """Seconds by which the player is usually behind the beat. Zero if that is punctual."""
        usual = median(self._timings) if len(self._timings) >= FEWEST_FOLLOWED else 0.0
        return usual if abs(usual) > PUNCTUAL else 0.0

    def add(self, timing: float | None) -> None:
        """Take a throw, counted or void. None is a sign that was ready and waiting on the beat."""
        self._streak = self._streak + 1 if abs(timing or 0.0) <= PUNCTUAL else 0
        if timing is not None:
            self._timings.append(timing)

    def doubt(self) -> None:
        """The player was off the beat, by a time that is not known."""
        self._streak = 0
