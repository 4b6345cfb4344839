"""The card at the end of a match: the result and the rival first, then what was learnt."""

import math
import random
from enum import Enum, auto

import pygame
from pygame import FRect, Vector2

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.easing import overshoot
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
from handmorra.ui.kit.marks import draw_crown
from handmorra.ui.kit.portraits import draw_portrait
from handmorra.ui.kit.speech import draw_balloon
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.sequel import Onward, Sequel
from handmorra.ui.scenes.match.summary import Summary
from handmorra.ui.words import pair_name, short_name

# Seconds for the card to rise, and for the confetti to fall.
RISE = 0.35
SHOWER = 4.0
CONFETTI = 70
PADDING = 22
RESULT_HEIGHT, ONWARD_HEIGHT, BUTTONS_HEIGHT = 250, 80, 64
# The heights of a note, and the characters that are sure to fit on one line.
ONE_LINE, TWO_LINES, LINE_LENGTH = 48, 76, 64


class Choice(Enum):
    ONWARD = auto()
    REMATCH = auto()
    COACH = auto()
    MISREAD = auto()
    LEAVE = auto()


class Ending:
    def __init__(self, summary: Summary, sequel: Sequel, can_strike: bool) -> None:
        self.summary, self.sequel, self._can_strike = summary, sequel, can_strike
        self._notes = list(summary.notes())
        self._tags = [*sequel.tags, *summary.tags()]

    def draw(self, ui: Widgets, room: FRect, age: float, way_out: str) -> Choice | None:
        canvas, onward, winner = ui.canvas, self.sequel.onward, self.summary.end.winner
        if self.summary.is_cheered:
            draw_confetti(canvas, age)
        height = 2 * PADDING + RESULT_HEIGHT + BUTTONS_HEIGHT + 2 * theme.GAP
        heights = [TWO_LINES if len(it.words) > LINE_LENGTH else ONE_LINE for it in self._notes]
        height += sum(heights) + (ONWARD_HEIGHT + theme.GAP if onward else 0)
        card = around(room.center, min(room.w, 1120), min(room.h, height))
        card.y += 60 * (1 - overshoot(age / RISE))
        color = theme.GOLD if winner is None else theme.SEAT_COLORS[winner]
        canvas.panel(card, color, 5)
        result, rest = cut_top(inset(card, PADDING + 4, PADDING), RESULT_HEIGHT)
        if self.summary.setup.computers:
            rival, result = cut_right(result, 270, 20)
            self._draw_rival(canvas, rival)
        self._draw_result(canvas, result, color)
        buttons, rest = cut_bottom(rest, BUTTONS_HEIGHT)
        is_onward = False
        if onward:
            strip, rest = cut_bottom(rest, ONWARD_HEIGHT)
            is_onward = _draw_onward(ui, strip, onward)
        for note, line in zip(self._notes, rows(rest, heights, 0), strict=True):
            label, words = cut_left(line, 124, 14)
            canvas.box(around(label.center, label.w, min(36, line.h - 3)), note.color)
            canvas.title(note.label, label, theme.NORMAL, theme.INK)
            canvas.text(note.words, words, card.w / 40, align="left")
        chosen = self._draw_buttons(ui, buttons, way_out)
        return Choice.ONWARD if is_onward else chosen

    def _draw_rival(self, canvas: Canvas, rect: FRect) -> None:
        expression, line = self.summary.reaction
        frame = cut_bottom(rect, 200)[0]
        canvas.box(frame, theme.mixed(theme.PANEL, theme.RED, 0.25))
        draw_portrait(canvas, self.summary.setup.rival.id, frame, expression)
        if line:
            balloon = cut_top(rect, 52)[0]
            draw_balloon(canvas, balloon.move(0, 2), (rect.x + 70, 0))
            canvas.title(line, inset(balloon, 12, 1).move(0, 2), 25, theme.INK)
        else:
            canvas.title(self.summary.setup.rival.name, cut_top(rect, 46)[0], 26, theme.RED)

    def _draw_result(self, canvas: Canvas, rect: FRect, color: theme.Color) -> None:
        title, rest = cut_top(rect, 76, 4)
        canvas.title(self.summary.headline, title, 60, color)
        if self._tags:
            strip, rest = cut_bottom(rest, 34, 8)
            strip = around(strip.center, min(strip.w, 220 * len(self._tags)), strip.h)
            for tag, cell in zip(self._tags, columns(strip, len(self._tags), 6), strict=True):
                canvas.box(cell, theme.DUSK)
                canvas.title(tag, inset(cell, 8, 0), theme.NORMAL, theme.GOLD)
        if self.summary.setup.endurance:
            self._draw_tempos(canvas, rest)
        else:
            self._draw_scores(canvas, rest)

    def _draw_tempos(self, canvas: Canvas, rect: FRect) -> None:
        reached, best = self.summary.end.tempo_reached, self.summary.view.best_tempo
        tempos = {"Throws a minute": reached or 0}
        if best is not None:
            tempos["Your best before" if self.summary.is_new_best else "Your best"] = best
        for (words, tempo), cell in zip(tempos.items(), columns(rect, len(tempos)), strict=True):
            canvas.box(cell, theme.INK)
            name, number = cut_bottom(inset(cell, 10), 32, 0)
            canvas.title(f"{tempo:g}", number, 84)
            canvas.title(words, name, 24, theme.GOLD)

    def _draw_scores(self, canvas: Canvas, rect: FRect) -> None:
        """No hand is drawn here, since any hand would be read as a throw."""
        setup, end, totals = self.summary.setup, self.summary.end, self.summary.view.table.totals
        strip = around(rect.center, min(rect.w, 330 * len(totals)), rect.h)
        for side, cell in enumerate(columns(strip, len(totals))):
            color, has_won = theme.SEAT_COLORS[side], side == end.winner
            canvas.box(cell, theme.mixed(theme.INK, color, 0.22 if has_won else 0))
            rest = inset(cell, 10, 6)
            if setup.teams:
                partners, rest = cut_bottom(rest, 24, 0)
                for seat, place in zip(setup.team_of(side), columns(partners, 2, 4), strict=True):
                    words = f"{short_name(seat.name)} · {end.score[seat.number]}"
                    canvas.text(words, place, theme.NORMAL - 2, theme.SEAT_COLORS[seat.number])
            name, points = cut_bottom(rest, 32, 0)
            if has_won:
                crown, points = columns(around(points.center, min(points.w, 190), points.h), 2, 0)
                draw_crown(canvas, crown.center, min(crown.w - 12, 64), theme.GOLD)
            canvas.title(str(totals[side]), points, 80)
            words = pair_name(setup, side) if setup.teams else short_name(setup.seat(side).name)
            canvas.title(words, name, 26, color)

    def _draw_buttons(self, ui: Widgets, rect: FRect, way_out: str) -> Choice | None:
        buttons = [(Choice.REMATCH, "Rematch", "R", pygame.K_r)] if self.sequel.has_rematch else []
        if self.summary.pupils:
            buttons.append((Choice.COACH, "Coach", "C", pygame.K_c))
        if self._can_strike:
            buttons.append((Choice.MISREAD, "Misread", "Bksp", pygame.K_BACKSPACE))
        buttons.append((Choice.LEAVE, way_out, "Esc", pygame.K_ESCAPE))
        chosen = None
        for (choice, label, hint, key), cell in zip(
            buttons, columns(rect, len(buttons)), strict=True
        ):
            is_primary = choice is Choice.REMATCH and not self.sequel.onward
            id = choice.name.lower()
            if ui.button(id, cell, label, primary=is_primary, hint=hint, key=key, size=28):
                chosen = choice
        return chosen


