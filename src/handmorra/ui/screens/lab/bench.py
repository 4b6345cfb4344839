"""The lab's first page: the weights, Tally's answer to them, the rivals, and the chart."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from handmorra.locale import _
from handmorra.opponents.rivals import RIVALS
from handmorra.ui.kit import theme
from handmorra.ui.kit.keys import DIGITS
from handmorra.ui.kit.layout import clamp, columns, fixed, inset, rows, upto
from handmorra.ui.kit.portraits import draw_portrait
from handmorra.ui.kit.ui import Ui
from handmorra.ui.screens.lab.chart import draw_chart
from handmorra.ui.screens.lab.experiment import Experiment, is_by_fingers
from handmorra.ui.words import sign_name

WEIGHTS = range(1000)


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
