"""The three triggers, by name."""

from handmorra.errors import HandmorraError
from handmorra.games.game import Game
from handmorra.throws.beat import BeatTrigger
from handmorra.throws.hold import HoldTrigger
from handmorra.throws.pump import PumpTrigger
from handmorra.throws.trigger import Trigger

TRIGGER_NAMES = ("beat", "hold", "pump")


def make_trigger(name: str, game: Game) -> Trigger:
    """A fresh trigger: beat, hold or pump."""
    match name:
        case "beat":
            return BeatTrigger(game)
        case "hold":
            return HoldTrigger()
        case "pump":
            return PumpTrigger(game)
    raise HandmorraError(
        f"There is no trigger called {name!r}. Choose from {', '.join(TRIGGER_NAMES)}."
    )
