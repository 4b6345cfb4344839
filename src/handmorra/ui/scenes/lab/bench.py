"""The lab's first page: the player's numbers are simulated against each opponent, and charted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice

import numpy as np
import pygame
from pygame import FRect

from handmorra.analysis.simulation import simulate
from handmorra.games import Game
from handmorra.opponents.rivals import OPPONENT_NAMES, RIVALS
from handmorra.theory.mixes import Floats, parts_of, scoring_moves
from handmorra.ui.job import Job, Progress
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas, Layer
from handmorra.ui.kit.controls import DIGITS
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.words import sentence, sign_name

ROUNDS = 10_000
MOST_WEIGHT = 999
# The numbers at the start. A game takes as many as it has signs, going round if need be.
FIRST_WEIGHTS = (18, 26, 15, 1, 9, 4)
# Points kept of a running gain: as many as a chart can show apart.
CURVE_POINTS = 100

SIDE_WIDTH = 290
TALLEST_ROW = 92
# A cell of this width has room for a bar beside its figure.
ROOMY_CELL = 84
# With more signs than this, each gets a line of its name, and a mix is bars without figures.
MOST_ROOMY = 6
COLORS = (theme.GREEN, theme.GOLD, theme.VIOLET, theme.RED)
LEGEND = {id: (RIVALS[id].name, color) for id, color in zip(OPPONENT_NAMES, COLORS, strict=True)}

MOST_GRID_GAPS = 5
LABEL_HEIGHT = 21


@dataclass(frozen=True)
class Trial:
    """One opponent's simulation. The gains are the player's."""

    # Over the shapes or, in morra, over its guesses: they are what answers the player's fingers.
    mix: Floats
    gain: int
    expected_gain: float | None
    # The running gain at even steps, from no play to the last.
    curve: Floats


class Experiment:
    """A weight is given to each sign. In morra the guess is then made at random."""

    def __init__(self, game: Game, rounds: int = ROUNDS, seed: int | None = None) -> None:
        self.game, self.rounds, self._seed = game, rounds, seed
        self._part = parts_of(game)[0]
        self.signs = self._part.values
        self.weights = tuple(islice(cycle(FIRST_WEIGHTS), len(self.signs)))
        self.trials: dict[str, Trial] = {}
        self.failure: str | None = None
        self._job: Job[Trial] | None = None

    @property
    def mix(self) -> Floats:
        return np.array(self.weights) / max(1, sum(self.weights))

    @property
    def running(self) -> str | None:
        """The opponent that is being played."""
        return OPPONENT_NAMES[len(self.trials)] if self._job else None

    @property
    def share(self) -> float:
        """How far along the running opponent is."""
        return self._job.share if self._job else 0.0

    def weigh(self, place: int, weight: int) -> None:
        """Set a sign's weight. A change discards every result."""
        if weight != self.weights[place]:
            self.cancel()
            self.weights = (*self.weights[:place], weight, *self.weights[place + 1 :])
            self.trials = {}

    def start(self) -> None:
        self.cancel()
        self.trials, self.failure = {}, None
        self._start_next()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def poll(self) -> None:
        job, opponent = self._job, self.running
        if job and opponent and job.is_done:
            self._job, self.failure = None, job.failure
            if job.result:
                self.trials[opponent] = job.result
                self._start_next()

    def _start_next(self) -> None:
        if len(self.trials) < len(OPPONENT_NAMES):
            self._job = Job(partial(self._play, OPPONENT_NAMES[len(self.trials)], self.weights))

    def _play(self, opponent: str, weights: tuple[int, ...], progress: Progress) -> Trial:
        by_move = self._part.members @ np.array(weights, float) * scoring_moves(self.game)
        played = simulate(
            self.game,
            by_move.tolist(),
            opponent,
            self.rounds,
            self._seed,
            lambda done: progress(done / self.rounds),
        )
        running = np.concatenate([[0], played.running])
        curve = running[np.linspace(0, len(running) - 1, CURVE_POINTS + 1).round().astype(int)]
        mix = np.asarray(played.computer_mix) @ parts_of(self.game)[-1].members
        return Trial(mix, round(played.gain), played.expected_gain, curve)


