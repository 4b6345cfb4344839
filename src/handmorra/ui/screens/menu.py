"""The first screen, with the camera's picture and the ways to begin, and its list of games."""

import math
import os
from datetime import date
from enum import StrEnum, auto
from functools import partial

from pygame import FRect

from handmorra.analysis.record import WINS_FOR_RUNG, Ladder, days_in_a_row, days_won
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, in_menu_order, load_game
from handmorra.live.equipment import HandSource
from handmorra.locale import _, ngettext
from handmorra.opponents.rivals import LADDER, PIP
from handmorra.referee import IDLE
from handmorra.storage.games import games_folder, own_games
from handmorra.storage.settings import NEXT_ON_LADDER
from handmorra.ui import App, Screen
from handmorra.ui.kit import CameraView, Canvas, Marked, Pager, draw_glove, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.kit.marks import draw_crown, draw_flame, draw_tick
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.planning import first_profile, is_on_ladder, setup_from
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.words import goal_of, listed_title, profile_label, short_name, streak_of

# The hands that stand for a built-in game. Any other shows its last two signs.
EMBLEMS = {
    "well": ("paper", "well"),
    "rps": ("stone", "scissors"),
    "morra": ("2", "5"),
    "murra": ("4", "1"),
    "morra3": ("1", "3"),
}

# The least height of a control, which a pointing hand must be able to hold still on.
TARGET = 62


def draw_emblem(canvas: Canvas, rect: FRect, game: Game) -> None:
    size = min(rect.h, rect.w * 0.54)
    for side, sign in enumerate(EMBLEMS.get(game.key, game.signs[-2:])):
        spot = around((rect.centerx + 0.86 * size * (side - 0.5), rect.centery), size)
        draw_glove(canvas, sign, spot, theme.SEAT_COLORS[side], mirrored=side == 0)


