"""The rival of the morra lesson: two rounds by a script, and then the optimal mix, ever faster."""

from dataclasses import dataclass

import numpy as np

from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.theory.mixes import Floats, equilibrium_mix


@dataclass(frozen=True)
class GuidedRound:
    """The player is asked to `show` some fingers, and the tutor `answers` and `guesses`."""

    show: int
    answers: int
    guesses: int
    # Whether the tutor gives its fingers away. The player then has to call them right.
    is_told: bool


# The player scores in the first, and sees the rival's call come true in the second.
GUIDED = (
    GuidedRound(show=2, answers=3, guesses=1, is_told=True),
    GuidedRound(show=1, answers=2, guesses=1, is_told=False),
)
# Throws a minute, for each of the rounds that follow.
BUILD_UP = (30, 30, 45, 45, 60, 60, 60)


class Tutor(Opponent):
    def __init__(self, game: Game, has_beat: bool) -> None:
        super().__init__(game)
        assert game.calling
        self._calling = game.calling
        self.rounds = len(GUIDED) + (len(BUILD_UP) if has_beat else 0)
        self.passed = 0

    @property
    def guided(self) -> GuidedRound | None:
        return GUIDED[self.passed] if self.passed < len(GUIDED) else None

    @property
    def tempo(self) -> int:
        """For the coming round, once the guided ones are over."""
        return BUILD_UP[min(max(self.passed - len(GUIDED), 0), len(BUILD_UP) - 1)]

    @property
    def is_done(self) -> bool:
        return self.passed >= self.rounds

    def mix(self) -> Floats:
        if self.guided is None:
            return equilibrium_mix(self.game)
        move = self.game.move_from(str(self.guided.answers), guess=self.guided.guesses)
        return np.eye(len(self.game.moves))[self.game.moves.index(move)]

    def _learn(self, own: int, other: int) -> None:
        is_right = self._calling.is_right(self.game.moves[other], self.game.moves[own])
        self.passed += is_right or not (self.guided and self.guided.is_told)