def _draw_onward(ui: Widgets, rect: FRect, onward: Onward) -> bool:
    ui.canvas.box(rect, theme.DUSK)
    button, words = cut_right(inset(rect, 8), 330, 16)
    picture, words = cut_left(words, rect.h if onward.rival else 0, 10)
    if onward.rival:
        draw_portrait(ui.canvas, onward.rival, around(picture.center, rect.h))
    ui.canvas.title(onward.words, words, 28, align="left")
    return ui.button("onward", button, onward.label, primary=True, hint="Enter", size=26)


def draw_confetti(canvas: Canvas, age: float) -> None:
    if age > SHOWER:
        return
    # The same numbers in every frame, so each piece keeps its own course.
    chance, room = random.Random(0), canvas.whole
    for piece in range(CONFETTI):
        x, delay, spin = chance.random(), chance.random(), chance.uniform(-400, 400)
        fall = (age - delay * SHOWER / 2) / (SHOWER / 2)
        centre = Vector2(x * room.w + 30 * math.sin(3 * age + piece), fall * (room.h + 40) - 20)
        corners = [
            centre + Vector2(10, 0).rotate(spin * age + turn) for turn in (30, 150, 210, 330)
        ]
        color = (theme.GOLD, *theme.SEAT_COLORS)[piece % 5]
        canvas.polygon([(corner.x, corner.y) for corner in corners], color)
