"""The opponents, by name."""

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.reordered import Reordered
from handmorra.opponents.rivals import RIVALS

# The four strategies that the lab compares. Every other rival's id is taken too.
OPPONENT_NAMES = ("novice", "equilibrium", "adapted", "adaptive")


def make_opponent(name: str, game: Game, seed: int | None = None) -> Opponent:
    """A new opponent for one match. Without a seed, its chance comes from the system."""
    ids = tuple(dict.fromkeys((*OPPONENT_NAMES, *RIVALS)))
    if name not in ids:
        raise HandmorraError(f"There is no opponent called {name!r}. Choose from {', '.join(ids)}.")
    if not isinstance(game, Game):
        raise HandmorraError(f"{game!r} is not a game. Pass what load_game returns.")
    opponent = RIVALS[name].strategy(game.canonical, seed)
    return opponent if game.canonical is game else Reordered(game, opponent)
