"""The four opponents, by name."""

from collections.abc import Callable

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents.adaptive import Adaptive
from handmorra.opponents.novice import Novice
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.textbook import Adapted, Equilibrium

_OPPONENTS: dict[str, Callable[[Game, int | None], Opponent]] = {
    "novice": Novice,
    "equilibrium": Equilibrium,
    "adapted": Adapted,
    "adaptive": Adaptive,
}
OPPONENT_NAMES = tuple(_OPPONENTS)


def make_opponent(name: str, game: Game, seed: int | None = None) -> Opponent:
    """A new opponent for one match. Without a seed, its chance comes from the system."""
    if name not in OPPONENT_NAMES:
        choices = ", ".join(OPPONENT_NAMES)
        raise HandmorraError(f"There is no opponent called {name!r}. Choose from {choices}.")
    if not isinstance(game, Game):
        raise HandmorraError(f"{game!r} is not a game. Pass what load_game returns.")
    return _OPPONENTS[name](game, seed)
