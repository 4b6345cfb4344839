"""The lesson's first screen: by which means the player wants to call."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from handmorra.storage.settings import Settings
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_left, cut_top, inset
from handmorra.ui.planning import calls_lack, language_setting, setup_from
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.match.calling import draw_words
from handmorra.ui.words import LANGUAGES, number_word, sentence

WAYS = {
    "voice": ("By voice", "Shout on the beat. This opens the microphone. No sound is stored."),
    "hand": ("By hand", "One hand throws, and the other shows your guess."),
    "keys": ("By keys", "Your free hand presses a key for your guess."),
}


class CallingChoiceScene(Scene):
    """Stores the choice, which holds for every morra game, leaves the stack and calls `then`."""

    def __init__(self, app: App, settings: Settings, then: Callable[[], None]) -> None:
        """`settings` are those of the coming match, and say which ways are open."""
        super().__init__(app)
        self._settings, self._then = settings, then
        self._setup = setup_from(settings)
        self.ui.focus = app.settings.calls

    def draw(self) -> None:
        body, is_left = self.ui.header("How will you call?")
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
        if is_left:
            self.back()

    def _draw_language(self, rect: FRect) -> None:
        setup = self._setup
        assert setup.game.calling
        tabs, words = cut_left(rect, 280, 16)
        draw_words(self.canvas, words, setup, setup.game.calling.calls)
        if (chosen := self.ui.tabs("language", tabs, LANGUAGES, setup.language)) != setup.language:
            self.app.remember(**{language_setting(setup.game): chosen})
            self._setup = replace(setup, language=chosen)

    def _draw_way(self, rect: FRect, way: str) -> bool:
        lack = calls_lack(self._settings, way)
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
            word = (
                sentence(number_word(self._setup, 5 if calling and calling.is_total else 3)) + "!"
            )
            self.canvas.pill(word, around(call.center, call.w, 56), 30, theme.INK, theme.CREAM)
