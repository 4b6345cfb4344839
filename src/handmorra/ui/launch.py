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
from handmorra.ui.job import Job
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.calibrating.voice import VoiceCalibration
from handmorra.ui.scenes.camera_wait import CameraWaitScene, VersusScene
from handmorra.ui.scenes.menu.home import MenuScene
from handmorra.ui.scenes.replay.scene import ReplayScene

__all__ = ["display_problem", "open_calibration", "open_match", "open_menu", "open_replay"]


def open_menu(equipment: Equipment | None) -> int:
    with App(equipment=equipment) as app:
        # The solver takes a second to load, which would otherwise stall the first press of Play.
        Job(lambda _: equilibrium_mix(load_game("rps")))
        app.run(MenuScene(app))
    return 0


def open_match(plan: Plan, on_event: Callable[[Event], None], equipment: Equipment | None) -> int:
    # Ctrl-C stops a match as closing the window does, and the recording is finished either way.
    with suppress(KeyboardInterrupt), App(plan.model, equipment=equipment) as app:

        def play(plan: Plan) -> None:
            app.push(MatchScene(app, plan, on_event))

        def begin() -> None:
            if plan.setup.has_camera and not isinstance(plan.source, Path):
                app.push(CameraWaitScene(app, plan, play))
            else:
                play(plan)

        app.run(VersusScene(app, plan.setup, begin))
    return 0


def open_replay(path: Path) -> int:
    with App() as app:
        app.run(ReplayScene(app, path))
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
            app.run(VoiceCalibration(app, game, profile_name))
        else:
            app.run(HandCalibration(app, game, profile_name, source))
    return 0
