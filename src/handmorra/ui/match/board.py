"""The table as both a match and a replay show it: the score, the two sides, and the verdict."""

import math
from functools import partial

from pygame import FRect

from handmorra.referee.events import Round
from handmorra.referee.inputs import Pick
from handmorra.referee.setup import MISSES_ALLOWED, Setup
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.camera_view import CameraView
from handmorra.ui.kit.canvas import Canvas, Layer
from handmorra.ui.kit.lettering import Align
from handmorra.ui.kit.marks import draw_cross, draw_flame
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.count import STROKE, Countdown
from handmorra.ui.match.stage import Stage
from handmorra.ui.match.verdict import draw_verdict
from handmorra.ui.match.view import MatchView, Moment
from handmorra.ui.words import pair_name, short_name

# Seconds for which the hands of a round stay open if no beat calls them back sooner.
SHOWN = 1.8
# Seconds that they stay open even after a throw that came just before the next beat.
BRIEFEST = 0.35
# Seconds before a fast beat at which they close: any sooner, and they could not be read.
LAST_MOMENT = 0.2
# Seconds for which a new score is lit.
LIT = 0.35

# A longer match has one bar in place of a piece for each point.
MOST_PIECES = 16
# Letters. Beside a longer name or a pair's, a streak is only its flame and its number.
SHORT_NAME = 8


class Board:
    """`draw` returns the figure that was clicked, if any. A replay draws it in `ui.inert()`."""

    def __init__(self) -> None:
        self._camera = CameraView()
        self._score = Layer()
        # The latest verdict, and when its hands close. That is settled once, so they never reopen.
        self._latest: object = None
        self._closes_at = -math.inf

    def draw(self, ui: Widgets, rect: FRect, view: MatchView, moment: Moment) -> Pick | None:
        top, rest = layout.cut_top(rect, scoreboard_height(view.setup))
        bottom, stage = layout.cut_bottom(rest, 104 if view.setup.game.calling else 80)
        closes_at = self._closing_time(view, moment)
        # The round that is told, unless the next throw has begun.
        told = view.verdict if isinstance(view.verdict, Round) and not view.revealed else None
        shown = told if view.end or moment.now < closes_at else None
        up = shown.seats if shown else view.table.up
        number = shown.round if shown else view.round
        lit = told.scorer if told and moment.motion_since(view.verdict_at) < LIT else None
        standing = view.table, view.stakes, view.tempo, view.missed_beats, view.strikes
        paint = partial(draw_scoreboard, ui.canvas, top, view, up, number, lit)
        self._score.draw(ui.canvas, top, (*standing, number, up, lit), paint)
        pick = Stage(ui, view, moment, shown, closes_at).draw(stage, self._camera)
        draw_verdict(ui.canvas, bottom, view, moment, shown is not None)
        return pick

    def _closing_time(self, view: MatchView, moment: Moment) -> float:
        """When the hands of the latest throw close."""
        if view.revealed:
            return math.inf
        if view.thrown and view.verdict is not self._latest:
            self._latest = view.verdict
            self._closes_at = _closing_before_beat(view, moment)
        return self._closes_at


def _closing_before_beat(view: MatchView, moment: Moment) -> float:
    latest = view.verdict_at + SHOWN
    if moment.until_beat is None:
        return latest
    count = Countdown.of(view.period, view.is_counting_in)
    warning = max(LAST_MOMENT, count.counts * count.step - STROKE / 2)
    return layout.clamp(moment.now + moment.until_beat - warning, view.thrown_at + BRIEFEST, latest)


def scoreboard_height(setup: Setup) -> float:
    """It is a line taller at a table where some players wait their turn."""
    return 78 if len(setup.seats) > 2 else 62


def draw_scoreboard(
    canvas: Canvas, rect: FRect, view: MatchView, up: tuple[int, int], number: int, lit: int | None
) -> None:
    """`lit` is the seat that has just scored."""
    setup = view.setup
    if setup.endurance:
        _draw_endurance(canvas, rect, view)
        return
    left, middle, right = layout.columns(rect, [3, 3 if len(setup.seats) > 2 else 1.7, 3])
    _draw_plate(canvas, left, view, up[0], "left", lit == up[0])
    _draw_plate(canvas, right, view, up[1], "right", lit == up[1])
    goal, below = layout.cut_top(middle, 34, 0)
    aside = "Friendly" if view.is_friendly else view.occasion
    if view.is_brisk and not aside and len(setup.seats) == 2:
        goal.centery = middle.centery
    if teams := view.stakes.at_match_point:
        canvas.box(goal, theme.GOLD if len(teams) > 1 else theme.SEAT_COLORS[teams[0]])
        canvas.title("Match point", goal, 26, theme.INK)
    else:
        canvas.title(view.goal, goal, 26, theme.GOLD)
    line = (*view.table.up, *view.table.waiting)
    waiting = [seat for seat in line if seat not in up]
    if setup.teams:
        waiting = [(seat + 2) % 4 for seat in up]
    if not waiting:
        words = " · ".join(filter(None, ("" if view.is_brisk else f"Round {number}", aside)))
        canvas.text(words, below, theme.NORMAL, theme.CREAM)
        return
    label, below = layout.cut_top(below, 18, 0)
    canvas.text("Waiting", label, theme.SMALL, theme.CREAM)
    for seat, cell in zip(waiting, layout.columns(below, len(waiting), 4), strict=True):
        words = f"{short_name(setup.seat(seat).name)} · {view.table.score[seat]}"
        canvas.pill(words, cell, theme.SMALL, theme.SEAT_COLORS[seat], theme.INK)


