"""The choices that are remembered: the page of them all, and the one on how to call in morra."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from babel import Locale
from pygame import FRect

from handmorra.devices.camera.listing import number_of
from handmorra.games import MORRA
from handmorra.locale import LANGUAGES, N_, _
from handmorra.referee import MIN_TEMPO, Setup
from handmorra.storage.settings import Settings
from handmorra.ui import App, Screen, planning
from handmorra.ui.kit import draw_glove, legend, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows, upto
from handmorra.ui.match.figures import TEMPO_STEP, draw_words
from handmorra.ui.planning import setup_from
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

POINTS = range(1, 100)
ROWS = 6
TRIGGERS = {"beat": N_("On the beat"), "hold": N_("By holding still"), "pump": N_("By three pumps")}
# By a control's id, or by the way of throwing.
_HELP = {
    "points": N_("The points that win a match of this game. The ladder keeps the usual points."),
    "tempo": N_("Throws a minute in this game."),
    "beat": N_("The game counts you in, and you throw on the beat."),
    "hold": N_("A sign counts once you hold it still. There is no beat."),
    "pump": N_("Pump your fist at your own pace, and throw on the third."),
    "relaxed": N_("More time to throw, for children and friends."),
    "calls": N_("By voice, by hand or by keys, and in which language you shout."),
    "practise-again": N_("The next match of each game begins with its practice."),
    "screen-language": N_(
        "The language on the screen. The one that you shout in is under “Calling in morra”."
    ),
    "camera": N_("Automatic takes the first colour camera that works."),
    "sound": N_("{key} turns the sound off and on anywhere."),
    "reduce_motion": N_("Less bouncing, shaking and confetti."),
    "fullscreen": N_("F11 does the same anywhere."),
}


class Calling(Screen[bool | None]):
    """True once a way is chosen. It is stored, and holds for every morra game."""

    def __init__(self, app: App, settings: Settings) -> None:
        """`settings` are those of the coming match of morra, and say which ways are open."""
        super().__init__(app)
        self._settings = settings
        self._game = planning.setup_from(settings).game
        self.ui.focus = settings.calls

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
        ui.tabs(
            "language",
            tabs,
            shouts,
            language,
            app.remembering(planning.language_setting(self._game)),
        )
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


class SettingsScreen(Screen[None]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shown, self._setup = app.settings, setup_from(app.settings)
        self._cameras = {it.number: it for it in app.equipment.list_cameras()}

    def update(self) -> None:
        # A user's game is read from its file, which is too slow for every frame.
        if self._shown is not self.app.settings:
            self._shown, self._setup = self.app.settings, setup_from(self.app.settings)

    def draw(self) -> None:
        body = self.ui.header(_("Settings"))
        page, foot = rows(body, [upto(620), fixed(64)], 16)
        match, general = (
            rows(side, [fixed(40), *[1] * ROWS], 14) for side in columns(page, [upto(560)] * 2, 28)
        )
        self._draw_match(*match)
        self._draw_general(*general)
        hovered = (id for id, place in self.ui.places.items() if place.collidepoint(self.ui.mouse))
        topic = next(hovered, self.ui.focus or "")
        words = _HELP.get(self.app.settings.trigger if topic == "trigger" else topic, "")
        self.canvas.text(_(words).format(key=legend("M")), inset(foot, 12, 0), color=theme.MIST)

    def _draw_match(self, title: FRect, *lines: FRect) -> None:
        ui, app, settings = self.ui, self.app, self.app.settings
        setup, game = self._setup, self._setup.game
        self.canvas.title(game.shown_title, title, theme.LARGE, theme.GOLD)
        points = settings.points.get(game.key, game.default_points)
        change = self._for_game("points")
        ui.stepper("points", lines[0], _("Points"), points, POINTS, change)
        tempos, change = range(MIN_TEMPO, setup.top_tempo + 1, TEMPO_STEP), self._for_game("tempo")
        ui.stepper("tempo", lines[1], _("Tempo"), round(setup.tempo), tempos, change)
        ways = {way: _(words) for way, words in TRIGGERS.items()}
        change = app.remembering("trigger")
        ui.chooser("trigger", lines[2], _("Throwing"), ways, settings.trigger, change)
        # Translators: a mode with wider timing, for children and friends.
        self._switch("relaxed", lines[3], _("Relaxed"))
        morra = settings if game.calling else replace(settings, game=MORRA.key)
        ui.button("calls", lines[4], _("Calling in morra"), partial(Calling, app, morra))
        again, is_open = partial(app.remember, practised=()), bool(settings.practised)
        ui.button("practise-again", lines[5], _("Practise again"), again, enabled=is_open)

    def _for_game(self, field: str) -> Callable[[Any], None]:
        """Remembers a value for the chosen game alone."""
        values, game = getattr(self.app.settings, field), self._setup.game
        return lambda value: self.app.remember(**{field: {**values, game.key: value}})

    def _draw_general(self, title: FRect, *lines: FRect) -> None:
        app = self.app
        self.canvas.title(_("This computer"), title, theme.LARGE, theme.GOLD)
        # Each is called by its own name, so that its speakers find it from any other.
        names: dict[str | None, str] = {None: _("Automatic")}
        names |= {code: sentence(Locale(code).language_name or code) for code in LANGUAGES}
        language, change = app.settings.screen_language, app.remembering("screen_language")
        self.ui.chooser("screen-language", lines[0], _("Language"), names, language, change)
        self._draw_camera(lines[1])
        is_on = not app.settings.muted
        self.ui.toggle("sound", lines[2], _("Sound"), is_on, lambda on: app.remember(muted=not on))
        self._switch("reduce_motion", lines[3], _("Reduce motion"))
        self._switch("fullscreen", lines[4], _("Full screen"))

    def _switch(self, field: str, rect: FRect, label: str) -> None:
        value = getattr(self.app.settings, field)
        self.ui.toggle(field, rect, label, value, self.app.remembering(field))

    def _draw_camera(self, rect: FRect) -> None:
        chosen, cameras = self.app.chosen_camera, self._cameras
        number = number_of(chosen.name, chosen.number, [*cameras.values()]) if chosen else None
        options: dict[int | None, str] = {None: _("Automatic")}
        options |= {it.number: f"{it.number}: {it.name}" for it in cameras.values()}
        options.setdefault(number, _("{number}: not plugged in").format(number=number))

        def choose(picked: int | None) -> None:
            self.app.choose_camera(None if picked is None else cameras[picked])

        self.ui.chooser("camera", rect, _("Camera"), options, number, choose)
