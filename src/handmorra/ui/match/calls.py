"""The row under morra's board: the keys to call by, which hand guesses, or the word heard."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from handmorra.games import Calling
from handmorra.live.snapshot import Heard, Snapshot
from handmorra.locale import _
from handmorra.referee.inputs import Call, Guess
from handmorra.referee.setup import Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows, upto
from handmorra.ui.kit.ui import Ui
from handmorra.ui.match.figures import keys_of
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import call_prompt, number_word, seat_name, short_name

CALLS_HEIGHT = 82
# The widest that a key's button grows.
KEY_WIDTH = 136
# A key's cap.
CAP_WIDTH, CAP_HEIGHT = 30, 34
# The share of a beat for which a word stays on the screen. It is gone before the next is said.
HEARD_SHOWN = 0.95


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
        standing, caption = None, ask.format(name=short_name(seat_name(setup, seat)))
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
