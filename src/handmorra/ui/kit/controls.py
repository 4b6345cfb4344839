"""Who has the focus, and what the mouse and keys did to each control in this frame.

This is an immediate-mode interface: a screen draws its controls anew in every frame, and each one
answers at once with what was done to it. A control is known by its id, which is never shown.

Letter and digit keys go by their position (their scancode), whatever the keyboard's layout. The
code calls each of them by what a US keyboard has there, so `K_q` is the key beside Tab. The player
is shown what their own layout puts on it.
"""

import string
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pygame
from pygame import Event, FRect, Vector2

from handmorra.devices.libraries import load_sdl
from handmorra.ui.kit.layout import Point

_SCANCODES: dict[str, int] = {
    name: getattr(pygame, f"KSCAN_{name.upper()}")
    for name in string.ascii_lowercase + string.digits
}
_KEYS = {scancode: ord(name) for name, scancode in _SCANCODES.items()}
_KEYPAD = [pygame.K_KP0, *range(pygame.K_KP1, pygame.K_KP9 + 1)]
# The digit of each key that has one.
DIGITS = {key: digit for digit in range(10) for key in (pygame.K_0 + digit, _KEYPAD[digit])}

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
_WAYS = {
    pygame.K_LEFT: Vector2(-1, 0),
    pygame.K_RIGHT: Vector2(1, 0),
    pygame.K_UP: Vector2(0, -1),
    pygame.K_DOWN: Vector2(0, 1),
}
# An arrow key prefers a control in line with it to a nearer one this many times as far aside.
ASIDE_COST = 3


def by_position(press: Event) -> Event:
    """The key press, with the `key` that a US keyboard has in that place."""
    key = _KEYS.get(press.dict.get("scancode", 0))
    if key is None:
        # A letter that lies elsewhere must not pass for a second Q or S. M, for mute, is safe.
        is_stray = press.key in _KEYS.values() and press.key != pygame.K_m
        key = pygame.K_UNKNOWN if is_stray and press.dict.get("scancode") else press.key
    return Event(press.type, press.dict, key=key)


def legend(name: str) -> str:
    """What is printed on the player's own key, for a US letter. Any other name is kept."""
    if not (name.isalpha() and name.lower() in _SCANCODES):
        return name
    code = load_sdl().SDL_GetKeyFromScancode(_SCANCODES[name.lower()])
    own = chr(code) if 0 < code <= sys.maxunicode and chr(code).isprintable() else name
    return own.upper() if len(own.upper()) == 1 else own


def layout_name() -> str:
    """Such as QWERTY or AZERTY. It changes when the player switches layouts."""
    return "".join(map(legend, "qwerty"))


@dataclass(frozen=True)
class Touch:
    """What is being done to one control."""

    is_focused: bool = False
    is_hovered: bool = False
    is_held: bool = False
    # By a click, Enter or Space.
    is_pressed: bool = False
    click: Point | None = None


class Controls:
    def __init__(self, on_press: Callable[[], None]) -> None:
        self._on_press = on_press
        # The id of the control that keys go to. The first one drawn, unless it is set.
        self.focus: str | None = None
        # Where each control lay in the last frame, in the order of drawing.
        self.places: dict[str, FRect] = {}
        self._focusable: list[str] = []
        # The controls that step through values, which a held finger presses again and again.
        self.repeating: set[str] = set()
        self.mouse: Point = (-1.0, -1.0)
        self.event: Event | None = None
        # Where the text field that has the focus lies, if one has.
        self.typing_in: FRect | None = None
        # Whether the header's way out was pressed in this frame.
        self.is_left = False
        self._held: str | None = None
        self._is_inert = False

    def begin(self, event: Event | None, mouse: Point, is_down: bool) -> None:
        """Start a frame with at most one press, so that none is lost to a change of screen."""
        self.event, self.mouse, self.places, self._focusable = event, mouse, {}, []
        self.typing_in, self.is_left = None, False
        if not is_down:
            self._held = None

    def finish(self) -> None:
        """Move the focus by a key that no control took."""
        ids = self._focusable
        if not ids:
            return
        if self.focus not in ids:
            self.focus = ids[0]
        elif self.event and self.event.type == pygame.KEYDOWN:
            if self.event.key == pygame.K_TAB:
                step = -1 if self.event.mod & pygame.KMOD_SHIFT else 1
                self.focus = ids[(ids.index(self.focus) + step) % len(ids)]
            elif self.event.key in _WAYS:
                self.focus = self._neighbour(self.focus, _WAYS[self.event.key])

    @contextmanager
    def inert(self, when: bool = True) -> Iterator[None]:
        """Controls drawn inside take no input: they lie under a card."""
        before, self._is_inert = self._is_inert, self._is_inert or when
        try:
            yield
        finally:
            self._is_inert = before

    def touch(self, id: str, rect: FRect, *, focusable: bool = True) -> Touch:
        """Make `rect` a control. One that is not focusable has a key of its own instead."""
        if self._is_inert:
            return Touch()
        self.places[id] = rect
        if focusable:
            self._focusable.append(id)
        is_hovered = rect.collidepoint(self.mouse)
        if is_hovered and self.event and self.event.type == pygame.MOUSEBUTTONDOWN:
            self._take()
            self._held = id
            self.focus = id if focusable else self.focus
            return Touch(focusable, True, True, True, self.mouse)
        is_focused = focusable and self.focus == id
        is_pressed = is_focused and self.take_key(*ENTER_KEYS, pygame.K_SPACE) is not None
        return Touch(is_focused, is_hovered, self._held == id, is_pressed)

    def take_key(self, *keys: int) -> int | None:
        """This frame's key if it is one of these. No other control will then see it."""
        event = self.event
        if self._is_inert or not event or event.type != pygame.KEYDOWN or event.key not in keys:
            return None
        self._take()
        return event.key

    def nudge(self, touch: Touch) -> int:
        """−1 or 1, for an arrow key on a focused control or the wheel over it. Otherwise 0."""
        if touch.is_hovered and self.event and self.event.type == pygame.MOUSEWHEEL:
            return (self.event.y > 0) - (self.event.y < 0)
        key = self.take_key(pygame.K_LEFT, pygame.K_RIGHT) if touch.is_focused else None
        return 0 if key is None else round(_WAYS[key].x)

    def _take(self) -> None:
        self.event = None
        self._on_press()

    def _neighbour(self, id: str, way: Vector2) -> str:
        here = self.places[id]
        costs = {}
        for other in self._focusable:
            there = self.places[other]
            apart_x = max(there.left - here.right, here.left - there.right)
            apart_y = max(there.top - here.bottom, here.top - there.bottom)
            ahead, aside = (apart_x, apart_y) if way.x else (apart_y, apart_x)
            if ahead > -1 and (Vector2(there.center) - here.center).dot(way) > 0:
                costs[other] = ahead + ASIDE_COST * max(aside, 0)
        return min(costs, key=costs.__getitem__, default=id)
