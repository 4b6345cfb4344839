"""The table as both a match and a replay show it: the score, the two sides, and the verdict."""

from pygame import FRect

from handmorra.locale import _
from handmorra.referee.setup import MISSES_ALLOWED
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import clamp, columns, fixed, inset, rows
from handmorra.ui.kit.lettering import Align
from handmorra.ui.kit.marks import draw_cross, draw_flame
from handmorra.ui.kit.ui import Ui
from handmorra.ui.match.stage import Send, Stage
from handmorra.ui.match.verdict import draw_verdict
from handmorra.ui.match.view import MatchView, Moment, inward
from handmorra.ui.words import pair_name, seat_name, short_name

VERDICT_HEIGHT = 92
# Seconds for which a new score is lit.
LIT = 0.35
# A longer match has one bar in place of a piece for each point.
MOST_PIECES = 16


class Board:
    def __init__(self) -> None:
        self._camera = CameraView()

    def draw(
        self,
        ui: Ui,
        rect: FRect,
        view: MatchView,
        moment: Moment,
        pick: Send = lambda given: None,
        margins: tuple[float, float] = (0, 0),
    ) -> list[FRect]:
        """Returns the `margins` that it has left free on either side of the verdict."""
        # The score is a line taller at a table where some players wait their turn.
        height = 78 if len(view.setup.seats) > 2 else 62
        top, stage, bottom = rows(rect, [fixed(height), 1, fixed(VERDICT_HEIGHT)], 10)
        left, verdict, right = columns(bottom, [fixed(margins[0]), 1, fixed(margins[1])], 10)
        # The score can wait for a toast. What the rival says, and what to do next, cannot.
        ui.toast_room = top.inflate(0, 10)
        shown = view.shown_at(moment.now)
        lit = shown.scorer if shown and moment.motion_since(view.verdict_at) < LIT else None
        if view.setup.endurance:
            _draw_endurance(ui.canvas, top, view)
        else:
            _draw_score(ui.canvas, top, view, shown.seats if shown else view.table.up, lit)
        Stage(ui, view, moment, shown, pick).draw(stage, self._camera)
        draw_verdict(ui.canvas, verdict, view, moment, shown is not None)
        return [left, right]


def _draw_score(
    canvas: Canvas, rect: FRect, view: MatchView, up: tuple[int, int], lit: int | None
) -> None:
    """`lit` is the seat that has just scored."""
    setup, table = view.setup, view.table
    waiting = [seat for seat in (*table.up, *table.waiting) if seat not in up]
    left, middle, right = columns(rect, [3, 3 if waiting else 1.8, 3])
    for side, plate in enumerate((left, right)):
        _draw_plate(canvas, plate, view, up[side], side, lit == up[side])
    # Translators: a match that counts for nothing.
    aside = _("Friendly") if view.is_friendly else view.occasion
    goal, below = rows(middle, [fixed(36), 1 if aside or waiting else fixed(0)], 2)
    if teams := view.stakes.at_match_point:
        canvas.box(goal, theme.GOLD if len(teams) > 1 else theme.SEAT_COLORS[teams[0]])
        canvas.title(_("Match point"), inset(goal, 8, 0), 26, theme.INK)
    else:
        canvas.title(view.goal, goal, 26, theme.GOLD)
    if not waiting:
        canvas.text(aside, below, 21)
        return
    waiting = [(seat + 2) % 4 for seat in up] if setup.teams else waiting
    for seat, cell in zip(waiting, columns(below, len(waiting), 4), strict=True):
        words = f"{short_name(seat_name(setup, seat))} · {table.score[seat]}"
        canvas.pill(words, cell, theme.SMALL, theme.SEAT_COLORS[seat], theme.INK)


def _draw_plate(
    canvas: Canvas, rect: FRect, view: MatchView, seat: int, side: int, is_lit: bool
) -> None:
    """The leader's plate takes on their colour, and the other's number fades."""
    setup, color, team = view.setup, theme.SEAT_COLORS[seat], view.setup.seat(seat).team
    points, best = view.table.totals[team], max(view.table.totals)
    align: Align = "right" if side else "left"
    is_leading = points == best > min(view.table.totals)
    canvas.box(rect, theme.mixed(theme.INK, color, 0.22 * is_leading))
    rest, number = inward(rect, [1, fixed(84)], side)
    is_faded = points < best and not is_lit
    ground = theme.mixed(theme.INK, color, 0.3) if is_faded else color
    canvas.box(number, theme.CREAM if is_lit else ground)
    canvas.title(str(points), inset(number, 4, 0), 50, color if is_faded else theme.INK)
    line, track = rows(inset(rest, 14, 6), [1, fixed(11)], 3)
    badge = fixed(28 * (view.stakes.streaker == team))
    name, flame, streak = inward(line, [1, badge, badge], side, 2)
    if view.stakes.streaker == team:
        draw_flame(canvas, flame)
        canvas.title(str(view.stakes.streak), streak, 24, theme.GOLD)
    pair, thrower = rows(name, [1 if setup.teams else fixed(0), 1], 0)
    if setup.teams:
        canvas.title(pair_name(setup, seat), pair, 22, align=align)
    canvas.title(short_name(seat_name(setup, seat)), thrower, 30, color, align)
    if setup.points <= MOST_PIECES:
        for at, piece in enumerate(inward(track, [1] * setup.points, side, 3)):
            canvas.box(piece, color if at < points else theme.RAISED, 4)
        return
    canvas.box(track, theme.RAISED)
    if points > 0:
        length = clamp(track.w * points / setup.points, track.h, track.w)
        canvas.box(inward(track, [fixed(length), 1], side)[0], color)


def _draw_endurance(canvas: Canvas, rect: FRect, view: MatchView) -> None:
    """Points end nothing here, so the tempo and the missed beats take their place."""
    left, middle, right = columns(rect, [3, 2.6, 3])
    for plate in (left, right):
        canvas.box(plate, theme.INK)
    words, *marks = columns(inset(left, 14, 4), [1, *[fixed(46)] * MISSES_ALLOWED], 0)
    canvas.title(_("Beats missed"), words, theme.NORMAL, align="left")
    for at, cell in enumerate(marks):
        canvas.disc(cell.center, 20, theme.RED if at < view.missed_beats else theme.RAISED)
        if at < view.missed_beats:
            draw_cross(canvas, cell.center, 26, theme.INK)
    best = view.best_tempo
    is_best = best is not None and (view.tempo_reached or 0) > best
    canvas.box(middle, theme.GREEN if is_best else theme.GOLD)
    tempo = _("{tempo} a minute").format(tempo=round(view.tempo))
    canvas.title(tempo, inset(middle, 10, 4), 38, theme.INK)
    aim = _("Endurance") if best is None else _("Your best: {tempo}").format(tempo=round(best))
    aim, color = (_("A new best!"), theme.GREEN) if is_best else (aim, theme.MIST)
    canvas.title(aim, right, 26, color)
