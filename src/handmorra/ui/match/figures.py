"""Choosing a sign by mouse or key: to throw it, or to say that the last throw was misread.

Letters stand for their places on a US keyboard.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from handmorra.games import Game
from handmorra.live.snapshot import Snapshot
from handmorra.referee.inputs import Guess, Input, Pick, Tempo
from handmorra.referee.setup import Seat, Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.keys import DIGITS
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.kit.marks import draw_cross
from handmorra.ui.kit.ui import Ui
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import figures_of, sign_name

# Six keys a seat, for 0 to 5 fingers. The first two blocks lie under the left and right hand.
SEAT_KEYS = ("qweasd", "uiojkl", "rtyfgh", "zxcvbn")
# The keys that pick a shape by its place, for up to 15 of them.
_PLACES = "1234567890zxcvb"
# Throws a minute.
TEMPO_STEP = 5
_TEMPO_KEYS = {
    **dict.fromkeys((pygame.K_UP, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), TEMPO_STEP),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_MINUS, pygame.K_KP_MINUS), -TEMPO_STEP),
}

# The height that a figure's name adds to its glove.
NAME_HEIGHT = 30
# Over a figure that cannot be chosen.
BARRED = (*theme.PANEL[:3], 190)


def keys_of(seat: Seat) -> tuple[str, ...]:
    """A seat's blocks of keys. A lone player has two, to call with whichever hand is free."""
    return SEAT_KEYS[:2] if seat.is_you else (SEAT_KEYS[seat.number],)


def figure_keys(signs: Sequence[str]) -> str:
    """The key that picks each sign: a count's own digit, or a shape's place."""
    return "".join(sign if sign.isdigit() else _PLACES[place] for place, sign in enumerate(signs))


def input_for(snapshot: Snapshot, view: MatchView, key: int) -> Input | None:
    setup = view.setup
    if key in _TEMPO_KEYS:
        return Tempo(view.tempo + _TEMPO_KEYS[key]) if setup.is_on_beat else None
    if setup.has_camera and key in DIGITS:
        return _by_letter(setup, 0, DIGITS[key]) if setup.players == 1 else None
    if not setup.has_camera and (sign := figure_for(figures_of(setup.game), key)):
        return next((Pick(seat, sign) for seat in snapshot.awaited), None)
    for seat in setup.people:
        for block in keys_of(seat):
            if key in (keys := [ord(letter) for letter in block]):
                return _by_letter(setup, seat.number, keys.index(key))
    return None


def figure_for(signs: Sequence[str], key: int) -> str | None:
    code = ord(str(DIGITS[key])) if key in DIGITS else key
    keyed = zip(signs, figure_keys(signs), strict=True)
    return next((sign for sign, name in keyed if ord(name) == code), None)


def _by_letter(setup: Setup, seat: int, index: int) -> Input | None:
    if setup.game.calling:
        return Guess(seat, index) if setup.calls == "keys" else None
    is_figure = not setup.has_camera and index < len(setup.game.signs)
    return Pick(seat, setup.game.signs[index]) if is_figure else None


def draw_figures(
    ui: Ui,
    rect: FRect,
    game: Game,
    keys: Mapping[str, str],
    seat: int,
    choose: Callable[[str], None],
    marks: tuple[str, str] = ("", ""),
    barred: Collection[str] = (),
) -> None:
    """Each sign with any key. The first of the `marks` is crossed, and the second circled."""
    for sign, cell in zip(keys, grid(rect, len(keys)), strict=True):
        with ui.inert(sign in barred):
            face = ui.slab(
                f"seat-{seat}-shows-{sign}", cell, partial(choose, sign), focusable=False
            )
        picture, words = rows(inset(face, 3), [1, fixed(NAME_HEIGHT + 4)], 0)
        draw_glove(ui.canvas, sign, picture, theme.SEAT_COLORS[seat])
        # A small figure has small letters, of which two lines fit.
        is_small = len(keys) > 6 and cell.w <= 120
        ui.canvas.title(sign_name(sign, game), words, 15 if is_small else theme.NORMAL)
        _mark(ui.canvas, picture, sign == marks[0], sign == marks[1])
        if sign in barred:
            ui.canvas.box(cell, BARRED)
        elif keys[sign]:
            cap = min(32, cell.w / 4)
            ui.keycap(FRect(face.x + 4, face.y + 4, cap, cap), keys[sign])


def grid(rect: FRect, count: int) -> list[FRect]:
    """Cells in reading order, in as many columns as make the gloves largest."""

    def glove_size(across: int) -> float:
        return min(rect.w / across, rect.h / math.ceil(count / across) - NAME_HEIGHT)

    across, gap = max(range(1, count + 1), key=glove_size), 10 if count <= 6 else 6
    cells = []
    for line, strip in enumerate(rows(rect, math.ceil(count / across), gap)):
        filled = min(across, count - line * across)
        width = (strip.w + gap) * filled / across - gap
        cells += columns(around(strip.center, width, strip.h), filled, gap)
    return cells


def _mark(canvas: Canvas, picture: FRect, is_crossed: bool, is_circled: bool) -> None:
    size = min(picture.size)
    if is_circled:
        canvas.ring(picture.center, size / 2 + 3, size / 12 + 6, theme.INK)
        canvas.ring(picture.center, size / 2, size / 12, theme.CIRCLE)
    if is_crossed:
        draw_cross(canvas, picture.center, size * 0.52, theme.CROSS, edged=True)
