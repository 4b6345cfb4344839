"""The card at the end of a match: the result, what was learnt, and what follows."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from handmorra.analysis.coach import Pupil, coach, pupils_of
from handmorra.analysis.ladder import Standing
from handmorra.analysis.record import Count
from handmorra.opponents.rivals import Mood
from handmorra.reasons import EndReason
from handmorra.referee.events import End, Void
from handmorra.referee.setup import Setup
from handmorra.referee.state import MatchState
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.marks import draw_balloon, draw_crown
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.view import MatchView, reads_in
from handmorra.ui.words import pair_name, sentence, short_name, side_name
from handmorra.wording import worded

# Seconds for the card to rise, and for the confetti to fall.
RISE = 0.35
SHOWER = 4.0
CONFETTI = 70
PADDING = 22
RESULT_HEIGHT, ONWARD_HEIGHT, BUTTONS_HEIGHT = 250, 80, 64
# The heights of a note, and the characters that are sure to fit on one line.
ONE_LINE, TWO_LINES, LINE_LENGTH = 48, 76, 64


@dataclass(frozen=True)
class Onward:
    """The end card's main button, with a line beside it that says where it leads."""

    label: str
    words: str
    # Called once the match has been closed and its scene has left.
    go: Callable[[], None]
    # The id of a rival whose portrait stands beside the words.
    rival: str | None = None


@dataclass(frozen=True)
class Sequel:
    onward: Onward | None = None
    has_rematch: bool = True
    # A few words for the end card, such as "Semi-final".
    tags: tuple[str, ...] = ()


# It is asked at each end, and must change nothing: the winning round may yet be struck.
Follow = Callable[[MatchState], Sequel]


class Note(NamedTuple):
    label: str
    words: str
    color: Color


@dataclass(frozen=True)
class Summary:
    view: MatchView
    end: End
    # By seat.
    standings: Mapping[int, Standing]
    # Why it was stopped, unless the player did that.
    trouble: str | None

    @property
    def setup(self) -> Setup:
        return self.view.setup

    @cached_property
    def pupils(self) -> list[Pupil]:
        return pupils_of(self.setup, self.view.rounds)

    @property
    def is_new_best(self) -> bool:
        return (self.end.tempo_reached or 0) > (self.view.best_tempo or 0)

    @property
    def is_cheered(self) -> bool:
        if self.setup.endurance:
            return self.is_new_best and self.view.best_tempo is not None
        winner = self.end.winner
        return winner is not None and any(seat.is_person for seat in self.setup.team_of(winner))

    @property
    def headline(self) -> str:
        setup, winner = self.setup, self.end.winner
        if self.end.reason is EndReason.MISSED_BEATS:
            return "A new best!" if self.is_cheered else "Out of step"
        if winner is None:
            return "A draw" if self.end.reason is EndReason.STALEMATE else "Match stopped"
        if setup.seat(winner).is_you and len(setup.seats) == 2:
            return f"You beat {setup.seat(1).name}!"
        verb = "win" if setup.teams or setup.seat(winner).is_you else "wins"
        return f"{side_name(setup, winner)} {verb}!"

    @property
    def reaction(self) -> tuple[Expression, str | None]:
        """The rival's face, and last word."""
        if self.end.winner is None:
            return Expression.DISMAYED if self.is_cheered else Expression.CALM, None
        mood = Mood.LOST if self.is_cheered else Mood.WON
        expression = Expression.DISMAYED if self.is_cheered else Expression.JOYFUL
        return expression, self.setup.rival.line(mood, len(self.view.rounds))

    def tags(self) -> Iterator[str]:
        standing, setup = self.standings.get(0), self.setup
        if self.end.friendly:
            yield "Friendly"
        if setup.endurance or standing is None or setup.players > 2:
            return
        if standing.series.played > 1:
            yield series_words(standing.series)
        if standing.total.played > max(standing.series.played, 1):
            name = "Head to head" if setup.players > 1 else "All time"
            yield f"{name} {standing.total.won}–{standing.total.lost}"
        if standing.streak > 1 and setup.players == 1:
            yield f"{standing.streak} wins in a row"

    def notes(self) -> Iterator[Note]:
        view, end, standing = self.view, self.end, self.standings.get(0)
        if end.reason is EndReason.STALEMATE:
            words = f"{self.setup.stalemate_rounds} rounds in a row with no point end the match."
            yield Note("Stalemate", words, theme.MIST)
        elif self.trouble and end.reason is EndReason.STOPPED:
            yield Note("Stopped", self.trouble, theme.MIST)
        if standing and standing.is_ladder_done:
            yield Note("Champion", "You have beaten every rival on the ladder.", theme.GOLD)
        if standing and standing.lesson:
            yield Note("Lesson", standing.lesson, theme.GREEN)
        if standing and standing.hint:
            yield Note("Hint", standing.hint, theme.GOLD)
        if (reads := reads_in(view.rounds)) and self.setup.players == 1:
            name, throws = self.setup.rival.name, len(self.pupils[0].played)
            words = f"{name} foresaw {reads} of your {throws} throws, and scored on each."
            yield Note("Read", words, theme.VIOLET)
        if end.reason is EndReason.MISSED_BEATS and isinstance(view.verdict, Void):
            yield Note("Last miss", sentence(worded(view.verdict.reason)), theme.GOLD)
        else:
            yield from self._coach_notes(has_hint=bool(standing and standing.hint))
        if end.strikes:
            were = "round was" if end.strikes == 1 else "rounds were"
            why = " The camera had been sure, so this match is not counted." * end.friendly
            yield Note("Struck", f"{end.strikes} misread {were} struck.{why}", theme.MIST)

    def _coach_notes(self, has_hint: bool) -> Iterator[Note]:
        """The card has room for two people. A rival's hint takes the place of the tip."""
        for pupil in self.pupils[:2]:
            seat = pupil.seat
            if word := coach(self.setup.game, [pupil.played], pupil.read).debrief:
                whose = "" if seat.is_you else f"{seat.name}: "
                words = f"{whose}{word.happened}" + f"\nTry this: {word.tip}" * (not has_hint)
                yield Note("Coach", words, theme.SEAT_COLORS[seat.number])


