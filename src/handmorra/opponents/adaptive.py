"""The opponent that learns the player's habits, exploits them safely, and says what it saw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from handmorra.games import Game
from handmorra.opponents.forecaster import Forecaster, MoveForecaster
from handmorra.opponents.habits import MIN_HITS, deed, weigh_habits
from handmorra.opponents.history import Cue
from handmorra.opponents.memory import REMEMBERED_ROUNDS, rounds_from_json, rounds_to_json
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.prior import Prior, shipped_prior
from handmorra.opponents.safety import Bank
from handmorra.theory import equilibrium_mix
from handmorra.theory.mixes import Floats, Indices, softmax
from handmorra.theory.parts import scoring_moves

# Answers within about 1/150 of a point of the best share the mix, which lowers the risk for free.
SHARPNESS = 150
# It sharpens by this much a round from the start, or every match would open with the same moves.
SHARPENING = 14

# Counts are quoted from this many rounds, which the player can still remember.
QUOTED_ROUNDS = 40
# A habit is named only if chance would seldom give its count. The coach is far stricter: this
# tells what a bet was based on, and accuses nobody.
MAX_CHANCE = 0.02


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
        self._bank.settle(self._target, self._mix, other)
        self._study(own, other)
        self._plan()

    def _study(self, own: int, other: int) -> None:
        self._rounds = np.vstack([self._rounds, (own, other)])[-REMEMBERED_ROUNDS:]
        self._forecaster.learn(own, other)

    def _plan(self) -> None:
        gains = self._forecaster.gains()
        sharpness = min(SHARPENING * (len(self._rounds) + 1), SHARPNESS)
        target = softmax(sharpness * gains) * self._scoring
        self._target = target / target.sum()
        self._mix = self._bank.restrain(self._target)

    def _explain(self, own: int, other: int) -> str | None:
        aimed = self._mix[own] > equilibrium_mix(self.game)[own]
        if not aimed or self.game.payoffs[own, other] <= 0:
            return None
        rounds = np.vstack([self._rounds, (own, other)])
        return _explain_forecasts(self.game, self._forecaster.parts, rounds)


def _explain_forecasts(
    game: Game, forecasters: Sequence[Forecaster], rounds: Indices
) -> str | None:
    """The habit behind a forecast that came true in the last of `rounds` (ours, the rival's)."""
    came = rounds[-1, 1]
    right = [f for f in forecasters if f.forecast().argmax() == f.duel.theirs.of_move[came]]
    if not right:
        return None
    parts = [forecaster.duel.theirs for forecaster in right]
    plain = [
        found
        for found in weigh_habits(game, [rounds[-QUOTED_ROUNDS:, ::-1]])
        if found.is_current and found.habit.reaction.part in parts
        if found.hits >= MIN_HITS and found.chance <= MAX_CHANCE
    ]
    if plain:
        return min(plain, key=lambda found: found.chance).sentence
    surest = max(right, key=lambda forecaster: forecaster.forecast().max())
    part = surest.duel.theirs
    return f"You {deed(game, part, part.values[part.of_move[came]])}, {_reason(surest)}."


def _reason(forecaster: Forecaster) -> str:
    lead = forecaster.lead()
    if lead is None:
        return "as people often do at such a moment"
    if lead.second_guesses:
        return "trying to outguess the computer, which went one step further"
    if lead.cue is Cue.CLOCK:
        return "in time with your own rhythm"
    if lead.length == 0:
        return "as your play so far suggested"
    return "as you did before after rounds like these"
