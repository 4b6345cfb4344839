"""Choosing a sign by mouse or key: to throw it, or to say that the last throw was misread.

Letters stand for their places on a US keyboard.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect

from handmorra.hands.hand import Hand
from handmorra.live.snapshot import Snapshot, Strikable
from handmorra.referee.inputs import Guess, Input, Pick, Resume, Strike, Tempo
from handmorra.referee.referee import MAX_STRIKES
from handmorra.referee.setup import Seat, Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.controls import DIGITS, Touch
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_cross
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import call_verb, figures_of, short_name, sign_name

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
        return _pick(snapshot, sign)
    for seat in setup.people:
        for block in keys_of(seat):
            if key in (keys := [ord(letter) for letter in block]):
                return _by_letter(setup, seat.number, keys.index(key))
    return None


def figure_for(signs: Sequence[str], key: int) -> str | None:
    code = ord(str(DIGITS[key])) if key in DIGITS else key
    keyed = zip(signs, figure_keys(signs), strict=True)
    return next((sign for sign, name in keyed if ord(name) == code), None)


def _pick(snapshot: Snapshot, sign: str) -> Input | None:
    """The pick of the first person awaited. If they have yet to call, the screen says so."""
    return next((Pick(seat, sign) for seat in snapshot.asking or snapshot.awaited), None)


def _by_letter(setup: Setup, seat: int, index: int) -> Input | None:
    if setup.game.calling:
        return Guess(seat, index) if setup.calls == "keys" else None
    is_figure = not setup.has_camera and index < len(setup.game.signs)
    return Pick(seat, setup.game.signs[index]) if is_figure else None


def draw_figures(
    ui: Widgets,
    rect: FRect,
    keys: Mapping[str, str],
    seat: int,
    marks: tuple[str | None, str | None] = (None, None),
    barred: Collection[str] = (),
) -> str | None:
    """Draws each sign with any key, crosses and circles the `marks`, and returns any clicked."""
    clicked = None
    for sign, cell in zip(keys, grid(rect, len(keys)), strict=True):
        id = f"seat-{seat}-shows-{sign}"
        touch = Touch() if sign in barred else ui.touch(id, cell, focusable=False)
        face = ui.slab(cell, touch)
        # A small figure has small letters, of which two lines fit.
        size = theme.NORMAL if cell.w > 120 else 15
        words, picture = cut_bottom(inset(face, 3), NAME_HEIGHT + 4, 0)
        draw_glove(ui.canvas, sign, picture, theme.SEAT_COLORS[seat])
        ui.canvas.title(sign_name(sign), words, size if len(keys) > 6 else theme.NORMAL)
        _mark(ui, picture, sign == marks[0], sign == marks[1])
        if sign in barred:
            ui.canvas.box(cell, BARRED)
        elif keys[sign]:
            cap = min(32, cell.w / 4)
            ui.keycap(FRect(face.x + 4, face.y + 4, cap, cap), keys[sign])
        clicked = sign if touch.is_pressed else clicked
    return clicked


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


def _mark(ui: Widgets, picture: FRect, is_crossed: bool, is_circled: bool) -> None:
    size = min(picture.size)
    if is_circled:
        ui.canvas.ring(picture.center, size / 2 + 3, size / 12 + 6, theme.INK)
        ui.canvas.ring(picture.center, size / 2, size / 12, theme.CIRCLE)
    if is_crossed:
        draw_cross(ui.canvas, picture.center, size * 0.52, theme.CROSS, edged=True)


class Correcting:
    """The card on which a player says that the last throw was misread."""

    def __init__(self, view: MatchView, throws: Mapping[int, Strikable]) -> None:
        self._view, self._throws = view, throws
        self._played = view.rounds[-1]
        self._seat = min(throws)
        self._skeleton = CameraView()
        # A call by key cannot have been mistaken. One by hand is the guess, and not the total.
        self._call = self._thrown[1] if view.setup.calls == "voice" else None
        self._guess = self._guessed if view.setup.calls == "hand" else None

    @property
    def _move(self) -> str:
        return self._played.moves[self._played.seats.index(self._seat)]

    @property
    def _thrown(self) -> tuple[str, int | None]:
        return self._view.setup.game.split(self._move)

    @property
    def _guessed(self) -> int | None:
        """In morra, the fingers that the move expected of the rival."""
        game, (sign, call) = self._view.setup.game, self._thrown
        if call is not None and game.calling and game.calling.is_total:
            return call - int(sign)
        return call

    def _meant(self, sign: str) -> str:
        """A whole move, or only the sign where the referee knows the call."""
        if self._call is None and self._guess is None:
            return sign
        return self._view.setup.game.move_from(sign, call=self._call, guess=self._guess)

    def draw(self, ui: Widgets) -> Strike | Resume | None:
        canvas, view = ui.canvas, self._view
        card = around(canvas.area.center, 900, 660)
        canvas.panel(card, theme.GOLD, 4)
        title, rest = cut_top(inset(card, 26, 20), 54, 0)
        canvas.title("What did you mean?", title)
        line, rest = cut_top(rest, 30, 0)
        words = f"Round {self._played.round} will be struck from the score."
        left = f"Strikes left: {MAX_STRIKES - view.strikes} of {MAX_STRIKES}."
        canvas.text(f"{words} {left}", line, theme.NORMAL - 2, theme.MIST)
        line, rest = cut_top(rest, 30, 8)
        if self._throws[self._seat].was_sure and not view.is_friendly:
            words = "The camera was sure, so a strike makes this a friendly, which is not counted."
            canvas.text(words, line, theme.NORMAL - 2, theme.GOLD)
        buttons, rest = cut_bottom(rest, theme.CONTROL_HEIGHT, 18)
        seen, meant = columns(rest, [1, 1.2], 22)
        self._draw_seen(ui, seen)
        sign = self._draw_choices(ui, meant)
        keep, nothing = columns(buttons, [1, 1.2], 22)
        if ui.button("keep", keep, "It was right", hint="Esc", key=pygame.K_ESCAPE):
            return Resume()
        if ui.button("no-throw", nothing, "I did not throw", hint="N", key=pygame.K_n):
            return Strike(self._seat, None)
        return Strike(self._seat, self._meant(sign)) if sign else None

    def _draw_seen(self, ui: Widgets, rect: FRect) -> None:
        throws, setup = self._throws, self._view.setup
        if len(throws) > 1:
            strip, rect = cut_top(rect, theme.CONTROL_HEIGHT)
            names = {seat: short_name(setup.seat(seat).name) for seat in throws}
            self._seat = ui.tabs("seat", strip, names, self._seat)
        hand, color = throws[self._seat].hand, theme.SEAT_COLORS[self._seat]
        hands = [Marked(_close_up(hand), color)] if hand else []
        self._skeleton.draw(ui.canvas, rect, None, hands, color)
        sign, call = self._thrown
        game, words = setup.game, f"Seen: {sign_name(sign)}"
        if call is not None:
            is_total = game.calling is not None and game.calling.is_total and setup.calls != "hand"
            words += f", call {call}" if is_total else f", guess {self._guessed}"
        ui.canvas.pill(words, cut_bottom(inset(rect, 14), 44)[0], 26, theme.INK, color)

    def _draw_choices(self, ui: Widgets, rect: FRect) -> str | None:
        game = self._view.setup.game
        if game.calling and self._call is not None:
            strip, rect = cut_top(rect, theme.CONTROL_HEIGHT)
            low, high = game.calling.calls[0], game.calling.calls[-1]
            self._call = ui.stepper("call", strip, f"I {call_verb(game)}", self._call, low, high)
        if game.calling and self._guess is not None:
            strip, rect = cut_top(rect, theme.CONTROL_HEIGHT)
            low, high = game.calling.guesses[0], game.calling.guesses[-1]
            self._guess = ui.stepper("guess", strip, "I guessed", self._guess, low, high)
        signs = figures_of(game)
        as_read = [sign for sign in signs if self._meant(sign) in (self._move, self._thrown[0])]
        keys = dict(zip(signs, figure_keys(signs).upper(), strict=True))
        chosen = draw_figures(ui, rect, keys, self._seat, barred=as_read)
        if ui.event and ui.event.type == pygame.KEYDOWN:
            chosen = chosen or figure_for(signs, ui.event.key)
        return None if chosen in as_read else chosen


def _close_up(hand: Hand) -> Hand:
    """The hand alone in a square picture, wherever it was and however far."""
    flat = hand.points[:, :2]
    middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
    image = hand.points.copy()
    image[:, :2] = (flat - middle) * 0.62 / max(hand.span, 0.01) + np.array([0.5, 0.44])
    return replace(hand, image=image, aspect=1.0)
