"""The rules card: what beats what or a sample round of morra, the rules in words, and history."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect, Vector2

from handmorra.games import Game, ShapeGame
from handmorra.locale import _, ngettext, pgettext
from handmorra.referee import Setup
from handmorra.ui import App, Screen
from handmorra.ui.kit import Canvas, Color, Control, draw_cross, draw_glove, draw_tick, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.words import call_prompt, sign_name

# With more wins than this the arrows are a thicket, so one sign's are shown at a time.
MOST_AT_ONCE = 12
# Design units: the largest radius of a sign's disc, and the tallest line of a rule.
NODE_RADIUS = 70
RULE_HEIGHT = 110
COLORS = (*theme.SEAT_COLORS, theme.GOLD)


class Rules(Screen[bool | None]):
    """True if it is left by its button, which says Play where a match follows."""

    def __init__(self, app: App, setup: Setup, is_before_match: bool = False) -> None:
        super().__init__(app)
        self._setup, self._is_before_match = setup, is_before_match
        game = setup.game
        is_large = isinstance(game, ShapeGame) and len(game.wins) > MOST_AT_ONCE
        # In a large game, the sign whose wins and losses are shown.
        self._chosen = game.signs[0] if is_large else None
        self.ui.focus = "done"

    def draw(self) -> None:
        canvas, game = self.canvas, self._setup.game
        body = self.ui.header(game.shown_title)
        body, history = rows(body, [1, fixed(52 * bool(game.history))], 6)
        if game.history:
            canvas.text(_(game.history), history, theme.NORMAL, theme.GOLD)
        picture, side = columns(body, [1.25, 1], 20)
        words, button = rows(side, [1, fixed(62)], 16)
        canvas.panel(picture)
        canvas.panel(words)
        picture, words = inset(picture, 22), inset(words, 22)
        if isinstance(game, ShapeGame):
            self._draw_ring(game, picture)
            self._draw_wins(game, words)
        else:
            draw_morra_round(canvas, picture, game, example_round(game))
            _draw_rules(canvas, words, [(rule, theme.GOLD) for rule in _morra_rules(self._setup)])
        label = _("Play") if self._is_before_match else _("Got it")
        self.ui.button("done", button, label, self.gives(True), primary=True, size=28)

    def _draw_wins(self, game: ShapeGame, rect: FRect) -> None:
        sign = self._chosen
        if sign is None:
            _draw_rules(self.canvas, rect, [(rule, theme.GOLD) for rule in game.rules])
            return
        bar, words = rows(rect, [fixed(theme.CONTROL_HEIGHT), 1])
        names = {it: sign_name(it, game) for it in game.signs}
        self.ui.chooser("sign", bar, "", names, sign, partial(setattr, self, "_chosen"))
        wins = [(f"{game.saying(it)}.", theme.GREEN) for it in game.wins if it.winner == sign]
        losses = [(f"{game.saying(it)}.", theme.RED) for it in game.wins if it.loser == sign]
        _draw_rules(self.canvas, words, wins + losses)

    def _draw_ring(self, game: ShapeGame, rect: FRect) -> None:
        canvas, count = self.canvas, len(game.signs)
        rect, legend = rows(rect, [1, fixed(30)], 4)
        if 2 * len(game.wins) < count * (count - 1):
            key = _("An arrow points at the loser. No arrow: a tie")
        else:
            key = _("An arrow points at the loser")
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
                color = theme.GOLD if sign == self._chosen else theme.MIST
                if rule := game.win_between(sign, self._chosen):
                    color = theme.RED if rule.winner == sign else theme.GREEN
            # Each name is on the outside, clear of the arrows.
            way_out = 1 if y > rect.centery - 1 else -1
            canvas.disc((x, y), radius, color)
            canvas.disc((x, y), radius * 0.93, theme.DUSK)
            draw_glove(canvas, sign, around((x, y - radius / 7 * way_out), 1.4 * radius), color)
            label = around((x, y + 0.83 * radius * way_out), 2.8 * radius, max(22, radius / 2))
            name = canvas.pill(sign_name(sign, game), label, max(17, radius / 3), theme.INK, color)
            if self._chosen:
                place = name.union(around((x, y), 1.6 * radius))
                choose = partial(setattr, self, "_chosen", sign)
                self.ui.add(f"sign-{sign}", Control(place, choose, focusable=False))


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


def _morra_rules(setup: Setup) -> list[str]:
    """The call is asked for as the match will ask for it."""
    rules, calling = setup.game.rules, setup.game.calling
    asked = [call_prompt(setup)]
    if calling and calling.is_total and setup.calls != "voice":
        asked.append(_("That guess plus your own fingers is your call: the total of both hands."))
    return [rules[0], *asked, *rules[2:]]


def _draw_rules(canvas: Canvas, rect: FRect, rules: Sequence[tuple[str, Color]]) -> None:
    block = around(rect.center, rect.w, min(rect.h, RULE_HEIGHT * len(rules)))
    lines = rows(block, [1 + len(rule) / 40 for rule, color in rules], 2)
    for (rule, color), line in zip(rules, lines, strict=True):
        bullet, rest = columns(line, [fixed(14), 1])
        canvas.disc(bullet.center, 6, color)
        canvas.text(rule, rest, min(26, 0.8 * line.h), align="left")


def example_round(game: Game) -> tuple[str, str]:
    """You show 2 and guess 3, and your rival shows 3 and guesses 1."""
    return game.move_from("2", guess=3), game.move_from("3", guess=1)


def draw_morra_round(
    canvas: Canvas, rect: FRect, game: Game, moves: tuple[str, str], rival: str | None = None
) -> None:
    """`moves` are the player's and the rival's."""
    assert game.calling
    names = pgettext("a seat's name", "You"), rival or _("Your rival")
    fingers, is_total = [int(game.split(move)[0]) for move in moves], game.calling.is_total
    table, result = rows(rect, [1, fixed(84)])
    for side, cell in enumerate(columns(table, 2, 110 if is_total else 44)):
        name, hand, said, why = rows(cell, [fixed(34), 1, fixed(50), fixed(46 * is_total)], 5)
        color, call = theme.SEAT_COLORS[side], game.split(moves[side])[1] or 0
        canvas.title(names[side], name, 26, color)
        draw_glove(canvas, str(fingers[side]), hand, color, mirrored=side == 0)
        is_right = game.calling.is_right(moves[side], moves[1 - side])
        # Translators: nouns. The number that a player has called or guessed.
        words = (_("Call {number}") if is_total else _("Guess {number}")).format(number=call)
        ground = theme.GOLD if is_right else theme.CREAM
        bubble = canvas.pill(words, inset(said, 8, 0).move(-18, 0), theme.LARGE, theme.INK, ground)
        mark, ink = (draw_tick, theme.GREEN) if is_right else (draw_cross, theme.RED)
        mark(canvas, (bubble.right + 24, bubble.centery), 30, ink)
        if is_total:
            # Translators: numbers of fingers, from 0 to 5, which add up to a call.
            reason = _("{shown} shown + {guessed} guessed")
            reason = reason.format(shown=fingers[side], guessed=call - fingers[side])
            canvas.text(reason, why.inflate(30, 0), theme.SMALL + 2, theme.MIST)
    if is_total:
        total = around((table.centerx, table.centery - 30), 96)
        canvas.disc(total.center, 48, theme.CREAM)
        canvas.title(str(sum(fingers)), total, 54, theme.INK)
        canvas.text(_("together"), around(total.center, 110, 26).move(0, 64), 20, theme.MIST)
    _draw_result(canvas, result, game, moves, fingers)


def _draw_result(
    canvas: Canvas, rect: FRect, game: Game, moves: tuple[str, str], fingers: Sequence[int]
) -> None:
    assert game.calling
    own, other = game.points(*moves)
    if own:
        fact, color = _("Only you were right."), theme.GREEN
        result = ngettext("You take {count} point", "You take {count} points", own)
    elif other:
        fact, color = _("Only your rival was right."), theme.RED
        result = ngettext(
            "Your rival takes {count} point", "Your rival takes {count} points", other
        )
    else:
        fact = _("Both were right.") if game.calling.is_right(*moves) else _("Neither was right.")
        result, color = _("No point"), theme.MIST
    result = result.format(count=own + other)
    if game.calling.wins_sum and own + other:
        result += f" ({fingers[0]} + {fingers[1]})"
    above, below = rows(rect, 2, 0)
    canvas.text(fact, above, 25)
    canvas.title(result, below, 34, color)
