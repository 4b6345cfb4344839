"""How the player calls in morra. It is asked before the first match, and opened from Settings."""

from functools import partial

from pygame import FRect

from handmorra.locale import N_, _
from handmorra.referee.setup import Setup
from handmorra.storage.settings import Settings
from handmorra.ui import planning
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.match.calls import draw_words
from handmorra.ui.screen import Screen
from handmorra.ui.screens.voice_teaching import teach_voice
from handmorra.ui.words import number_word, sentence

WAYS = {
    "voice": (
        N_("By voice"),
        N_("Shout on the beat. This opens the microphone. No sound is stored."),
    ),
    "hand": (N_("By hand"), N_("One hand throws, and the other shows your guess.")),
    "keys": (N_("By keys"), N_("Your free hand presses a key for your guess.")),
}


class Calling(Screen[bool]):
    """True once a way is chosen. It is stored, and holds for every morra game."""

    def __init__(self, app: App, settings: Settings) -> None:
        """`settings` are those of the coming match of morra, and say which ways are open."""
        super().__init__(app)
        self._settings = settings
        self._game = planning.setup_from(settings).game
        self.ui.focus = settings.calls

    def back(self) -> None:
        self.finish(False)

    def draw(self) -> None:
        app, ui = self.app, self.ui
        language = planning.language_of(app.settings, self._game)
        setup = Setup(game=self._game, points=1, tempo=self._game.default_tempo, language=language)
        body = ui.header(_("How will you call?"))
        lead, ways, numbers, extras = rows(body, [fixed(50), 1, fixed(66), fixed(58)], 14)
        words = _("You show fingers, and at the same instant you call what you expect.")
        self.canvas.text(words, lead, 26)
        for way, card in zip(WAYS, columns(ways, len(WAYS), 20), strict=True):
            self._draw_way(card, way, setup)
        tabs, spoken = columns(numbers, [fixed(280), 1], 16)
        shouts = {"en": _("Shout in English"), "it": _("Shout in Italian")}
        ui.tabs("language", tabs, shouts, language, self._choose_language)
        assert self._game.calling
        draw_words(self.canvas, spoken, setup, self._game.calling.calls)
        teach, swap = columns(extras, 2, 20)
        teaching = partial(teach_voice, app, self._game, planning.profile_name(app.settings, 0))
        ui.button("teach-voice", teach, _("Shout in my own words"), teaching)
        label, is_left = _("My left hand throws"), app.settings.left_handed
        ui.toggle("left-handed", swap, label, is_left, lambda it: app.remember(left_handed=it))

    def _choose(self, way: str) -> None:
        self.app.remember(calls=way, has_chosen_calls=True)
        self.finish(True)

    def _choose_language(self, language: str) -> None:
        self.app.remember(**{planning.language_setting(self._game): language})

    def _draw_way(self, rect: FRect, way: str, setup: Setup) -> None:
        lack, (title, words) = planning.calls_lack(self._settings, way), WAYS[way]
        with self.ui.inert(bool(lack)):
            ground = theme.NIGHT if lack else theme.DUSK
            face = self.ui.slab(way, rect, partial(self._choose, way), ground)
        if self.app.settings.has_chosen_calls and way == self.app.settings.calls:
            self.canvas.outline(face, theme.GOLD, 4)
        picture, heading, note = rows(inset(face, 18), [1, fixed(54), fixed(116)], 4)
        pair = around(picture.center, min(picture.w, 1.6 * picture.h), picture.h)
        call, throw = columns(pair, 2, 4)
        draw_glove(self.canvas, "2", throw, theme.BLUE)
        if way == "hand":
            draw_glove(self.canvas, "3", call, theme.GOLD, mirrored=True)
        elif way == "keys":
            self.canvas.box(around(call.center, 84), theme.INK)
            self.canvas.title("3", around(call.center, 84), 48)
        else:
            is_total = setup.game.calling and setup.game.calling.is_total
            word = f"{sentence(number_word(setup, 5 if is_total else 3))}!"
            self.canvas.pill(word, around(call.center, call.w, 56), 30, theme.INK, theme.CREAM)
        self.canvas.title(_(title), heading, 38, theme.FADED if lack else theme.GOLD)
        self.canvas.text(lack or _(words), note, top=True)
