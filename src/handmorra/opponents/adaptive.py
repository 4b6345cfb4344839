"""The opponent that learns the player's habits, safely."""

from typing import Any

import numpy as np

from handmorra.games import Game
from handmorra.opponents.explanation import explain_forecasts
from handmorra.opponents.forecaster import MoveForecaster
from handmorra.opponents.memory import REMEMBERED_ROUNDS, rounds_from_json, rounds_to_json
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.prior import Prior, shipped_prior
from handmorra.opponents.safety import Bank
from handmorra.theory import equilibrium_mix
from handmorra.theory.mixes import Floats, softmax
from handmorra.theory.parts import scoring_moves

# Answers within about 1/150 of a point of the best share the mix, which lowers the risk for free.
SHARPNESS = 150
# It sharpens by this much a round from the start, or every match would open with the same moves.
SHARPENING = 14


class Adaptive(Opponent):
    """Forecasts each part of the rival's move, and answers as boldly as its bank allows."""

    def __init__(self, game: Game, seed: int | None = None, prior: Prior | None = None) -> None:
        super().__init__(game, seed)
        self._prior = prior or shipped_prior()
        self._scoring = scoring_moves(game)
        self._start([])

    def mix(self) -> Floats:
        return self._mix.copy()

    def memory(self) -> dict[str, Any]:
        return rounds_to_json(self.game, self._rounds)

    def recall(self, memory: object) -> None:
        self._start(rounds_from_json(self.game, memory))

    def _start(self, rounds: list[tuple[int, int]]) -> None:
        self._forecaster = MoveForecaster(self.game, self._prior)
        self._rounds = np.zeros((0, 2), dtype=np.intp)
        for own, other in rounds:
            self._study(own, other)
        self._bank = Bank(self.game)
        self._plan()

    def _learn(self, own: int, other: int) -> None:
        self._bank.settle(self._wish, self._mix, other)
        self._study(own, other)
        self._plan()

    def _study(self, own: int, other: int) -> None:
        self._rounds = np.vstack([self._rounds, (own, other)])[-REMEMBERED_ROUNDS:]
        self._forecaster.learn(own, other)

    def _plan(self) -> None:
        gains = self._forecaster.gains()
        sharpness = min(SHARPENING * (len(self._rounds) + 1), SHARPNESS)
        wish = softmax(sharpness * gains) * self._scoring
        self._wish = wish / wish.sum()
        self._mix = self._bank.restrain(self._wish)

    def _explain(self, own: int, other: int) -> str | None:
        aimed = self._mix[own] > equilibrium_mix(self.game)[own]
        if not aimed or self.game.payoffs[own, other] <= 0:
            return None
        rounds = np.vstack([self._rounds, (own, other)])
        return explain_forecasts(self.game, self._forecaster.parts, rounds)
