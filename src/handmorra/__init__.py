"""Paper-scissors-stone-well and morra, played by showing real hands to a webcam.

The names in `__all__` are the Python interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from handmorra.errors import HandmorraError

if TYPE_CHECKING:
    from handmorra.api.hands import HandReader, HandReading
    from handmorra.api.matches import Recording, load_recording, play_match
    from handmorra.games import Game, load_game
    from handmorra.opponents.opponent import Opponent
    from handmorra.opponents.rivals import make_opponent

__all__ = [
    "Game",
    "HandReader",
    "HandReading",
    "HandmorraError",
    "Opponent",
    "Recording",
    "load_game",
    "load_recording",
    "make_opponent",
    "play_match",
]

# Imported on first use, so that `import handmorra` and `handmorra --help` do not wait for numpy.
_HOMES = {
    "Game": "games",
    "load_game": "games",
    "Opponent": "opponents.opponent",
    "make_opponent": "opponents.rivals",
    "HandReader": "api.hands",
    "HandReading": "api.hands",
    "Recording": "api.matches",
    "load_recording": "api.matches",
    "play_match": "api.matches",
}

# Hidden from type checkers, which would otherwise accept any name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'handmorra' has no attribute {name!r}")
        return getattr(import_module(f"handmorra.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
