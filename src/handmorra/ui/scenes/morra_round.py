"""One round of morra at rest, with why it scored or not: for the rules card and the lesson."""

from pygame import FRect

from handmorra.games import Game
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, rows
from handmorra.ui.kit.marks import draw_cross, draw_tick


def example_round(game: Game) -> tuple[str, str]:
    """You show 2 and guess 3, and your rival shows 3 and guesses 1."""
    return game.move_from("2", guess=3), game.move_from("3", guess=1)


def draw_morra_round(
    canvas: Canvas, rect: FRect, game: Game, moves: tuple[str, str], rival: str
) -> None:
    """`moves` are the player's and the rival's."""
    assert game.calling
    names, fingers = ("You", rival), [int(game.split(move)[0]) for move in moves]
    result, table = cut_bottom(rect, 84)
    for side, cell in enumerate(columns(table, 2, 110 if game.calling.is_total else 20)):
        name, rest = cut_top(cell, 34, 4)
        why, rest = cut_bottom(rest, 30, 4)
        said, hand = cut_bottom(rest, 50, 6)
        color = theme.SEAT_COLORS[side]
        canvas.title(names[side], name, 26, color)
        draw_glove(canvas, str(fingers[side]), hand, color, mirrored=side == 0)
        is_right, call = (
            game.calling.is_right(moves[side], moves[1 - side]),
            game.split(moves[side])[1] or 0,
        )
        words = f"{'Call' if game.calling.is_total else 'Guess'} {call}"
        ground = theme.GOLD if is_right else theme.CREAM
        bubble = canvas.pill(words, said.move(-18, 0), theme.LARGE, theme.INK, ground)
        mark, ink = (draw_tick, theme.GREEN) if is_right else (draw_cross, theme.RED)
        mark(canvas, (bubble.right + 24, bubble.centery), 30, ink)
        if game.calling.is_total:
            reason = f"{fingers[side]} shown + {call - fingers[side]} guessed"
        else:
            reason = f"{names[1 - side]} showed {fingers[1 - side]}"
        canvas.text(reason, why.inflate(70, 0), theme.SMALL + 2, theme.MIST)
    if game.calling.is_total:
        total = around((table.centerx, table.centery - 30), 96)
        canvas.disc(total.center, 48, theme.CREAM)
        canvas.title(str(sum(fingers)), total, 54, theme.INK)
        canvas.text("together", around(total.center, 110, 26).move(0, 64), 20, theme.MIST)
    _draw_result(canvas, result, game, moves, rival)


def _draw_result(
    canvas: Canvas, rect: FRect, game: Game, moves: tuple[str, str], rival: str
) -> None:
    assert game.calling
    own, other = game.judge(*moves).points
    prize = "1 point" if own + other == 1 else f"{own + other} points"
    if own:
        fact, result, color = "Only you were right.", f"You take {prize}", theme.GREEN
    elif other:
        fact, result, color = f"Only {rival} was right.", f"{rival} takes {prize}", theme.RED
    else:
        both = "Both were right." if game.calling.is_right(*moves) else "Neither was right."
        fact, result, color = both, "No point", theme.MIST
    if game.calling.wins_sum and own + other:
        result += f" ({' + '.join(game.split(move)[0] for move in moves)})"
    above, below = rows(rect, 2, 0)
    canvas.text(fact, above, 25)
    canvas.title(result, below, 34, color)
