"""The ways into the window. Each returns an exit status once it is closed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from handmorra.games import Game, load_game
from handmorra.live.equipment import Equipment
from handmorra.live.plan import Plan
from handmorra.referee.events import Event
from handmorra.theory.mixes import equilibrium_mix
from handmorra.ui.app import App
from handmorra.ui.display import display_problem
from handmorra.ui.flows import main_menu, play_as_asked
from handmorra.ui.job import Job
from handmorra.ui.screens.replay import watch
from handmorra.ui.screens.teaching import calibrate
from handmorra.ui.screens.voice_teaching import teach_voice

__all__ = ["display_problem", "open_calibration", "open_match", "open_menu", "open_replay"]


def open_menu(equipment: Equipment | None) -> int:
    with App(equipment=equipment) as app:
        # The solver takes a second to load, which would otherwise stall the first press of Play.
        Job(lambda _: equilibrium_mix(load_game("rps")))
        app.run(main_menu(app))
    return 0


def open_match(plan: Plan, on_event: Callable[[Event], None], equipment: Equipment | None) -> int:
    # Ctrl-C stops a match as closing the window does, and the recording is finished either way.
    with suppress(KeyboardInterrupt), App(plan.model, equipment=equipment) as app:
        app.run(play_as_asked(app, plan, on_event))
    return 0


def open_replay(path: Path) -> int:
    with App() as app:
        app.run(watch(app, path))
    return 0


def open_calibration(
    game: Game,
    profile_name: str,
    voice: bool,
    source: int | Path | None,
    model: Path | None,
    equipment: Equipment | None,
) -> int:
    with App(model, equipment=equipment) as app:
        if voice:
            app.run(teach_voice(app, game, profile_name))
        else:
            app.run(calibrate(app, game, profile_name, source))
    return 0
