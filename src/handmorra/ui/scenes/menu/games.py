"""The games beyond the built-in five: the shipped example, and those in the user's folder."""

import os

from pygame import FRect

from handmorra.games.catalogue import in_menu_order
from handmorra.storage.games import games_folder, own_games
from handmorra.ui.app import Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import cut_bottom, cut_right, inset
from handmorra.ui.kit.listing import Pager
from handmorra.ui.scenes.menu.cards import game_card

WARNING_HEIGHT = 80


class GamesScene(Scene):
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
        body, is_left = self.ui.header("More games")
        note, grid = cut_bottom(body, 48, 8)
        words = f"To add a game of your own, put its .toml file in {games_folder()}"
        self.canvas.text(words, note, theme.SMALL + 1, theme.MIST)
        if self._warnings:
            line, grid = cut_bottom(grid, WARNING_HEIGHT)
            self._draw_warning(line)
        for index, cell in self._pager.cells(self.ui, grid, len(self._games)).items():
            game = self._games[index]
            is_chosen = game.key == self.app.settings.game
            if game_card(self.ui, f"game-{game.key}", cell, game, is_chosen, 0.0):
                self.app.remember(game=game.key)
                is_left = True
        if is_left:
            self.back()

    def _draw_warning(self, rect: FRect) -> None:
        """One at a time. It stays, to be read while the file is mended in another window."""
        self.canvas.box(rect, theme.INK)
        words, count = inset(rect, 16, 8), len(self._warnings)
        if count > 1:
            button, words = cut_right(words, 130)
            if self.ui.button("next-warning", button, f"{self._warning + 1} of {count} ›"):
                self._warning = (self._warning + 1) % count
        self.canvas.text(self._warnings[self._warning], words, color=theme.GOLD, align="left")
