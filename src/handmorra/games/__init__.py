"""The rules: moves, points and the reason in words. The payoff matrix follows from them."""

from handmorra.games.catalogue import EXAMPLE, GAME_NAMES, MORRA, in_menu_order, load_game
from handmorra.games.game import Calling, Game, Shared, folded
from handmorra.games.shapes import SHAPES, ShapeGame, identity_of, shape_of
