"""Every choice that is remembered."""

from collections.abc import Iterator, Mapping
from typing import Any

from pygame import FRect

from handmorra.devices.camera.listing import number_of
from handmorra.engine.setup import MAX_SEATS, MIN_SEATS, MIN_TEMPO, Setup
from handmorra.games import MORRA, MorraGame
from handmorra.opponents.rivals import RIVALS
from handmorra.storage.profiles import DEFAULT_NAME, list_profiles
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import columns, cut_bottom, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.planning import calls_lack, profile_name, setup_from
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.calibrating.voice import VoiceCalibration
from handmorra.ui.scenes.match.keys import TEMPO_STEP

OPPONENTS = {"ladder": "Ladder"} | {rival.id: rival.name for rival in RIVALS.values()}
TRIGGERS = {"beat": "On the beat", "hold": "By holding still", "pump": "By three pumps"}
CALLS = {"keys": "By key", "voice": "By voice"}
LANGUAGES = {"en": "In English", "it": "In Italian"}
MOST_POINTS = 99
ROWS = 9
_HELP = {
    "opponent": "Easy has a habit, Fair plays the equilibrium, Hard learns, Tally counts moves.",
    "points": "The points that win a match of this game.",
    "tempo": "Throws a minute, on the beat. + and − change it during play.",
    "trigger": "When a hand counts as thrown: on the game's beat, held still, or at your own pace.",
    "calls": "Calling by voice is for one player, with the camera, on the beat, in a morra game.",
    "language": "The language in which the computer calls its numbers aloud.",
    "camera": "Automatic takes the first colour camera that works. The menu shows what it sees.",
    "sound": "M turns the sound off and on anywhere.",
    "full-screen": "F11 does the same anywhere.",
    "people": "Two throw at a time, left and right of one camera. Whoever scores stays.",
    "computers": "A table has two to four seats.",
    "teams": "With four seats: the first and third against the second and fourth.",
    "teach-voice": "Say each number three times, in any language.",
    "practise-again": "The next match of each game begins with its practice.",
}


def points_stepper(app: App, ui: Widgets, rect: FRect) -> None:
    setup = setup_from(app.settings)
    points = ui.stepper("points", rect, "Points", setup.points, 1, MOST_POINTS)
    if points != setup.points:
        app.remember(points={**app.settings.points, setup.game.key: points})


class OptionsScene(Scene):
    def enter(self) -> None:
        self._profiles = [DEFAULT_NAME, *list_profiles()]
        self._cameras = self.app.equipment.list_cameras()

    def draw(self) -> None:
        body, is_left = self.ui.header("Settings")
        note, body = cut_bottom(body, 30)
        left, right = columns(body, 2, 24)
        setup = setup_from(self.app.settings)
        self._draw_play(iter(rows(left, ROWS, 10)), setup)
        self._draw_table(rows(right, ROWS, 10), setup)
        places = self.ui.places
        hovered = (name for name, rect in places.items() if rect.collidepoint(self.ui.mouse))
        about = _HELP.get(next(hovered, self.ui.focus or ""), "")
        self.canvas.text(about, note, theme.NORMAL - 2, theme.GOLD)
        if is_left:
            self.back()

    def _draw_play(self, cells: Iterator[FRect], setup: Setup) -> None:
        ui, settings = self.ui, self.app.settings
        self._choose(next(cells), "Opponent", "opponent", OPPONENTS)
        points_stepper(self.app, ui, next(cells))
        shown = round(setup.tempo)
        top = setup.top_tempo
        tempo = ui.stepper(
            "tempo", next(cells), "Tempo", shown, MIN_TEMPO, top, TEMPO_STEP, "a minute"
        )
        if tempo != shown:
            self.app.remember(tempo={**settings.tempo, setup.game.key: tempo})
        self._choose(next(cells), "Throw", "trigger", TRIGGERS)
        lack = calls_lack(settings, "voice")
        calls = {**CALLS, "voice": f"Voice needs\n{lack}"} if lack else CALLS
        self._choose(next(cells), "Calls", "calls", calls)
        self._choose(next(cells), "Rival calls", "language", LANGUAGES)
        self._choose_camera(next(cells))
        self._keep("muted", not ui.toggle("sound", next(cells), "Sound", not settings.muted))
        self._keep(
            "fullscreen", ui.toggle("full-screen", next(cells), "Full screen", settings.fullscreen)
        )

    def _draw_table(self, cells: list[FRect], setup: Setup) -> None:
        ui, app, players = self.ui, self.app, setup.players
        self._keep("players", ui.stepper("people", cells[0], "People", players, 0, MAX_SEATS))
        fewest, most = max(0, MIN_SEATS - players), MAX_SEATS - players
        computers = ui.stepper("computers", cells[1], "Computers", setup.computers, fewest, most)
        if computers != setup.computers:
            app.remember(computers=computers)
        if ui.toggle("teams", cells[2], "Teams", setup.teams) != setup.teams:
            # Two pairs need four seats, so computers take the empty ones.
            app.remember(teams=not setup.teams, computers=most)
        names = [profile_name(app.settings, seat) for seat in range(MAX_SEATS)]
        for seat in range(players):
            options = {name: name for name in (*self._profiles, names[seat])}
            label = "Profile" if players == 1 else setup.seat(seat).name
            name = ui.chooser(f"profile-{seat}", cells[3 + seat], label, options, names[seat])
            if name != names[seat]:
                app.remember(profiles=(*names[:seat], name, *names[seat + 1 :]))
        if ui.button("teach-voice", cells[-2], "Teach my voice"):
            game = setup.game if isinstance(setup.game, MorraGame) else MORRA
            app.push(VoiceCalibration(app, game, names[0]))
        if ui.button(
            "practise-again", cells[-1], "Practise again", enabled=bool(app.settings.practised)
        ):
            app.remember(practised=())

    def _choose(self, rect: FRect, label: str, field: str, options: Mapping[Any, str]) -> None:
        self._keep(
            field, self.ui.chooser(field, rect, label, options, getattr(self.app.settings, field))
        )

    def _choose_camera(self, rect: FRect) -> None:
        chosen, cameras = self.app.chosen_camera, {it.number: it for it in self._cameras}
        number = number_of(chosen.name, chosen.number, self._cameras) if chosen else None
        options: dict[int | None, str] = {None: "Automatic"}
        options |= {it.number: f"{it.number}: {it.name}" for it in self._cameras}
        options.setdefault(number, f"{number}: not plugged in")
        if (picked := self.ui.chooser("camera", rect, "Camera", options, number)) != number:
            self.app.choose_camera(None if picked is None else cameras[picked])

    def _keep(self, field: str, value: object) -> None:
        if value != getattr(self.app.settings, field):
            self.app.remember(**{field: value})
