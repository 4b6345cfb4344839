"""An opponent that plays a game in its canonical order, and answers in the game's own."""

from random import Random

from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.theory.mixes import Floats


class Reordered(Opponent):
    """So that a seed gives the same moves however a game's file lists its wins."""

    def __init__(self, game: Game, inner: Opponent) -> None:
        super().__init__(game, 0)
        self._inner = inner

    def mix(self) -> Floats:
        return self._inner.mix()[[self._inner.game.moves.index(it) for it in self.game.moves]]

    def choose(self, chance: Random | None = None) -> str:
        return self._inner.choose(chance)

    def _learn(self, own: int, other: int) -> None:
        self._inner.observe(self.game.moves[own], self.game.moves[other])

    def _explain(self, own: int, other: int) -> str | None:
        return self._inner.explain(self.game.moves[own], self.game.moves[other])
