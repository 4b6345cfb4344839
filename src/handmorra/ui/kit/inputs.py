"""The controls that a screen declared when it was last drawn, and what the input does to them.

A control is known by its id, which is never shown. Declaring one acts on nothing: its actions are
called later, by `dispatch`, outside drawing.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, FRect, Vector2

from handmorra.ui.kit.keys import ENTER_KEYS
from handmorra.ui.kit.layout import Point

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
    def repeating(self) -> set[str]:
        return {id for id, control in self.controls.items() if control.repeats}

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
