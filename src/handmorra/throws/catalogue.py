"""The three triggers, by name."""

from handmorra.errors import HandmorraError
from handmorra.games.game import Game
from handmorra.referee.setup import TRIGGER_NAMES
from handmorra.throws.beat import BeatTrigger
from handmorra.throws.hold import HoldTrigger
from handmorra.throws.pump import PumpTrigger
from handmorra.throws.trigger import Trigger
from handmorra.throws.window import STRICT, Tolerance


def make_trigger(name: str, game: Game, tolerance: Tolerance = STRICT) -> Trigger:
    """A fresh trigger: beat, hold or pump."""
    match name:
        case "beat":
            return BeatTrigger(game, tolerance)
        case "hold":
            return HoldTrigger(game)
        case "pump":
            return PumpTrigger(game, tolerance)
    raise HandmorraError(
        f"There is no trigger called {name!r}. Choose from {', '.join(TRIGGER_NAMES)}."
    )
