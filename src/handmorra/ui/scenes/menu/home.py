"""The first screen, where a game is chosen and play begins, and its page of more games."""

import math
import os
from collections.abc import Callable

from pygame import FRect

from handmorra.analysis.ladder import Ladder
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, load_game
from handmorra.games.catalogue import in_menu_order
from handmorra.live.hand_source import HandSource
from handmorra.opponents.rivals import LADDER
from handmorra.referee.auto_pause import IDLE
from handmorra.storage.games import games_folder, own_games
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.listing import Pager
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.planning import calls_lack, endurance_plan, language_setting, setup_from
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.friends.scene import FriendsScene
from handmorra.ui.scenes.lab.scene import LabScene
from handmorra.ui.scenes.menu.cards import Choices, count_words, draw_rungs, game_card, title_size
from handmorra.ui.scenes.menu.options import CALLS, OptionsScene
from handmorra.ui.scenes.menu.record import RecordScene
from handmorra.ui.scenes.menu.rivals import RivalsScene
from handmorra.ui.scenes.menu.starting import start_match
from handmorra.ui.scenes.profiles import ProfilesScene
from handmorra.ui.scenes.recordings import RecordingsScene
from handmorra.ui.scenes.rules import RulesScene
from handmorra.ui.words import INPUT_NAMES, LANGUAGES, short_name

# Screens on which people stay a while, and that have no use for the camera.
SCREENS_WITHOUT_CAMERA = ("profiles", "coach", "lab", "recordings")
# The least height of a control, which a pointing hand must be able to hold still on.
TARGET = 62

