"""The player's numbers, simulated against one opponent after another on a thread."""

from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice

import numpy as np

from handmorra.analysis.simulation import simulate
from handmorra.games import Game
from handmorra.opponents import OPPONENT_NAMES
from handmorra.theory.mixes import Floats
from handmorra.theory.parts import parts_of, scoring_moves
from handmorra.ui.job import Job, Progress

ROUNDS = 10_000
MOST_WEIGHT = 999
# The numbers at the start. A game takes as many as it has signs, going round if need be.
FIRST_WEIGHTS = (18, 26, 15, 1, 9, 4)
# Points kept of a running gain: as many as a chart can show apart.
CURVE_POINTS = 100


@dataclass(frozen=True)
class Trial:
    """One opponent's simulation. The gains are the player's."""

    # Over the shapes or, in morra, over its guesses: they are what answers the player's fingers.
    mix: Floats
    gain: int
    expected_gain: float | None
    # The running gain at even steps, from no play to the last.
    curve: Floats


class Experiment:
    """A weight is given to each sign. In morra the guess is then made at random."""

    def __init__(self, game: Game, rounds: int = ROUNDS, seed: int | None = None) -> None:
        self.game, self.rounds, self._seed = game, rounds, seed
        self._part = parts_of(game)[0]
        self.signs = self._part.values
        self.weights = tuple(islice(cycle(FIRST_WEIGHTS), len(self.signs)))
        self.trials: dict[str, Trial] = {}
        self.failure: str | None = None
        self._job: Job[Trial] | None = None

    @property
    def mix(self) -> Floats:
        return np.array(self.weights) / max(1, sum(self.weights))

    @property
    def running(self) -> str | None:
        """The opponent that is being played."""
        return OPPONENT_NAMES[len(self.trials)] if self._job else None

    @property
    def share(self) -> float:
        """How far along the running opponent is."""
        return self._job.share if self._job else 0.0

    def weigh(self, place: int, weight: int) -> None:
        """A new number makes every result stale."""
        if weight != self.weights[place]:
            self.cancel()
            self.weights = (*self.weights[:place], weight, *self.weights[place + 1 :])
            self.trials = {}

    def start(self) -> None:
        self.cancel()
        self.trials, self.failure = {}, None
        self._start_next()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def poll(self) -> None:
        job, opponent = self._job, self.running
        if job and opponent and job.is_done:
            self._job, self.failure = None, job.failure
            if job.result:
                self.trials[opponent] = job.result
                self._start_next()

    def _start_next(self) -> None:
        if len(self.trials) < len(OPPONENT_NAMES):
            self._job = Job(partial(self._play, OPPONENT_NAMES[len(self.trials)], self.weights))

    def _play(self, opponent: str, weights: tuple[int, ...], progress: Progress) -> Trial:
        by_move = self._part.members @ np.array(weights, float) * scoring_moves(self.game)
        played = simulate(
            self.game,
            by_move.tolist(),
            opponent,
            self.rounds,
            self._seed,
            lambda done: progress(done / self.rounds),
        )
        running = np.concatenate([[0], played.running])
        curve = running[np.linspace(0, len(running) - 1, CURVE_POINTS + 1).round().astype(int)]
        mix = np.asarray(played.computer_mix) @ parts_of(self.game)[-1].members
        return Trial(mix, round(played.gain), played.expected_gain, curve)
