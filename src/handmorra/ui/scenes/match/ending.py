"""The card at the end of a match."""

import math
import random
from enum import Enum
from pathlib import Path

import pygame
from pygame import FRect, Vector2

from handmorra.analysis.coach import coach
from handmorra.engine.events import End
from handmorra.engine.match import Match
from handmorra.reasons import EndReason
from handmorra.ui.gesture import StartGesture
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.easing import overshoot
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_crown
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.words import pair_name, side_name

# Seconds for the card to rise, and for the confetti to fall.
RISE = 0.35
SHOWER = 4.0
CONFETTI = 70


class Choice(Enum):
    REMATCH = "Rematch"
    COACH = "Coach"
    MISREAD = "Misread"
    LEAVE = "Leave"


class Ending:
    def __init__(self, match: Match, end: End, recording: Path | None, is_idle: bool) -> None:
        self._match, self._end, self._is_idle = match, end, is_idle
        self._recording = f"Recorded in {recording}" if recording else "Not recorded."
        # The first person's moves and their rivals', for the coach.
        self.played = [
            it.moves if it.seats[0] == 0 else (it.moves[1], it.moves[0])
            for it in match.rounds
            if 0 in it.seats and match.setup.seat(0).is_person
        ]
        self._advice = self._coach_sentence()
        self.gesture = StartGesture()

    def draw(self, ui: Widgets, age: float, way_out: str, footnote: str | None) -> Choice | None:
        """A `footnote` takes the place of the gesture that asks for a rematch."""
        canvas, setup, winner = ui.canvas, self._match.setup, self._end.winner
        if winner is not None and setup.seat(winner).is_person:
            _draw_confetti(canvas, age)
        height = 570 if footnote == "" else 620
        card = around(canvas.area.center, 800, height).move(0, 60 * (1 - overshoot(age / RISE)))
        color = theme.GOLD if winner is None else theme.SEAT_COLORS[winner]
        canvas.panel(card, color, 5)
        title, rest = cut_top(inset(card, 30, 22), 84, 4)
        canvas.title(self._headline(), title, theme.HUGE - 6, color)
        scores, rest = cut_top(rest, 170, 8)
        self._draw_scores(canvas, scores)
        foot, rest = cut_bottom(rest, 0 if footnote == "" else 54, 14)
        buttons, rest = cut_bottom(rest, 62, 14)
        where, rest = cut_bottom(rest, 44, 0)
        canvas.text(self._recording, where, theme.SMALL - 1, theme.MIST)
        notes = [(note, ink) for note, ink in self._notes() if note]
        for (note, ink), line in zip(notes, rows(rest, len(notes), 0), strict=True):
            canvas.text(note, line, theme.NORMAL, ink)
        if footnote is None:
            self.gesture.draw(
                canvas, around(foot.center, 440, 54), "Hold up two fingers for a rematch"
            )
        elif footnote:
            canvas.text(footnote, foot, theme.SMALL + 2, theme.MIST)
        return self._draw_buttons(ui, buttons, way_out)

    def _headline(self) -> str:
        setup, winner = self._match.setup, self._end.winner
        if winner is None:
            return "Stalemate" if self._end.reason is EndReason.STALEMATE else "Match stopped"
        verb = "win" if setup.teams or setup.seat(winner).is_you else "wins"
        return f"{side_name(setup, winner)} {verb}!"

    def _notes(self) -> list[tuple[str | None, theme.Color]]:
        end, why = self._end, None
        if end.reason is EndReason.STALEMATE:
            why = (
                f"A stalemate is {self._match.setup.game.stalemate_rounds} rounds in a row with no "
                "point, and whoever leads then wins. Two perfect players never score in this game."
            )
        elif self._is_idle and end.reason is EndReason.STOPPED:
            why = "Nobody played for two minutes, so the camera was freed."
        struck = (
            f"{end.strikes} misread {'round was' if end.strikes == 1 else 'rounds were'} struck."
        )
        return [
            (why, theme.CREAM),
            (self._advice, theme.GOLD),
            (struck if end.strikes else None, theme.MIST),
        ]

    def _coach_sentence(self) -> str | None:
        if not self.played:
            return None
        habit = coach(self._match.setup.game, [self.played]).habit
        first = self._match.setup.seat(0)
        about = "Coach" if first.is_you else f"Coach, to {first.name}"
        return f"{about}: {habit or 'no habit stood out from chance in this match.'}"

    def _draw_scores(self, canvas: Canvas, rect: FRect) -> None:
        """No hand is drawn here, since any hand would be read as a throw."""
        setup, totals = self._match.setup, self._match.table.totals
        strip = around(
            rect.center, min(rect.w, (360 if setup.teams else 270) * len(totals)), rect.h
        )
        for side, cell in enumerate(columns(strip, len(totals))):
            color, has_won = theme.SEAT_COLORS[side], side == self._end.winner
            canvas.box(cell, theme.mixed(theme.INK, color, 0.22 if has_won else 0))
            rest = inset(cell, 10)
            if setup.teams:
                partners, rest = cut_bottom(rest, 26, 2)
                for seat, place in zip(setup.team_of(side), columns(partners, 2, 4), strict=True):
                    words = f"{seat.name} · {self._end.score[seat.number]}"
                    canvas.text(words, place, theme.NORMAL - 2, theme.SEAT_COLORS[seat.number])
            name, points = cut_bottom(rest, 32, 0)
            if has_won:
                crown, points = columns(around(points.center, min(points.w, 200), points.h), 2, 0)
                draw_crown(canvas, crown.center, min(crown.w - 12, 72), theme.GOLD)
            canvas.title(str(totals[side]), points, 84)
            words = pair_name(setup, side) if setup.teams else setup.seat(side).name
            canvas.title(words, name, 26, color)

    def _draw_buttons(self, ui: Widgets, rect: FRect, way_out: str) -> Choice | None:
        buttons = [(Choice.REMATCH, "Rematch", "R", pygame.K_r)]
        if self.played:
            buttons.append((Choice.COACH, "Coach", "C", pygame.K_c))
        if self._match.can_strike and not self._is_idle:
            buttons.append((Choice.MISREAD, "Misread", "Bksp", pygame.K_BACKSPACE))
        buttons.append((Choice.LEAVE, way_out, "Esc", pygame.K_ESCAPE))
        chosen = None
        for (choice, label, hint, key), cell in zip(
            buttons, columns(rect, len(buttons)), strict=True
        ):
            if ui.button(
                choice.name.lower(),
                cell,
                label,
                primary=choice is Choice.REMATCH,
                hint=hint,
                key=key,
            ):
                chosen = choice
        return chosen


def _draw_confetti(canvas: Canvas, age: float) -> None:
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
