"""A computer's side of the table: a fist behind a sealed card, and then its hand."""

import math

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.easing import clamp, ease_out, overshoot
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, cut_bottom, cut_top, inset
from handmorra.ui.kit.theme import Color
from handmorra.ui.words import sign_name

# Seconds: for the card to turn away, for the fingers to open, and for the hand to land.
TURN = 0.1
OPEN = 0.15
LAND = 0.3
# Seconds for the next card to be dealt.
DEAL = 0.2
# Shares of the glove's size.
PUMP_HEIGHT = 0.13
BOB_HEIGHT = 0.012
PAPER: Color = (250, 232, 196)
FOLD: Color = (206, 178, 130)


def short(seal: str, groups: int) -> str:
    return " ".join(seal[at : at + 4] for at in range(0, 4 * groups, 4)) + "…"


def draw_sealed(
    canvas: Canvas, rect: FRect, color: Color, seal: str | None, lift: float, age: float, now: float
) -> None:
    """The fist is raised by `lift`. The card was dealt `age` seconds ago."""
    square = _glove_room(rect)
    if seal:
        above = cut_bottom(rect, _card_height(rect) + 6, 0)[1]
        square = around(square.center, min(square.w * 0.92, above.h * 0.95))
        square.bottom = min(square.bottom, above.bottom + 8)
    bob = BOB_HEIGHT * math.sin(2.4 * now)
    square.y -= square.h * (PUMP_HEIGHT * lift + bob)
    draw_glove(canvas, "stone", square, color, mirrored=_faces_right(canvas, rect))
    if seal:
        _draw_card(canvas, rect, color, seal, ease_out(age / DEAL))
    else:
        # With no card before it, a fist would pass for a stone or a count of none.
        canvas.text("Waiting…", cut_bottom(inset(rect, 12), 46)[0], theme.NORMAL, theme.MIST)


def draw_revealed(
    canvas: Canvas,
    rect: FRect,
    color: Color,
    sign: str,
    age: float,
    seals: tuple[str | None, str | None] = (None, None),
) -> None:
    """`seals` are the one that this hand opened, and the next round's."""
    square = _glove_room(rect)
    square.y -= square.h * 0.08 * (1 - overshoot(age / LAND))
    draw_glove(canvas, sign, square, color, opened=age / OPEN, mirrored=_faces_right(canvas, rect))
    opened, coming = seals
    if opened and age < TURN:
        _draw_card(canvas, rect, color, opened, 1 - age / TURN)
    else:
        name = cut_bottom(inset(rect, 12), 46)[0]
        canvas.pill(sign_name(sign), name, theme.LARGE, theme.INK, color)
    if coming:
        line = cut_top(inset(rect, 12, 8), 24)[0]
        canvas.text(f"Next move sealed: {short(coming, 2)}", line, theme.SMALL, theme.MIST)


def _faces_right(canvas: Canvas, rect: FRect) -> bool:
    return rect.centerx < canvas.whole.centerx


def _glove_room(rect: FRect) -> FRect:
    # A wide panel has the medallion over its edge, and a narrow one has not.
    side = min(max(rect.w - 112, 170), rect.h - 84)
    return around((rect.centerx, rect.centery - 12), side)


def _card_height(rect: FRect) -> float:
    return min(124, rect.h * 0.3)


def _draw_card(canvas: Canvas, rect: FRect, color: Color, seal: str, turned: float) -> None:
    """An envelope, `turned` of the way from edge-on to flat."""
    height = _card_height(rect)
    flat = around((rect.centerx, rect.bottom - 16 - height / 2), 250, height)
    card = around(flat.center, flat.w, max(8, height * clamp(turned)))
    canvas.box(card.inflate(8, 8), theme.INK, 14)
    canvas.box(card, PAPER, 10)
    if turned < 0.9:
        return
    wax = (card.centerx, card.y + card.h * 0.36)
    canvas.line([(card.x + 10, card.y + 8), wax, (card.right - 10, card.y + 8)], 3, FOLD)
    radius = height * 0.21
    canvas.disc(wax, radius, theme.mixed(color, theme.INK, 0.35))
    canvas.ring(wax, radius * 0.78, 2, color)
    canvas.title("?", around(wax, 40), radius * 1.1)
    words = around((card.centerx, card.y + card.h * 0.79), flat.w - 20, 26)
    canvas.text(f"Sealed  {short(seal, 3)}", words, theme.SMALL + 2, theme.INK)
