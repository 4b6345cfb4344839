"""The score, who is up on which side, and who waits."""

from pygame import FRect

from handmorra.engine.setup import Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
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
from handmorra.ui.kit.lettering import Align
from handmorra.ui.scenes.match.view import MatchView
from handmorra.ui.words import pair_name

# A longer match has a bar in place of a dot for each point.
MOST_DOTS = 10


def scoreboard_height(setup: Setup) -> float:
    """Those who wait take a line more."""
    return 78 if len(setup.seats) > 2 else 62


def draw_scoreboard(
    canvas: Canvas, rect: FRect, view: MatchView, up: tuple[int, int], number: int
) -> None:
    setup = view.setup
    left, middle, right = columns(rect, [3, 3 if len(setup.seats) > 2 else 1.5, 3])
    _draw_plate(canvas, left, view, up[0], "left")
    _draw_plate(canvas, right, view, up[1], "right")
    goal, below = cut_top(middle, 30, 2)
    canvas.title(f"First to {setup.points}", goal, theme.NORMAL, theme.GOLD)
    line = (*view.table.up, *view.table.waiting)
    waiting = [seat for seat in line if seat not in up]
    if setup.teams:
        waiting = [(seat + 2) % 4 for seat in up]
    if not waiting:
        canvas.text(f"Round {number}", below, theme.SMALL + 2, theme.MIST)
        return
    label, below = cut_top(below, 19, 1)
    canvas.text("Waiting", label, theme.SMALL - 2, theme.MIST)
    for seat, cell in zip(waiting, columns(below, len(waiting), 4), strict=True):
        words = f"{setup.seat(seat).name} · {view.table.score[seat]}"
        canvas.pill(words, cell, theme.SMALL, theme.SEAT_COLORS[seat], theme.INK)


def _draw_plate(canvas: Canvas, rect: FRect, view: MatchView, seat: int, side: Align) -> None:
    setup, color = view.setup, theme.SEAT_COLORS[seat]
    points = view.table.totals[setup.seat(seat).team]
    canvas.box(rect, theme.INK)
    number, rest = (cut_right if side == "left" else cut_left)(rect, 84, 0)
    canvas.box(number, color)
    canvas.title(str(points), inset(number, 4, 0), 50, theme.INK)
    track, name = cut_bottom(inset(rest, 16, 5), 17, 0)
    words = setup.seat(seat).name
    if setup.teams:
        name, thrower = rows(name, [4, 3], 0)
        is_up = "You are up" if setup.seat(seat).is_you else f"{words} is up"
        canvas.text(is_up, thrower, theme.SMALL, color, side)
        canvas.title(pair_name(setup, seat), name, 24, align=side)
    else:
        canvas.title(words, name, 26, color, side)
    if setup.points <= MOST_DOTS:
        step = min(20, track.w / setup.points)
        for dot in range(setup.points):
            x = track.x + 7 + step * dot if side == "left" else track.right - 7 - step * dot
            canvas.disc((x, track.centery), 6, color if dot < points else theme.RAISED)
        return
    bar = around(track.center, track.w, 10)
    canvas.box(bar, theme.RAISED)
    if points > 0:
        length = max(bar.h, bar.w * min(1, points / setup.points))
        canvas.box((cut_left if side == "left" else cut_right)(bar, length)[0], color)
