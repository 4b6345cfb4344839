"""Paper-scissors-stone-well and morra, played by showing real hands to a webcam.

The names in `__all__` are the Python interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handmorra.api.hands import HandReader as HandReader
    from handmorra.api.hands import HandReading as HandReading
    from handmorra.api.matches import Recording as Recording
    from handmorra.api.matches import load_recording as load_recording
    from handmorra.api.matches import play_match as play_match
    from handmorra.errors import HandmorraError as HandmorraError
    from handmorra.games import Game as Game
    from handmorra.games import load_game as load_game
    from handmorra.opponents.opponent import Opponent as Opponent
    from handmorra.opponents.rivals import make_opponent as make_opponent

# Imported on first use, so that `import handmorra` and `handmorra --help` do not wait for numpy.
_HOMES = {
    "HandmorraError": "errors",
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
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'handmorra' has no attribute {name!r}")
        return getattr(import_module(f"handmorra.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
