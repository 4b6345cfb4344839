"""What came next in the earlier rounds that resemble this one.

A *cue* is one way to describe a round, such as by the rival's value or by who won. An earlier
round resembles this one if the last few rounds before each look alike under a cue.
"""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from handmorra.opponents.duel import Duel, DuelRound

Singles = NDArray[np.float32]

# Rounds kept. This bounds both memory and the time a move takes.
WINDOW = 1000
# How many rounds must look alike. Each length falls back on the one before it.
LENGTHS = np.array([0, 1, 2, 3, 4, 6, 10, 16], dtype=np.int16)
# The share of its weight that a round keeps as the next is played: for a rival who never
# changes, one who changes within a minute or two, and one who changes every few rounds.
RETENTIONS = np.array([1.0, 0.97, 0.8])
# The weight, in rounds, of the shorter length's forecast within a longer one's.
FALLBACK = 1.0

# Oldest first. The floor keeps out denormal numbers, which are slow.
_AGES = np.arange(WINDOW, 0, -1)
_FRESHNESS = np.maximum(RETENTIONS[:, None] ** (_AGES - 1), 1e-20).astype(np.float32)
# The clock's "lengths" are periods of 1, 2, 3… rounds.
_IN_PHASE = _AGES % np.arange(1, len(LENGTHS) + 1)[:, None] == 0


class Cue(Enum):
    THEIRS = auto()
    OURS = auto()
    BOTH = auto()
    # Our value of their own part, where that is not the part that answers it.
    ALIKE = auto()
    CLOCK = auto()
    # The rest forecast a step on from the last value, and not the value itself.
    STEP = auto()
    RESULT = auto()
    STEP_AND_RESULT = auto()
    # Who won this duel, where that is not who won the round.
    HIT = auto()
    # As RESULT, but only whether the value stays. Among many values that shows far sooner.
    STAYING = auto()


class History:
    """Context models: what came next, the earlier times that the last few rounds looked alike."""

    def __init__(self, duel: Duel) -> None:
        self._duel = duel
        needless = [Cue.ALIKE, Cue.HIT] if duel.ours is duel.theirs else []
        self.cues = tuple(cue for cue in Cue if cue not in needless)
        self._marks = np.zeros((len(self.cues), 0), dtype=np.int16)
        # By cue and round: for how many rounds what led up to it matches what leads up to now.
        self._matched = np.zeros_like(self._marks)
        # By kind (value, step), side (theirs, ours) and round.
        self._outcomes = np.zeros((2, 2, 0), dtype=np.int8)
        self._last = np.zeros(2, dtype=np.int8)

    def add(self, throw: DuelRound) -> None:
        values = np.array([throw.theirs, throw.ours], dtype=np.int8)
        steps = (values - self._last) % len(self._duel.gains)
        marks = self._mark(throw, int(steps[0]))
        longer = (self._matched + 1) * (self._marks == marks)
        self._matched = np.hstack([np.zeros_like(marks), np.minimum(longer, LENGTHS[-1])])
        self._matched = self._matched[:, -WINDOW:]
        self._marks = np.hstack([self._marks, marks])[:, -WINDOW:]
        self._outcomes = np.dstack([self._outcomes, np.array([values, steps])])[..., -WINDOW:]
        self._last = values

    def forecasts(self) -> Singles:
        """Probabilities by side (theirs, ours), value, length, cue and retention."""
        counts = self._counts()
        totals = counts.sum(axis=2, keepdims=True) + FALLBACK
        forecasts, doubts = counts / totals, FALLBACK / totals
        shorter = np.float32(1 / len(self._duel.gains))
        for forecast, doubt in zip(forecasts, doubts, strict=True):
            forecast += doubt * shorter
            shorter = forecast
        return forecasts.transpose(1, 2, 0, 3, 4)

    def _counts(self) -> Singles:
        """Weighted counts by length, side, value, cue and retention."""
        size, rounds = len(self._duel.gains), self._marks.shape[1]
        resembles = self._matched[:, None] >= LENGTHS[:, None]
        resembles[self.cues.index(Cue.CLOCK)] = _IN_PHASE[:, WINDOW - rounds :]
        first_step = self.cues.index(Cue.STEP)
        came = self._outcomes[0], (self._outcomes[1] + self._last[:, None]) % size
        blocks = []
        for cues, values in zip(np.split(resembles, [first_step]), came, strict=True):
            seen = values[:, None, None] == np.arange(size, dtype=np.int8)[:, None, None]
            weights = seen * _FRESHNESS[:, WINDOW - rounds :]
            block = np.tensordot(cues.astype(np.float32), weights, axes=(2, 3))
            blocks.append(block.transpose(1, 2, 3, 0, 4))
        counts = np.concatenate(blocks, axis=3)
        self._pool_changes(counts[:, :, :, self.cues.index(Cue.STAYING)])
        return counts

    def _pool_changes(self, counts: Singles) -> None:
        """Share the counts of every value but the last evenly among those values, in place."""
        kept = counts[:, (0, 1), self._last]
        changed = np.maximum(counts.sum(axis=2) - kept, 0)
        counts[:] = changed[:, :, None] / (len(self._duel.gains) - 1)
        counts[:, (0, 1), self._last] = kept

    def _mark(self, throw: DuelRound, step: int) -> NDArray[np.int16]:
        size = len(self._duel.gains)
        marks = {
            Cue.THEIRS: throw.theirs,
            Cue.OURS: throw.ours,
            Cue.BOTH: throw.theirs * size + throw.ours,
            Cue.ALIKE: throw.alike,
            Cue.CLOCK: 0,
            Cue.STEP: step,
            Cue.RESULT: throw.result,
            Cue.STAYING: throw.result,
            Cue.STEP_AND_RESULT: throw.result * size + step,
            Cue.HIT: np.sign(self._duel.gains[throw.ours, throw.theirs].round(1)),
        }
        return np.array([marks[cue] for cue in self.cues], dtype=np.int16)[:, None]
