"""The rules: moves, points and the reason in words. The payoff matrix follows from them."""

from handmorra.games.catalogue import GAME_NAMES, MORRA, load_game
from handmorra.games.custom import CustomGame
from handmorra.games.game import Calling, Game, Outcome
from handmorra.games.shapes import ShapeGame, Win

__all__ = [
    "GAME_NAMES",
    "MORRA",
    "Calling",
    "CustomGame",
    "Game",
    "Outcome",
    "ShapeGame",
    "Win",
    "load_game",
]
