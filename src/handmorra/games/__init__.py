"""The rules: moves, points and the reason in words. The payoff matrix follows from them."""

from handmorra.games.catalogue import GAME_NAMES, MORRA, load_game
from handmorra.games.game import Calling, Game, Shared
from handmorra.games.shapes import ShapeGame

__all__ = ["GAME_NAMES", "MORRA", "Calling", "Game", "ShapeGame", "Shared", "load_game"]
