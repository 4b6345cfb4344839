"""The lesson's first screen: by which means the player wants to call."""

from collections.abc import Callable

from pygame import FRect

from handmorra.games import Game
from handmorra.storage.settings import Settings
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.planning import calls_lack
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.scene import Scene

WAYS = {
    "keys": ("By keys", "Your free hand presses a key for your guess."),
    "hand": ("By hand", "One hand throws, and the other shows your guess."),
    "voice": ("By voice", "Call aloud on the beat. You first teach the game your words."),
}


class CallingChoiceScene(Scene):
    """Stores the choice in the settings, leaves the stack and calls `then`."""

    def __init__(self, app: App, game: Game, settings: Settings, then: Callable[[], None]) -> None:
        """`settings` are those of the coming match, and say which ways are open."""
        super().__init__(app)
        self._game, self._settings, self._then = game, settings, then
        self.ui.focus = app.settings.calls

    def draw(self) -> None:
        body, is_left = self.ui.header("How will you call?")
        lead, body = cut_top(body, 64, 8)
        words = "You show fingers, and at the same instant you call what you expect."
        self.canvas.text(words, lead, 26)
        hint, body = cut_bottom(body, 48, 16)
        draw_pointing_hint(self.canvas, around(hint.center, 480, hint.h))
        for way, card in zip(WAYS, columns(body, len(WAYS), 20), strict=True):
            if self._draw_way(card, way):
                self.app.remember(calls=way)
                self.app.pop()
                self._then()
        if is_left:
            self.back()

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
            word = "Five!" if self._game.calling and self._game.calling.is_total else "Three!"
            self.canvas.pill(word, around(call.center, call.w, 56), 30, theme.INK, theme.CREAM)
