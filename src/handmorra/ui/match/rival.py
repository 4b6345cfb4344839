"""A computer's side: the rival at the table, their fist behind a sealed card, then their hand."""

import math
from collections.abc import Sequence

from pygame import FRect

from handmorra.games import Game
from handmorra.locale import _
from handmorra.referee.events import Round
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import columns, fixed, rows
from handmorra.ui.kit.marks import draw_balloon, draw_eye
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.kit.theme import Color

# Seconds: for the card to turn away, for the fingers to open, and for the hand to land.
TURN = 0.1
OPEN = 0.15
LAND = 0.3
# Seconds for a call's balloon to reach its size.
BURST = 0.1
# Seconds for the next card to be dealt.
DEAL = 0.2
# Seconds: for the rival's hop or shudder, between two blinks, and for a blink.
REACTION = 0.5
BLINK_EVERY, BLINK = 3.7, 0.12
# The share of the glove's size by which it is raised.
PUMP_HEIGHT = 0.13
TABLE_HEIGHT = 68
CHIP_WIDTH = 84
# From the middle of the side up to a remark, which the ring between the sides must not cover.
RING = 135
# The room above the rival's head, for what they say.
HEADROOM = 88
PAPER: Color = (250, 232, 196)
FOLD: Color = (206, 178, 130)


