"""OpenSpiel's RoShamBo bots, behind the names of our moves."""

import ctypes
import sys

import pyspiel

THROWS = 1000
BOT_NAMES: list[str] = pyspiel.roshambo_bot_names()
# In OpenSpiel's order.
_MOVES = ("stone", "paper", "scissors")
_GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")


def seed_bots(seed: int) -> None:
    """The bots draw from the C library's generator, which OpenSpiel does not seed."""
    if sys.platform != "win32":
        ctypes.CDLL(None).srandom(seed + 1)


class Bot:
    def __init__(self, name: str) -> None:
        self._bot = pyspiel.make_roshambo_bot(0, name, THROWS)
        self._state = _GAME.new_initial_state()

    def choose(self) -> str:
        return _MOVES[self._bot.step(self._state)]

    def observe(self, own: str, other: str) -> None:
        self._state.apply_actions([_MOVES.index(own), _MOVES.index(other)])
