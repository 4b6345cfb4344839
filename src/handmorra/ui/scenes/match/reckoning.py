"""A round of morra at a glance: a call on each side, the sum between them, and who scored.

It stands until the next verdict, so at any tempo there is a whole beat in which to read it.
"""

from pygame import FRect

from handmorra.games import Game
from handmorra.referee.events import Round
from handmorra.referee.setup import Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, columns, cut_left, cut_right, cut_top, inset
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.kit.theme import Color
from handmorra.ui.words import short_name

TILE_WIDTH = 84
CAPTION = 26


def draw_reckoning(
    canvas: Canvas, rect: FRect, setup: Setup, game: Game, played: Round, is_past: bool
) -> None:
    assert game.calling
    shares = [1, 0.72, 1] if game.calling.is_total else [1, 0.3, 1]
    left, middle, right = columns(inset(rect, 6), shares, 8)
    for side, cell in enumerate((left, right)):
        _draw_call(canvas, cell, setup, game, played, side, is_past)
    fingers = [int(game.split(move)[0]) for move in played.moves]
    if game.calling.is_total:
        _draw_sum(canvas, middle, played, fingers, "Last throw" if is_past else "fingers")
    elif played.scorer is not None:
        caption, below = cut_top(middle, CAPTION + 4, 0)
        canvas.text("points", caption, theme.NORMAL, theme.CREAM)
        canvas.title("{}+{}".format(*fingers), below, theme.TITLE, theme.GOLD)
    else:
        canvas.title("No point", middle, theme.NORMAL, theme.MIST)


def _draw_sum(canvas: Canvas, rect: FRect, played: Round, fingers: list[int], caption: str) -> None:
    total, terms = cut_right(around(rect.center, 232, rect.h), TILE_WIDTH, 0)
    above, terms = cut_top(terms, CAPTION, 0)
    first, plus, second, equals = columns(terms, 4, 0)
    canvas.text(caption, cut_right(above, equals.w, 0)[1], theme.NORMAL - 1, theme.CREAM)
    for seat, count, place in zip(played.seats, fingers, (first, second), strict=True):
        canvas.title(str(count), place, 52, theme.SEAT_COLORS[seat])
    canvas.title("+", plus, 40, theme.MIST)
    canvas.title("=", equals, 40, theme.MIST)
    ground = theme.CREAM if played.scorer is None else theme.GOLD
    _draw_tile(canvas, total, "sum", sum(fingers), theme.CREAM, ground)


def _draw_call(
    canvas: Canvas,
    rect: FRect,
    setup: Setup,
    game: Game,
    played: Round,
    side: int,
    is_past: bool,
) -> None:
    """From the middle outwards: what the call is held against, the call, and what came of it."""
    seat, move, other = setup.seat(played.seats[side]), played.moves[side], played.moves[1 - side]
    color, points = theme.SEAT_COLORS[seat.number], played.points[side]
    assert game.calling
    is_right, is_lit = game.calling.is_right(move, other), bool(points) and not is_past
    canvas.box(rect, color if is_lit else theme.mixed(theme.INK, color, 0.3 if points else 0.1), 12)
    ink = theme.INK if is_lit else theme.CREAM
    cut = cut_left if side else cut_right
    tiles, rest = cut(inset(rect, 10, 0), TILE_WIDTH + (40 if game.calling.is_total else 132), 4)
    ground = theme.GOLD if is_right else theme.CREAM
    if game.calling.is_total:
        call, mark = cut(tiles, TILE_WIDTH, 0)
        _draw_tile(canvas, call, "called", game.split(move)[1] or 0, ink, ground)
    else:
        call, mark, shown = columns(tiles, [TILE_WIDTH, 40, TILE_WIDTH + 8], 0)
        rival = setup.seat(played.seats[1 - side])
        whose = "you had" if rival.is_you else "rival had"
        _draw_tile(canvas, call, "guessed", game.split(move)[1] or 0, ink, ground)
        count = int(game.split(other)[0])
        _draw_tile(canvas, shown, whose, count, ink, theme.SEAT_COLORS[rival.number])
    spot = mark.centerx, mark.centery + 9
    # On a disc, or a cross between two numbers would read as "times".
    canvas.disc(spot, 16, theme.INK)
    canvas.disc(spot, 14, theme.GREEN if is_right else theme.FADED)
    (draw_tick if is_right else draw_cross)(canvas, spot, 18, theme.INK)
    name, result = cut_top(inset(rest, 0, 6), 32, 0)
    canvas.title(short_name(seat.name), name, 26, theme.INK if is_lit else color)
    if points:
        words = f"{'score' if seat.is_you else 'scores'} +{points}"
        canvas.title(words, result, 40, ink)
    else:
        wrong = "were wrong" if seat.is_you else "was wrong"
        canvas.title("both right" if is_right else wrong, result, 32, theme.MIST)


def _draw_tile(
    canvas: Canvas, rect: FRect, caption: str, number: int, ink: Color, ground: Color
) -> None:
    above, below = cut_top(rect, CAPTION, 0)
    canvas.text(caption, above, theme.NORMAL - 1, ink)
    tile = around((below.centerx, below.centery - 1), TILE_WIDTH - 6, below.h - 10)
    canvas.box(tile.inflate(6, 6), theme.INK, 17)
    canvas.box(tile, ground, 14)
    canvas.title(str(number), tile, 50, theme.INK)
