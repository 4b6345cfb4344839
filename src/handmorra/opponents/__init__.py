"""The computer's strategies."""

from handmorra.opponents.opponent import Opponent
from handmorra.opponents.rivals import OPPONENT_NAMES, make_opponent

__all__ = ["OPPONENT_NAMES", "Opponent", "make_opponent"]
