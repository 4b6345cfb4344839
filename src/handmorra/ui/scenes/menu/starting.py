"""The way from the menu into a match: the camera, a first practice or lesson, then play."""

from dataclasses import replace

from handmorra.errors import HandmorraError
from handmorra.live.plan import Plan
from handmorra.storage.settings import Settings
from handmorra.ui.app import App
from handmorra.ui.planning import for_endurance, plan_from, setup_from, with_fresh_profiles
from handmorra.ui.scenes.camera_wait import CameraWaitScene
from handmorra.ui.scenes.match.scene import MatchScene
from handmorra.ui.scenes.morra_lesson.calling_choice import CallingChoiceScene
from handmorra.ui.scenes.morra_lesson.scene import MorraLessonScene
from handmorra.ui.scenes.practice.scene import PracticeEnd, PracticeScene
from handmorra.ui.scenes.rules import RulesScene


def start_match(app: App, plan: Plan | None = None) -> None:
    """Begin `plan`, or else the match that the settings describe."""
    plan = plan or plan_from(app.settings, app.warn)
    if plan.setup.has_camera:
        app.push(CameraWaitScene(app, plan, lambda plan: _introduce(app, plan)))
    else:
        _introduce(app, plan)


def _introduce(app: App, plan: Plan) -> None:
    setup = plan.setup
    is_new = not {_practice_name(plan), setup.game.key} & {*app.settings.practised, *app.skipped}
    if not is_new:
        _play(app, plan)
    elif not setup.has_camera:
        app.push(RulesScene(app, setup, lambda: _play_after_practice(app, plan, True)))
    elif setup.game.calling and setup.players == 1 and not _has_chosen_calls(app.settings):

        def practise() -> None:
            _practise(app, _with_chosen_calls(app, plan))

        app.push(CallingChoiceScene(app, _settings_of(app, plan), practise))
    else:
        _practise(app, plan)


def _has_chosen_calls(settings: Settings) -> bool:
    return settings.has_chosen_calls or settings.calls != Settings().calls


def _settings_of(app: App, plan: Plan) -> Settings:
    return for_endurance(app.settings) if plan.setup.endurance else app.settings


def _with_chosen_calls(app: App, plan: Plan) -> Plan:
    chosen = setup_from(_settings_of(app, plan))
    tempo = plan.setup.tempo if plan.setup.endurance else chosen.tempo
    setup = replace(plan.setup, calls=chosen.calls, left_handed=chosen.left_handed, tempo=tempo)
    return replace(plan, setup=replace(setup, language=chosen.language))


def _practise(app: App, plan: Plan) -> None:
    def go_on(end: PracticeEnd) -> None:
        if end is PracticeEnd.SKIPPED or not plan.setup.game.calling:
            _play_after_practice(app, plan, end is PracticeEnd.PASSED)
        else:
            _give_lesson(app, plan)

    # Whoever has chosen to shout does so at once, and tries their fingers in the lesson.
    if plan.setup.calls == "voice":
        _give_lesson(app, plan)
    else:
        app.push(PracticeScene(app, plan, go_on))


def _give_lesson(app: App, plan: Plan) -> None:
    try:
        app.push(MorraLessonScene(app, plan, lambda done: _play_after_practice(app, plan, done)))
    except HandmorraError as error:
        app.warn(str(error))


def _practice_name(plan: Plan) -> str:
    """Reading the rules for mouse play does not use up the practice with the camera."""
    return plan.setup.game.key + ("" if plan.setup.has_camera else " rules")


def _play_after_practice(app: App, plan: Plan, is_passed: bool) -> None:
    if is_passed:
        app.remember(practised=(*app.settings.practised, _practice_name(plan)))
    else:
        app.skipped.add(_practice_name(plan))
    _play(app, with_fresh_profiles(plan, app.warn))


def _play(app: App, plan: Plan) -> None:
    try:
        app.push(MatchScene(app, plan))
    except HandmorraError as error:
        app.warn(str(error))
