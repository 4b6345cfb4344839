"""The way from the menu into a match: the camera, a first practice or lesson, then play."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from handmorra.live.plan import Plan
from handmorra.storage.settings import Settings
from handmorra.ui import planning
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_left, cut_top, inset
from handmorra.ui.match.footer import draw_words
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.scenes.camera_wait import CameraWaitScene
from handmorra.ui.scenes.morra_lesson import MorraLessonScene
from handmorra.ui.scenes.practice import PracticeEnd, PracticeScene
from handmorra.ui.scenes.rules import RulesScene
from handmorra.ui.words import LANGUAGES, number_word, sentence

WAYS = {
    "voice": ("By voice", "Shout on the beat. This opens the microphone. No sound is stored."),
    "hand": ("By hand", "One hand throws, and the other shows your guess."),
    "keys": ("By keys", "Your free hand presses a key for your guess."),
}


def start_match(app: App, plan: Plan | None = None) -> None:
    """Begin `plan`, or else the match that the settings describe."""
    plan = plan or planning.plan_from(app.settings, app.warn)
    if plan.setup.has_camera:
        app.push(CameraWaitScene(app, plan, lambda plan: _introduce(app, plan)))
    else:
        _introduce(app, plan)


def _introduce(app: App, plan: Plan) -> None:
    setup = plan.setup
    is_new = not {_practice_name(plan), setup.game.key} & {*app.settings.practised, *app.skipped}
    has_chosen = app.settings.has_chosen_calls or app.settings.calls != Settings().calls
    if not is_new:
        _play(app, plan)
    elif not setup.has_camera:
        app.push(RulesScene(app, setup, lambda: _play_after_practice(app, plan, True)))
    elif setup.game.calling and setup.players == 1 and not has_chosen:

        def practise() -> None:
            _practise(app, _with_chosen_calls(app, plan))

        app.push(CallingChoiceScene(app, _settings_of(app, plan), practise))
    else:
        _practise(app, plan)


def _settings_of(app: App, plan: Plan) -> Settings:
    return planning.for_endurance(app.settings) if plan.setup.endurance else app.settings


def _with_chosen_calls(app: App, plan: Plan) -> Plan:
    chosen = planning.setup_from(_settings_of(app, plan))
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
    with app.reporting():
        app.push(MorraLessonScene(app, plan, lambda done: _play_after_practice(app, plan, done)))


def _practice_name(plan: Plan) -> str:
    """Reading the rules for mouse play does not use up the practice with the camera."""
    return plan.setup.game.key + ("" if plan.setup.has_camera else " rules")


def _play_after_practice(app: App, plan: Plan, is_passed: bool) -> None:
    if is_passed:
        app.remember(practised=(*app.settings.practised, _practice_name(plan)))
    else:
        app.skipped.add(_practice_name(plan))
    _play(app, planning.with_fresh_profiles(plan, app.warn))


def _play(app: App, plan: Plan) -> None:
    with app.reporting():
        app.push(MatchScene(app, plan))


class CallingChoiceScene(Scene):
    """Stores the choice, which holds for every morra game, leaves the stack and calls `then`."""

    def __init__(self, app: App, settings: Settings, then: Callable[[], None]) -> None:
        """`settings` are those of the coming match, and say which ways are open."""
        super().__init__(app)
        self._settings, self._then = settings, then
        self._setup = planning.setup_from(settings)
        self.ui.focus = app.settings.calls

    def draw(self) -> None:
        body = self.ui.header("How will you call?")
        lead, body = cut_top(body, 50, 8)
        words = "You show fingers, and at the same instant you call what you expect."
        self.canvas.text(words, lead, 26)
        hint, body = cut_bottom(body, 48, 10)
        draw_pointing_hint(self.canvas, around(hint.center, 480, hint.h))
        language, body = cut_bottom(body, 66, 16)
        self._draw_language(language)
        for way, card in zip(WAYS, columns(body, len(WAYS), 20), strict=True):
            if self._draw_way(card, way):
                self.app.remember(calls=way, has_chosen_calls=True)
                self.app.pop()
                self._then()

    def _draw_language(self, rect: FRect) -> None:
        setup = self._setup
        assert setup.game.calling
        tabs, words = cut_left(rect, 280, 16)
        draw_words(self.canvas, words, setup, setup.game.calling.calls)
        if (chosen := self.ui.tabs("language", tabs, LANGUAGES, setup.language)) != setup.language:
            self.app.remember(**{planning.language_setting(setup.game): chosen})
            self._setup = replace(setup, language=chosen)

    def _draw_way(self, rect: FRect, way: str) -> bool:
        lack = planning.calls_lack(self._settings, way)
        with self.ui.inert(bool(lack)):
            touch = self.ui.touch(way, rect)
        face = inset(self.ui.slab(rect, touch, theme.NIGHT if lack else theme.DUSK), 20)
        note, rest = cut_bottom(face, 100, 0)
        title, picture = cut_bottom(rest, 54)
        self._draw_picture(around(picture.center, min(picture.w, 1.4 * picture.h), picture.h), way)
        self.canvas.title(WAYS[way][0], title, 38, theme.FADED if lack else theme.GOLD)
        self.canvas.text(f"This needs {lack}." if lack else WAYS[way][1], note, top=True)
        return touch.is_pressed

    def _draw_picture(self, rect: FRect, way: str) -> None:
        call, throw = columns(rect, 2, 4)
        draw_glove(self.canvas, "2", throw, theme.BLUE)
        if way == "hand":
            draw_glove(self.canvas, "3", call, theme.GOLD, mirrored=True)
        elif way == "keys":
            key = around(call.center, 84)
            self.canvas.box(key, theme.INK)
            self.canvas.title("3", key, 48)
        else:
            calling = self._setup.game.calling
            call_number = 5 if calling and calling.is_total else 3
            word = sentence(number_word(self._setup, call_number)) + "!"
            self.canvas.pill(word, around(call.center, call.w, 56), 30, theme.INK, theme.CREAM)
