"""The first screen: choose a game and an opponent, and play."""

import math
from collections.abc import Callable

from pygame import FRect

from handmorra.engine.auto_pause import IDLE
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES
from handmorra.live.hand_source import HandSource
from handmorra.storage.games import game_by_key
from handmorra.ui.app import App
from handmorra.ui.gesture import StartGesture
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_right, cut_top, inset, rows
from handmorra.ui.planning import profile_name, setup_from
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.lab import LabScene
from handmorra.ui.scenes.menu.options import OPPONENTS, OptionsScene, points_stepper
from handmorra.ui.scenes.menu.starting import start_match
from handmorra.ui.scenes.profiles import ProfilesScene
from handmorra.ui.scenes.recordings import RecordingsScene
from handmorra.ui.scenes.rules import RulesScene

# A game's short name, and the hands on its card.
CARDS = {
    "well": ("The well", ("paper", "well")),
    "rps": ("Classic", ("stone", "scissors")),
    "morra": ("Morra", ("2", "5")),
    "murra": ("Murra", ("4", "1")),
    "morra3": ("Three-finger", ("1", "3")),
}
LEVELS = ("novice", "equilibrium", "adaptive")
LEVEL_NOTES = {
    "novice": "Easy has a habit. Spot it, and win.",
    "equilibrium": "Fair cannot be beaten on average, only by luck.",
    "adapted": "Tally plays against the moves that you favour.",
    "adaptive": "Hard learns your habits and tells you which it used.",
}
# Screens on which people stay a while, and that have no use for the camera.
BLIND_PLACES = ("profiles", "coach", "lab", "recordings")


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ui.focus = "play"
        self._camera = CameraView()
        self._gesture = StartGesture()
        self._hand_source: HandSource | None = None
        self._failure: str | None = None
        self._active_at = app.now

    def enter(self) -> None:
        self._gesture, self._active_at = StartGesture(), self.app.now

    def update(self) -> None:
        app = self.app
        is_idle = app.now - max(self._active_at, app.touched_at or -math.inf) > IDLE
        if is_idle or self._failure or app.settings.input != "camera" or not app.settings.players:
            app.close_hand_source()
            self._hand_source = None
            return
        self._hand_source = app.hand_source()
        try:
            seen = self._hand_source.poll()
        except HandmorraError as error:
            self._failure = str(error)
            return
        if seen and seen[-1].hands:
            self._active_at = app.now
        if self._gesture.watch(self._hand_source.latest):
            start_match(app)

    def back(self) -> None:
        """Escape leads to the way out and not through it: it is often pressed once too often."""
        if self.ui.focus == "quit":
            self.app.pop()
        self.ui.focus = "quit"

    def draw(self) -> None:
        top, rest = cut_top(self.canvas.area, 62)
        games, rest = cut_top(rest, 136, 16)
        bottom, rest = cut_bottom(rest, 52, 16)
        view, choices = columns(rest, 2, 20)
        self._draw_title(top)
        self._draw_games(games)
        self._draw_view(view)
        self._draw_choices(choices)
        self._draw_places(bottom)
        if self.ui.button("quit", cut_right(inset(top, 0, 7), 110)[0], "Quit", size=20):
            self.app.pop()

    def _draw_title(self, rect: FRect) -> None:
        hand = self.canvas.title("Hand", rect, 62, theme.CREAM, "left")
        name = self.canvas.title("morra", rect.move(hand.w, 0), 62, theme.GOLD, "left")
        words = FRect(name.right + 22, rect.y + 14, rect.right - name.right - 150, rect.h - 14)
        self.canvas.text("Real hands. It never peeks.", words, theme.NORMAL, theme.MIST, "left")

    def _draw_games(self, rect: FRect) -> None:
        for name, cell in zip(GAME_NAMES, columns(rect, len(GAME_NAMES), 14), strict=True):
            title, signs = CARDS[name]
            touch = self.ui.touch(f"game-{name}", cell)
            is_chosen = name == self.app.settings.game
            face = self.ui.slab(cell, touch, theme.GOLD if is_chosen else theme.DUSK)
            words, picture = cut_bottom(inset(face, 8, 6), 32, 0)
            for side, sign in enumerate(signs):
                bob = 3 * math.sin(4 * self.app.now + 2 * side) * is_chosen
                spot = around((picture.centerx + 76 * (side - 0.5), picture.centery + bob), 86)
                draw_glove(self.canvas, sign, spot, theme.SEAT_COLORS[side], mirrored=side == 0)
            self.canvas.title(title, words, 25, theme.INK if is_chosen else theme.CREAM)
            if touch.is_pressed:
                self.app.remember(game=name)

    def _draw_view(self, rect: FRect) -> None:
        hand_source = self._hand_source
        if hand_source and hand_source.latest and not hand_source.trouble:
            hands = [Marked(hand, theme.BLUE) for hand in hand_source.latest.hands]
            self._camera.draw(self.canvas, rect, hand_source.picture, hands)
            strip = cut_bottom(inset(rect, 16), 58)[0]
            self._gesture.draw(
                self.canvas, around(strip.center, 370, 58), "Hold up two fingers to play"
            )
            return
        self.canvas.panel(rect)
        words, picture = cut_bottom(inset(rect, 20, 14), 96, 4)
        signs = game_by_key(self.app.settings.game).signs
        turn, share = divmod(self.app.now / 1.6, 1)
        opened = min(share - 0.1, 1 - share) / 0.1
        draw_glove(self.canvas, signs[int(turn) % len(signs)], picture, theme.RED, opened=opened)
        self.canvas.text(self._why_no_picture(), words, theme.NORMAL - 2, theme.MIST)

    def _why_no_picture(self) -> str:
        if not self.app.settings.players:
            return "The computers play, and you watch."
        if self.app.settings.input == "mouse":
            return "Click a figure to throw it, or press its key."
        if self._hand_source:
            return self._hand_source.trouble or "Opening the camera…"
        return self._failure or "The camera is resting. Move the mouse to wake it."

    def _draw_choices(self, rect: FRect) -> None:
        ui, app, settings = self.ui, self.app, self.app.settings
        setup = setup_from(settings)
        title, level, note, points, by, play = rows(rect, [36, 54, 22, 54, 54, 76], 11)
        self.canvas.title(setup.game.title, title, theme.LARGE)
        levels = {name: OPPONENTS[name] for name in dict.fromkeys((*LEVELS, settings.opponent))}
        if (opponent := ui.tabs("opponent", level, levels, settings.opponent)) != settings.opponent:
            app.remember(opponent=opponent)
        self.canvas.text(
            LEVEL_NOTES.get(opponent, ""), note.move(0, -3), theme.SMALL + 1, theme.MIST
        )
        points_stepper(app, ui, points)
        inputs = {"camera": "Camera", "mouse": "Mouse and keys"}
        if (chosen := ui.tabs("input", by, inputs, settings.input)) != settings.input:
            app.remember(input=chosen)
        seats = len(setup.seats)
        label = "Play" if (setup.players, seats) == (1, 2) else f"Play, {seats} seats"
        if ui.button("play", play, label, primary=True, size=theme.TITLE):
            start_match(app)

    def _draw_places(self, rect: FRect) -> None:
        app, game = self.app, game_by_key(self.app.settings.game)
        places: dict[str, Callable[[], Scene]] = {
            "rules": lambda: RulesScene(app, game),
            "settings": lambda: OptionsScene(app),
            "calibrate": lambda: HandCalibration(app, game, profile_name(app.settings, 0)),
            "profiles": lambda: ProfilesScene(app),
            "coach": lambda: CoachScene(app, game, None),
            "lab": lambda: LabScene(app),
            "recordings": lambda: RecordingsScene(app),
        }
        cells = columns(rect, [len(place) + 5 for place in places])
        for (place, make), cell in zip(places.items(), cells, strict=True):
            if self.ui.button(place, cell, place.capitalize(), size=21):
                if place in BLIND_PLACES:
                    app.close_hand_source()
                try:
                    app.push(make())
                except HandmorraError as error:
                    app.warn(str(error))
