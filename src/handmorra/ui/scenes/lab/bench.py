"""The lab's first page: the numbers, the running gains, and both sides' mixes."""

import pygame
from pygame import FRect

from handmorra.games import Game
from handmorra.opponents import OPPONENT_NAMES
from handmorra.opponents.rivals import RIVALS
from handmorra.theory.mixes import Floats
from handmorra.ui.kit import theme
from handmorra.ui.kit.easing import clamp
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.keyboard import DIGITS
from handmorra.ui.kit.layer import Layer
from handmorra.ui.kit.layout import (
    around,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.lab.chart import Curve, draw_chart, signed
from handmorra.ui.scenes.lab.experiment import MOST_WEIGHT, Experiment
from handmorra.ui.words import sentence, sign_name

SIDE_WIDTH = 290
TALLEST_ROW = 92
# A cell of this width has room for a bar beside its figure.
ROOMY_CELL = 84
# With more signs than this, each gets a line of its name, and a mix is bars without figures.
MOST_ROOMY = 6
COLORS = (theme.GREEN, theme.GOLD, theme.VIOLET, theme.RED)
LEGEND = {id: (RIVALS[id].name, color) for id, color in zip(OPPONENT_NAMES, COLORS, strict=True)}


class Bench:
    def __init__(self, game: Game) -> None:
        self.experiment = Experiment(game)
        # The number that digits are being typed into. The first digit replaces it.
        self._typing: int | None = None
        # Time spent drawing is time taken from the simulation.
        self._chart = Layer()

    def draw(self, ui: Widgets, rect: FRect) -> None:
        side, results = cut_left(rect, SIDE_WIDTH)
        button, numbers = cut_bottom(side, theme.CONTROL_HEIGHT)
        table, chart = cut_bottom(results, 262)
        self._draw_numbers(ui, numbers)
        self._draw_button(ui, button)
        self._draw_chart(ui, chart)
        self._draw_table(ui, table)

    def _draw_numbers(self, ui: Widgets, rect: FRect) -> None:
        experiment = self.experiment
        ui.canvas.panel(rect)
        title, rest = cut_top(inset(rect, 14), 30, 0)
        note, rest = cut_top(rest, 46, 6)
        ui.canvas.title("Your numbers", title, 26)
        about = "How often you throw each sign, as against the others"
        if experiment.game.calling:
            about = "How often you show each count. Your guess is made at random."
        ui.canvas.text(about, note, theme.SMALL, theme.MIST)
        count = len(experiment.signs)
        rest.h = min(rest.h, count * TALLEST_ROW)
        for place, cell in enumerate(rows(rest, count, 8 if count <= MOST_ROOMY else 2)):
            experiment.weigh(place, self._draw_number(ui, cell, place))

    def _draw_number(self, ui: Widgets, rect: FRect, place: int) -> int:
        canvas, sign, weight = (
            ui.canvas,
            self.experiment.signs[place],
            self.experiment.weights[place],
        )
        touch = ui.touch(f"weight-{sign}", rect)
        canvas.box(rect, theme.mixed(theme.INK, theme.DUSK, 0.35 if touch.is_hovered else 0))
        ui.show_focus(rect, touch)
        field, label = cut_right(inset(rect, 6, 2), 140, 0)
        if sign.isdigit():
            picture, name = cut_left(label, 48, 0)
            canvas.title(sign, name, theme.NORMAL, theme.MIST)
        elif len(self.experiment.signs) > MOST_ROOMY:
            picture, name = cut_left(label, label.h, 4)
            canvas.text(sign_name(sign), name, theme.SMALL, theme.MIST, "left")
        else:
            name, picture = cut_bottom(inset(label, 0, 2), 22, 0)
            canvas.text(sign_name(sign), name, theme.SMALL, theme.MIST)
        draw_glove(canvas, sign, picture, theme.BLUE)
        less, number, more = columns(field, [2, 3.4, 2], 0)
        canvas.title(str(weight), around(number.center, number.w, 44), min(34, 0.8 * rect.h))
        step = ui.nudge(touch)
        for way, cell in ((-1, less), (1, more)):
            x, y = cell.center
            half = min(9, rect.h / 4)
            chevron = [(x - 4 * way, y - half), (x + 4 * way, y), (x - 4 * way, y + half)]
            canvas.line(
                chevron, 4, theme.GOLD if 0 <= weight + way <= MOST_WEIGHT else theme.RAISED
            )
            step += way if touch.click and cell.collidepoint(touch.click) else 0
        if self._typing == place and (step or not touch.is_focused):
            self._typing = None
        typed = self._typed(ui, place, weight) if touch.is_focused else weight
        return int(clamp(typed + step, 0, MOST_WEIGHT))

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
        title, chart = cut_top(inset(rect, 16, 10), 30, 4)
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
        canvas.text(experiment.failure or words, inset(chart, 70, 10), color=theme.FADED)

    def _draw_table(self, ui: Widgets, rect: FRect) -> None:
        canvas, experiment = ui.canvas, self.experiment
        canvas.panel(rect)
        title, rest = cut_top(inset(rect, 16, 10), 30, 0)
        about = "Your fingers, and each rival's guess at them"
        canvas.title(
            about if experiment.game.calling else "Each side's mix",
            title,
            21,
            align="left",
        )
        head, own, *lines = map(_cells, rows(rest, [0.8, 1, 1, 1, 1, 1], 3))
        for sign, cell in zip(
            experiment.signs, columns(head[1], len(experiment.signs), 6), strict=True
        ):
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
                ui.meter(around(mix.center, mix.w, 10), share, color)


def _cells(line: FRect) -> list[FRect]:
    """A row's name, mix, gain and expected gain."""
    name, rest = cut_left(line, 66, 4)
    gains, mix = cut_right(rest, 170, 6)
    return [name, mix, *columns(gains, 2, 2)]


def _draw_mix(ui: Widgets, rect: FRect, mix: Floats, color: Color) -> None:
    for share, cell in zip(mix.tolist(), columns(inset(rect, 0, 2), len(mix), 6), strict=True):
        if len(mix) > MOST_ROOMY:
            ui.canvas.box(cell, theme.DUSK, 3)
            if share > 0:
                ui.canvas.box(cut_bottom(cell, max(2, cell.h * share / mix.max()))[0], color, 3)
            continue
        if cell.w < ROOMY_CELL:
            track, words = cut_bottom(cell, 5, 0)
        else:
            words, beside = cut_left(inset(cell, 4, 0), 46, 4)
            track = around(beside.center, beside.w, 10)
        ui.canvas.box(track, theme.DUSK)
        if share > 0:
            ui.canvas.box(FRect(track.topleft, (max(3, track.w * share), track.h)), color)
        ui.canvas.text(
            f"{share:.0%}", words, theme.SMALL + 1, theme.CREAM if share else theme.FADED
        )
