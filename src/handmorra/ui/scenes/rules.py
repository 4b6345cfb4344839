"""The rules card: what beats what or a sample round of morra, the rules in words, and history."""

import math
from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from handmorra.games import Game, ShapeGame
from handmorra.referee.setup import Setup
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_left, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.words import call_prompt, sign_name

# With more wins than this the arrows are a thicket, so one sign's are shown at a time.
MOST_AT_ONCE = 12
# Design units: the largest radius of a sign's disc, and the tallest line of a rule.
NODE_RADIUS = 70
RULE_HEIGHT = 110
COLORS = (*theme.SEAT_COLORS, theme.GOLD)


class RulesScene(Scene):
    """With `then`, it comes before a first match, and leads on to it."""

    def __init__(self, app: App, setup: Setup, then: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        game = setup.game
        self._setup, self._then = setup, then
        self._diagram = RulesDiagram(game) if isinstance(game, ShapeGame) else None
        self.ui.focus = "done"

    def draw(self) -> None:
        canvas, game = self.canvas, self._setup.game
        body = self.ui.header(game.title)
        if game.history:
            history, body = cut_bottom(body, 40)
            canvas.text(game.history, history, theme.NORMAL, theme.GOLD)
        picture, words = columns(body, [1.25, 1], 20)
        canvas.panel(picture)
        button, words = cut_bottom(words, 62, 16)
        canvas.panel(words)
        if self._diagram:
            self._diagram.draw(self.ui, inset(picture, 22), inset(words, 22))
        elif game.calling:
            draw_morra_round(canvas, inset(picture, 22), game, example_round(game), "Your rival")
            rules = _morra_rules(game, self._setup)
            draw_rules(canvas, inset(words, 22), [(rule, theme.GOLD) for rule in rules])
        label = "Play" if self._then else "Got it"
        if self.ui.button("done", button, label, primary=True, size=28):
            self.app.pop()
            if self._then:
                self._then()


def _morra_rules(game: Game, setup: Setup) -> list[str]:
    """The call is asked for as the match will ask for it."""
    show, _, *scoring = game.rules
    asked = [call_prompt(setup)]
    if game.calling and game.calling.is_total and setup.calls != "voice":
        asked.append("That guess plus your own fingers is your call: the total of both hands.")
    return [show, *asked, *scoring]


class RulesDiagram:
    """In a large game, it keeps the sign whose wins and losses are shown."""

    def __init__(self, game: ShapeGame) -> None:
        self._game = game
        self._chosen = game.signs[0] if len(game.wins) > MOST_AT_ONCE else None

    def draw(self, ui: Widgets, picture: FRect, words: FRect) -> None:
        self._draw_ring(ui, picture)
        if self._chosen is None:
            draw_rules(ui.canvas, words, [(rule, theme.GOLD) for rule in self._game.rules])
            return
        bar, words = cut_top(words, theme.CONTROL_HEIGHT)
        names = {sign: sign_name(sign) for sign in self._game.signs}
        self._chosen = sign = ui.chooser("sign", bar, "Sign", names, self._chosen)
        wins = [(f"{it.sentence}.", theme.GREEN) for it in self._game.wins if it.winner == sign]
        losses = [(f"{it.sentence}.", theme.RED) for it in self._game.wins if it.loser == sign]
        draw_rules(ui.canvas, words, wins + losses)

    def _draw_ring(self, ui: Widgets, rect: FRect) -> None:
        canvas, game, count = ui.canvas, self._game, len(self._game.signs)
        legend, rect = cut_bottom(rect, 26, 4)
        has_ties = 2 * len(game.wins) < count * (count - 1)
        key = "An arrow points at the loser" + ". No arrow: a tie" * has_ties
        canvas.text(key, legend, theme.SMALL + 2, theme.MIST)
        # Discs' widths from one centre to the next: more where every pair needs room for an arrow.
        apart = 1.3 if self._chosen else 1.75
        half_step = math.sin(math.pi / count)
        radius = min(NODE_RADIUS, min(rect.size) / 2 * half_step / (apart + 1.2 * half_step))
        spots = dict(zip(game.signs, _ring(inset(rect, 1.2 * radius), count), strict=True))
        colors = {sign: COLORS[place % len(COLORS)] for place, sign in enumerate(game.signs)}
        for win in game.wins:
            if self._chosen in (None, win.winner, win.loser):
                lit = theme.GREEN if win.winner == self._chosen else theme.RED
                start, end = spots[win.winner], spots[win.loser]
                way = (end - start).normalize()
                clear = way * min(1.32 * radius, (end - start).length() / 2 - 7)
                tail, head = start + clear, end - clear
                color = lit if self._chosen else colors[win.winner]
                canvas.arrow((tail.x, tail.y), (head.x, head.y), max(3, radius / 10), color)
        for sign, (x, y) in spots.items():
            color = colors[sign]
            if self._chosen:
                touch = ui.touch(f"sign-{sign}", around((x, y), 2 * radius), focusable=False)
                self._chosen = sign if touch.is_pressed else self._chosen
                color = theme.GOLD if sign == self._chosen else theme.MIST
                if rule := game.win_between(sign, self._chosen):
                    color = theme.RED if rule.winner == sign else theme.GREEN
            # Each name is on the outside, clear of the arrows.
            way_out = 1 if y > rect.centery - 1 else -1
            canvas.disc((x, y), radius, color)
            canvas.disc((x, y), radius * 0.93, theme.DUSK)
            draw_glove(canvas, sign, around((x, y - radius / 7 * way_out), 1.4 * radius), color)
            label = around((x, y + 0.83 * radius * way_out), 2.8 * radius, max(22, radius / 2))
            canvas.pill(sign_name(sign), label, max(17, radius / 3), theme.INK, color)


def _ring(rect: FRect, count: int) -> list[Vector2]:
    """Points of a regular polygon, clockwise from the top, stretched a little to fill `rect`."""
    turn = 360 / count
    first = -turn / 2 if count in (2, 4) else 0
    points = [Vector2(0, -1).rotate(first + place * turn) for place in range(count)]
    xs, ys = zip(*points, strict=True)
    across, down = rect.w / (max(xs) - min(xs)), rect.h / max(max(ys) - min(ys), 1)
    scale = Vector2(min(across, 1.2 * down), min(down, 1.2 * across))
    middle = Vector2(0, (max(ys) + min(ys)) / 2)
    return [(point - middle).elementwise() * scale + rect.center for point in points]


def draw_rules(canvas: Canvas, rect: FRect, rules: Sequence[tuple[str, Color]]) -> None:
    block = around(rect.center, rect.w, min(rect.h, RULE_HEIGHT * len(rules)))
    for (rule, color), line in zip(rules, rows(block, len(rules), 2), strict=True):
        bullet, rest = cut_left(line, 14)
        canvas.disc(bullet.center, 6, color)
        canvas.text(rule, rest, min(26, 0.8 * line.h), align="left")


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