class Side:
    """One frame of a side. With no `rival`, it is a person's, and holds only the glove."""

    def __init__(self, canvas: Canvas, rect: FRect, color: Color, rival: str | None) -> None:
        self._canvas, self._rect, self._color, self._rival = canvas, rect, color, rival
        self._faces_right = rect.centerx < canvas.whole.centerx
        self._table = rows(rect, [1, fixed(TABLE_HEIGHT)])[1]
        foot, way = self._table.top, -1 if self._faces_right else 1
        size = min(0.54 * rect.w, rect.h - TABLE_HEIGHT - HEADROOM) if rival else rect.w
        hand_x = rect.centerx - (way * 0.135 * rect.w if rival else 0)
        self._hand = layout.around((hand_x, foot - 16 - size / 2), size)
        self._bust = layout.around((rect.centerx + way * 0.25 * rect.w, foot + 6 - size / 2), size)
        self._label = layout.around((hand_x, foot - 22), 0.46 * rect.w, 44)
        if not rival:
            self._label = layout.around(self._table.center, rect.w - 16, 44)

    def draw_scene(self, edge: Color, expression: Expression, age: float, now: float) -> None:
        """A rival hops for joy and shudders with dismay, for a moment after the verdict."""
        canvas, bust, table = self._canvas, self._bust.copy(), layout.inset(self._table, 5, 0)
        canvas.box(self._rect, theme.mixed(theme.PANEL, self._color, 0.13), 22)
        if age < REACTION:
            left = 1 - age / REACTION
            if expression is Expression.DISMAYED:
                bust.x += 7 * left * math.sin(45 * age)
            elif expression is Expression.JOYFUL:
                bust.y += 16 * left * abs(math.cos(14 * age))
        if self._rival:
            with canvas.clipped(layout.inset(self._rect, 4)):
                halo = theme.mixed(theme.PANEL, self._color, 0.3)
                canvas.disc(self._bust.center, bust.w * 0.47, halo)
            is_blinking = now % BLINK_EVERY > BLINK_EVERY - BLINK
            draw_portrait(canvas, self._rival, bust, expression, is_blinking=is_blinking)
        table.h -= 5
        wood = theme.mixed(theme.INK, self._color, 0.12)
        canvas.box(table, wood, 17)
        canvas.box(FRect(table.topleft, (table.w, 20)), wood, 0)
        canvas.box(FRect(table.topleft, (table.w, 5)), theme.mixed(theme.INK, self._color, 0.45), 0)
        canvas.outline(self._rect, edge, 5, 22)

    def draw_sealed(self, is_sealed: bool, lift: float, age: float) -> None:
        """The fist is raised by `lift`. The card was dealt `age` seconds ago."""
        fist = self._hand.move(0, -self._hand.h * PUMP_HEIGHT * lift)
        draw_glove(self._canvas, "stone", fist, self._color, mirrored=self._faces_right)
        if is_sealed:
            self._draw_card(layout.ease_out(age / DEAL))
        else:
            # With no card before it, a fist would pass for a stone or a count of none.
            self._canvas.pill(_("Waiting…"), self._label, theme.NORMAL, theme.MIST)

    def draw_revealed(self, sign: str, name: str, age: float) -> None:
        canvas, color = self._canvas, self._color
        hand = self._hand.move(0, -self._hand.h * 0.08 * (1 - layout.overshoot(age / LAND)))
        draw_glove(canvas, sign, hand, color, opened=age / OPEN, mirrored=self._faces_right)
        if self._rival and age < TURN:
            self._draw_card(1 - age / TURN)
        else:
            canvas.pill(name, self._label, theme.LARGE, color, theme.INK)

    def draw_history(self, game: Game, rounds: Sequence[Round]) -> None:
        """The last throws lie on the table, the newest on the right. Whoever scored is lit."""
        canvas, room = self._canvas, layout.around(self._table.center, self._table.w - 28, 46)
        chips = columns(room, [fixed(CHIP_WIDTH)] * int((room.w + 8) // (CHIP_WIDTH + 8)), 8)
        for played, chip in zip(rounds[-len(chips) :], chips, strict=False):
            canvas.box(chip, theme.INK, 12)
            for side, half in enumerate(columns(chip, 2, 0)):
                sign, call = game.split(played.moves[side])
                color = theme.SEAT_COLORS[played.seats[side]]
                if played.points[side]:
                    canvas.box(half, theme.mixed(theme.INK, color, 0.6), 12)
                if call is None:
                    draw_glove(canvas, sign, half, color, mirrored=side == 0)
                else:
                    fingers, called = rows(half, [4, 3], -2)
                    canvas.title(sign, fingers, 26, theme.CREAM if played.points[side] else color)
                    canvas.text(_("“{call}”").format(call=call), called, 18, theme.CREAM)

    def draw_line(self, words: str) -> None:
        rect, bust = self._rect, self._bust
        y = max(rect.y + 52, min(bust.top - 56, rect.centery - RING))
        balloon = layout.around((rect.centerx, y), min(rect.w - 40, 460), 72)
        draw_balloon(self._canvas, balloon, bust.center)
        self._canvas.title(words, layout.inset(balloon, 14, 2), 28, theme.INK)

    def draw_call(self, number: int, word: str, age: float) -> None:
        """A shout that bursts from the rival, in all the room above the hand."""
        canvas, full = self._canvas, layout.inset(self._rect, 16)
        full.h = min(self._hand.top + 6 - full.y, 140)
        balloon = full.scale_by(0.86 + 0.14 * layout.overshoot(age / BURST))
        draw_balloon(canvas, balloon, self._bust.center, theme.GOLD)
        shout = f"{number} · {word.upper()}!"
        canvas.title(shout, full.scale_by(0.8, 1), 0.76 * full.h, theme.INK)

    def draw_read(self, habit: str | None, age: float) -> None:
        """Right above the hand that the player is watching. `habit` is what gave them away."""
        canvas, height = self._canvas, layout.clamp(70 + len(habit), 104, 136) if habit else 56
        balloon = rows(layout.inset(self._rect, 16), [fixed(height), 1])[0]
        balloon.y -= 22 * (1 - layout.overshoot(age / LAND))
        draw_balloon(canvas, balloon, self._bust.center, theme.VIOLET)
        top, below = rows(layout.inset(balloon, 12, 4), [fixed(42), 1], 0)
        icon, words = columns(top, [fixed(50), 1], 10)
        draw_eye(canvas, icon)
        # Translators: the rival has foreseen the player's move.
        canvas.title(_("I read you!"), words, 34, theme.INK, "left")
        if habit:
            canvas.text(habit, below, theme.NORMAL + 1, theme.INK, "left")

    def _draw_card(self, turned: float) -> None:
        """An envelope, `turned` of the way from edge-on to flat."""
        canvas, color = self._canvas, self._color
        centre = self._hand.centerx, self._table.top - 34
        card = layout.around(centre, 150, max(8, 76 * layout.clamp(turned)))
        canvas.box(card.inflate(8, 8), theme.INK, 14)
        canvas.box(card, PAPER, 10)
        if turned < 0.98:
            return
        wax = (card.centerx, card.y + 27)
        canvas.line([(card.x + 10, card.y + 8), wax, (card.right - 10, card.y + 8)], 3, FOLD)
        canvas.disc(wax, 20, theme.mixed(color, theme.INK, 0.35))
        canvas.ring(wax, 16, 2, color)
        canvas.title("?", layout.around(wax, 40), 22)
        # Translators: on an envelope that holds the rival's next move.
        canvas.title(_("Sealed"), rows(card, [1, fixed(32)])[1], theme.NORMAL + 1, theme.INK)
