"""The rules card: what beats what, the rules in words, and a line of history."""

from collections.abc import Callable

from pygame import FRect, Vector2

from handmorra.games import Game, MorraGame
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_left, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.scene import Scene
from handmorra.ui.words import sign_name

NODE_RADIUS = 70


class RulesScene(Scene):
    """With `then`, it comes before a first match, and leads on to it."""

    def __init__(self, app: App, game: Game, then: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        self._game, self._then = game, then

    def draw(self) -> None:
        canvas, game = self.canvas, self._game
        body, is_left = self.ui.header(game.title)
        history, body = cut_bottom(body, 40)
        canvas.text(game.history, history, theme.NORMAL, theme.GOLD)
        picture, words = columns(body, [1.25, 1], 20)
        canvas.panel(picture)
        (_draw_example if isinstance(game, MorraGame) else _draw_what_beats_what)(
            canvas, inset(picture, 22), game
        )
        button, words = cut_bottom(words, 62, 16)
        canvas.panel(words)
        for rule, line in zip(game.rules, rows(inset(words, 22), len(game.rules), 4), strict=True):
            bullet, rest = cut_left(line, 14)
            canvas.disc(bullet.center, 6, theme.GOLD)
            canvas.text(rule, rest, 26, align="left")
        is_read = self.ui.button(
            "done", button, "Play" if self._then else "Got it", primary=True, size=28
        )
        if is_read or is_left:
            self.app.pop()
        if is_read and self._then:
            self._then()


def _draw_what_beats_what(canvas: Canvas, rect: FRect, game: Game) -> None:
    legend, rect = cut_bottom(rect, 26, 4)
    canvas.text("An arrow points at the loser", legend, theme.SMALL + 2, theme.MIST)
    field = inset(around(rect.center, min(rect.w, rect.h * 1.2), rect.h), NODE_RADIUS + 10)
    three = (field.midtop, field.bottomright, field.bottomleft)
    four = (field.topleft, field.topright, field.bottomright, field.bottomleft)
    spots = four if len(game.moves) == len(four) else three
    for winner, start in enumerate(spots):
        for loser, end in enumerate(spots):
            if game.payoffs[winner, loser] > 0:
                clear = (Vector2(end) - start).normalize() * (NODE_RADIUS + 22)
                tail, head = start + clear, end - clear
                canvas.arrow((tail.x, tail.y), (head.x, head.y), 7, theme.SEAT_COLORS[winner])
    for sign, (x, y), color in zip(game.moves, spots, theme.SEAT_COLORS, strict=False):
        # Each name is on the outside, clear of the arrows.
        way = 1 if y > field.centery else -1
        canvas.disc((x, y), NODE_RADIUS, color)
        canvas.disc((x, y), NODE_RADIUS - 5, theme.DUSK)
        draw_glove(canvas, sign, around((x, y - 10 * way), 98), color)
        canvas.pill(
            sign_name(sign), around((x, y + 58 * way), 140, 34), theme.NORMAL, theme.INK, color
        )


def _draw_example(canvas: Canvas, rect: FRect, game: Game) -> None:
    """You show 2 and expect 3, your rival shows 3 and expects 1."""
    moves = game.move_from("2", guess=3), game.move_from("3", guess=1)
    outcome = game.judge(*moves)
    result, rect = cut_bottom(rect, 100)
    for side, cell in enumerate(columns(rect, 2)):
        sign, call = game.split(moves[side])
        name, rest = cut_top(cell, 34, 4)
        said, hand = cut_bottom(rest, 52)
        canvas.title(("You", "Your rival")[side], name, 26, theme.SEAT_COLORS[side])
        draw_glove(canvas, sign, hand, theme.SEAT_COLORS[side], mirrored=side == 0)
        ground = theme.GOLD if outcome.points[side] else theme.CREAM
        bubble = canvas.pill(f"Call “{call}”", said.move(-16, 0), theme.LARGE, theme.INK, ground)
        mark, color = (draw_tick, theme.GREEN) if outcome.points[side] else (draw_cross, theme.RED)
        mark(canvas, (bubble.right + 26, bubble.centery), 32, color)
    fact, prize = rows(result, 2, 0)
    points = outcome.points[0]
    canvas.text(outcome.reason, fact, 26)
    canvas.title(
        f"You take {points} {'point' if points == 1 else 'points'}", prize, 34, theme.GREEN
    )