def _draw_plate(
    canvas: Canvas, rect: FRect, view: MatchView, seat: int, side: Align, is_lit: bool
) -> None:
    """The leader's plate takes on their colour, and the other's number fades."""
    setup, color, team = view.setup, theme.SEAT_COLORS[seat], view.setup.seat(seat).team
    points, best = view.table.totals[team], max(view.table.totals)
    is_leading = points == best > min(view.table.totals)
    cut_inner = layout.cut_right if side == "left" else layout.cut_left
    canvas.box(rect, theme.mixed(theme.INK, color, 0.22 if is_leading else 0))
    number, rest = cut_inner(rect, 84, 0)
    is_behind = points < best
    ground = theme.mixed(theme.INK, color, 0.3) if is_behind else color
    canvas.box(number, theme.CREAM if is_lit else ground)
    ink = color if is_behind and not is_lit else theme.INK
    canvas.title(str(points), layout.inset(number, 4, 0), 60 if is_lit else 50, ink)
    track, name = layout.cut_bottom(layout.inset(rest, 14, 5), 17, 0)
    if view.stakes.streaker == team:
        is_roomy = len(setup.seat(seat).name) <= SHORT_NAME and not setup.teams
        badge, name = cut_inner(name, min(128, name.w * 0.55) if is_roomy else 56, 4)
        flame, count = layout.cut_left(badge, 28, 2)
        draw_flame(canvas, flame)
        streak = f"{view.stakes.streak}{' in a row' * is_roomy}"
        canvas.title(streak, count, 21, theme.GOLD, "left")
    words = short_name(setup.seat(seat).name)
    if setup.teams:
        name, thrower = layout.rows(name, [4, 3], 0)
        is_up = "You are up" if setup.seat(seat).is_you else f"{words} is up"
        canvas.text(is_up, thrower, theme.SMALL + 2, color, side)
        canvas.title(pair_name(setup, seat), name, 24, align=side)
    else:
        canvas.title(words, name, 30, color, side)
    bar = layout.around(track.center, track.w, 11)
    if setup.points <= MOST_PIECES:
        pieces = layout.columns(bar, setup.points, 4 if setup.points <= 10 else 2)
        for at, piece in enumerate(pieces if side == "left" else pieces[::-1]):
            canvas.box(piece, color if at < points else theme.RAISED, 4)
        return
    canvas.box(bar, theme.RAISED)
    if points > 0:
        length = max(bar.h, bar.w * min(1, points / setup.points))
        canvas.box((layout.cut_left if side == "left" else layout.cut_right)(bar, length)[0], color)


def _draw_endurance(canvas: Canvas, rect: FRect, view: MatchView) -> None:
    """Points end nothing here, so the tempo and the missed beats take their place."""
    left, middle, right = layout.columns(rect, [3, 2.4, 3])
    for plate in (left, right):
        canvas.box(plate, theme.INK)
    marks, words = layout.cut_right(layout.inset(left, 16, 6), 50 * MISSES_ALLOWED)
    canvas.title("Beats missed", words, theme.NORMAL, align="left")
    for at, cell in enumerate(layout.columns(marks, MISSES_ALLOWED, 0)):
        canvas.disc(cell.center, 20, theme.RED if at < view.missed_beats else theme.RAISED)
        if at < view.missed_beats:
            draw_cross(canvas, cell.center, 26, theme.INK)
    is_best = view.best_tempo is not None and (view.tempo_reached or 0) > view.best_tempo
    canvas.box(middle, theme.GREEN if is_best else theme.GOLD)
    number, unit = layout.columns(layout.inset(middle, 10, 0), 2, 8)
    canvas.title(f"{view.tempo:g}", number, 52, theme.INK, "right")
    canvas.title("a minute", unit, 21, theme.INK, "left")
    best = "Endurance" if view.best_tempo is None else f"Your best: {view.best_tempo:g}"
    color = theme.GREEN if is_best else theme.MIST
    canvas.title("A new best!" if is_best else best, right, 26, color)
