"""Which key does what in a match. Letters stand for their places on a US keyboard."""

import pygame

from handmorra.engine.match import Match
from handmorra.engine.observation import Guess, Input, Pick, Tempo
from handmorra.engine.setup import Seat
from handmorra.games import MorraGame
from handmorra.ui.kit.keyboard import DIGITS
from handmorra.ui.words import figures_of

# Six keys a seat, for 0 to 5 fingers. The first two blocks lie under the left and right hand.
SEAT_KEYS = ("qweasd", "uiojkl", "rtyfgh", "zxcvbn")
# Throws a minute.
TEMPO_STEP = 5
_TEMPO_KEYS = {
    **dict.fromkeys((pygame.K_UP, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), TEMPO_STEP),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_MINUS, pygame.K_KP_MINUS), -TEMPO_STEP),
}


def keys_of(seat: Seat) -> tuple[str, ...]:
    """A seat's blocks of keys. A lone player has two, to call with whichever hand is free."""
    return SEAT_KEYS[:2] if seat.is_you else (SEAT_KEYS[seat.number],)


def input_for(match: Match, key: int) -> Input | None:
    setup = match.setup
    if key in _TEMPO_KEYS:
        return Tempo(match.beat.tempo + _TEMPO_KEYS[key]) if setup.is_on_beat else None
    if key in DIGITS:
        return _by_digit(match, DIGITS[key])
    for seat in setup.people:
        for block in keys_of(seat):
            if key in (keys := [ord(letter) for letter in block]):
                return _by_letter(match, seat.number, keys.index(key))
    return None


def _by_digit(match: Match, digit: int) -> Input | None:
    setup = match.setup
    if setup.has_camera:
        return _by_letter(match, 0, digit) if setup.players == 1 else None
    signs = figures_of(setup.game)
    sign = str(digit) if isinstance(setup.game, MorraGame) else dict(enumerate(signs, 1)).get(digit)
    if sign not in signs:
        return None
    if match.attempt is None:
        # Too early, which the screen says.
        return Pick(match.asking[0], sign) if match.asking else None
    waited_for = (seat for seat in match.attempt.people if seat not in match.attempt.locked)
    return next((Pick(seat, sign) for seat in waited_for), None)


def _by_letter(match: Match, seat: int, index: int) -> Input | None:
    setup = match.setup
    if isinstance(setup.game, MorraGame):
        return Guess(seat, index) if setup.calls == "keys" else None
    is_figure = not setup.has_camera and index < len(setup.game.signs)
    return Pick(seat, setup.game.signs[index]) if is_figure else None
