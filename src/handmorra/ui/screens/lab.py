"""The lab, for a classroom: a mix of one's own against the rivals, and any game's matrix.

In the chart, a line has a mark of its own, and its name at its end. A large matrix is shown a block
at a time, for one count of fingers a side.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame
from babel.numbers import get_decimal_symbol
from pygame import Event, FRect, Vector2

from handmorra.analysis.simulation import FIXED_OPPONENTS, simulate, whole_weights
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.locale import _, pgettext, spoken
from handmorra.opponents.clues import figure, value_noun
from handmorra.opponents.opponent import Adapted
from handmorra.opponents.rivals import RIVALS
from handmorra.storage.games import own_games
from handmorra.theory.mixes import Floats, equilibrium_mix, parts_of, scoring_moves
from handmorra.theory.numbers import format_number
from handmorra.theory.solution import solve
from handmorra.ui import App, Job, Progress, Screen
from handmorra.ui.kit import DIGITS, Canvas, Ui, draw_glove, draw_portrait, theme
from handmorra.ui.kit.layout import Point, Size, around, clamp, columns, fixed, inset, rows, upto
from handmorra.ui.words import listed_title, sign_name

ROUNDS = 10_000
# The weights at the start. A game with more moves than these starts with all alike.
FIRST_WEIGHTS = (18, 26, 15, 1, 9, 4)
# More lines than this cannot be told apart from the back of a room.
MOST_RIVALS = 4
# Points kept of a running gain: as many as a chart can show apart.
CURVE_POINTS = 100

# Each rival's colour and mark: its corners' distances from the middle, and a turn in degrees.
STYLES: dict[str, tuple[theme.Color, tuple[int, ...], int]] = {
    "equilibrium": (theme.GREEN, (9,) * 16, 0),
    "adapted": (theme.GOLD, (13,) * 3, 0),
    "adaptive": (theme.VIOLET, (12,) * 4, 45),
    "rocco": (theme.RED, (13, 4) * 4, 45),
    "novice": (theme.BLUE, (14, 6) * 5, 0),
    "mimi": (theme.CREAM, (13, 8) * 2, 0),
    "vendetta": ((255, 150, 60), (13,) * 3, 180),
    "rondo": ((70, 225, 230), (14, 4) * 4, 0),
    "lucky": ((255, 140, 205), (13, 13, 2) * 2, 45),
}
# Points of a curve from one mark to the next.
MARK_STEP = 20
MOST_GRID_GAPS = 5
LABEL_HEIGHT = 48

WEIGHTS = range(1000)

# With more signs than this, there is no room for a name beside each glove.
MOST_NAMED = 6
GAIN, LOSS = theme.GREEN, theme.mixed(theme.INK, theme.RED, 0.55)


@dataclass(frozen=True)
class Trial:
    """The player's gains against one rival. `curve` runs from no play to the last, evenly."""

    curve: Floats
    expected_gain: float | None


def is_by_fingers(game: Game) -> bool:
    """Whether it has too many moves to list, so that the fingers stand for them."""
    return game.calling is not None and game.calling.is_total


