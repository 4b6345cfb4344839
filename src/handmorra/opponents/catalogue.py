"""The opponents, by name."""

from random import Random

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.rivals import rival_named
from handmorra.theory.mixes import Floats

# The four strategies that the lab compares. Any rival's name or id is taken too.
OPPONENT_NAMES = ("novice", "equilibrium", "adapted", "adaptive")


def make_opponent(name: str, game: Game, seed: int | None = None) -> Opponent:
    """A new opponent for one match. Without a seed, its chance comes from the system."""
    if not isinstance(name, str):
        raise HandmorraError(f"There is no opponent called {name!r}. Give a rival's name or id.")
    rival = rival_named(name)
    if not isinstance(game, Game):
        raise HandmorraError(f"{game!r} is not a game. Pass what load_game returns.")
    opponent = rival.strategy(game.canonical, seed)
    return opponent if game.canonical is game else _Reordered(game, opponent)


class _Reordered(Opponent):
    """Plays a game in its canonical order, so a seed gives the same moves from any file of it."""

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
