"""Immediate-mode widgets. Each draws itself and returns what the player has made of it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.controls import Controls, Touch, legend
from handmorra.ui.kit.layout import around, clamp, columns, cut_left, cut_right, cut_top, inset
from handmorra.ui.kit.theme import Color

T = TypeVar("T")
# How far a button stands above the table.
LIP = 5
# The share of a labelled row that its label takes.
LABEL_SHARE = 0.34


class Widgets(Controls):
    def __init__(self, canvas: Callable[[], Canvas], on_press: Callable[[], None]) -> None:
        super().__init__(on_press)
        self._canvas = canvas
        # What an input method has so far made of the keys, before it becomes text.
        self._composed = ""

    @property
    def canvas(self) -> Canvas:
        return self._canvas()

    def part(self, id: str, rect: FRect, state: object, draw: Callable[[], T]) -> T | None:
        """Call `draw` only if `state` or the input has changed. Its controls take no focus."""
        return draw()

    def header(self, title: str, back: str = "Back") -> FRect:
        """A screen's title, and a button that does what Escape does. Returns the room below."""
        strip, rest = cut_top(self.canvas.area, theme.CONTROL_HEIGHT, 18)
        self.canvas.title(title, inset(strip, 170, 0))
        place = cut_left(strip, 150)[0]
        self.is_left = self.button("back", place, back, hint="Esc", focusable=False)
        return rest

    def button(
        self,
        id: str,
        rect: FRect,
        label: str,
        *,
        primary: bool = False,
        enabled: bool = True,
        hint: str = "",
        key: int | None = None,
        size: float = theme.NORMAL,
        focusable: bool = True,
    ) -> bool:
        """Whether it was pressed. `key` presses it from anywhere, and `hint` shows that key."""
        with self.inert(not enabled):
            touch = self.touch(id, rect, focusable=focusable)
            is_pressed = touch.is_pressed or (key is not None and self.take_key(key) is not None)
        ground = theme.GOLD if primary else theme.RAISED
        face = inset(self.slab(rect, touch, ground if enabled else theme.NIGHT), 12, 2)
        if hint:
            cap, face = cut_right(face, 19 + 11 * len(hint), 4)
            self.keycap(around(cap.center, cap.w, 30), hint)
        ink = theme.INK if primary else theme.CREAM
        self.canvas.title(label, face, size, ink if enabled else theme.FADED)
        return is_pressed

    def slab(self, rect: FRect, touch: Touch, color: Color = theme.RAISED) -> FRect:
        """The body of a button, for one with a picture on it. Returns its face."""
        face = FRect(rect.x, rect.y + (LIP - 2 if touch.is_held else 0), rect.w, rect.h - LIP)
        lip = FRect(rect.x, rect.bottom - min(40, face.h), rect.w, min(40, face.h))
        self.canvas.box(lip, theme.mixed(color, theme.INK, 0.5))
        self.canvas.box(face, theme.mixed(color, theme.CREAM, 0.14 if touch.is_hovered else 0))
        self.show_focus(rect, touch)
        return face

    def show_focus(self, rect: FRect, touch: Touch) -> None:
        if touch.is_focused:
            self.canvas.outline(rect.inflate(10, 10), theme.CREAM, 3, theme.RADIUS + 5)

    def keycap(self, rect: FRect, key: str) -> None:
        """`key` is a key's name, or the letter that a US keyboard has in its place."""
        self.canvas.box(rect, theme.INK, 7)
        self.canvas.text(legend(key), inset(rect, 2, 0), rect.h * 0.76, theme.CREAM)

    def chooser(self, id: str, rect: FRect, label: str, options: Mapping[T, str], value: T) -> T:
        """One of `options`, which are shown by their words, one at a time between two arrows."""
        values = list(options)
        has_others = len(values) > 1
        words = options.get(value, str(value))
        step = self._spinner(id, rect, label, words, has_others, has_others)
        if not step:
            return value
        return values[(values.index(value) + step) % len(values) if value in values else 0]

    def stepper(
        self, id: str, rect: FRect, label: str, value: int, low: int, high: int, step: int = 1
    ) -> int:
        way = self._spinner(id, rect, label, str(value), value > low, value < high)
        return int(clamp(value + way * step, low, high)) if way else value

    def tabs(self, id: str, rect: FRect, options: Mapping[T, str], value: T) -> T:
        """One of a few `options`, all in view."""
        touch, values = self.touch(id, rect), list(options)
        step = self.nudge(touch) or int(touch.is_pressed and touch.click is None)
        if step:
            value = values[(values.index(value) + step) % len(values) if value in values else 0]
        cells = dict(zip(values, columns(inset(rect, 5), len(values), 4), strict=True))
        if touch.click:
            value = min(values, key=lambda option: abs(cells[option].centerx - self.mouse[0]))
        self.canvas.box(rect, theme.INK)
        for option, cell in cells.items():
            if option == value:
                self.canvas.box(cell, theme.CREAM, 12)
            elif touch.is_hovered and cell.collidepoint(self.mouse):
                self.canvas.box(cell, theme.DUSK, 12)
            ink = theme.INK if option == value else theme.MIST
            self.canvas.title(options[option], inset(cell, 6, 0), theme.NORMAL, ink)
        self.show_focus(rect, touch)
        return value

    def toggle(self, id: str, rect: FRect, label: str, value: bool) -> bool:
        touch = self.touch(id, rect)
        value ^= touch.is_pressed or bool(self.nudge(touch))
        field = self._labelled(rect, label, touch)
        track = around((field.right - 52, field.centery), 64, 32)
        self.canvas.box(track, theme.GREEN if value else theme.RAISED)
        self.canvas.disc((track.centerx + (16 if value else -16), track.centery), 12, theme.CREAM)
        words = cut_right(field, 90)[1]
        self.canvas.title("On" if value else "Off", words, theme.NORMAL, align="right")
        return value

    def meter(
        self, rect: FRect, share: float, color: Color = theme.GREEN, ground: Color = theme.INK
    ) -> None:
        self.canvas.box(rect, ground)
        if share > 0:
            width = max(rect.h, rect.w * clamp(share))
            self.canvas.box(FRect(rect.topleft, (width, rect.h)), color)

    def text_field(self, id: str, rect: FRect, label: str, text: str, longest: int = 40) -> str:
        """Typed text. Enter is left for the screen: see `take_key`."""
        event = self.event
        if self.focus == id and event and event.type == pygame.KEYDOWN:
            self.event = None  # Space and Enter must not press it.
        touch = self.touch(id, rect)
        if touch.is_focused and event and event.type == pygame.TEXTINPUT:
            text, self._composed = (text + event.text)[:longest], ""
        elif touch.is_focused and event and event.type == pygame.TEXTEDITING:
            self._composed = event.text
        elif self.focus == id and event and event.type == pygame.KEYDOWN:
            text = text[:-1] if touch.is_focused and event.key == pygame.K_BACKSPACE else text
            # A letter is text here, and no shortcut.
            is_typing = touch.is_focused and pygame.K_SPACE <= event.key < pygame.K_DELETE
            self.event = None if is_typing else event
        field = inset(self._labelled(rect, label, touch), 14, 4)
        self._composed = self._composed if touch.is_focused else ""
        written = self.canvas.text(text + self._composed, field, align="left")
        if touch.is_focused:
            self.typing_in = field
            self.canvas.box(around((written.right + 3, field.centery), 3, 28), theme.GOLD, 1)
        return text

    def _labelled(self, rect: FRect, label: str, touch: Touch) -> FRect:
        """Draw a row with its label, and return the room for its value."""
        self.canvas.box(rect, theme.mixed(theme.INK, theme.DUSK, 0.35 if touch.is_hovered else 0))
        self.show_focus(rect, touch)
        words, field = cut_left(rect, rect.w * LABEL_SHARE, 0)
        self.canvas.text(label, cut_left(words, 16, 0)[1], theme.NORMAL - 2, theme.MIST, "left")
        return field

    def _spinner(
        self, id: str, rect: FRect, label: str, words: str, can_fall: bool, can_rise: bool
    ) -> int:
        touch = self.touch(id, rect)
        self.repeating.add(id)
        field = self._labelled(rect, label, touch)
        self.canvas.title(words, inset(field, 38, 2), theme.NORMAL)
        for way, x, is_open in ((-1, field.x + 20, can_fall), (1, field.right - 22, can_rise)):
            y = field.centery
            chevron = [(x - 4 * way, y - 8), (x + 4 * way, y), (x - 4 * way, y + 8)]
            self.canvas.line(chevron, 4, theme.GOLD if is_open else theme.RAISED)
        if touch.click:
            return -1 if field.x - 10 < touch.click[0] < field.x + field.w / 3 else 1
        return self.nudge(touch) or int(touch.is_pressed)
