"""The opponents, by name."""

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.reordered import Reordered
from handmorra.opponents.rivals import rival_named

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
    return opponent if game.canonical is game else Reordered(game, opponent)