WARNING_HEIGHT = 80


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ui.focus = "play"
        self._camera = CameraView()
        self._hand_source: HandSource | None = None
        self._failure: str | None = None

    def enter(self) -> None:
        self._active_at = self.app.now
        self._choices = Choices(self.app)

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

    def back(self) -> None:
        """Escape first moves the focus to Quit, since it is often pressed once too often."""
        if self.ui.focus == "quit":
            self.app.pop()
        self.ui.focus = "quit"

    def draw(self) -> None:
        top, rest = layout.cut_top(self.canvas.area, TARGET)
        games, rest = layout.cut_top(rest, rest.h * 0.195, 14)
        bottom, rest = layout.cut_bottom(rest, TARGET, 14)
        you, match = layout.columns(rest, [5, 6], 18)
        self._draw_games(games)
        self._draw_you(you)
        self._draw_match(match)
        self._draw_places(bottom)
        self._draw_top(top)

    @property
    def _motion_time(self) -> float:
        return 0.5 if self.app.settings.reduce_motion else self.app.now

    def _draw_top(self, rect: FRect) -> None:
        way_out, rest = layout.cut_right(rect, 110)
        player, rest = layout.cut_right(rest, 210)
        hand = self.canvas.title("Hand", rest, 58, theme.CREAM, "left")
        name = self.canvas.title("morra", rest.move(hand.w, 0), 58, theme.GOLD, "left")
        words = FRect(name.right + 18, rest.y + 14, rest.right - name.right - 18, rest.h - 14)
        self.canvas.text("Real hands. It never peeks.", words, theme.NORMAL - 3, theme.MIST, "left")
        touch = self.ui.touch("profiles", player)
        label, who = layout.rows(layout.inset(self.ui.slab(player, touch), 12, 3), [2, 3], 0)
        self.canvas.text("Profile", label, theme.SMALL - 2, theme.MIST)
        self.canvas.title(short_name(self._choices.profile.name), who, theme.NORMAL)
        if touch.is_pressed:
            self._open("profiles", lambda: ProfilesScene(self.app))
        if self.ui.button("quit", way_out, "Quit"):
            self.app.pop()

    def _draw_games(self, rect: FRect) -> None:
        ui, chosen, now = self.ui, self._choices.setup.game, self._motion_time
        *cells, last = layout.columns(rect, len(GAME_NAMES) + 1)
        for name, cell in zip(GAME_NAMES, cells, strict=True):
            if game_card(ui, f"game-{name}", cell, load_game(name), name == chosen.key, now):
                self.app.remember(game=name)
        if chosen.key in GAME_NAMES:
            touch = ui.touch("more-games", last)
            face = layout.inset(ui.slab(last, touch, theme.DUSK), 8, 6)
            words, picture = layout.cut_bottom(face, 32, 0)
            for step in (-1, 0, 1):
                self.canvas.disc((picture.centerx + 28 * step, picture.centery + 4), 9, theme.MIST)
            self.canvas.title("More games", words, title_size(last))
            is_pressed = touch.is_pressed
        else:
            is_pressed = game_card(ui, "more-games", last, chosen, True, now)
        if is_pressed:
            self.app.push(GamesScene(self.app))

    def _draw_you(self, rect: FRect) -> None:
        """The camera's picture, and how the player throws and calls."""
        ui, app, setup = self.ui, self.app, self._choices.setup
        inputs, view = layout.cut_bottom(rect, TARGET)
        calls = None
        if setup.game.calling and setup.has_camera:
            calls, (inputs, view) = inputs, layout.cut_bottom(view, TARGET)
        self._draw_view(view)
        if (chosen := ui.tabs("input", inputs, INPUT_NAMES, setup.input)) != setup.input:
            app.remember(input=chosen)
        if calls:
            language, calls = layout.cut_right(calls, 112, 8)
            if ui.button("language", language, LANGUAGES[setup.language], size=theme.NORMAL):
                other = next(it for it in LANGUAGES if it != setup.language)
                app.remember(**{language_setting(setup.game): other})
            label, tabs = layout.cut_left(calls, 46, 4)
            self.canvas.text("Call by", label, theme.SMALL + 1, theme.MIST)
            if (chosen := ui.tabs("calls", tabs, CALLS, setup.calls)) != setup.calls:
                if lack := calls_lack(app.settings, chosen):
                    app.warn(f"That way of calling needs {lack}. Change it in Settings.")
                else:
                    app.remember(calls=chosen, has_chosen_calls=True)

    def _draw_view(self, rect: FRect) -> None:
        hand_source = self._hand_source
        if hand_source and hand_source.latest and not hand_source.trouble:
            hands = [Marked(hand, theme.BLUE) for hand in hand_source.latest.hands]
            self._camera.draw(self.canvas, rect, hand_source.picture, hands)
            strip = layout.cut_bottom(layout.inset(rect, 14), 54)[0]
            draw_pointing_hint(self.canvas, layout.around(strip.center, min(strip.w, 460), 54))
            return
        self.canvas.panel(rect)
        words, picture = layout.cut_bottom(layout.inset(rect, 20, 14), 96, 4)
        signs = self._choices.setup.game.signs
        turn, share = divmod(self._motion_time / 1.6, 1)
        opened = min(share - 0.1, 1 - share) / 0.1
        draw_glove(self.canvas, signs[int(turn) % len(signs)], picture, theme.BLUE, opened=opened)
        self.canvas.text(self._why_no_picture(), words, theme.NORMAL - 2, theme.MIST)

    def _why_no_picture(self) -> str:
        if not self.app.settings.players:
            return "The computers play, and you watch."
        if self.app.settings.input == "mouse":
            return "Click a sign to throw it, or press its key."
        if self._hand_source:
            return self._hand_source.trouble or "Opening the camera…"
        return self._failure or "The camera is resting. Move the mouse to wake it."

    def _draw_match(self, rect: FRect) -> None:
        """Who waits on the other side, and the ways to begin."""
        ui, app, setup = self.ui, self.app, self._choices.setup
        others, rest = layout.cut_bottom(rect, TARGET)
        play, card = layout.cut_bottom(rest, 84)
        self._draw_rival(card)
        seats = len(setup.seats)
        label = "Play" if (setup.players, seats) == (1, 2) else f"Play, {seats} seats"
        if ui.button("play", play, label, primary=True, size=theme.TITLE + 4):
            start_match(app)
        friend, *endurance = layout.columns(others, 2 if setup.game.calling else 1)
        if ui.button("friend", friend, "Play a friend", size=theme.NORMAL + 2):
            app.push(FriendsScene(app))
        best = self._choices.profile.best_tempos.get(setup.game.key)
        label = f"Endurance · best {best:g}" if best else "Endurance"
        if endurance and ui.button("endurance", endurance[0], label, size=theme.NORMAL + 2):
            start_match(app, endurance_plan(app.settings, app.warn))

    def _draw_rival(self, rect: FRect) -> None:
        canvas, choices = self.canvas, self._choices
        setup, rival = choices.setup, choices.setup.rival
        touch = self.ui.touch("rivals", rect)
        face = self.ui.slab(rect, touch, theme.DUSK)
        if touch.is_pressed:
            scene = RivalsScene(self.app) if setup.computers else OptionsScene(self.app, "table")
            self.app.push(scene)
        if not setup.computers:
            title, words = layout.rows(layout.around(face.center, face.w - 40, 130), 2, 0)
            canvas.title(f"{setup.players} people, no computer", title, 34)
            canvas.text("Press to change who sits at the table.", words, color=theme.MIST)
            return
        side = min(face.h - 8, face.w * 0.44)
        picture, words = layout.cut_left(face, side + 10, 6)
        expression = Expression.KEEN if touch.is_hovered else Expression.CALM
        bust = layout.around((picture.centerx + 4, face.bottom - side / 2), side)
        draw_portrait(canvas, rival.id, bust, expression)
        height = min(words.h - 24, 230)
        words = layout.around((words.centerx - 8, words.centery), words.w - 16, height)
        mode, name, epithet, progress, change = layout.rows(words, [26, 54, 28, 46, 30], 2)
        record, key = choices.profile.record, setup.game.key
        if choices.is_ladder:
            climbed = Ladder(record, key).climbed
            is_done = climbed == len(LADDER)
            rung = f"Ladder · rival {climbed + 1} of {len(LADDER)}"
            place = "Ladder complete" if is_done else rung
            beads = FRect(progress.x - 3, progress.centery - 13, min(progress.w, 260), 26)
            draw_rungs(canvas, beads, climbed)
        else:
            place = f"Free play · to {setup.points}"
            met = count_words(record.against(key, rival.id).count)
            canvas.text(met, progress, theme.NORMAL - 2, align="left")
        canvas.title(place, mode, theme.SMALL + 2, theme.GOLD, "left")
        canvas.title(rival.name, name, 50, align="left")
        canvas.text(rival.epithet, epithet, theme.NORMAL - 1, theme.MIST, "left")
        canvas.pill("All rivals ›", change, theme.SMALL + 1, theme.CREAM, theme.RAISED, "left")

    def _draw_places(self, rect: FRect) -> None:
        app, game = self.app, self._choices.setup.game
        places: dict[str, Callable[[], Scene]] = {
            "rules": lambda: RulesScene(app, setup_from(app.settings)),
            "record": lambda: RecordScene(app),
            "coach": lambda: CoachScene(app, game, None),
            "recordings": lambda: RecordingsScene(app),
            "lab": lambda: LabScene(app),
            "calibrate": lambda: HandCalibration(app, game, self._choices.profile.name),
            "settings": lambda: OptionsScene(app),
        }
        cells = layout.columns(rect, [len(place) + 7 for place in places])
        for (place, make), cell in zip(places.items(), cells, strict=True):
            if self.ui.button(place, cell, place.capitalize(), size=21):
                self._open(place, make)

    def _open(self, place: str, make: Callable[[], Scene]) -> None:
        # A player who came by pointing needs the camera to get back.
        if place in SCREENS_WITHOUT_CAMERA and not self.app.pointer.place:
            self.app.close_hand_source()
        with self.app.reporting():
            self.app.push(make())


