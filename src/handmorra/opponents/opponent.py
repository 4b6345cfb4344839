"""What every opponent offers, and the two that come straight from the payoff matrix."""

from abc import ABC, abstractmethod
from random import Random

import numpy as np

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.locale import in_english
from handmorra.opponents.clues import Clue
from handmorra.theory.mixes import Floats, adapted_mix, equilibrium_mix


class Opponent(ABC):
    """One side of one match. Only `mix`, `choose`, `observe` and `explain` are public."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game = game
        try:
            self._chance = np.random.default_rng(seed)
        except (TypeError, ValueError) as error:
            raise HandmorraError(f"The seed {seed!r} is not a whole number from 0 up.") from error

    @abstractmethod
    def mix(self) -> Floats:
        """This round's probabilities over `game.moves`. They change only with `observe`."""

    def choose(self, chance: Random | None = None) -> str:
        """A move drawn from this round's mix, by inverse transform sampling.

        A match passes its own `chance`: the system's secure generator, unless it is seeded.
        """
        cumulative = self.mix().cumsum()
        drawn = (chance or self._chance).random() * cumulative[-1]
        return self.game.moves[cumulative.searchsorted(drawn, "right")]

    def observe(self, own: str, other: str) -> None:
        """Learn what was really played in a round. `choose` need not have been called."""
        self._learn(self._index(own), self._index(other))

    def explain(self, own: str, other: str) -> str | None:
        """The rival's habit that won this round, as a sentence to them. Ask before `observe`."""
        clue = self.clue(*map(self.game.parse_move, (own, other)))
        with in_english():
            return clue.words(self.game) if clue else None

    def clue(self, own: str, other: str) -> Clue | None:
        """What `explain` says, as data. Only an opponent that reads its rival has any."""
        return None

    def _learn(self, own: int, other: int) -> None:
        """Take in a round, as indices into `game.moves`."""

    def _index(self, move: str) -> int:
        moves = self.game.moves
        return moves.index(move if move in moves else self.game.parse_move(move))


class Equilibrium(Opponent):
    """Plays the optimal mix of greatest entropy, whatever has happened."""

    def mix(self) -> Floats:
        return equilibrium_mix(self.game).copy()


class Adapted(Opponent):
    """Plays `max(0, A·w)`, where `w` counts the player's moves so far."""

    def __init__(self, game: Game, seed: int | None = None, known: Floats | None = None) -> None:
        """`known` is the player's mix, if it is told beforehand."""
        super().__init__(game, seed)
        self._counts = np.zeros(len(game.moves)) if known is None else known.copy()

    def mix(self) -> Floats:
        return adapted_mix(self.game, self._counts / max(self._counts.sum(), 1))

    def _learn(self, own: int, other: int) -> None:
        self._counts[other] += 1
