"""The keyboard. Letter and digit keys go by their position (their scancode), whatever the layout.

The code calls each of them by what a US keyboard has there, so `K_q` is the key beside Tab. The
player is shown what their own layout puts on it.
"""

import string
import sys

import pygame
from pygame import Event

from handmorra.devices.libraries import load_sdl
from handmorra.locale import N_, _

_SCANCODES: dict[str, int] = {
    name: getattr(pygame, f"KSCAN_{name.upper()}")
    for name in string.ascii_lowercase + string.digits
}
_KEYS = {scancode: ord(name) for name, scancode in _SCANCODES.items()}
_KEYPAD = [pygame.K_KP0, *range(pygame.K_KP1, pygame.K_KP9 + 1)]
# The digit of each key that has one.
DIGITS = {key: digit for digit in range(10) for key in (pygame.K_0 + digit, _KEYPAD[digit])}

# Translators: as printed on the keys, in five letters at most.
_NAMES = (N_("Esc"), N_("Bksp"), N_("Del"))
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
# A key that is pressed with one of these is the system's, such as Cmd-M and Alt-F4.
SYSTEM_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


def by_position(press: Event) -> Event:
    """The key press, with the `key` that a US keyboard has in that place."""
    key = _KEYS.get(press.dict.get("scancode", 0))
    if key is None:
        # A letter that lies elsewhere must not pass for a second Q or S. M, for mute, is safe.
        is_stray = press.key in _KEYS.values() and press.key != pygame.K_m
        key = pygame.K_UNKNOWN if is_stray and press.dict.get("scancode") else press.key
    return Event(press.type, press.dict, key=key)


def legend(name: str) -> str:
    """What is printed on the player's own key, for a US letter. Other names are translated."""
    if not (name.isalpha() and name.lower() in _SCANCODES):
        return _(name) if name in _NAMES else name
    code = load_sdl().SDL_GetKeyFromScancode(_SCANCODES[name.lower()])
    own = chr(code) if 0 < code <= sys.maxunicode and chr(code).isprintable() else name
    return own.upper() if len(own.upper()) == 1 else own
