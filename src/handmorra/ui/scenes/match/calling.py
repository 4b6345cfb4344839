"""The chosen way of calling in morra: the keys, the calling hand, or what the microphone hears."""

from pygame import FRect

from handmorra.games import Calling
from handmorra.live.session import Session
from handmorra.live.voice_source import VoiceSource
from handmorra.referee.match import Match
from handmorra.referee.observation import Call, Guess
from handmorra.referee.setup import Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_right, cut_top, inset, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.keys import keys_of
from handmorra.ui.words import call_prompt, short_name

HEIGHT = 82
CAPTION = 26
# The widest that a key's button grows.
KEY_WIDTH = 136
# A key's cap. Two that have no room side by side are smaller, and lie one above the other.
CAP_WIDTH, CAP_HEIGHT = 30, 34
# Seconds for which a word that was heard stays on the screen.
HEARD_SHOWN = 2.5


def draw_calls(ui: Widgets, rect: FRect, session: Session) -> Guess | None:
    """Whichever way the session calls by, if it is morra. Returns the guess that was clicked."""
    match = session.match
    setup, calling = match.setup, match.setup.game.calling
    if not (calling and setup.players):
        return None
    if session.voice_source:
        draw_listening(ui, rect, setup, session.voice_source, session.now)
    elif setup.calls == "hand":
        draw_calling_hand(ui, rect, setup, match.shown_guess)
    else:
        state = match.table.up, dict(match.calls.standing)
        return ui.part("calls", rect, state, lambda: draw_calling(ui, rect, match, calling))
    return None


def draw_calling(ui: Widgets, rect: FRect, match: Match, calling: Calling) -> Guess | None:
    """Returns the guess that was clicked."""
    setup, clicked = match.setup, None
    if setup.players == 1:
        caption, standing = call_prompt(setup), match.calls.standing.get(0)
        if isinstance(standing, Call) and calling.is_total:
            caption = f"You call {standing.number}. Or else: {caption.lower()}"
        strip = around(rect.center, min(rect.w, max(KEY_WIDTH * len(calling.guesses), 380)), rect.h)
        return _draw_guesses(ui, strip, match, calling, 0, caption)
    for seat, half in zip(match.table.up, columns(rect, 2, 28), strict=True):
        if setup.seat(seat).is_person:
            ask = "your guess is hidden" if seat in match.calls.standing else "guess their fingers"
            caption = f"{short_name(setup.seat(seat).name)}: {ask}"
            clicked = _draw_guesses(ui, half, match, calling, seat, caption) or clicked
    return clicked


def _draw_guesses(
    ui: Widgets, rect: FRect, match: Match, calling: Calling, seat: int, caption: str
) -> Guess | None:
    setup, clicked = match.setup, None
    words, strip = cut_top(rect, CAPTION, 2)
    color = theme.GOLD if seat in match.asking else theme.SEAT_COLORS[seat]
    ui.canvas.text(caption, words, theme.NORMAL + 1, theme.mixed(color, theme.CREAM, 0.35))
    standing = match.calls.standing.get(seat) if setup.seat(seat).is_you else None
    if isinstance(standing, Call) and not calling.is_total:
        standing = Guess(seat, standing.number)
    guesses = calling.guesses
    for fingers, cell in zip(guesses, columns(strip, len(guesses), 6), strict=True):
        guess = Guess(seat, fingers)
        touch = ui.touch(f"seat-{seat}-guesses-{fingers}", cell, focusable=False)
        face = ui.slab(cell, touch, theme.CREAM if guess == standing else theme.RAISED)
        keys = [block[fingers].upper() for block in keys_of(setup.seat(seat))]
        number = _draw_caps(ui, inset(face, 6, 1), keys)
        ui.canvas.title(str(fingers), number, 38, theme.INK if guess == standing else theme.CREAM)
        clicked = guess if touch.is_pressed else clicked
    return clicked


def _draw_caps(ui: Widgets, rect: FRect, keys: list[str]) -> FRect:
    """At the right of a button. Returns the room that is left."""
    across = len(keys) if rect.w > (len(keys) + 1) * CAP_WIDTH else 1
    room, rest = cut_right(rect, across * CAP_WIDTH, 0)
    cells = columns(room, across, 2) if across > 1 else rows(room, len(keys), 1)
    for key, cell in zip(keys, cells, strict=True):
        ui.keycap(around(cell.center, cell.w, min(cell.h, CAP_HEIGHT)), key)
    return rest


def draw_calling_hand(ui: Widgets, rect: FRect, setup: Setup, guess: int | None) -> None:
    """`guess` is what the calling hand shows now."""
    panel = around(rect.center, min(rect.w, 620), rect.h)
    ui.canvas.panel(panel)
    tile, words = cut_right(inset(panel, 16, 9), 64)
    ui.canvas.text(call_prompt(setup), words, theme.NORMAL + 2, theme.GOLD)
    ui.canvas.box(tile, theme.RAISED if guess is None else theme.GOLD, 12)
    ui.canvas.title("?" if guess is None else str(guess), tile, theme.TITLE, theme.INK)


def draw_listening(
    ui: Widgets, rect: FRect, setup: Setup, voice_source: VoiceSource, now: float
) -> None:
    panel = around(rect.center, min(rect.w, 760), rect.h)
    ui.canvas.panel(panel)
    if voice_source.trouble:
        ui.canvas.text(voice_source.trouble, inset(panel, 22, 4), theme.NORMAL, theme.GOLD)
        return
    label, rest = cut_top(inset(panel, 18, 6), CAPTION + 2, 0)
    ui.canvas.text(call_prompt(setup), label, theme.NORMAL, theme.CREAM)
    heard, level = cut_right(rest, 190, 16)
    ui.meter(around(level.center, level.w, 18), voice_source.level)
    word = voice_source.heard
    if word is None or now - word.began > HEARD_SHOWN:
        ui.canvas.title("Listening…", heard, 26, theme.MIST)
    elif word.number is None:
        ui.canvas.title("Unclear word", heard, 26, theme.GOLD)
    else:
        ui.canvas.title(f"Heard “{word.number}”", heard, 34)
