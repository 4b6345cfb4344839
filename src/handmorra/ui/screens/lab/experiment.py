"""The player's weights, played against each chosen rival in turn, anew after every change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice

import numpy as np

from handmorra.analysis.simulation import FIXED_OPPONENTS, simulate
from handmorra.games import Game
from handmorra.opponents.opponent import Adapted
from handmorra.theory.mixes import Floats, parts_of, scoring_moves
from handmorra.ui.job import Job, Progress

ROUNDS = 10_000
# The weights at the start. A game takes as many as it needs, going round if need be.
FIRST_WEIGHTS = (18, 26, 15, 1, 9, 4)
# More lines than this cannot be told apart from the back of a room.
MOST_RIVALS = 4
# Points kept of a running gain: as many as a chart can show apart.
CURVE_POINTS = 100


@dataclass(frozen=True)
class Trial:
    """The player's gains against one rival. `curve` runs from no play to the last, evenly."""

    curve: Floats
    expected_gain: float | None


def is_by_fingers(game: Game) -> bool:
    """Whether it has too many moves to list, so that the fingers stand for them."""
    return game.calling is not None and game.calling.is_total


class Experiment:
    """Each move has a weight. By fingers, each count has one, and the guess is made at random."""

    def __init__(self, game: Game, rivals: Sequence[str] = FIXED_OPPONENTS) -> None:
        self.game, self.rivals, self.rounds = game, tuple(rivals), ROUNDS
        self.choices = parts_of(game)[0].values if is_by_fingers(game) else game.moves
        self._job: Job[Trial] | None = None
        self.weigh(tuple(islice(cycle(FIRST_WEIGHTS), len(self.choices))))

    @property
    def running(self) -> str | None:
        """The rival who is being played. Those who need not learn are quick, and come first."""
        waiting = [it for it in self.rivals if it not in self.trials and any(self.weights)]
        return min(waiting, key=lambda it: it not in FIXED_OPPONENTS, default=None)

    @property
    def share(self) -> float:
        return self._job.share if self._job else 0.0

    @property
    def tallys_weights(self) -> list[int] | None:
        """Of her moves or, by fingers, of her guesses. None if nothing gains against the player."""
        # Her shares are whole gains over their sum.
        if not (total := np.maximum(self.game.payoffs @ self._by_move, 0).sum()):
            return None
        mix = Adapted(self.game, known=self._by_move).mix()
        mix = mix @ parts_of(self.game)[-1].members if is_by_fingers(self.game) else mix
        whole = [round(total * share) for share in mix]
        return [it // math.gcd(*whole) for it in whole]

    def weigh(self, weights: Sequence[int]) -> None:
        self.cancel()
        self.weights, self._by_move = tuple(weights), np.array(weights, float)
        if is_by_fingers(self.game):
            self._by_move = parts_of(self.game)[0].members @ weights * scoring_moves(self.game)
        self.trials: dict[str, Trial] = {}

    def toggle(self, rival: str) -> None:
        """One too many takes the place of the first that was chosen."""
        self.cancel()
        others = tuple(it for it in self.rivals if it != rival)
        self.rivals = others if rival in self.rivals else (*others, rival)[-MOST_RIVALS:]

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def poll(self) -> None:
        if self._job and self._job.is_done and self._job.result and self.running:
            self.trials[self.running], self._job = self._job.result, None
        if self._job is None and self.running:
            self._job = Job(partial(self._play, self.running, self._by_move, self.rounds))

    def _play(self, rival: str, weights: Floats, rounds: int, progress: Progress) -> Trial:
        run = simulate(self.game, weights, rival, rounds, None, lambda it: progress(it / rounds))
        steps = np.linspace(0, rounds, CURVE_POINTS + 1).round().astype(int)
        return Trial(np.concatenate([[0], run.running])[steps], run.expected_gain)