class GamesScene(Scene):
    """The games beyond the built-in five: the shipped example, and those in the user's folder."""

    def enter(self) -> None:
        warnings: list[str] = []
        self._games = in_menu_order(own_games(warnings.append))
        # The folder is named once, at the foot.
        self._warnings = [it.replace(f"{games_folder()}{os.sep}", "") for it in warnings]
        self._warning = 0
        self._pager = Pager(3, 2 if len(self._games) <= 6 else 3)
        keys = [game.key for game in self._games]
        chosen = keys.index(self.app.settings.game) if self.app.settings.game in keys else 0
        self._pager.show(chosen)
        self.ui.focus = f"game-{keys[chosen]}"

    def draw(self) -> None:
        body = self.ui.header("More games")
        note, grid = layout.cut_bottom(body, 48, 8)
        words = f"To add a game of your own, put its .toml file in {games_folder()}"
        self.canvas.text(words, note, theme.SMALL + 1, theme.MIST)
        if self._warnings:
            line, grid = layout.cut_bottom(grid, WARNING_HEIGHT)
            self._draw_warning(line)
        for index, cell in self._pager.cells(self.ui, grid, len(self._games)).items():
            game = self._games[index]
            is_chosen = game.key == self.app.settings.game
            if game_card(self.ui, f"game-{game.key}", cell, game, is_chosen, 0.0):
                self.app.remember(game=game.key)
                self.back()

    def _draw_warning(self, rect: FRect) -> None:
        """One warning at a time. It stays, to be read while the file is being mended."""
        self.canvas.box(rect, theme.INK)
        words, count = layout.inset(rect, 16, 8), len(self._warnings)
        if count > 1:
            button, words = layout.cut_right(words, 130)
            if self.ui.button("next-warning", button, f"{self._warning + 1} of {count} ›"):
                self._warning = (self._warning + 1) % count
        self.canvas.text(self._warnings[self._warning], words, color=theme.GOLD, align="left")