class Bench:
    def __init__(self, game: Game) -> None:
        self.experiment = Experiment(game)
        # The number that digits are being typed into. The first digit replaces it.
        self._typing: int | None = None
        # Time spent drawing is time taken from the simulation.
        self._chart = Layer()

    def draw(self, ui: Widgets, rect: FRect) -> None:
        side, results = layout.cut_left(rect, SIDE_WIDTH)
        button, numbers = layout.cut_bottom(side, theme.CONTROL_HEIGHT)
        table, chart = layout.cut_bottom(results, 262)
        self._draw_numbers(ui, numbers)
        self._draw_button(ui, button)
        self._draw_chart(ui, chart)
        self._draw_table(ui, table)

    def _draw_numbers(self, ui: Widgets, rect: FRect) -> None:
        experiment = self.experiment
        ui.canvas.panel(rect)
        title, rest = layout.cut_top(layout.inset(rect, 14), 30, 0)
        note, rest = layout.cut_top(rest, 46, 6)
        ui.canvas.title("Your numbers", title, 26)
        about = "How often you throw each sign, as against the others"
        if experiment.game.calling:
            about = "How often you show each count. Your guess is made at random."
        ui.canvas.text(about, note, theme.SMALL, theme.MIST)
        count = len(experiment.signs)
        rest.h = min(rest.h, count * TALLEST_ROW)
        for place, cell in enumerate(layout.rows(rest, count, 8 if count <= MOST_ROOMY else 2)):
            experiment.weigh(place, self._draw_number(ui, cell, place))

    def _draw_number(self, ui: Widgets, rect: FRect, place: int) -> int:
        canvas, experiment = ui.canvas, self.experiment
        sign, weight = experiment.signs[place], experiment.weights[place]
        touch = ui.touch(f"weight-{sign}", rect)
        canvas.box(rect, theme.mixed(theme.INK, theme.DUSK, 0.35 if touch.is_hovered else 0))
        ui.show_focus(rect, touch)
        field, label = layout.cut_right(layout.inset(rect, 6, 2), 140, 0)
        if sign.isdigit():
            picture, name = layout.cut_left(label, 48, 0)
            canvas.title(sign, name, theme.NORMAL, theme.MIST)
        elif len(self.experiment.signs) > MOST_ROOMY:
            picture, name = layout.cut_left(label, label.h, 4)
            canvas.text(sign_name(sign), name, theme.SMALL, theme.MIST, "left")
        else:
            name, picture = layout.cut_bottom(layout.inset(label, 0, 2), 22, 0)
            canvas.text(sign_name(sign), name, theme.SMALL, theme.MIST)
        draw_glove(canvas, sign, picture, theme.BLUE)
        less, number, more = layout.columns(field, [2, 3.4, 2], 0)
        canvas.title(str(weight), layout.around(number.center, number.w, 44), min(34, 0.8 * rect.h))
        step = ui.nudge(touch)
        for way, cell in ((-1, less), (1, more)):
            x, y = cell.center
            half = min(9, rect.h / 4)
            chevron = [(x - 4 * way, y - half), (x + 4 * way, y), (x - 4 * way, y + half)]
            is_open = 0 <= weight + way <= MOST_WEIGHT
            canvas.line(chevron, 4, theme.GOLD if is_open else theme.RAISED)
            step += way if touch.click and cell.collidepoint(touch.click) else 0
        if self._typing == place and (step or not touch.is_focused):
            self._typing = None
        typed = self._typed(ui, place, weight) if touch.is_focused else weight
        return int(layout.clamp(typed + step, 0, MOST_WEIGHT))

    def _typed(self, ui: Widgets, place: int, weight: int) -> int:
        if ui.take_key(pygame.K_BACKSPACE):
            self._typing = place
            return weight // 10
        if (key := ui.take_key(*DIGITS)) is None:
            return weight
        longer = 10 * weight + DIGITS[key]
        is_going_on, self._typing = self._typing == place and longer <= MOST_WEIGHT, place
        return longer if is_going_on else DIGITS[key]

    def _draw_button(self, ui: Widgets, rect: FRect) -> None:
        experiment = self.experiment
        if experiment.running:
            if ui.button("run", rect, "Cancel"):
                experiment.cancel()
            return
        label = f"Simulate {experiment.rounds:,} plays"
        if ui.button("run", rect, label, primary=True, enabled=any(experiment.weights)):
            experiment.start()

    def _draw_chart(self, ui: Widgets, rect: FRect) -> None:
        canvas, experiment = ui.canvas, self.experiment
        canvas.panel(rect)
        title, chart = layout.cut_top(layout.inset(rect, 16, 10), 30, 4)
        canvas.title("Your running gain, in points", title, 21, align="left")
        if experiment.trials:
            curves = [Curve(*LEGEND[name], it.curve) for name, it in experiment.trials.items()]
            shown = [curve.values.tobytes() for curve in curves]
            self._chart.draw(
                canvas, rect, shown, lambda: draw_chart(canvas, chart, curves, experiment.rounds)
            )
            return
        words = "Set your numbers and simulate, to see what each opponent makes of them."
        if not any(experiment.weights):
            words = "Give at least one number above zero."
        elif experiment.running:
            words = "Playing…"
        canvas.text(experiment.failure or words, layout.inset(chart, 70, 10), color=theme.FADED)

    def _draw_table(self, ui: Widgets, rect: FRect) -> None:
        canvas, experiment = ui.canvas, self.experiment
        canvas.panel(rect)
        title, rest = layout.cut_top(layout.inset(rect, 16, 10), 30, 0)
        about = "Your fingers, and each rival's guess at them"
        heading = about if experiment.game.calling else "Each side's mix"
        canvas.title(heading, title, 21, align="left")
        head, own, *lines = map(_cells, layout.rows(rest, [0.8, 1, 1, 1, 1, 1], 3))
        cells = layout.columns(head[1], len(experiment.signs), 6)
        for sign, cell in zip(experiment.signs, cells, strict=True):
            if len(experiment.signs) > MOST_ROOMY:
                draw_glove(canvas, sign, cell.inflate(10, 6), theme.BLUE)
            else:
                canvas.text(sentence(sign), cell, theme.SMALL, theme.MIST)
        for words, cell in (("Your gain", head[2]), ("Expected", head[3])):
            canvas.text(words, cell, theme.SMALL, theme.MIST, "right")
        canvas.title("You", own[0], 21, theme.BLUE, "left")
        _draw_mix(ui, own[1], experiment.mix, theme.BLUE)
        for name, (label, mix, gain, expected) in zip(OPPONENT_NAMES, lines, strict=True):
            words, color = LEGEND[name]
            canvas.title(words, label, 21, color, "left")
            if trial := experiment.trials.get(name):
                _draw_mix(ui, mix, trial.mix, color)
                canvas.title(signed(trial.gain), gain, 21, align="right")
                mean = "–" if trial.expected_gain is None else signed(trial.expected_gain)
                canvas.text(mean, expected, 20, theme.MIST, "right")
            else:
                share = experiment.share if experiment.running == name else 0
                ui.meter(layout.around(mix.center, mix.w, 10), share, color)