class Games(Screen[Game | None]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        warnings: list[str] = []
        self._games = in_menu_order([*map(load_game, GAME_NAMES), *own_games(warnings.append)])
        # The folder is named once, at the foot.
        self._warnings = [it.replace(f"{games_folder()}{os.sep}", "") for it in warnings]
        keys = [game.key for game in self._games]
        chosen = keys.index(app.settings.game) if app.settings.game in keys else 0
        self._pager = Pager(3, 2 if len(keys) <= 6 else 3, chosen)
        self.ui.focus = f"game-{keys[chosen]}"

    def draw(self) -> None:
        body = self.ui.header(_("Games"))
        cards, warning, note = rows(body, [1, fixed(80 * bool(self._warnings)), fixed(48)])
        for index, cell in self._pager.cells(self.ui, cards, len(self._games)).items():
            self._draw_game(cell, self._games[index])
        if self._warnings:
            # The first stays, to be read while its file is being mended. Then the next one shows.
            self.canvas.box(warning, theme.INK)
            self.canvas.text(self._warnings[0], inset(warning, 16, 8), color=theme.GOLD)
        words = _("To add a game of your own, put its .toml file in {folder}")
        self.canvas.text(words.format(folder=games_folder()), note, theme.SMALL + 1, theme.MIST)

    def _draw_game(self, rect: FRect, game: Game) -> None:
        is_chosen = game.key == self.app.settings.game
        ground, ink = (theme.GOLD, theme.INK) if is_chosen else (theme.DUSK, theme.CREAM)
        face = self.ui.slab(f"game-{game.key}", rect, self.gives(game), ground)
        picture, words = rows(inset(face, 12, 10), [5, 2], 0)
        draw_emblem(self.canvas, picture, game)
        self.canvas.title(listed_title(game.key, game.title), words, theme.LARGE + 2, ink)


class Place(StrEnum):
    """Where the menu leads. Each is also the id of its control."""

    PLAY = auto()
    ENDURANCE = auto()
    DAILY = auto()
    CHILDREN = auto()
    FRIEND = auto()
    GAMES = auto()
    RULES = auto()
    RIVALS = auto()
    HISTORY = auto()
    LAB = auto()
    PROFILES = auto()
    SETTINGS = auto()


class Menu(Screen[Place | None]):
    """None to quit."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ui.focus = Place.PLAY
        self._camera = CameraView()
        self._hand_source: HandSource | None = None
        self._failure: str | None = None

    def enter(self) -> None:
        self._active_at = self.app.now
        self._profile = first_profile(self.app.settings, self.app.warn)
        self._setup = setup_from(self.app.settings, self._profile.record)
        self._ladder = Ladder(self._profile.record, self._setup.game.key)
        self._days = days_in_a_row(self._profile.record, date.today())
        self._has_won_today = date.today() in days_won(self._profile.record)
        if self.ui.focus in (Place.GAMES, "ladder"):
            self.ui.focus = Place.PLAY

    def update(self) -> None:
        app = self.app
        is_idle = app.now - max(self._active_at, app.touched_at or -math.inf) > IDLE
        if is_idle or self._failure or app.settings.input != "camera":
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
            self.finish(None)
        self.ui.focus = "quit"

    def draw(self) -> None:
        top, middle, ways = rows(self.canvas.area, [fixed(TARGET), 1, fixed(118)], 16)
        left, right = columns(middle, [5, 6], 18)
        view, study = rows(left, [1, fixed(TARGET)])
        is_free = not is_on_ladder(self.app.settings)
        game, rival, ladder, play = rows(right, [fixed(84), 1, fixed(TARGET * is_free), fixed(96)])
        self._draw_game(game)
        self._draw_rival(rival)
        if is_free:
            rejoin = partial(self._remember, opponent=NEXT_ON_LADDER)
            self.ui.button("ladder", ladder, _("Back to the ladder"), rejoin)
        self._draw_play(play)
        self._draw_ways(ways)
        self._draw_view(view)
        history, lab = columns(study, 2)
        self._button(Place.HISTORY, history, _("History"))
        # Translators: where a class tries out mixes of moves.
        self._button(Place.LAB, lab, _("Lab"))
        self._draw_top(top)

    def _button(self, place: Place, rect: FRect, label: str) -> None:
        self.ui.button(place, rect, label, self.gives(place))

    def _card(self, place: Place, rect: FRect) -> FRect:
        return self.ui.slab(place, rect, self.gives(place), theme.DUSK)

    def _draw_top(self, rect: FRect) -> None:
        logo, player, settings, way_out = columns(rect, [1, fixed(200), fixed(180), fixed(130)])
        hand = self.canvas.title("Hand", logo, 58, theme.CREAM, "left")
        self.canvas.title("morra", logo.move(hand.w + 1, 0), 58, theme.GOLD, "left")
        face = self.ui.slab(Place.PROFILES, player, self.gives(Place.PROFILES))
        label, who = rows(inset(face, 12, 3), [2, 3], 0)
        self.canvas.text(_("Profile"), label, theme.SMALL - 2, theme.MIST)
        self.canvas.title(short_name(profile_label(self._profile.name)), who, theme.NORMAL)
        self._button(Place.SETTINGS, settings, _("Settings"))
        self.ui.button("quit", way_out, _("Quit"), self.gives(None))

    def _draw_view(self, rect: FRect) -> None:
        """The camera's picture or why there is none, and the choice between camera and mouse."""
        hand_source, settings = self._hand_source, self.app.settings
        switch, middle, foot = rows(inset(rect, 14), [fixed(50), 1, fixed(54)])
        self.ui.toast_room = around(middle.center, rect.w, 110)
        if hand_source and hand_source.latest and not hand_source.trouble:
            hands = [Marked(hand, theme.BLUE) for hand in hand_source.latest.hands]
            self._camera.draw(self.canvas, rect, hand_source.picture, hands)
            draw_pointing_hint(self.canvas, around(foot.center, min(foot.w, 480), foot.h))
        else:
            self.canvas.panel(rect)
            picture, words = rows(middle.union(foot), [1, fixed(130)], 4)
            signs = self._setup.game.signs
            turn, share = divmod(0.5 if settings.reduce_motion else self.app.now / 1.6, 1)
            sign, opened = signs[int(turn) % len(signs)], min(share - 0.1, 1 - share) / 0.1
            draw_glove(self.canvas, sign, picture, theme.BLUE, opened=opened)
            self.canvas.text(self._why_no_picture(), words, theme.NORMAL - 2, theme.MIST)
        label = _("Use the mouse") if self._setup.has_camera else _("Use the camera")
        place = columns(switch, [1, fixed(210)])[1]
        press = partial(self._remember, input="mouse" if self._setup.has_camera else "camera")
        self.ui.button("input", place, label, press, size=theme.SMALL + 1)

    def _remember(self, **choices: str) -> None:
        self.app.remember(**choices)
        self.enter()

    def _why_no_picture(self) -> str:
        if not self._setup.has_camera:
            return _("Click a sign to throw it, or press its key.")
        if self._hand_source:
            return self._hand_source.trouble or _("Opening the camera…")
        return self._failure or _("The camera is resting. Move the mouse to wake it.")

    def _draw_game(self, rect: FRect) -> None:
        game = self._setup.game
        card, rules = columns(rect, [1, fixed(130)])
        picture, words = columns(inset(self._card(Place.GAMES, card), 12, 5), [fixed(120), 1])
        draw_emblem(self.canvas, picture, game)
        title, more = rows(words, [3, 2], 0)
        self.canvas.title(listed_title(game.key, game.title), title, theme.LARGE + 2, align="left")
        self.canvas.text(_("All games ›"), more, theme.SMALL + 1, theme.MIST, "left")
        self._button(Place.RULES, rules, _("Rules"))

    def _draw_rival(self, rect: FRect) -> None:
        canvas, rival, climbed = self.canvas, self._setup.rival, self._ladder.climbed
        face = self._card(Place.RIVALS, rect)
        side = min(face.h - 8, face.w * 0.44)
        picture, words = columns(inset(face, 10, 0), [fixed(side), 1], 8)
        expression = Expression.KEEN if rect.collidepoint(self.ui.mouse) else Expression.CALM
        bust = around((picture.centerx, face.bottom - side / 2), side)
        draw_portrait(canvas, rival.id, bust, expression)
        is_ladder = is_on_ladder(self.app.settings)
        heights = (30, 56, 30, 44 * is_ladder, 34)
        mode, name, epithet, rungs, more = rows(words, [fixed(it) for it in heights], 2)
        canvas.title(self._occasion(), mode, theme.SMALL + 2, theme.GOLD, "left")
        canvas.title(rival.name, name, 50, align="left")
        canvas.text(_(rival.epithet), epithet, theme.NORMAL - 1, theme.MIST, "left")
        if is_ladder:
            self._draw_rungs(FRect(rungs.x - 3, rungs.centery - 13, min(rungs.w, 260), 26), climbed)
        canvas.text(_("All rivals ›"), more, theme.SMALL + 1, theme.MIST, "left")

    def _occasion(self) -> str:
        if not is_on_ladder(self.app.settings):
            return goal_of(self._setup)
        if self._ladder.climbed == len(LADDER):
            return _("Ladder complete")
        wins = WINS_FOR_RUNG - self._ladder.series(self._setup.rival).won
        words = ngettext("{count} more win to climb", "{count} wins to climb", wins)
        return words.format(count=wins)

    def _draw_rungs(self, rect: FRect, climbed: int) -> None:
        """A row of beads, one for each rival on the ladder: ticked, next, or still ahead."""
        canvas = self.canvas
        for rung, cell in enumerate(columns(rect, len(LADDER), 0)):
            radius = min(cell.h, cell.w - 4) / 2
            if rung < climbed:
                canvas.disc(cell.center, radius, theme.GREEN)
                draw_tick(canvas, cell.center, radius * 1.1, theme.INK)
            elif rung == len(LADDER) - 1:
                color = theme.GOLD if rung == climbed else theme.FADED
                draw_crown(canvas, cell.center, 2.1 * radius, color)
            elif rung == climbed:
                canvas.disc(cell.center, radius, theme.GOLD)
            else:
                canvas.ring(cell.center, radius, 3, theme.FADED)

    def _draw_play(self, rect: FRect) -> None:
        game = self._setup.game
        play, endurance = columns(rect, [1, fixed(170 * bool(game.calling))])
        press = self.gives(Place.PLAY)
        self.ui.button(Place.PLAY, play, _("Play"), press, primary=True, size=theme.TITLE + 6)
        if game.calling:
            # Translators: a mode in which the tempo rises until the player misses three beats.
            label = _("Endurance")
            if best := self._profile.best_tempos.get(game.key):
                label += "\n" + _("Best: {tempo}").format(tempo=round(best))
            self._button(Place.ENDURANCE, endurance, label)

    def _draw_ways(self, rect: FRect) -> None:
        daily, children, friend = columns(rect, 3)
        news = streak_of(self._days) if self._days else _("A new secret every day")
        picture = self._way(Place.DAILY, daily, _("Today’s rival"), news)
        draw_flame(self.canvas, inset(picture, 6))
        if self._has_won_today:
            corner = picture.right - 14, picture.bottom - 20
            self.canvas.disc(corner, 15, theme.GREEN)
            draw_tick(self.canvas, corner, 17, theme.INK)
        words = _("{rival}, and more time to throw").format(rival=PIP.name)
        picture = self._way(Place.CHILDREN, children, _("For children"), words)
        draw_portrait(self.canvas, PIP.id, picture, Expression.KEEN)
        picture = self._way(Place.FRIEND, friend, _("Play a friend"), _("Two to four players"))
        for side, hand in enumerate(columns(picture.inflate(8, 0), 2, -14)):
            draw_glove(self.canvas, "stone", hand, theme.SEAT_COLORS[side], mirrored=side == 0)

    def _way(self, place: Place, rect: FRect, title: str, words: str) -> FRect:
        """Returns the room for its picture."""
        picture, text = columns(inset(self._card(place, rect), 10, 8), [fixed(84), 1], 8)
        above, below = rows(text, 2, 0)
        self.canvas.title(title, above, 26, align="left")
        self.canvas.text(words, below, theme.SMALL + 1, theme.MIST, "left", top=True)
        return picture
