"""Which key does what in a match. Letters stand for their places on a US keyboard."""

from collections.abc import Sequence

import pygame

from handmorra.live.snapshot import Snapshot
from handmorra.referee.inputs import Guess, Input, Pick, Tempo
from handmorra.referee.setup import Seat, Setup
from handmorra.ui.kit.keyboard import DIGITS
from handmorra.ui.scenes.match.view import MatchView
from handmorra.ui.words import figures_of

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
    """A pick by someone who has yet to call is too early, which the screen says."""
    return next((Pick(seat, sign) for seat in snapshot.asking or snapshot.awaited), None)


def _by_letter(setup: Setup, seat: int, index: int) -> Input | None:
    if setup.game.calling:
        return Guess(seat, index) if setup.calls == "keys" else None
    is_figure = not setup.has_camera and index < len(setup.game.signs)
    return Pick(seat, setup.game.signs[index]) if is_figure else None
