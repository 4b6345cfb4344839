"""The controls that a screen declared when it was last drawn, and what the input does to them.

A control is known by its id, which is never shown. Declaring one acts on nothing: its actions are
called later, by `dispatch`, outside drawing.

Letter and digit keys go by their position (their scancode), and are called by what a US keyboard
has there, so `K_q` is the key beside Tab. The player is shown what their own layout puts on it.
"""

import string
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, FRect, Vector2

from handmorra.devices.libraries import load_sdl
from handmorra.locale import N_, _
from handmorra.ui.kit.layout import Point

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

# It may return a screen or a flow, which is then run over the screen that it belongs to.
Action = Callable[[], object]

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
    """What is printed on the player's own key, for a US letter. Other names are translated."""
    if not (name.isalpha() and name.lower() in _SCANCODES):
        return _(name) if name in _NAMES else name
    code = load_sdl().SDL_GetKeyFromScancode(_SCANCODES[name.lower()])
    own = chr(code) if 0 < code <= sys.maxunicode and chr(code).isprintable() else name
    return own.upper() if len(own.upper()) == 1 else own


@dataclass(frozen=True)
class Control:
    place: FRect
    # For a click, and for Enter or Space while it has the focus.
    press: Action | None = None
    # Takes a click and its place, instead of `press`.
    click: Callable[[Point], object] | None = None
    # Takes the mouse's place in every frame while its button is held.
    drag: Callable[[Point], object] | None = None
    # Takes the notches of the wheel over it, upward.
    scroll: Callable[[int], object] | None = None
    # Keys that act while it has the focus.
    keys: Mapping[int, Action] = field(default_factory=dict)
    # Takes what is typed while it has the focus. Letters are then no shortcuts.
    write: Callable[[str], object] | None = None
    # One that is not focusable has a key of its own instead.
    focusable: bool = True
    # Whether a finger that is held on it presses again and again.
    repeats: bool = False


class Touch(NamedTuple):
    """How a control should look."""

    is_focused: bool = False
    is_hovered: bool = False
    is_held: bool = False


class Inputs:
    def __init__(self, act: Callable[[Action, bool], None]) -> None:
        """`act` runs an action, and is told whether a press led to it."""
        self._act = act
        # The id of the control that keys go to. The first one drawn, unless it is set.
        self.focus: str | None = None
        # In the order of drawing.
        self.controls: dict[str, Control] = {}
        self.shortcuts: dict[int, Action] = {}
        self.mouse: Point = (-1.0, -1.0)
        # What an input method has so far made of the keys, before it becomes text.
        self.composed = ""
        self._held: str | None = None
        self._is_inert = False

    @property
    def places(self) -> dict[str, FRect]:
        return {id: control.place for id, control in self.controls.items()}

    @property
    def typing_in(self) -> FRect | None:
        """Where the text field that has the focus lies, if one has."""
        focused = self.controls.get(self.focus or "")
        return focused.place if focused and focused.write else None

    def begin(self, mouse: Point) -> None:
        self.mouse, self.controls, self.shortcuts = mouse, {}, {}

    @contextmanager
    def inert(self, when: bool = True) -> Iterator[None]:
        """What is declared inside takes no input."""
        before, self._is_inert = self._is_inert, self._is_inert or when
        try:
            yield
        finally:
            self._is_inert = before

    def add(self, id: str, control: Control) -> Touch:
        if self._is_inert:
            return Touch()
        self.controls[id] = control
        is_focused = control.focusable and self.focus == id
        return Touch(is_focused, control.place.collidepoint(self.mouse), self._held == id)

    def shortcut(self, key: int | None, action: Action) -> None:
        """A key that acts wherever the focus is."""
        if key is not None and not self._is_inert:
            self.shortcuts[key] = action

    def settle_focus(self) -> None:
        if (ids := self._focusable) and self.focus not in ids:
            self.focus = ids[0]

    def dispatch(self, event: Event | None, mouse: Point, is_down: bool) -> bool:
        """Whether a control took the event."""
        under = [id for id, it in self.controls.items() if it.place.collidepoint(mouse)]
        focused = self.controls.get(self.focus or "")
        is_taken = False
        match event:
            case Event(type=pygame.KEYDOWN):
                is_taken = self._key(event, focused)
            case Event(type=pygame.MOUSEBUTTONDOWN) if under:
                self._click(under[-1], mouse)
            case Event(type=pygame.MOUSEWHEEL):
                for scroll in [it for id in under if (it := self.controls[id].scroll)][-1:]:
                    self._act(partial(scroll, event.y), False)
            case Event(type=pygame.TEXTINPUT) if focused and focused.write:
                self.composed = ""
                self._act(partial(focused.write, event.text), False)
            case Event(type=pygame.TEXTEDITING):
                self.composed = event.text
        held = self.controls.get(self._held or "")
        if held and held.drag:
            self._act(partial(held.drag, mouse), False)
        if not is_down:
            self._held = None
        return is_taken

    @property
    def _focusable(self) -> list[str]:
        return [id for id, control in self.controls.items() if control.focusable]

    def _click(self, id: str, mouse: Point) -> None:
        control, self._held = self.controls[id], id
        self.focus = id if control.focusable else self.focus
        if action := partial(control.click, mouse) if control.click else control.press:
            self._act(action, True)

    def _key(self, event: Event, focused: Control | None) -> bool:
        key, ids = event.key, self._focusable
        actions = dict(self.shortcuts)
        if focused:
            if focused.write and pygame.K_SPACE <= key < pygame.K_DELETE:
                return True
            if focused.press:
                actions |= dict.fromkeys((*ENTER_KEYS, pygame.K_SPACE), focused.press)
            actions |= focused.keys
        if key in actions:
            self._act(actions[key], True)
        elif self.focus in ids and key == pygame.K_TAB:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self.focus = ids[(ids.index(self.focus) + step) % len(ids)]
        elif self.focus in ids and key in _WAYS:
            self.focus = self._neighbour(self.focus, _WAYS[key])
        return key in actions

    def _neighbour(self, id: str, way: Vector2) -> str:
        here = self.controls[id].place
        costs = {}
        for other in self._focusable:
            there = self.controls[other].place
            apart_x = max(there.left - here.right, here.left - there.right)
            apart_y = max(there.top - here.bottom, here.top - there.bottom)
            ahead, aside = (apart_x, apart_y) if way.x else (apart_y, apart_x)
            if ahead > -1 and (Vector2(there.center) - here.center).dot(way) > 0:
                costs[other] = ahead + ASIDE_COST * max(aside, 0)
        return min(costs, key=costs.__getitem__, default=id)
