"""The lab, for a classroom: a mix of one's own against the rivals, and any game's matrix."""

from pygame import Event

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.locale import _
from handmorra.storage.games import own_games
from handmorra.ui.app import App
from handmorra.ui.job import Job
from handmorra.ui.kit.layout import columns, fixed, rows
from handmorra.ui.screen import Screen
from handmorra.ui.screens.lab.bench import Bench
from handmorra.ui.screens.lab.experiment import Experiment
from handmorra.ui.screens.lab.matrix import Matrix, answer_to
from handmorra.ui.words import listed_title


class Lab(Screen[None]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        games = (*map(load_game, GAME_NAMES), *own_games(app.warn))
        self._games = {game.key: game for game in games}
        self._page = "bench"
        self._open(Experiment(games[0]))
        self.ui.focus = "again"

    def _open(self, experiment: Experiment) -> None:
        self.experiment, game = experiment, experiment.game
        self._bench, self._matrix = Bench(experiment), Matrix(game)
        self._solving = Job(lambda progress: answer_to(game))

    def _choose(self, game: Game) -> None:
        self.close()
        self._open(Experiment(game, self.experiment.rivals))

    def _turn_to(self, page: str) -> None:
        self._page = page

    def update(self) -> None:
        self.experiment.poll()

    def on_key(self, event: Event) -> bool:
        return self._bench.type(self.ui.focus, event.key)

    def close(self) -> None:
        self.experiment.cancel()

    def draw(self) -> None:
        ui = self.ui
        left, main = columns(ui.header(_("Lab")), [fixed(280), 1])
        tabs, chooser, side = rows(left, [fixed(50), fixed(50), 1], 8)
        pages = {"bench": _("Simulate"), "matrix": _("Matrix")}
        ui.tabs("page", tabs, pages, self._page, self._turn_to)
        titles = {it: listed_title(key, it.title) for key, it in self._games.items()}
        ui.chooser("game", chooser, "", titles, self.experiment.game, self._choose)
        answer = self._solving.result if self._solving.is_done else None
        if self._page == "bench":
            self._bench.draw(ui, side, main, answer.weights if answer else None)
        elif answer:
            self._matrix.draw(ui, side, main, answer)
        else:
            ui.waiting(main, _("Solving"), self.app.now)