class Experiment:
    """Each move has a weight. By fingers, each count has one, and the guess is made at random."""

    def __init__(self, game: Game, rivals: Sequence[str] = FIXED_OPPONENTS) -> None:
        self.game, self.rivals, self.rounds = game, tuple(rivals), ROUNDS
        self.choices = parts_of(game)[0].values if is_by_fingers(game) else game.moves
        self._job: Job[Trial] | None = None
        count = len(self.choices)
        self.weigh(FIRST_WEIGHTS[:count] if count <= len(FIRST_WEIGHTS) else [1] * count)

    @property
    def running(self) -> str | None:
        """The rival who is being played. Those who need not learn are quick, and come first."""
        waiting = [it for it in self.rivals if it not in self.trials and any(self.weights)]
        return min(waiting, key=lambda it: it not in FIXED_OPPONENTS, default=None)

    @property
    def share(self) -> float:
        return self._job.share if self._job else 0.0

    @property
    def tallys_weights(self) -> list[int] | None:
        """Of her moves or, by fingers, of her guesses. None if nothing gains against the player."""
        # Her shares are whole gains over their sum.
        if not (total := np.maximum(self.game.payoffs @ self._by_move, 0).sum()):
            return None
        mix = Adapted(self.game, known=self._by_move).mix()
        mix = mix @ parts_of(self.game)[-1].members if is_by_fingers(self.game) else mix
        whole = [round(total * share) for share in mix]
        return [it // math.gcd(*whole) for it in whole]

    def weigh(self, weights: Sequence[int]) -> None:
        self.cancel()
        self.weights, self._by_move = tuple(weights), np.array(weights, float)
        if is_by_fingers(self.game):
            self._by_move = parts_of(self.game)[0].members @ weights * scoring_moves(self.game)
        self.trials: dict[str, Trial] = {}

    def toggle(self, rival: str) -> None:
        others = tuple(it for it in self.rivals if it != rival)
        if len(others) == MOST_RIVALS:
            raise HandmorraError(_("The chart is full. Press a chosen rival to make room."))
        self.cancel()
        self.rivals = others if rival in self.rivals else (*others, rival)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def poll(self) -> None:
        if self._job and self._job.is_done and self._job.result and self.running:
            self.trials[self.running], self._job = self._job.result, None
        if self._job is None and self.running:
            self._job = Job(partial(self._play, self.running, self._by_move, self.rounds))

    def _play(self, rival: str, weights: Floats, rounds: int, progress: Progress) -> Trial:
        run = simulate(self.game, weights, rival, rounds, None, lambda it: progress(it / rounds))
        steps = np.linspace(0, rounds, CURVE_POINTS + 1).round().astype(int)
        return Trial(np.concatenate([[0], run.running])[steps], run.expected_gain)


def signed(number: float) -> str:
    return f"{'−' if number < 0 else '+'}{figure(abs(number))}" if round(number) else "0"


def grid_of(low: float, high: float) -> range:
    """Round numbers that span from `low` to `high`, and always zero."""
    low, high = min(low, 0), max(high, 0)
    rough = max(1.0, (high - low) / MOST_GRID_GAPS)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step) * step
    return range(first, max(math.ceil(high / step) * step, first + step) + 1, step)


