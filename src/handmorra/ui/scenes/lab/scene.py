"""The lab's frame: which game, and which of its two pages."""

from handmorra.games import GAME_NAMES, load_game
from handmorra.storage.games import own_games
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import cut_left, cut_top
from handmorra.ui.scenes.lab.bench import SIDE_WIDTH, Bench
from handmorra.ui.scenes.lab.matrix import MatrixPage
from handmorra.ui.words import listed_title

PAGES = {"simulate": "Simulate", "matrix": "Matrix"}


class LabScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.page = "simulate"
        games = (*map(load_game, GAME_NAMES), *own_games(app.warn))
        self._games = {game.key: game for game in games}
        self.bench = Bench(games[0])
        self._matrix: MatrixPage | None = None
        self.ui.focus = "run"

    def update(self) -> None:
        self.bench.experiment.poll()

    def draw(self) -> None:
        ui, game = self.ui, self.bench.experiment.game
        body, is_left = ui.header("Lab")
        bar, page = cut_top(body, theme.CONTROL_HEIGHT)
        tabs, chooser = cut_left(bar, SIDE_WIDTH)
        self.page = ui.tabs("page", tabs, PAGES, self.page)
        titles = {key: listed_title(key, it.title) for key, it in self._games.items()}
        key = ui.chooser("game", chooser, "Game", titles, game.key)
        if self.page == "simulate":
            self.bench.draw(ui, page)
        else:
            self._matrix = self._matrix or MatrixPage(game)
            self._matrix.draw(ui, page, self.app.now)
        if key != game.key:
            self.close()
            self.bench, self._matrix = Bench(self._games[key]), None
        if is_left:
            self.back()

    def close(self) -> None:
        self.bench.experiment.cancel()
