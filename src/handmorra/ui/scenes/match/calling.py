"""The chosen way of calling in morra: the keys, the calling hand, or what the microphone hears."""

from pygame import FRect

from handmorra.engine.match import Match
from handmorra.engine.observation import Call, Guess
from handmorra.engine.setup import Setup
from handmorra.games import MorraGame
from handmorra.live.session import Session
from handmorra.live.voice_source import VoiceSource
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_right, cut_top, inset, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.keys import keys_of
from handmorra.ui.words import call_prompt

HEIGHT = 76
CAPTION = 22
# The widest that a key's button grows.
KEY_WIDTH = 104
# Seconds for which a word that was heard stays on the screen.
HEARD_SHOWN = 2.5


def draw_calls(ui: Widgets, rect: FRect, session: Session) -> Guess | None:
    """Whichever way the session calls by, if it is morra. Returns the guess that was clicked."""
    match = session.match
    setup, game = match.setup, match.setup.game
    if not (isinstance(game, MorraGame) and setup.players):
        return None
    if session.voice_source:
        draw_listening(ui, rect, setup, session.voice_source, session.now)
    elif setup.calls == "hand":
        draw_calling_hand(ui, rect, setup, match.shown_guess)
    else:
        state = match.table.up, dict(match.calls.standing)
        return ui.part("calls", rect, state, lambda: draw_calling(ui, rect, match, game))
    return None


def draw_calling(ui: Widgets, rect: FRect, match: Match, game: MorraGame) -> Guess | None:
    """Returns the guess that was clicked."""
    setup, clicked = match.setup, None
    if setup.players == 1:
        caption, standing = call_prompt(setup), match.calls.standing.get(0)
        if isinstance(standing, Call) and game.calls_total:
            caption = f"You call {standing.number}. Or else: {caption.lower()}"
        strip = around(rect.center, min(rect.w, max(KEY_WIDTH * len(game.guesses), 380)), rect.h)
        return _draw_guesses(ui, strip, match, game, 0, caption)
    for seat, half in zip(match.table.up, columns(rect, 2, 28), strict=True):
        if setup.seat(seat).is_person:
            ask = "your guess is hidden" if seat in match.calls.standing else call_prompt(setup)
            caption = f"{setup.seat(seat).name}: {ask}"
            clicked = _draw_guesses(ui, half, match, game, seat, caption) or clicked
    return clicked


def _draw_guesses(
    ui: Widgets, rect: FRect, match: Match, game: MorraGame, seat: int, caption: str
) -> Guess | None:
    setup, clicked = match.setup, None
    words, strip = cut_top(rect, CAPTION, 2)
    color = theme.GOLD if seat in match.asking else theme.SEAT_COLORS[seat]
    ui.canvas.text(caption, words, theme.SMALL + 1, color)
    standing = match.calls.standing.get(seat) if setup.seat(seat).is_you else None
    if isinstance(standing, Call) and not game.calls_total:
        standing = Guess(seat, standing.number)
    guesses = game.guesses
    for fingers, cell in zip(guesses, columns(strip, len(guesses), 6), strict=True):
        guess = Guess(seat, fingers)
        touch = ui.touch(f"seat-{seat}-guesses-{fingers}", cell, focusable=False)
        face = ui.slab(cell, touch, theme.CREAM if guess == standing else theme.RAISED)
        caps, number = cut_right(inset(face, 7, 2), 22, 0)
        ink = theme.INK if guess == standing else theme.CREAM
        ui.canvas.title(str(fingers), number, 34, ink)
        blocks = keys_of(setup.seat(seat))
        for block, cap in zip(blocks, rows(caps, len(blocks), 1), strict=True):
            ui.keycap(around(cap.center, 22, 21 if len(blocks) > 1 else 28), block[fingers].upper())
        clicked = guess if touch.is_pressed else clicked
    return clicked


def draw_calling_hand(ui: Widgets, rect: FRect, setup: Setup, guess: int | None) -> None:
    """`guess` is what the calling hand shows now."""
    panel = around(rect.center, min(rect.w, 620), rect.h)
    ui.canvas.panel(panel)
    tile, words = cut_right(inset(panel, 16, 10), 64)
    ui.canvas.text(call_prompt(setup), words, theme.SMALL + 3, theme.GOLD)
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
    ui.canvas.text(call_prompt(setup), label, theme.SMALL + 1, theme.MIST)
    heard, level = cut_right(rest, 190, 16)
    ui.meter(around(level.center, level.w, 18), voice_source.level)
    word = voice_source.heard
    if word is None or now - word.began > HEARD_SHOWN:
        ui.canvas.title("Listening…", heard, 26, theme.FADED)
    elif word.number is None:
        ui.canvas.title("Unclear word", heard, 26, theme.GOLD)
    else:
        ui.canvas.title(f"Heard “{word.number}”", heard, 34)