def spread(wanted: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Heights near the wanted ones, in the same order, `gap` apart and none past `lowest`."""
    placed = list(wanted)
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    for rank, place in enumerate(order):
        least = placed[order[rank - 1]] + gap if rank else -math.inf
        placed[place] = min(max(wanted[place], least), lowest - gap * (len(order) - 1 - rank))
    return placed


def draw_chart(ui: Ui, rect: FRect, experiment: Experiment) -> None:
    canvas, rivals = ui.canvas, experiment.rivals
    canvas.panel(rect)
    head, body, foot = rows(inset(rect, 14, 8), [fixed(26), 1, fixed(22)], 14)
    title, meter = columns(head, [3, 1])
    words = _("Your gain in points, round after round")
    if experiment.running:
        words = _("Playing against {rival}…").format(rival=RIVALS[experiment.running].name)
        ui.meter(inset(meter, 0, 7), experiment.share, theme.GOLD)
    canvas.title(words, title, theme.SMALL + 2, theme.MIST, "left")
    if not ((is_weighed := any(experiment.weights)) and rivals):
        words = _("Choose a rival below.") if is_weighed else _("Every number is zero.")
        canvas.text(words, body, color=theme.MIST)
    trials = {it: experiment.trials[it] for it in rivals if it in experiment.trials}
    if not trials:
        return
    numbers, plot, names = columns(body, [fixed(64), 1, fixed(164)], 8)
    curves = [it.curve for it in trials.values()]
    grid = grid_of(min(map(min, curves)), max(map(max, curves)))

    def height(gain: float) -> float:
        return plot.bottom - plot.h * (gain - grid[0]) / (grid[-1] - grid[0])

    for gain in grid:
        line = around((plot.centerx, height(gain)), plot.w, 1.5)
        canvas.box(line, theme.DUSK if gain else theme.MIST, 0)
        place = around((numbers.centerx, line.centery), numbers.w, 22)
        canvas.text(signed(gain), place, theme.SMALL, theme.MIST, "right")
    for share in (0, 0.5, 1):
        place = around((plot.x + share * plot.w, foot.centery), 90, foot.h)
        canvas.text(figure(share * experiment.rounds), place, theme.SMALL, theme.MIST)
    ends = spread([height(it[-1]) + 12 for it in curves], LABEL_HEIGHT, plot.bottom - 10)
    for (rival, trial), y in zip(trials.items(), ends, strict=True):
        order, step = rivals.index(rival), plot.w / (len(trial.curve) - 1)
        points = [(plot.x + at * step, height(gain)) for at, gain in enumerate(trial.curve)]
        canvas.line(points, 4, STYLES[rival][0])
        # Staggered, so that lines which run together still show their marks.
        for point in points[MARK_STEP * (order + 1) // MOST_RIVALS :: MARK_STEP]:
            _draw_mark(canvas, point, rival)
        _draw_label(canvas, around((names.centerx, y), names.w, LABEL_HEIGHT), rival, trial)


def _draw_label(canvas: Canvas, rect: FRect, rival: str, trial: Trial) -> None:
    above, below = rows(rect, [26, 22], 0)
    mark, name = columns(above, [fixed(28), 1], 2)
    _draw_mark(canvas, mark.center, rival)
    words = f"{RIVALS[rival].name} {signed(trial.curve[-1])}"
    canvas.title(words, name, 22, STYLES[rival][0], "left")
    if trial.expected_gain is not None:
        words = _("expected {gain}").format(gain=signed(trial.expected_gain))
        canvas.text(words, inset(below, 4, 0), theme.SMALL, theme.MIST, "left")


def _draw_mark(canvas: Canvas, centre: Point, rival: str) -> None:
    own, reaches, turn = STYLES[rival]
    for grown, color in ((3, theme.PANEL), (0, own)):
        corners = [
            Vector2(0, -reach - grown).rotate(turn + 360 * at / len(reaches)) + centre
            for at, reach in enumerate(reaches)
        ]
        canvas.polygon([(it.x, it.y) for it in corners], color)


class Bench:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._ids = [f"weight-{choice}" for choice in experiment.choices]
        # The weight that digits are being typed into. The first digit replaces it.
        self._typing: tuple[int, int] | None = None

    def type(self, focus: str | None, key: int) -> bool:
        """Whether the key was a digit or an erasure for the weight that has the focus."""
        typing, self._typing = self._typing, None
        if focus not in self._ids or key not in (*DIGITS, pygame.K_BACKSPACE):
            return False
        place = self._ids.index(focus)
        weight = self._experiment.weights[place]
        if key == pygame.K_BACKSPACE:
            weight //= 10
        elif typing == (place, weight) and 10 * weight in WEIGHTS:
            weight = 10 * weight + DIGITS[key]
        else:
            weight = DIGITS[key]
        self._weigh(place, weight)
        self._typing = place, weight
        return True

    def _weigh(self, place: int, weight: int) -> None:
        weights = self._experiment.weights
        self._experiment.weigh((*weights[:place], weight, *weights[place + 1 :]))

    def draw(self, ui: Ui, side: FRect, main: FRect, optimal: Sequence[int] | None) -> None:
        experiment = self._experiment
        weights, buttons = rows(side, [1, fixed(62)], 8)
        best, again = columns(buttons, 2, 8)
        answer, chart, rivals = rows(main, [fixed(104), 1, fixed(74)], 8)
        self._draw_weights(ui, weights)
        press = partial(experiment.weigh, optimal or ())
        ui.button("optimal", best, _("Optimal mix"), press, size=20, enabled=bool(optimal))
        press = partial(experiment.weigh, experiment.weights)
        ui.button("again", again, _("Play again"), press, primary=True, size=20)
        self._draw_answer(ui, answer)
        draw_chart(ui, chart, experiment)
        self._draw_rivals(ui, rivals)

    def _draw_weights(self, ui: Ui, rect: FRect) -> None:
        game, choices = self._experiment.game, self._experiment.choices
        about = _("How often do you throw each?")
        if is_by_fingers(game):
            about = _("How often do you show each? You guess at random.")
        elif game.calling:
            about = _("How often do you play each? 1:3 is to show 1 and guess 3.")
        ui.canvas.panel(rect)
        note, rest = rows(inset(rect, 10), [fixed(46), 1], 4)
        ui.canvas.text(about, note, theme.SMALL, theme.MIST)
        cells = rows(rest, [upto(76)] * len(choices), 8 if len(choices) < 7 else 2)
        for place, (choice, cell) in enumerate(zip(choices, cells, strict=True)):
            label = choice if ":" in choice and game.calling else sign_name(choice, game)
            weight, change = self._experiment.weights[place], partial(self._weigh, place)
            ui.stepper(self._ids[place], cell, label, weight, WEIGHTS, change)

    def _draw_answer(self, ui: Ui, rect: FRect) -> None:
        experiment = self._experiment
        yours, theirs = experiment.weights, experiment.tallys_weights
        title = _("{yours} against {theirs}") if theirs else _("{yours} against the optimal mix")
        if not theirs:
            about = _("Tally, the bookkeeper, knows your numbers, but cannot beat them.")
        elif is_by_fingers(experiment.game):
            about = _("Tally, the bookkeeper, knows your numbers. These are her guesses.")
        else:
            about = _("Tally, the bookkeeper, knows your numbers, and plays what beats them.")
        if any(yours):
            picture, words = columns(rect, [fixed(rect.h - 12), 1], 8)
            above, below = rows(words, 2, 0)
            draw_portrait(ui.canvas, "adapted", picture)
            lists = {"yours": yours, "theirs": theirs or ()}
            title = title.format(**{key: " ".join(map(str, it)) for key, it in lists.items()})
            ui.canvas.text(title, above, clamp(1300 / len(title), 22, 42), theme.GOLD, "left")
            ui.canvas.text(about, below, theme.SMALL + 1, theme.MIST, "left")

    def _draw_rivals(self, ui: Ui, rect: FRect) -> None:
        for rival, cell in zip(RIVALS.values(), columns(rect, len(RIVALS), 4), strict=True):
            is_chosen = rival.id in self._experiment.rivals
            toggle = partial(self._experiment.toggle, rival.id)
            face = ui.slab(rival.id, cell, toggle, theme.CREAM if is_chosen else theme.DUSK)
            picture, name = rows(inset(face, 1, 2), [1, fixed(20)], 0)
            draw_portrait(ui.canvas, rival.id, picture)
            ui.canvas.text(rival.name, name, 16, theme.INK if is_chosen else theme.CREAM)


@dataclass(frozen=True)
class Answer:
    mix: Floats
    # The same in whole numbers, for each of an experiment's choices.
    weights: Sequence[int] | None
    remarks: Sequence[str]


def answer_to(game: Game) -> Answer:
    remarks = [_("Each cell is what the row’s move gains against the column’s.")]
    if game.calling:
        remarks.append(_("A move is written fingers:call."))
    if is_by_fingers(game):
        # Of the many optimal mixes, this is the one that Nash plays.
        mix = equilibrium_mix(game)
        return Answer(mix, whole_weights(mix @ parts_of(game)[0].members), remarks)
    solution = solve(game.payoffs)
    remarks.append(_("The value is 0: nothing gains against the optimal mix."))
    if not solution.rows.is_unique:
        remarks.append(_("Other mixes are optimal too. This is the simplest."))
    for it in solution.rows.dominated[:1]:
        worse, better = (value_noun(game, game.moves[move]) for move in (it.move, it.better))
        words = _("Never play {worse}: it is always as good or better to play {better}.")
        remarks.append(words.format(worse=worse, better=better))
    return Answer(solution.rows.mix, whole_weights(solution.rows.mix), remarks)


class Matrix:
    def __init__(self, game: Game) -> None:
        self._game, self._part = game, parts_of(game)[0]
        # The fingers whose block is shown: the player's own, and the rival's.
        self._block = [3, 2]

    def draw(self, ui: Ui, side: FRect, table: FRect, answer: Answer) -> None:
        ui.canvas.panel(side)
        ui.canvas.panel(table)
        remarks = inset(side, 16)
        own = other = list(range(len(self._game.moves)))
        if is_by_fingers(self._game):
            *steppers, remarks = rows(remarks, [fixed(54), fixed(54), 1], 8)
            counts = range(int(self._part.values[0]), int(self._part.values[-1]) + 1)
            for at, label in enumerate((pgettext("a seat's name", "You"), _("Your rival"))):
                change = partial(self._block.__setitem__, at)
                ui.stepper(f"fingers-{at}", steppers[at], label, self._block[at], counts, change)
            shown = self._part.of_move + counts[0]
            own, other = (np.flatnonzero(shown == it).tolist() for it in self._block)
        ui.canvas.text("\n\n".join(answer.remarks), remarks, 20, theme.MIST, "left", top=True)
        _draw_grid(ui.canvas, inset(table, 16, 12), self._game, own, other, answer.mix)


def _draw_grid(
    canvas: Canvas, rect: FRect, game: Game, own: Sequence[int], other: Sequence[int], mix: Floats
) -> None:
    gap = 3 if len(own) > MOST_NAMED else 8
    across = [fixed(92 if len(own) <= MOST_NAMED else 48), *[Size()] * len(other), fixed(88)]
    head, *lines = (columns(it, across, gap) for it in rows(rect, len(own) + 1, gap))
    size = min(34, head[1].h / 2)
    canvas.text(_("Optimal"), head[-1], 20, theme.GOLD)
    for move, cell in zip(other, head[1:], strict=False):
        _draw_move(canvas, cell, game, move, theme.RED)
    for move, (name, *cells, share) in zip(own, lines, strict=True):
        _draw_move(canvas, name, game, move, theme.BLUE)
        for gain, cell in zip(game.payoffs[move, other], cells, strict=True):
            canvas.box(cell, GAIN if gain > 0 else LOSS if gain < 0 else theme.INK, 2 * gap + 1)
            ink = theme.INK if gain > 0 else theme.CREAM if gain < 0 else theme.FADED
            canvas.title(signed(gain), cell, size, ink)
        color = theme.GOLD if mix[move] > 0 else theme.FADED
        canvas.outline(share, color, 2, 2 * gap + 1)
        words = format_number(mix[move]).replace(".", get_decimal_symbol(spoken()))
        canvas.title(words, inset(share, 4, 0), size, color)


def _draw_move(canvas: Canvas, rect: FRect, game: Game, place: int, color: theme.Color) -> None:
    move = game.moves[place]
    if game.calling:
        canvas.text(move, rect, theme.SMALL, color)
        return
    picture, name = rows(rect, [upto(72), fixed(24 * (len(game.moves) <= MOST_NAMED))], 0)
    draw_glove(canvas, move, picture, color)
    if name.h:
        canvas.text(sign_name(move, game), name, theme.SMALL + 1, theme.MIST)


class Lab(Screen[None]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        games = (*map(load_game, GAME_NAMES), *own_games(app.warn))
        self._games = {game.key: game for game in games}
        self._page = "bench"
        self.experiment = Experiment(games[0])
        self._choose(games[0])
        self.ui.focus = "again"

    def _choose(self, game: Game) -> None:
        self.close()
        self.experiment = Experiment(game, self.experiment.rivals)
        self._bench, self._matrix = Bench(self.experiment), Matrix(game)
        self._solving = Job(lambda progress: answer_to(game))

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
        ui.tabs("page", tabs, pages, self._page, partial(setattr, self, "_page"))
        titles = {it: listed_title(key, it.title) for key, it in self._games.items()}
        ui.chooser("game", chooser, "", titles, self.experiment.game, self._choose)
        answer = self._solving.result if self._solving.is_done else None
        if self._page == "bench":
            self._bench.draw(ui, side, main, answer.weights if answer else None)
        elif answer:
            self._matrix.draw(ui, side, main, answer)
        else:
            ui.waiting(main, _("Solving"), self.app.now)
