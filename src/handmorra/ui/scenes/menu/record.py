"""A profile's record: totals and streaks, and each game's matches by rival and by friend."""

from pygame import FRect

from handmorra.analysis.ladder import Ladder
from handmorra.analysis.record import Count, Record
from handmorra.games import GAME_NAMES, load_game
from handmorra.opponents.rivals import LADDER, RIVALS
from handmorra.ui.app import Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_left, cut_top, inset, rows
from handmorra.ui.kit.listing import Pager
from handmorra.ui.kit.portraits import draw_portrait
from handmorra.ui.scenes.menu.cards import Choices, count_words
from handmorra.ui.words import listed_title

PAGES = {"rivals": "Rivals", "friends": "Friends"}
# The key that stands for every game at once. No game's key is empty.
ALL_GAMES = ""


class RecordScene(Scene):
    def enter(self) -> None:
        choices = Choices(self.app)
        self._profile, game = choices.profile, choices.setup.game
        own = {it.game: it.game_name for it in self._profile.record.matches if it.game_name}
        self._titles = {ALL_GAMES: "All games"} | {key: load_game(key).title for key in GAME_NAMES}
        own[game.key] = game.title
        self._titles |= {key: listed_title(key, title) for key, title in own.items()}
        self._page, self._pager = "rivals", Pager(3, 3)
        self._choose(game.key)

    def _choose(self, game: str) -> None:
        """Everything is counted here, once: a record may hold thousands of matches."""
        self._game = game
        record = self._profile.record.where(lambda it: game in (it.game, ALL_GAMES))
        self._figures = self._figures_of(record)
        rivals = dict.fromkeys(RIVALS, Record()) | record.by(lambda it: it.rival)
        by_friend = record.by(lambda it: it.friend).items()
        friends = sorted(by_friend, key=lambda it: -len(it[1].matches))
        self._counts = {
            "rivals": [(rival, it.count) for rival, it in rivals.items()],
            "friends": [(friend, it.count) for friend, it in friends],
        }

    def _figures_of(self, record: Record) -> dict[str, str]:
        count = record.count
        numbers = {"Won": count.won, "Lost": count.lost, "Drawn": count.drawn}
        numbers |= {"Streak": record.streak, "Best streak": record.best_streak}
        figures = {label: f"{number:,}" for label, number in numbers.items()}
        if self._game != ALL_GAMES:
            figures["Rungs climbed"] = f"{Ladder(record, self._game).climbed} of {len(LADDER)}"
        if best := self._profile.best_tempos.get(self._game):
            figures["Best tempo"] = f"{best:g}"
        return figures

    def draw(self) -> None:
        ui = self.ui
        body = ui.header(f"Record · {self._profile.name}")
        bar, rest = cut_top(body, 62)
        figures, grid = cut_top(rest, 104)
        games, pages = columns(bar, [3, 2])
        if (game := ui.chooser("game", games, "Game", self._titles, self._game)) != self._game:
            self._choose(game)
        self._page = ui.tabs("page", pages, PAGES, self._page)
        self._draw_figures(figures)
        counts = self._counts[self._page]
        for index, cell in self._pager.cells(ui, grid, len(counts)).items():
            self._draw_count(cell, *counts[index])
        if not counts:
            self.canvas.panel(grid)
            words = "Choose Play a friend in the menu, and your score against each is kept here."
            self.canvas.text(words, inset(grid, 60), theme.NORMAL + 2, theme.MIST)

    def _draw_figures(self, rect: FRect) -> None:
        self.canvas.panel(rect)
        cells = columns(inset(rect, 14, 10), len(self._figures))
        for (label, figure), cell in zip(self._figures.items(), cells, strict=True):
            number, words = rows(cell, [2, 1], 0)
            ink = {"Won": theme.GREEN, "Lost": theme.RED}.get(label, theme.CREAM)
            self.canvas.title(figure, number, theme.TITLE, ink)
            self.canvas.text(label, words, theme.SMALL + 2, theme.MIST)

    def _draw_count(self, rect: FRect, who: str, count: Count) -> None:
        canvas, is_friend = self.canvas, self._page == "friends"
        canvas.panel(rect)
        picture, rest = cut_left(inset(rect, 12, 8), min(rect.h - 16, rect.w * 0.33), 10)
        name = who if is_friend or who not in RIVALS else RIVALS[who].name
        if is_friend:
            canvas.disc(picture.center, picture.w * 0.42, theme.RED)
            canvas.title(name[:1].upper(), picture, picture.w / 2, theme.INK)
        else:
            draw_portrait(canvas, who, picture, is_locked=not count.played)
        title, words, bar = rows(around(rest.center, rest.w, 84), [36, 28, 10], 4)
        canvas.title(name, title, 28, theme.CREAM if count.played else theme.MIST, "left")
        canvas.text(count_words(count), words, theme.SMALL + 2, theme.MIST, "left")
        shares = {theme.GREEN: count.won, theme.FADED: count.drawn, theme.RED: count.lost}
        shares = {color: share for color, share in shares.items() if share} or {theme.INK: 1}
        for color, part in zip(shares, columns(bar, list(shares.values()), 3), strict=True):
            canvas.box(part, color, 5)
