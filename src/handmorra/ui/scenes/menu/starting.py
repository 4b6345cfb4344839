"""The way from the menu into a match: the camera, a first practice, then play."""

from handmorra.errors import HandmorraError
from handmorra.live.plan import Plan
from handmorra.ui.app import App
from handmorra.ui.planning import plan_from, with_fresh_profiles
from handmorra.ui.scenes.calibrating.voice import VoiceCalibration
from handmorra.ui.scenes.camera_wait import CameraWaitScene
from handmorra.ui.scenes.match.scene import MatchScene
from handmorra.ui.scenes.practice.scene import PracticeScene
from handmorra.ui.scenes.rules import RulesScene


def start_match(app: App, plan: Plan | None = None) -> None:
    """Begin `plan`, or else the match that the settings describe."""
    plan = plan or plan_from(app.settings, app.warn)
    if plan.setup.calls == "voice" and plan.profiles[0].voice is None:
        app.warn("To call aloud, first teach the game your words for the numbers.")
        app.push(VoiceCalibration(app, plan.setup.game, plan.profiles[0].name))
    elif plan.setup.has_camera:
        app.push(CameraWaitScene(app, plan, lambda plan: _practise(app, plan)))
    else:
        _practise(app, plan)


def _practise(app: App, plan: Plan) -> None:
    game = plan.setup.game
    # Reading the rules for mouse play does not use up the practice with the camera.
    lesson = game.key if plan.setup.has_camera else f"{game.key} rules"

    def play() -> None:
        app.remember(practised=(*app.settings.practised, lesson))
        _play(app, with_fresh_profiles(plan, app.warn))

    if {lesson, game.key} & set(app.settings.practised):
        _play(app, plan)
    elif plan.setup.has_camera:
        app.push(PracticeScene(app, plan, play))
    else:
        app.push(RulesScene(app, game, play))


def _play(app: App, plan: Plan) -> None:
    try:
        app.push(MatchScene(app, plan))
    except HandmorraError as error:
        app.warn(str(error))
