"""Choices in a match: a sign by mouse or key, and in morra a call by key, hand or voice.

Letters stand for their places on a US keyboard.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from handmorra.games import Calling, Game
from handmorra.live.session import Heard, Snapshot
from handmorra.locale import _
from handmorra.referee import Seat, Setup
from handmorra.referee.inputs import Call, Guess, Input, Pick, Tempo
from handmorra.ui.kit import DIGITS, Canvas, Ui, draw_cross, draw_glove, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows, upto
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import call_prompt, figures_of, number_word, short_seat_name, sign_name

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

CALLS_HEIGHT = 82
# The widest that a key's button grows.
KEY_WIDTH = 136
# A key's cap.
CAP_WIDTH, CAP_HEIGHT = 30, 34
# The share of a beat for which a word stays on the screen. It is gone before the next is said.
HEARD_SHOWN = 0.95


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
            id = f"seat-{seat}-shows-{sign}"
            face = ui.slab(id, cell, partial(choose, sign), focusable=False)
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


def draw_calls(
    ui: Ui, rect: FRect, snapshot: Snapshot, view: MatchView, send: Callable[[Guess], None]
) -> None:
    setup, calling = view.setup, view.setup.game.calling
    assert calling
    if snapshot.heard:
        since = snapshot.now - HEARD_SHOWN * view.period
        _draw_listening(ui, rect, setup, calling, snapshot.heard, since)
    elif snapshot.seen and setup.calls == "hand":
        ui.canvas.text(call_prompt(setup), rect, 26, theme.GOLD)
    else:
        seats = view.table.up if setup.players > 1 else (0,)
        for seat, half in zip(seats, columns(rect, len(seats), 28), strict=True):
            if setup.seat(seat).is_person:
                _draw_keys(ui, half, snapshot, setup, seat, send)


def _draw_keys(
    ui: Ui, rect: FRect, snapshot: Snapshot, setup: Setup, seat: int, send: Callable[[Guess], None]
) -> None:
    calling, standing, caption = setup.game.calling, snapshot.calls.get(seat), call_prompt(setup)
    assert calling
    if setup.players > 1:
        ask = _("{name}: your guess is hidden") if standing else _("{name}: guess their fingers")
        standing, caption = None, ask.format(name=short_seat_name(setup, seat))
    elif isinstance(standing, Call) and calling.is_total:
        ask = _("You call {total}. Or guess your rival’s fingers:")
        caption = ask.format(total=standing.number)
    elif isinstance(standing, Call):
        standing = Guess(seat, standing.number)
    words, strip = rows(rect, [fixed(26), 1], 2)
    color = theme.GOLD if seat in snapshot.asking else theme.SEAT_COLORS[seat]
    ui.canvas.text(caption, words, theme.NORMAL + 1, theme.mixed(color, theme.CREAM, 0.35))
    cells = columns(strip, [upto(KEY_WIDTH)] * len(calling.guesses), 6)
    for fingers, cell in zip(calling.guesses, cells, strict=True):
        guess, id = Guess(seat, fingers), f"seat-{seat}-guesses-{fingers}"
        ground, ink = (theme.CREAM, theme.INK) if guess == standing else (theme.RAISED, theme.CREAM)
        face = ui.slab(id, cell, partial(send, guess), ground, focusable=False)
        keys = [block[fingers].upper() for block in keys_of(setup.seat(seat))]
        number, *caps = columns(inset(face, 5, 1), [1, *[fixed(CAP_WIDTH)] * len(keys)], 2)
        ui.canvas.title(str(fingers), number, 38, ink)
        for key, cap in zip(keys, caps, strict=True):
            ui.keycap(around(cap.center, CAP_WIDTH, CAP_HEIGHT), key)


def _draw_listening(
    ui: Ui, rect: FRect, setup: Setup, calling: Calling, heard: Heard, since: float
) -> None:
    """The words that may be called, with one lit if it began after `since`, and the level."""
    canvas, panel = ui.canvas, around(rect.center, min(rect.w, 920), rect.h)
    canvas.panel(panel)
    if heard.trouble:
        canvas.text(heard.trouble, inset(panel, 22, 4), theme.NORMAL, theme.GOLD)
        return
    word = heard.word if heard.word and heard.word.began > since else None
    strip, status = columns(inset(panel, 12, 8), [1, fixed(140)], 14)
    said, level = rows(status, [1, fixed(12)], 4)
    ui.meter(inset(level, 5, 0), heard.level)
    if word is None:
        canvas.title(_("Listening…"), said, 24, theme.MIST)
    elif word.number is None:
        canvas.title(_("Unclear word"), said, 24, theme.GOLD)
    else:
        canvas.title(_("Heard “{number}”").format(number=word.number), said, 25)
    draw_words(canvas, strip, setup, calling.calls, word.number if word else None)


def draw_words(
    canvas: Canvas, rect: FRect, setup: Setup, calls: Sequence[int], lit: int | None = None
) -> None:
    """Each call over its word, for whoever does not know the language."""
    for call, cell in zip(calls, columns(rect, len(calls), 3), strict=True):
        canvas.box(cell, theme.CREAM if call == lit else theme.INK, 10)
        digits = inset(cell, 2, 4)
        # In a narrower cell a word would be too small to read, and be broken in two.
        if cell.width >= 36:
            digits, word = rows(digits, [3, 2], 0)
            ink = theme.INK if call == lit else theme.GOLD
            canvas.text(number_word(setup, call), word, 18, ink)
        canvas.title(str(call), digits, 28, theme.INK if call == lit else theme.CREAM)