def _cells(line: FRect) -> list[FRect]:
    """A row's name, mix, gain and expected gain."""
    name, rest = layout.cut_left(line, 66, 4)
    gains, mix = layout.cut_right(rest, 170, 6)
    return [name, mix, *layout.columns(gains, 2, 2)]


def _draw_mix(ui: Widgets, rect: FRect, mix: Floats, color: Color) -> None:
    cells = layout.columns(layout.inset(rect, 0, 2), len(mix), 6)
    for share, cell in zip(mix.tolist(), cells, strict=True):
        if len(mix) > MOST_ROOMY:
            ui.canvas.box(cell, theme.DUSK, 3)
            if share > 0:
                height = max(2, cell.h * share / mix.max())
                ui.canvas.box(layout.cut_bottom(cell, height)[0], color, 3)
            continue
        if cell.w < ROOMY_CELL:
            track, words = layout.cut_bottom(cell, 5, 0)
        else:
            words, beside = layout.cut_left(layout.inset(cell, 4, 0), 46, 4)
            track = layout.around(beside.center, beside.w, 10)
        ui.canvas.box(track, theme.DUSK)
        if share > 0:
            ui.canvas.box(FRect(track.topleft, (max(3, track.w * share), track.h)), color)
        ink = theme.CREAM if share else theme.FADED
        ui.canvas.text(f"{share:.0%}", words, theme.SMALL + 1, ink)


@dataclass(frozen=True)
class Curve:
    name: str
    color: Color
    values: Floats


def signed(number: float) -> str:
    return f"{round(number):+,}".replace("-", "−") if round(number) else "0"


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


def draw_chart(canvas: Canvas, rect: FRect, curves: Sequence[Curve], rounds: int) -> None:
    axis, rest = layout.cut_bottom(rect, 20, 4)
    numbers, rest = layout.cut_left(layout.inset(rest, 0, 8), 60, 8)
    names, plot = layout.cut_right(rest, 78, 10)
    grid = grid_of(min(it.values.min() for it in curves), max(it.values.max() for it in curves))

    def height(gain: float) -> float:
        return plot.bottom - plot.h * (gain - grid[0]) / (grid[-1] - grid[0])

    for gain in grid:
        line = layout.around((plot.centerx, height(gain)), plot.w, 1.5)
        canvas.box(line, theme.DUSK if gain else theme.MIST, 0)
        place = layout.around((numbers.centerx, line.centery), numbers.w, 22)
        canvas.text(signed(gain), place, theme.SMALL - 1, theme.MIST, "right")
    for share, words in ((0, "0"), (0.5, f"{rounds // 2:,}"), (1, f"{rounds:,} plays")):
        place = layout.around((plot.x + share * plot.w, axis.centery), 130, axis.h + 2)
        canvas.text(words, place, theme.SMALL - 1, theme.MIST)
    ends = spread([height(it.values[-1]) for it in curves], LABEL_HEIGHT, plot.bottom)
    for curve, y in zip(curves, ends, strict=True):
        step = plot.w / (len(curve.values) - 1)
        points = [
            (plot.x + at * step, height(gain)) for at, gain in enumerate(curve.values.tolist())
        ]
        canvas.line(points, 3.5, curve.color)
        place = layout.around((names.centerx, y), names.w, LABEL_HEIGHT + 2)
        canvas.title(curve.name, place, theme.SMALL, curve.color, "left")
