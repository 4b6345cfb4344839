"""The rows under the board: the call, Pause, Misread, the last throws and the tempo."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

import pygame
from pygame import FRect

from handmorra.games import Calling
from handmorra.live.snapshot import Heard, Snapshot
from handmorra.referee.inputs import Call, Guess, Input, Pause, Tempo
from handmorra.referee.setup import MIN_TEMPO, Seat, Setup
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.figures import TEMPO_STEP, keys_of
from handmorra.ui.match.verdict import ROUNDS_SHOWN, draw_history
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import call_prompt, number_word, short_name

HEIGHT = 48
BUTTON_TEXT = 20

CALLS_HEIGHT = 82
CAPTION = 26
# The widest that a key's button grows.
KEY_WIDTH = 136
# A key's cap. Two that have no room side by side are smaller, and lie one above the other.
CAP_WIDTH, CAP_HEIGHT = 30, 34
# The share of a beat for which a word stays on the screen. It is gone before the next is said.
HEARD_SHOWN = 0.95


class Request(Enum):
    """What the footer asks of the scene, and not of the referee."""

    CORRECT = auto()


class Footer:
    def __init__(self, ui: Widgets, view: MatchView) -> None:
        self._ui, self._view, self._setup = ui, view, view.setup
        self._can_strike = False

    @property
    def height(self) -> float:
        if not (self._setup.game.calling and self._setup.players):
            return HEIGHT
        return CALLS_HEIGHT if self._is_one_row else CALLS_HEIGHT + 8 + HEIGHT

    def draw(self, rect: FRect, snapshot: Snapshot) -> Input | Request | None:
        view = self._view
        # A strike has to wait from a reveal to its verdict, which is too brief to grey the button.
        if not view.revealed:
            self._can_strike = bool(snapshot.strikable)
        row, above = layout.cut_bottom(rect, HEIGHT, 8)
        left, middle = layout.cut_left(row, 296 if self._can_misread else 118, 10)
        right, middle = layout.cut_right(middle, 162 if self._has_tempo else 0, 10)
        given: Input | Request | None
        given = self._ui.part("buttons", left, self._can_strike, partial(self._draw_buttons, left))
        if self._has_tempo:
            draw_tempo = partial(self._draw_tempo, right)
            given = self._ui.part("tempo", right, view.tempo, draw_tempo) or given
        if not view.is_brisk:
            draw = partial(draw_history, self._ui.canvas, middle, view)
            self._ui.part("history", middle, tuple(view.rounds[-ROUNDS_SHOWN:]), draw)
        if self._is_one_row:
            above = FRect(middle.x, rect.y, middle.w, rect.h)
        return draw_calls(self._ui, above, snapshot, view) or given

    @property
    def _is_one_row(self) -> bool:
        """At speed, a lone player's call takes the place of the history."""
        return self._view.is_brisk and self._setup.players == 1

    @property
    def _can_misread(self) -> bool:
        return self._setup.has_camera and not self._setup.endurance

    @property
    def _has_tempo(self) -> bool:
        return self._setup.is_on_beat and not self._setup.endurance

    def _draw_buttons(self, rect: FRect) -> Pause | Request | None:
        button = partial(self._ui.button, size=BUTTON_TEXT, focusable=False)
        pause, misread = layout.cut_left(rect, 118, 6)
        is_paused = button("pause", pause, "Pause", hint="P")
        strike = partial(button, hint="Bksp", key=pygame.K_BACKSPACE, enabled=self._can_strike)
        if self._can_misread and strike("misread", misread, "Misread"):
            return Request.CORRECT
        return Pause() if is_paused else None

    def _draw_tempo(self, rect: FRect) -> Tempo | None:
        canvas, tempo = self._ui.canvas, self._view.tempo
        button = partial(self._ui.button, size=30, focusable=False)
        slower, rest = layout.cut_left(rect, 42, 0)
        faster, words = layout.cut_right(rest, 42, 0)
        number, unit = layout.rows(words, [4, 3], -4)
        canvas.title(f"{tempo:g}", number, 26)
        canvas.text("a minute", unit, theme.SMALL + 1, theme.CREAM)
        is_slower = button("slower", slower, "−", enabled=tempo > MIN_TEMPO)
        is_faster = button("faster", faster, "+", enabled=tempo < self._setup.top_tempo)
        step = TEMPO_STEP * (is_faster - is_slower)
        return Tempo(tempo + step) if is_slower or is_faster else None


def draw_calls(ui: Widgets, rect: FRect, snapshot: Snapshot, view: MatchView) -> Guess | None:
    """Whichever way the match calls by, if it is morra. Returns the guess that was clicked."""
    setup, calling = view.setup, view.setup.game.calling
    if not (calling and setup.players):
        return None
    if snapshot.heard:
        draw_listening(ui, rect, setup, snapshot.heard, snapshot.now - HEARD_SHOWN * view.period)
    elif snapshot.seen and setup.calls == "hand":
        draw_calling_hand(ui, rect, setup, snapshot.seen.guess)
    else:
        draw = partial(_draw_keys, ui, rect, snapshot, view, calling)
        return ui.part("calls", rect, (view.table.up, snapshot.calls), draw)
    return None


