"""What people tend to do next: a small network fitted on recorded human play.

It scores each value by how that value stands to the last few rounds, and never by its position,
so one network serves every duel of every game. See `models/prior.md`.
"""

from collections import deque
from dataclasses import dataclass
from functools import cache

import numpy as np

from handmorra.games import Shared, shape_of
from handmorra.opponents.duel import Duel, DuelRound
from handmorra.opponents.history import Cue, History, Singles
from handmorra.resources import data_path
from handmorra.theory.mixes import Floats, softmax

# Rounds that the network sees one by one. Earlier ones reach it through the history's forecasts.
RECENT_ROUNDS = 4
_CUES = (Cue.THEIRS, Cue.OURS, Cue.BOTH, Cue.STEP, Cue.RESULT, Cue.STEP_AND_RESULT)
# How fast the running result follows each round: over about twenty.
_FORM_RATE = 0.05
# The round at which a match feels half as new as at its start.
_SETTLING_ROUNDS = 10


class PriorFeatures:
    """The network's input: what the match so far says about each of the rival's values."""

    def __init__(self, duel: Duel) -> None:
        self._duel = duel
        self._recent = deque([np.zeros((len(duel.gains), 6))] * RECENT_ROUNDS, RECENT_ROUNDS)
        self._form = 0.0
        self._rounds = 0

    def add(self, throw: DuelRound) -> None:
        gains = self._duel.gains
        is_value = np.eye(len(gains)) - 1 / len(gains)
        view = np.empty((len(gains), 6))
        view[:, 0], view[:, 1] = is_value[throw.theirs], is_value[throw.alike]
        view[:, 2], view[:, 3] = gains[:, throw.theirs], -gains[throw.ours]
        view[:, 4], view[:, 5] = throw.result, throw.result == 0
        if self._duel.ours is not self._duel.theirs:
            view[:, 2] = 0  # Fingers do not beat fingers.
        self._recent.appendleft(view)
        self._form += _FORM_RATE * (throw.result - self._form)
        self._rounds += 1

    def features(self, history: History, forecasts: Singles) -> Singles:
        """A row for each value. The last column is the match's newness, from 1 down."""
        size = len(self._duel.gains)
        cues = [history.cues.index(cue) for cue in _CUES]
        # The factors bring each input to a spread near 1.
        leanings = 3 * (forecasts[:, :, :3, cues] - 1 / size)
        theirs = leanings[0].reshape(size, -1)
        ours = leanings[1, :, :2, :, :2].reshape(size, -1)
        newness = _SETTLING_ROUNDS / (_SETTLING_ROUNDS + self._rounds)
        overall = np.full((size, 2), (3 * self._form, newness))
        answers = -self._duel.gains.T @ ours / 2
        return np.hstack([theirs, ours, answers, *self._recent, overall], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Prior(Shared):
    """A multilayer perceptron that scores each value, with a softmax over the values."""

    layers: tuple[tuple[Singles, Singles], ...]
    # People's liking for a shape itself as a match opens, by name.
    openings: dict[str, float]

    def forecast(self, values: tuple[str, ...], features: Singles) -> Floats:
        signal = features
        for weights, biases in self.layers[:-1]:
            signal = np.maximum(signal @ weights + biases, 0)
        likings = np.array([self.openings.get(shape_of(value) or value, 0.0) for value in values])
        return softmax((signal @ self.layers[-1][0])[:, 0] + likings * features[:, -1])


@cache
def shipped_prior() -> Prior:
    with np.load(data_path("models/prior.npz")) as arrays:
        depths = range(sum(name.startswith("weights") for name in arrays))
        layers = tuple((arrays[f"weights{d}"], arrays[f"biases{d}"]) for d in depths)
        openings = zip(arrays["values"].tolist(), arrays["openings"].tolist(), strict=True)
        return Prior(layers, dict(openings))
