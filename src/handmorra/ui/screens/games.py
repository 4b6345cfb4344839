"""The list of games: the built-in five, the shipped example, and those in the user's folder."""

import os

from pygame import FRect

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.games.catalogue import in_menu_order
from handmorra.locale import _
from handmorra.storage.games import games_folder, own_games
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.kit.lists import Pager
from handmorra.ui.screen import Screen
from handmorra.ui.words import listed_title

# The hands that stand for a built-in game. Any other shows its last two signs.
EMBLEMS = {
    "well": ("paper", "well"),
    "rps": ("stone", "scissors"),
    "morra": ("2", "5"),
    "murra": ("4", "1"),
    "morra3": ("1", "3"),
}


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
        self._warning = 0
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
            self._draw_warning(warning)
        words = _("To add a game of your own, put its .toml file in {folder}")
        self.canvas.text(words.format(folder=games_folder()), note, theme.SMALL + 1, theme.MIST)

    def _draw_game(self, rect: FRect, game: Game) -> None:
        is_chosen = game.key == self.app.settings.game
        ground, ink = (theme.GOLD, theme.INK) if is_chosen else (theme.DUSK, theme.CREAM)
        face = self.ui.slab(f"game-{game.key}", rect, self.gives(game), ground)
        picture, words = rows(inset(face, 12, 10), [5, 2], 0)
        draw_emblem(self.canvas, picture, game)
        self.canvas.title(listed_title(game.key, game.title), words, theme.LARGE + 2, ink)

    def _draw_warning(self, rect: FRect) -> None:
        """One warning at a time. It stays, to be read while the file is being mended."""
        self.canvas.box(rect, theme.INK)
        count = len(self._warnings)
        words, button = columns(inset(rect, 16, 8), [1, fixed(130 * (count > 1))])
        self.canvas.text(self._warnings[self._warning], words, color=theme.GOLD, align="left")
        if count > 1:
            label = f"{self._warning + 1} / {count} ›"
            self.ui.button("next-warning", button, label, self._next_warning)

    def _next_warning(self) -> None:
        self._warning = (self._warning + 1) % len(self._warnings)
