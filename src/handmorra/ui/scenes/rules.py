"""The rules card: what beats what, the rules in words, and a line of history."""

from collections.abc import Callable

from pygame import FRect

from handmorra.games import Game, ShapeGame
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import columns, cut_bottom, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.rules_diagram import RulesDiagram, draw_rules


class RulesScene(Scene):
    """With `then`, it comes before a first match, and leads on to it."""

    def __init__(self, app: App, game: Game, then: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        self._game, self._then = game, then
        self._diagram = RulesDiagram(game) if isinstance(game, ShapeGame) else None
        self.ui.focus = "done"

    def draw(self) -> None:
        canvas, game = self.canvas, self._game
        body, is_left = self.ui.header(game.title)
        if game.history:
            history, body = cut_bottom(body, 40)
            canvas.text(game.history, history, theme.NORMAL, theme.GOLD)
        picture, words = columns(body, [1.25, 1], 20)
        canvas.panel(picture)
        button, words = cut_bottom(words, 62, 16)
        canvas.panel(words)
        if self._diagram:
            self._diagram.draw(self.ui, inset(picture, 22), inset(words, 22))
        else:
            _draw_example(canvas, inset(picture, 22), game)
            draw_rules(canvas, inset(words, 22), [(rule, theme.GOLD) for rule in game.rules])
        is_read = self.ui.button(
            "done", button, "Play" if self._then else "Got it", primary=True, size=28
        )
        if is_read or is_left:
            self.app.pop()
        if is_read and self._then:
            self._then()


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
