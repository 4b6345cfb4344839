"""The lab's screen, and its second page: a game's matrix and its equilibrium.

A large matrix is shown a block at a time, for one count of fingers a side, beside a map of it all.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pygame
from pygame import FRect, Surface

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.storage.games import own_games
from handmorra.theory.mixes import Floats, equilibrium_mix, parts_of
from handmorra.theory.numbers import format_number
from handmorra.theory.solution import solve
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.notice import draw_waiting
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.lab.bench import MOST_ROOMY, SIDE_WIDTH, Bench, signed
from handmorra.ui.words import listed_title, sentence

PAGES = {"simulate": "Simulate", "matrix": "Matrix"}

# The most moves of morra whose matrix is shown whole. That of a shape game always is.
MOST_WHOLE = 12
GAIN, LOSS = theme.GREEN, theme.mixed(theme.INK, theme.RED, 0.55)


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
        body = ui.header("Lab")
        bar, page = layout.cut_top(body, theme.CONTROL_HEIGHT)
        tabs, chooser = layout.cut_left(bar, SIDE_WIDTH)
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

    def close(self) -> None:
        self.bench.experiment.cancel()


@dataclass(frozen=True)
class Answer:
    mix: Floats
    remarks: Sequence[str]


def _is_in_blocks(game: Game) -> bool:
    return game.calling is not None and len(game.moves) > MOST_WHOLE


def answer_to(game: Game) -> Answer:
    solution = solve(game.payoffs)
    value = f"The value is {format_number(solution.value)}: at best play, neither side gains."
    if _is_in_blocks(game):
        # Of the many optimal mixes, this is the one that `equilibrium` plays.
        return Answer(equilibrium_mix(game), [value])
    remarks = [value, "Nothing gains against the optimal mix in the last column."]
    if not solution.rows.is_unique:
        remarks.append("Other mixes are optimal too. This is the simplest.")
    for it in solution.rows.dominated[:1]:
        worse, better = game.moves[it.move], game.moves[it.better]
        remarks.append(f"Never play {worse}: {better} always does at least as well.")
    if game.calling:
        remarks.append("A move is written fingers:call.")
    return Answer(solution.row_mix, remarks)


class MatrixPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._solving = Job(lambda _: answer_to(game))
        self._part = parts_of(game)[0]
        # The counts of fingers whose block is shown, as places among the game's: own, and rival's.
        self.block = (len(self._part.values) // 2, len(self._part.values) // 2 - 1)

    def draw(self, ui: Widgets, rect: FRect, now: float) -> None:
        answer = self._solving.result if self._solving.is_done else None
        if answer is None:
            draw_waiting(ui, rect, "Solving", now)
            return
        side, table = layout.cut_left(rect, SIDE_WIDTH)
        ui.canvas.panel(side)
        ui.canvas.panel(table)
        own = other = list(range(len(self._game.moves)))
        if _is_in_blocks(self._game):
            self._draw_map(ui, layout.inset(side, 16), answer)
            own, other = (np.flatnonzero(self._part.of_move == it).tolist() for it in self.block)
        else:
            _draw_remarks(ui.canvas, layout.inset(side, 20, 16), answer.remarks)
        _draw_grid(ui.canvas, layout.inset(table, 16, 12), self._game, own, other, answer.mix)

    def _draw_map(self, ui: Widgets, rect: FRect, answer: Answer) -> None:
        canvas, game, counts = ui.canvas, self._game, self._part.values
        title, rest = layout.cut_top(rect, 30, 8)
        whole, rest = layout.cut_top(rest, rest.w, 10)
        caption, words = layout.cut_top(rest, 30, 6)
        canvas.title(f"All {len(game.moves)} × {len(game.moves)} moves", title, 26)
        canvas.stamp(("matrix", game), whole, lambda size: _map_sprite(game, len(counts), size))
        touch, side = ui.touch("map", whole), whole.w / len(counts)
        row, column = self.block
        if touch.is_held:
            row, column = int((ui.mouse[1] - whole.y) // side), int((ui.mouse[0] - whole.x) // side)
        elif touch.is_focused:
            column += ui.nudge(touch)
            # Up from the top row is left to move the focus.
            row += bool(ui.take_key(pygame.K_DOWN)) - bool(row and ui.take_key(pygame.K_UP))
        row, column = (min(max(it, 0), len(counts) - 1) for it in (row, column))
        self.block = row, column
        ui.show_focus(whole, touch)
        block = FRect(whole.x + column * side, whole.y + row * side, side, side)
        canvas.outline(block.inflate(4, 4), theme.GOLD, 3, 5)
        shown = f"You show {counts[row]}, your rival {counts[column]}"
        canvas.title(shown, caption, 21, theme.GOLD)
        about = "Choose a block to read it. A move is written fingers:call."
        canvas.text(f"{about}\n{answer.remarks[0]}", words, theme.SMALL + 1, theme.MIST)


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


def _draw_remarks(canvas: Canvas, rect: FRect, remarks: Sequence[str]) -> None:
    title, rest = layout.cut_top(rect, 34, 10)
    canvas.title("The game, solved", title, 26, align="left")
    for remark in ("Each cell is what the row's move gains against the column's.", *remarks):
        taken = canvas.text(remark, rest, theme.NORMAL - 3, theme.MIST, "left", top=True)
        rest = layout.cut_top(rest, taken.h, 14)[1]


def _draw_grid(
    canvas: Canvas, rect: FRect, game: Game, own: Sequence[int], other: Sequence[int], mix: Floats
) -> None:
    is_morra = game.calling is not None
    is_tight = is_morra or len(own) > MOST_ROOMY
    head_size = 40 if is_tight else 96
    optimal, rest = layout.cut_right(rect, 84, 10)
    names, cells = layout.cut_left(rest, 54 if is_morra else 96, 4)
    heads, cells = layout.cut_top(cells, head_size, 4)
    gap = 3 if is_tight else 8
    size = min(34, cells.h / len(own) * 0.5)
    head = layout.cut_top(optimal, head_size)[0]
    canvas.text("Optimal", layout.cut_bottom(head, 36)[0], 20, theme.GOLD)
    for move, cell in zip(other, layout.columns(heads, len(other), gap), strict=True):
        _draw_move(canvas, cell, game, move, theme.RED)
    for move, line in zip(own, layout.rows(cells, len(own), gap), strict=True):
        _draw_move(canvas, FRect(names.x, line.y, names.w, line.h), game, move, theme.BLUE)
        boxes = layout.columns(line, len(other), gap)
        for gain, cell in zip(game.payoffs[move, other], boxes, strict=True):
            canvas.box(cell, GAIN if gain > 0 else LOSS if gain < 0 else theme.INK, 2 * gap + 1)
            ink = theme.INK if gain > 0 else theme.CREAM if gain < 0 else theme.FADED
            canvas.title(signed(gain), cell, size, ink)
        place, is_played = FRect(optimal.x, line.y, optimal.w, line.h), mix[move] > 0
        canvas.outline(place, theme.GOLD if is_played else theme.DUSK, 2, 2 * gap + 1)
        share = format_number(mix[move])
        color = theme.GOLD if is_played else theme.FADED
        canvas.title(share, layout.inset(place, 4, 0), size, color)


def _draw_move(canvas: Canvas, rect: FRect, game: Game, place: int, color: theme.Color) -> None:
    move = game.moves[place]
    if game.calling:
        canvas.text(move, rect, theme.SMALL + 1, color)
        return
    if len(game.moves) > MOST_ROOMY:
        # A row's head has room for the name, and a column's only for the glove.
        if rect.w > 1.5 * rect.h:
            rect, name = layout.cut_right(rect, rect.h, 0)
            canvas.text(sentence(move), name, theme.SMALL, theme.MIST, "right")
        draw_glove(canvas, move, rect.inflate(4, 4), color)
        return
    words, picture = layout.cut_bottom(layout.around(rect.center, rect.w, min(rect.h, 96)), 24, 0)
    draw_glove(canvas, move, picture, color)
    canvas.text(sentence(move), words, theme.SMALL + 1, theme.MIST)
