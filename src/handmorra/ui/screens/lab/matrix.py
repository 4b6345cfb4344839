"""The lab's second page: a game's matrix and its equilibrium.

A large matrix is shown a block at a time, for one count of fingers a side, beside a map of it all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame
from babel.numbers import get_decimal_symbol
from pygame import FRect, Surface

from handmorra.analysis.simulation import whole_weights
from handmorra.games import Game
from handmorra.locale import _, spoken
from handmorra.opponents.clues import value_noun
from handmorra.theory.mixes import Floats, equilibrium_mix, parts_of
from handmorra.theory.numbers import format_number
from handmorra.theory.solution import solve
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.inputs import Action, Control
from handmorra.ui.kit.layout import Point, Size, clamp, columns, fixed, inset, rows, upto
from handmorra.ui.kit.ui import Ui
from handmorra.ui.screens.lab.chart import signed
from handmorra.ui.screens.lab.experiment import is_by_fingers
from handmorra.ui.words import sign_name

# With more signs than this, there is no room for a name beside each glove.
MOST_NAMED = 6
GAIN, LOSS = theme.GREEN, theme.mixed(theme.INK, theme.RED, 0.55)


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
        # The counts of fingers whose block is shown, as places among the game's: own, and rival's.
        self._block = (len(self._part.values) // 2, len(self._part.values) // 2 - 1)

    def draw(self, ui: Ui, side: FRect, table: FRect, answer: Answer) -> None:
        ui.canvas.panel(side)
        ui.canvas.panel(table)
        remarks = inset(side, 16)
        own = other = list(range(len(self._game.moves)))
        if is_by_fingers(self._game):
            whole, caption, remarks = rows(remarks, [fixed(remarks.w), fixed(52), 1], 8)
            self._draw_map(ui, whole, caption)
            own, other = (np.flatnonzero(self._part.of_move == it).tolist() for it in self._block)
        ui.canvas.text("\n\n".join(answer.remarks), remarks, 20, theme.MIST, "left", top=True)
        _draw_grid(ui.canvas, inset(table, 16, 12), self._game, own, other, answer.mix)

    def _show(self, row: float, column: float) -> None:
        last = len(self._part.values) - 1
        self._block = int(clamp(row, 0, last)), int(clamp(column, 0, last))

    def _draw_map(self, ui: Ui, rect: FRect, caption: FRect) -> None:
        canvas, game, counts = ui.canvas, self._game, self._part.values
        (row, column), side = self._block, rect.w / len(counts)

        def drag(spot: Point) -> None:
            self._show((spot[1] - rect.y) / side, (spot[0] - rect.x) / side)

        steps = {pygame.K_LEFT: (0, -1), pygame.K_RIGHT: (0, 1), pygame.K_DOWN: (1, 0)}
        # Up from the top row is left to move the focus.
        steps |= {pygame.K_UP: (-1, 0)} if row else {}
        keys: dict[int, Action] = {
            key: partial(self._show, row + down, column + on) for key, (down, on) in steps.items()
        }
        ui.show_focus(rect, ui.add("map", Control(rect, drag=drag, keys=keys)))
        canvas.stamp(("matrix", game), rect, partial(_map_sprite, game, len(counts)))
        block = FRect(rect.x + column * side, rect.y + row * side, side, side)
        canvas.outline(block.inflate(4, 4), theme.GOLD, 3, 5)
        words = _("You show {own}, your rival {other}")
        canvas.title(words.format(own=counts[row], other=counts[column]), caption, 20, theme.GOLD)


def _map_sprite(game: Game, blocks: int, size: tuple[int, int]) -> Surface:
    """A gain is bright and a loss is dark, so that they differ by more than their hue."""
    palette = np.array([LOSS[:3], theme.INK[:3], GAIN[:3]], np.uint8)
    cells = pygame.surfarray.make_surface(palette[np.sign(game.payoffs.T).astype(int) + 1])
    sprite = pygame.transform.scale(cells, size)
    for line in range(blocks + 1):
        at = min(size[0] - 1, round(line * size[0] / blocks))
        pygame.draw.line(sprite, theme.RAISED, (at, 0), (at, size[1]))
        pygame.draw.line(sprite, theme.RAISED, (0, at), (size[0], at))
    return sprite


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
