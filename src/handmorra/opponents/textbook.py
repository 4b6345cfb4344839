"""The two opponents that come straight from the payoff matrix."""

import numpy as np

from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.theory import adapted_mix, equilibrium_mix
from handmorra.theory.mixes import Floats


class Equilibrium(Opponent):
    """Plays the optimal mix of greatest entropy, whatever has happened."""

    def mix(self) -> Floats:
        return equilibrium_mix(self.game).copy()

    def _learn(self, own: int, other: int) -> None:
        """The past has no bearing on an equilibrium."""


class Adapted(Opponent):
    """Plays `max(0, A·w)`, where `w` counts the player's moves so far."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        super().__init__(game, seed)
        self._counts = np.zeros(len(game.moves))

    def mix(self) -> Floats:
        return adapted_mix(self.game, self._counts / max(self._counts.sum(), 1))

    def _learn(self, own: int, other: int) -> None:
        self._counts[other] += 1
