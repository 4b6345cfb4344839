"""The strip under a morra match: the keys and totals to call by, or what the microphone hears."""

from pygame import FRect

from handmorra.engine.match import Match
from handmorra.engine.observation import Call, Guess
from handmorra.games import MorraGame
from handmorra.live.voice_source import VoiceSource
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_left, cut_right, cut_top, inset, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.keys import keys_of

HEIGHT = 82
CAPTION = 22
# Seconds for which a word that was heard stays on the screen.
HEARD_SHOWN = 2.5


def draw_calling(ui: Widgets, rect: FRect, match: Match, game: MorraGame) -> Call | Guess | None:
    """Returns the call that was clicked."""
    setup = match.setup
    clicked: Call | Guess | None = None
    if setup.players > 1:
        for seat, half in zip(match.table.up, columns(rect, 2, 28), strict=True):
            if setup.seat(seat).is_person:
                state = "guess hidden" if seat in match.calls.standing else "press a key"
                caption = f"{setup.seat(seat).name}, your rival will show…  ({state})"
                clicked = _draw_guesses(ui, half, match, game, seat, caption) or clicked
    elif game.calls == game.guesses:
        clicked = _draw_guesses(ui, around(rect.center, 460, rect.h), match, game, 0)
    elif setup.players:
        guesses, totals = columns(rect, [1, 1.1], 24)
        clicked = _draw_guesses(ui, guesses, match, game, 0)
        clicked = _draw_totals(ui, totals, match, game) or clicked
    return clicked


def _draw_guesses(
    ui: Widgets,
    rect: FRect,
    match: Match,
    game: MorraGame,
    seat: int,
    caption: str = "My rival will show…",
) -> Guess | None:
    setup, clicked = match.setup, None
    words, strip = cut_top(rect, CAPTION, 2)
    color = theme.GOLD if seat in match.asking else theme.SEAT_COLORS[seat]
    ui.canvas.text(caption, words, theme.SMALL, color, "left")
    standing = match.calls.standing.get(seat) if setup.seat(seat).is_you else None
    if isinstance(standing, Call) and game.calls == game.guesses:
        standing = Guess(seat, standing.number)
    guesses = game.guesses
    for fingers, cell in zip(guesses, columns(strip, len(guesses), 6), strict=True):
        guess = Guess(seat, fingers)
        touch = ui.touch(f"seat-{seat}-guesses-{fingers}", cell, focusable=False)
        face = ui.slab(cell, touch, theme.CREAM if guess == standing else theme.RAISED)
        caps, number = cut_right(inset(face, 7, 4), 22, 0)
        ink = theme.INK if guess == standing else theme.CREAM
        ui.canvas.title(str(fingers), number, 34, ink)
        blocks = keys_of(setup.seat(seat))
        for block, cap in zip(blocks, rows(caps, len(blocks), 1), strict=True):
            ui.keycap(around(cap.center, 22, 22 if len(blocks) > 1 else 28), block[fingers].upper())
        clicked = guess if touch.is_pressed else clicked
    return clicked


def _draw_totals(ui: Widgets, rect: FRect, match: Match, game: MorraGame) -> Call | None:
    words, strip = cut_top(rect, CAPTION, 2)
    color = theme.GOLD if match.asking else theme.MIST
    ui.canvas.text("…or I call a total of", words, theme.SMALL, color, "left")
    calls, clicked = game.calls, None
    for number, cell in zip(calls, columns(strip, len(calls), 4), strict=True):
        is_standing = match.calls.standing.get(0) == Call(0, number)
        touch = ui.touch(f"call-{number}", cell, focusable=False)
        face = ui.slab(cell, touch, theme.CREAM if is_standing else theme.RAISED)
        ui.canvas.title(str(number), face, 26, theme.INK if is_standing else theme.CREAM)
        clicked = Call(0, number) if touch.is_pressed else clicked
    return clicked


def draw_listening(ui: Widgets, rect: FRect, voice_source: VoiceSource, now: float) -> None:
    ui.canvas.panel(rect)
    if voice_source.trouble:
        ui.canvas.text(voice_source.trouble, inset(rect, 22, 4), theme.NORMAL, theme.GOLD)
        return
    heard, rest = cut_right(inset(rect, 22, 8), 300, 24)
    label, level = cut_left(rest, 190)
    ui.canvas.text("Call on the beat", label, theme.NORMAL, theme.MIST, "left")
    ui.meter(around(level.center, level.w, 22), voice_source.level)
    word = voice_source.heard
    if word is None or now - word.began > HEARD_SHOWN:
        ui.canvas.title("Listening…", heard, theme.LARGE, theme.FADED)
    elif word.number is None:
        ui.canvas.title("Unclear word", heard, theme.LARGE, theme.GOLD)
    else:
        ui.canvas.title(f"Heard “{word.number}”", heard, theme.TITLE)
