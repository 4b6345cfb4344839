"""The running gain against each rival. A line has a mark of its own, and its name at its end."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from handmorra.locale import _
from handmorra.opponents.clues import figure
from handmorra.opponents.rivals import RIVALS
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import Point, around, columns, fixed, inset, rows
from handmorra.ui.kit.ui import Ui
from handmorra.ui.screens.lab.experiment import MOST_RIVALS, Experiment, Trial

COLORS = (theme.GREEN, theme.GOLD, theme.VIOLET, theme.RED)
# The corners of a disc, a triangle, a square and a cross, as distances from the middle.
MARKS = ((9,) * 16, (13,) * 3, (12,) * 4, (13, 4) * 4)
# Points of a curve from one mark to the next.
MARK_STEP = 20
MOST_GRID_GAPS = 5
LABEL_HEIGHT = 48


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
    if not (any(experiment.weights) and rivals):
        is_weighed = any(experiment.weights)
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
        style, step = rivals.index(rival), plot.w / (len(trial.curve) - 1)
        points = [(plot.x + at * step, height(gain)) for at, gain in enumerate(trial.curve)]
        canvas.line(points, 4, COLORS[style])
        # Staggered, so that lines which run together still show their marks.
        for point in points[MARK_STEP * (style + 1) // MOST_RIVALS :: MARK_STEP]:
            _draw_mark(canvas, point, style)
        _draw_label(canvas, around((names.centerx, y), names.w, LABEL_HEIGHT), rival, trial, style)


def _draw_label(canvas: Canvas, rect: FRect, rival: str, trial: Trial, style: int) -> None:
    above, below = rows(rect, [26, 22], 0)
    mark, name = columns(above, [fixed(28), 1], 2)
    _draw_mark(canvas, mark.center, style)
    canvas.title(f"{RIVALS[rival].name} {signed(trial.curve[-1])}", name, 22, COLORS[style], "left")
    if trial.expected_gain is not None:
        words = _("expected {gain}").format(gain=signed(trial.expected_gain))
        canvas.text(words, inset(below, 4, 0), theme.SMALL, theme.MIST, "left")


def _draw_mark(canvas: Canvas, centre: Point, style: int) -> None:
    reaches = MARKS[style]
    turn = 45 if len(reaches) % 4 == 0 else 0
    for grown, color in ((3, theme.PANEL), (0, COLORS[style])):
        corners = [
            Vector2(0, -reach - grown).rotate(turn + 360 * at / len(reaches)) + centre
            for at, reach in enumerate(reaches)
        ]
        canvas.polygon([(it.x, it.y) for it in corners], color)
