"""Every choice that is remembered, on four pages. Each row has its explanation beside it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pygame import FRect

from handmorra.devices.camera.listing import number_of
from handmorra.games import MORRA
from handmorra.referee.setup import MAX_SEATS, MIN_SEATS, MIN_TEMPO, Setup
from handmorra.storage.profiles import DEFAULT_NAME, list_profiles
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.controls import legend
from handmorra.ui.kit.layout import around, columns, cut_top, rows
from handmorra.ui.match.figures import TEMPO_STEP
from handmorra.ui.planning import calls_lack, language_setting, profile_name
from handmorra.ui.scenes.calibrating.voice import VoiceCalibration
from handmorra.ui.scenes.menu.cards import Choices
from handmorra.ui.words import LANGUAGES

PAGES = {"match": "Match", "morra": "Morra", "table": "Table", "general": "General"}
TRIGGERS = {"beat": "On the beat", "hold": "By holding still", "pump": "By three pumps"}
CALLS = {"keys": "Keys", "hand": "Hand", "voice": "Voice"}
MOST_POINTS = 99
ROWS = 5
ROW_HEIGHT = 84
_TRIGGER_HELP = {
    "beat": "The game counts you in, and you throw on “Go!”.",
    "hold": "A sign counts once you hold it still. There is no beat.",
    "pump": "Pump your fist at your own pace, and throw on the third.",
}
_CALLS_HELP = {
    "keys": "Press a key for the fingers that you expect from your rival.",
    "voice": "Shout your call as you throw. No sound is stored.",
    "hand": "One hand throws. The other shows the fingers that you expect from your rival.",
}


class OptionsScene(Scene):
    def __init__(self, app: App, page: str = "match") -> None:
        super().__init__(app)
        self._page = page

    def enter(self) -> None:
        self._choices = Choices(self.app)
        self._profiles = [DEFAULT_NAME, *list_profiles()]
        self._cameras = self.app.equipment.list_cameras()

    def draw(self) -> None:
        body = self.ui.header("Settings")
        tabs, body = cut_top(around(body.center, min(body.w, 1100), body.h), 66, 22)
        self._page = self.ui.tabs("page", tabs, PAGES, self._page)
        body.h = min(body.h, ROWS * (ROW_HEIGHT + 16))
        draw_page = {
            "match": self._draw_match,
            "morra": self._draw_morra,
            "table": self._draw_table,
            "general": self._draw_general,
        }[self._page]
        draw_page(iter(rows(body, ROWS, 16)), self._choices.setup)

    def _draw_match(self, lines: Iterator[FRect], setup: Setup) -> None:
        ui, app, settings, game = self.ui, self.app, self.app.settings, setup.game
        points = settings.points.get(game.key, game.default_points)
        about = f"For free play of {game.title}. Its ladder is played to {game.default_points}."
        chosen = ui.stepper("points", self._row(lines, about), "Points", points, 1, MOST_POINTS)
        if chosen != points:
            app.remember(points={**settings.points, game.key: chosen})
        tempo = round(setup.tempo)
        row = self._row(lines, f"Throws a minute in {game.title}. + and − change it during play.")
        chosen = ui.stepper("tempo", row, "Tempo", tempo, MIN_TEMPO, setup.top_tempo, TEMPO_STEP)
        if chosen != tempo:
            app.remember(tempo={**settings.tempo, game.key: chosen})
        self._choose(self._row(lines, _TRIGGER_HELP[setup.trigger]), "Throw", "trigger", TRIGGERS)
        row = self._row(lines, "More time to throw, for children and friends.")
        self._switch(row, "Relaxed", "relaxed")
        row = self._row(lines, "The next match of each game begins with its practice.")
        if ui.button("practise-again", row, "Practise again", enabled=bool(settings.practised)):
            app.remember(practised=())

    def _draw_morra(self, lines: Iterator[FRect], setup: Setup) -> None:
        app, settings = self.app, self.app.settings
        game = setup.game if setup.game.calling else MORRA
        if lack := calls_lack(replace(settings, game=game.key), settings.calls):
            row = self._row(lines, f"This needs {lack}. Until then, you call by keys.", theme.GOLD)
        else:
            row = self._row(lines, _CALLS_HELP[settings.calls])
        way = self.ui.chooser("calls", row, "Call by", CALLS, settings.calls)
        if way != settings.calls:
            app.remember(calls=way, has_chosen_calls=True)
        row = self._row(lines, "When the other hand calls: your left throws, and your right calls.")
        self._switch(row, "Left-handed", "left_handed")
        row = self._row(lines, f"The language in which you and your rival call in {game.title}.")
        self._choose(row, "Language", language_setting(game), LANGUAGES)
        row = self._row(lines, "Only for another language or a dialect: say each number once.")
        if self.ui.button("teach-voice", row, "Teach my words"):
            app.push(VoiceCalibration(app, game, profile_name(settings, 0)))

    def _draw_table(self, lines: Iterator[FRect], setup: Setup) -> None:
        ui, app, players = self.ui, self.app, setup.players
        row = self._row(lines, "Two throw at a time, side by side. Whoever scores stays.")
        self._keep("players", ui.stepper("people", row, "People", players, 0, MAX_SEATS))
        fewest, most = max(0, MIN_SEATS - players), MAX_SEATS - players
        row = self._row(lines, "A table has two to four seats. The ladder is one against one.")
        computers = ui.stepper("computers", row, "Computers", setup.computers, fewest, most)
        if computers != setup.computers:
            app.remember(computers=computers)
        row = self._row(lines, "With four seats: the first and third against the other two.")
        if ui.toggle("teams", row, "Teams", setup.teams) != setup.teams:
            # Two pairs need four seats, so computers take the empty ones.
            app.remember(teams=not setup.teams, computers=most)
        names = [profile_name(app.settings, seat) for seat in range(MAX_SEATS)]
        if players == 1:
            cells = [self._row(lines, "It keeps your hand, your voice and your record.")]
        else:
            cells = [cell for line in lines for cell in columns(line, 2, 16)]
        for seat, cell in enumerate(cells[:players]):
            options = {name: name for name in (*self._profiles, names[seat])}
            label = "Profile" if players == 1 else setup.seat(seat).name
            name = ui.chooser(f"profile-{seat}", cell, label, options, names[seat])
            if name != names[seat]:
                app.remember(profiles=(*names[:seat], name, *names[seat + 1 :]))
                self._choices = Choices(app)

    def _draw_general(self, lines: Iterator[FRect], setup: Setup) -> None:
        self._choose_camera(self._row(lines, "Automatic takes the first colour camera that works."))
        row = self._row(lines, f"{legend('M')} turns the sound off and on anywhere.")
        self._keep("muted", not self.ui.toggle("sound", row, "Sound", not self.app.settings.muted))
        self._switch(self._row(lines, "F11 does the same anywhere."), "Full screen", "fullscreen")
        row = self._row(lines, "Less bouncing, shaking and confetti.")
        self._switch(row, "Reduce motion", "reduce_motion")

    def _row(self, lines: Iterator[FRect], about: str, ink: theme.Color = theme.MIST) -> FRect:
        """Write `about` on the next line, and return the room for its control."""
        control, words = columns(next(lines), [11, 8], 24)
        self.canvas.text(about, words, theme.NORMAL - 2, ink, "left")
        return control

    def _choose(self, rect: FRect, label: str, field: str, options: Mapping[Any, str]) -> None:
        value = getattr(self.app.settings, field)
        self._keep(field, self.ui.chooser(field, rect, label, options, value))

    def _choose_camera(self, rect: FRect) -> None:
        chosen, cameras = self.app.chosen_camera, {it.number: it for it in self._cameras}
        number = number_of(chosen.name, chosen.number, self._cameras) if chosen else None
        options: dict[int | None, str] = {None: "Automatic"}
        options |= {it.number: f"{it.number}: {it.name}" for it in self._cameras}
        options.setdefault(number, f"{number}: not plugged in")
        if (picked := self.ui.chooser("camera", rect, "Camera", options, number)) != number:
            self.app.choose_camera(None if picked is None else cameras[picked])

    def _switch(self, rect: FRect, label: str, field: str) -> None:
        id = field.replace("_", "-")
        self._keep(field, self.ui.toggle(id, rect, label, getattr(self.app.settings, field)))

    def _keep(self, field: str, value: object) -> None:
        if value != getattr(self.app.settings, field):
            self.app.remember(**{field: value})