def series_words(series: Count) -> str:
    """The first seat's wins come first, as that seat stands on the left."""
    return f"Series {series.won}–{series.lost}"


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
        card = layout.around(room.center, min(room.w, 1120), min(room.h, height))
        card.y += 60 * (1 - layout.overshoot(age / RISE))
        color = theme.GOLD if winner is None else theme.SEAT_COLORS[winner]
        canvas.panel(card, color, 5)
        result, rest = layout.cut_top(layout.inset(card, PADDING + 4, PADDING), RESULT_HEIGHT)
        if self.summary.setup.computers:
            rival, result = layout.cut_right(result, 270, 20)
            self._draw_rival(canvas, rival)
        self._draw_result(canvas, result, color)
        buttons, rest = layout.cut_bottom(rest, BUTTONS_HEIGHT)
        is_onward = False
        if onward:
            strip, rest = layout.cut_bottom(rest, ONWARD_HEIGHT)
            is_onward = _draw_onward(ui, strip, onward)
        for note, line in zip(self._notes, layout.rows(rest, heights, 0), strict=True):
            label, words = layout.cut_left(line, 124, 14)
            canvas.box(layout.around(label.center, label.w, min(36, line.h - 3)), note.color)
            canvas.title(note.label, label, theme.NORMAL, theme.INK)
            canvas.text(note.words, words, card.w / 40, align="left")
        chosen = self._draw_buttons(ui, buttons, way_out)
        return Choice.ONWARD if is_onward else chosen

    def _draw_rival(self, canvas: Canvas, rect: FRect) -> None:
        expression, line = self.summary.reaction
        frame = layout.cut_bottom(rect, 200)[0]
        canvas.box(frame, theme.mixed(theme.PANEL, theme.RED, 0.25))
        draw_portrait(canvas, self.summary.setup.rival.id, frame, expression)
        if line:
            balloon = layout.cut_top(rect, 52)[0]
            draw_balloon(canvas, balloon.move(0, 2), (rect.x + 70, 0))
            canvas.title(line, layout.inset(balloon, 12, 1).move(0, 2), 25, theme.INK)
        else:
            canvas.title(self.summary.setup.rival.name, layout.cut_top(rect, 46)[0], 26, theme.RED)

    def _draw_result(self, canvas: Canvas, rect: FRect, color: theme.Color) -> None:
        title, rest = layout.cut_top(rect, 76, 4)
        canvas.title(self.summary.headline, title, 60, color)
        if self._tags:
            strip, rest = layout.cut_bottom(rest, 34, 8)
            strip = layout.around(strip.center, min(strip.w, 220 * len(self._tags)), strip.h)
            cells = layout.columns(strip, len(self._tags), 6)
            for tag, cell in zip(self._tags, cells, strict=True):
                canvas.box(cell, theme.DUSK)
                canvas.title(tag, layout.inset(cell, 8, 0), theme.NORMAL, theme.GOLD)
        if self.summary.setup.endurance:
            self._draw_tempos(canvas, rest)
        else:
            self._draw_scores(canvas, rest)

    def _draw_tempos(self, canvas: Canvas, rect: FRect) -> None:
        reached, best = self.summary.end.tempo_reached, self.summary.view.best_tempo
        tempos = {"Throws a minute": reached or 0}
        if best is not None:
            tempos["Your best before" if self.summary.is_new_best else "Your best"] = best
        cells = layout.columns(rect, len(tempos))
        for (words, tempo), cell in zip(tempos.items(), cells, strict=True):
            canvas.box(cell, theme.INK)
            name, number = layout.cut_bottom(layout.inset(cell, 10), 32, 0)
            canvas.title(f"{tempo:g}", number, 84)
            canvas.title(words, name, 24, theme.GOLD)

    def _draw_scores(self, canvas: Canvas, rect: FRect) -> None:
        """No hand is drawn here, since any hand would be read as a throw."""
        setup, end, totals = self.summary.setup, self.summary.end, self.summary.view.table.totals
        strip = layout.around(rect.center, min(rect.w, 330 * len(totals)), rect.h)
        for side, cell in enumerate(layout.columns(strip, len(totals))):
            color, has_won = theme.SEAT_COLORS[side], side == end.winner
            canvas.box(cell, theme.mixed(theme.INK, color, 0.22 if has_won else 0))
            rest = layout.inset(cell, 10, 6)
            if setup.teams:
                partners, rest = layout.cut_bottom(rest, 24, 0)
                places = layout.columns(partners, 2, 4)
                for seat, place in zip(setup.team_of(side), places, strict=True):
                    words = f"{short_name(seat.name)} · {end.score[seat.number]}"
                    canvas.text(words, place, theme.NORMAL - 2, theme.SEAT_COLORS[seat.number])
            name, points = layout.cut_bottom(rest, 32, 0)
            if has_won:
                both = layout.around(points.center, min(points.w, 190), points.h)
                crown, points = layout.columns(both, 2, 0)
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
        cells = layout.columns(rect, len(buttons))
        for (choice, label, hint, key), cell in zip(buttons, cells, strict=True):
            is_primary = choice is Choice.REMATCH and not self.sequel.onward
            id = choice.name.lower()
            if ui.button(id, cell, label, primary=is_primary, hint=hint, key=key, size=28):
                chosen = choice
        return chosen


def _draw_onward(ui: Widgets, rect: FRect, onward: Onward) -> bool:
    ui.canvas.box(rect, theme.DUSK)
    button, words = layout.cut_right(layout.inset(rect, 8), 330, 16)
    picture, words = layout.cut_left(words, rect.h if onward.rival else 0, 10)
    if onward.rival:
        draw_portrait(ui.canvas, onward.rival, layout.around(picture.center, rect.h))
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
