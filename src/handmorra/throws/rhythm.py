"""How one player's recent throws lay to the beat."""

from collections import deque
from statistics import median

# Seconds either side of the beat. A throw within them is under way well before the window closes.
PUNCTUAL = 0.22
# Punctual throws in a row after which a still fist is no longer waited for.
PROOF = 10
# The delay is the median of the last few timed throws, once there are enough to outvote a slip.
FOLLOWED, FEWEST_FOLLOWED = 5, 3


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
