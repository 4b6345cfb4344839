"""The choices that are remembered, on one page. The one that is pointed at is explained below."""

from collections.abc import Callable
from functools import partial
from typing import Any

from babel import Locale
from pygame import FRect

from handmorra.devices.camera.listing import number_of
from handmorra.locale import LANGUAGES, N_, _
from handmorra.referee.setup import MIN_TEMPO
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.keys import legend
from handmorra.ui.kit.layout import columns, fixed, inset, rows, upto
from handmorra.ui.match.figures import TEMPO_STEP
from handmorra.ui.planning import setup_from
from handmorra.ui.screen import Screen
from handmorra.ui.words import sentence

MOST_POINTS = 99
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


class SettingsScreen(Screen[None]):
    def __init__(self, app: App, choose_calls: Callable[[], object]) -> None:
        super().__init__(app)
        self._choose_calls = choose_calls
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
        ui.stepper("points", lines[0], _("Points"), points, range(1, MOST_POINTS + 1), change)
        tempos, change = range(MIN_TEMPO, setup.top_tempo + 1, TEMPO_STEP), self._for_game("tempo")
        ui.stepper("tempo", lines[1], _("Tempo"), round(setup.tempo), tempos, change)
        ways = {way: _(words) for way, words in TRIGGERS.items()}
        change = _remembering(app, "trigger")
        ui.chooser("trigger", lines[2], _("Throwing"), ways, settings.trigger, change)
        # Translators: a mode with wider timing, for children and friends.
        self._switch("relaxed", lines[3], _("Relaxed"))
        ui.button("calls", lines[4], _("Calling in morra"), self._choose_calls)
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
        language, change = app.settings.screen_language, _remembering(app, "screen_language")
        self.ui.chooser("screen-language", lines[0], _("Language"), names, language, change)
        self._draw_camera(lines[1])
        is_on = not app.settings.muted
        self.ui.toggle("sound", lines[2], _("Sound"), is_on, lambda on: app.remember(muted=not on))
        self._switch("reduce_motion", lines[3], _("Reduce motion"))
        self._switch("fullscreen", lines[4], _("Full screen"))

    def _switch(self, field: str, rect: FRect, label: str) -> None:
        value = getattr(self.app.settings, field)
        self.ui.toggle(field, rect, label, value, _remembering(self.app, field))

    def _draw_camera(self, rect: FRect) -> None:
        chosen, cameras = self.app.chosen_camera, self._cameras
        number = number_of(chosen.name, chosen.number, [*cameras.values()]) if chosen else None
        options: dict[int | None, str] = {None: _("Automatic")}
        options |= {it.number: f"{it.number}: {it.name}" for it in cameras.values()}
        options.setdefault(number, _("{number}: not plugged in").format(number=number))

        def choose(picked: int | None) -> None:
            self.app.choose_camera(None if picked is None else cameras[picked])

        self.ui.chooser("camera", rect, _("Camera"), options, number, choose)


def _remembering(app: App, field: str) -> Callable[[Any], None]:
    return lambda value: app.remember(**{field: value})