def _draw_keys(
    ui: Widgets, rect: FRect, snapshot: Snapshot, view: MatchView, calling: Calling
) -> Guess | None:
    setup, clicked = view.setup, None
    if setup.players == 1:
        caption, standing = call_prompt(setup), snapshot.calls.get(0)
        if isinstance(standing, Call) and calling.is_total:
            caption = f"You call {standing.number}. Or else: {caption.lower()}"
        width = min(rect.w, max(KEY_WIDTH * len(calling.guesses), 380))
        strip = layout.around(rect.center, width, rect.h)
        return _draw_guesses(ui, strip, snapshot, calling, setup.seat(0), caption)
    for seat, half in zip(map(setup.seat, view.table.up), layout.columns(rect, 2, 28), strict=True):
        if seat.is_person:
            ask = "your guess is hidden" if seat.number in snapshot.calls else "guess their fingers"
            caption = f"{short_name(seat.name)}: {ask}"
            clicked = _draw_guesses(ui, half, snapshot, calling, seat, caption) or clicked
    return clicked


def _draw_guesses(
    ui: Widgets, rect: FRect, snapshot: Snapshot, calling: Calling, seat: Seat, caption: str
) -> Guess | None:
    clicked = None
    words, strip = layout.cut_top(rect, CAPTION, 2)
    color = theme.GOLD if seat.number in snapshot.asking else theme.SEAT_COLORS[seat.number]
    ui.canvas.text(caption, words, theme.NORMAL + 1, theme.mixed(color, theme.CREAM, 0.35))
    standing = snapshot.calls.get(seat.number) if seat.is_you else None
    if isinstance(standing, Call) and not calling.is_total:
        standing = Guess(seat.number, standing.number)
    guesses = calling.guesses
    for fingers, cell in zip(guesses, layout.columns(strip, len(guesses), 6), strict=True):
        guess = Guess(seat.number, fingers)
        touch = ui.touch(f"seat-{seat.number}-guesses-{fingers}", cell, focusable=False)
        face = ui.slab(cell, touch, theme.CREAM if guess == standing else theme.RAISED)
        keys = [block[fingers].upper() for block in keys_of(seat)]
        number = _draw_caps(ui, layout.inset(face, 6, 1), keys)
        ui.canvas.title(str(fingers), number, 38, theme.INK if guess == standing else theme.CREAM)
        clicked = guess if touch.is_pressed else clicked
    return clicked


def _draw_caps(ui: Widgets, rect: FRect, keys: list[str]) -> FRect:
    """At the right of a button. Returns the room that is left."""
    across = len(keys) if rect.w > (len(keys) + 1) * CAP_WIDTH else 1
    room, rest = layout.cut_right(rect, across * CAP_WIDTH, 0)
    cells = layout.columns(room, across, 2) if across > 1 else layout.rows(room, len(keys), 1)
    for key, cell in zip(keys, cells, strict=True):
        ui.keycap(layout.around(cell.center, cell.w, min(cell.h, CAP_HEIGHT)), key)
    return rest


def draw_calling_hand(ui: Widgets, rect: FRect, setup: Setup, guess: int | None) -> None:
    """`guess` is what the calling hand shows now."""
    panel = layout.around(rect.center, min(rect.w, 620), rect.h)
    ui.canvas.panel(panel)
    tile, words = layout.cut_right(layout.inset(panel, 16, 9), 64)
    ui.canvas.text(call_prompt(setup), words, theme.NORMAL + 2, theme.GOLD)
    ui.canvas.box(tile, theme.RAISED if guess is None else theme.GOLD, 12)
    ui.canvas.title("?" if guess is None else str(guess), tile, theme.TITLE, theme.INK)


def draw_listening(ui: Widgets, rect: FRect, setup: Setup, heard: Heard, since: float) -> None:
    """The words that may be called, with one lit if it began after `since`, and the level."""
    assert setup.game.calling
    canvas, calls = ui.canvas, setup.game.calling.calls
    panel = layout.around(rect.center, min(rect.w, 900), rect.h)
    canvas.panel(panel)
    if heard.trouble:
        canvas.text(heard.trouble, layout.inset(panel, 22, 4), theme.NORMAL, theme.GOLD)
        return
    word = heard.word if heard.word and heard.word.began > since else None
    status, strip = layout.cut_right(layout.inset(panel, 12, 8), 128, 14)
    said, level = layout.rows(status, [3, 1], 4)
    ui.meter(layout.around(level.center, level.w - 10, 12), heard.level)
    if word is None:
        canvas.title("Listening…", said, 24, theme.MIST)
    elif word.number is None:
        canvas.title("Unclear word", said, 24, theme.GOLD)
    else:
        canvas.title(f"Heard “{word.number}”", said, 25)
    lit = word.number if word else None
    ui.part("words", strip, lit, partial(draw_words, canvas, strip, setup, calls, lit))


def draw_words(
    canvas: Canvas, rect: FRect, setup: Setup, calls: Sequence[int], lit: int | None = None
) -> None:
    """Each call over its word, for whoever does not know the language."""
    for call, cell in zip(calls, layout.columns(rect, len(calls), 3), strict=True):
        canvas.box(cell, theme.CREAM if call == lit else theme.INK, 10)
        digits = layout.inset(cell, 2, 4)
        # In a narrower cell a word would be too small to read, and be broken in two.
        if cell.width >= 36:
            digits, word = layout.rows(digits, [3, 2], 0)
            canvas.text(
                number_word(setup, call), word, 18, theme.INK if call == lit else theme.GOLD
            )
        canvas.title(str(call), digits, 28, theme.INK if call == lit else theme.CREAM)
