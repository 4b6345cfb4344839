"""The widgets. Each paints itself, and declares a control with the action that it leads to."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

import pygame
from pygame import FRect

from handmorra.locale import _
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas, reused
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.inputs import Action, Control, Inputs, Touch, legend
from handmorra.ui.kit.layout import Point, around, clamp, columns, fixed, grid, inset, rows
from handmorra.ui.kit.theme import Color

T = TypeVar("T")
# An action that is given a control's new value.
Take = Callable[[T], object]
# How far a button stands above the table.
LIP = 5
# The share of a labelled row that its label takes.
LABEL_SHARE = 0.38
BACK_WIDTH = 186

ROW_HEIGHT = 68
BAR_WIDTH = 22
PAGE_BAR_HEIGHT = 62


class Ui(Inputs):
    def __init__(
        self, canvas: Callable[[], Canvas], act: Callable[[Action, bool], None], back: Action
    ) -> None:
        super().__init__(act)
        self._canvas, self._back = canvas, back
        # Where a toast hides nothing that matters. A screen with no header declares its own.
        self.toast_room = FRect()

    @property
    def canvas(self) -> Canvas:
        return self._canvas()

    def begin(self, mouse: Point) -> None:
        super().begin(mouse)
        self.toast_room = FRect(self.canvas.area.x, 6, self.canvas.area.w, 56)

    def header(self, title: str, back: str | None = None) -> FRect:
        """A screen's title, and a button that does what Escape does. Returns the room below."""
        strip, rest = rows(self.canvas.area, [fixed(theme.CONTROL_HEIGHT), 1], 18)
        way_out, middle, corner = columns(strip, [fixed(BACK_WIDTH), 1, fixed(BACK_WIDTH)])
        self.canvas.title(title, middle)
        self.button("back", way_out, back or _("Back"), self._back, hint="Esc", focusable=False)
        self.toast_room = middle.union(corner).inflate(0, 12)
        return rest

    def card(self, width: float, height: float, edge: Color = theme.CREAM) -> FRect:
        """A panel in the middle of the window. Returns the room on it."""
        card = around(self.canvas.area.center, width, height)
        self.canvas.panel(card, edge, 4)
        return inset(card, 30, 26)

    def button(
        self,
        id: str,
        rect: FRect,
        label: str,
        press: Action,
        *,
        primary: bool = False,
        enabled: bool = True,
        hint: str = "",
        key: int | None = None,
        size: float = theme.NORMAL,
        focusable: bool = True,
    ) -> None:
        """`key` presses it from anywhere, and `hint` shows that key."""
        ground = (theme.GOLD if primary else theme.RAISED) if enabled else theme.NIGHT
        with self.inert(not enabled):
            face = self.slab(id, rect, press, ground, key=key, focusable=focusable)
        width = 19 + 11 * len(legend(hint)) if hint else 0
        words, cap = columns(inset(face, 12, 2), [1, fixed(width)], 4)
        if hint:
            self.keycap(around(cap.center, cap.w, 30), hint)
        ink = theme.INK if primary else theme.CREAM
        self.canvas.title(label, words, size, ink if enabled else theme.FADED)

    def slab(
        self,
        id: str,
        rect: FRect,
        press: Action,
        color: Color = theme.RAISED,
        *,
        key: int | None = None,
        focusable: bool = True,
    ) -> FRect:
        """A bare button, for one with a picture on it. Returns its face."""
        touch = self.add(id, Control(rect, press, focusable=focusable))
        self.shortcut(key, press)
        face = _draw_slab(self.canvas, rect, color, touch)
        self.show_focus(rect, touch)
        return face

    def show_focus(self, rect: FRect, touch: Touch) -> None:
        if touch.is_focused:
            self.canvas.outline(rect.inflate(10, 10), theme.CREAM, 3, theme.RADIUS + 5)

    def keycap(self, rect: FRect, key: str) -> None:
        """`key` is a key's name, or the letter that a US keyboard has in its place."""
        _draw_keycap(self.canvas, rect, legend(key))

    def chooser(
        self, id: str, rect: FRect, label: str, options: Mapping[T, str], value: T, change: Take[T]
    ) -> None:
        """One of `options`, which are shown by their words, one at a time between two arrows."""
        words, has_others = options.get(value, str(value)), len(options) > 1
        step = partial(_cycle, list(options), value, change)
        self._spinner(id, rect, label, words, (has_others, has_others), step)

    def stepper(
        self, id: str, rect: FRect, label: str, value: int, allowed: range, change: Take[int]
    ) -> None:
        low, high = allowed.start, allowed.stop - 1

        def step(way: int) -> object:
            return change(int(clamp(value + way * allowed.step, low, high)))

        self._spinner(id, rect, label, str(value), (value > low, value < high), step)

    def tabs(
        self, id: str, rect: FRect, options: Mapping[T, str], value: T, change: Take[T]
    ) -> None:
        """One of a few `options`, all in view."""
        cells = dict(zip(options, columns(inset(rect, 5), len(options), 4), strict=True))

        def click(spot: Point) -> object:
            return change(min(cells, key=lambda option: abs(cells[option].centerx - spot[0])))

        step = partial(_cycle, list(options), value, change)
        touch = self.add(id, Control(rect, partial(step, 1), click, keys=_sideways(step)))
        self.canvas.box(rect, theme.INK)
        for option, cell in cells.items():
            if option == value:
                self.canvas.box(cell, theme.CREAM, 12)
            elif touch.is_hovered and cell.collidepoint(self.mouse):
                self.canvas.box(cell, theme.DUSK, 12)
            ink = theme.INK if option == value else theme.MIST
            self.canvas.title(options[option], inset(cell, 6, 0), theme.NORMAL, ink)
        self.show_focus(rect, touch)

    def toggle(self, id: str, rect: FRect, label: str, value: bool, change: Take[bool]) -> None:
        touch = self.add(id, Control(rect, partial(change, not value)))
        field = self._labelled(rect, label, touch, 1 - 96 / rect.w)
        track = around(field.center, 64, 32)
        self.canvas.box(track, theme.GREEN if value else theme.RAISED)
        self.canvas.disc((track.centerx + (16 if value else -16), track.centery), 12, theme.CREAM)

    def text_field(
        self, id: str, rect: FRect, label: str, text: str, change: Take[str], longest: int = 40
    ) -> None:
        """Typed text. Enter is left for a `shortcut`."""
        erase = {pygame.K_BACKSPACE: partial(change, text[:-1])}
        control = Control(rect, keys=erase, write=lambda more: change((text + more)[:longest]))
        touch = self.add(id, control)
        field = inset(self._labelled(rect, label, touch), 14, 4)
        written = self.canvas.text(text + self.composed * touch.is_focused, field, align="left")
        if touch.is_focused:
            self.canvas.box(around((written.right + 3, field.centery), 3, 28), theme.GOLD, 1)

    def meter(
        self, rect: FRect, share: float, color: Color = theme.GREEN, ground: Color = theme.INK
    ) -> None:
        self.canvas.box(rect, ground)
        if share > 0:
            width = max(rect.h, rect.w * clamp(share))
            self.canvas.box(FRect(rect.topleft, (width, rect.h)), color)

    def notice(self, rect: FRect, title: str, words: str) -> FRect:
        """A message in place of a screen's content. Returns the room for one button below it."""
        self.canvas.panel(rect)
        block = around(rect.center, min(rect.w - 48, 720), min(rect.h - 24, 400))
        picture, heading, text, button = rows(block, [1, fixed(50), fixed(104), fixed(54)], 8)
        draw_glove(self.canvas, "paper", picture, lean=-9)
        self.canvas.title(title, heading, 36)
        self.canvas.text(words, text, color=theme.MIST)
        return around(button.center, 320, button.h)

    def waiting(self, rect: FRect, title: str, now: float, share: float | None = None) -> None:
        """A fist that pumps while work goes on."""
        self.canvas.panel(rect)
        block = around(rect.center, min(rect.w - 48, 560), 220)
        picture, heading, bar = rows(block, [1, fixed(50), fixed(16)])
        draw_glove(self.canvas, "stone", picture.move(0, -14 * abs(math.sin(5 * now))))
        self.canvas.title(title, heading, theme.LARGE)
        if share is not None:
            self.meter(bar, share, theme.GOLD)

    def _labelled(self, rect: FRect, label: str, touch: Touch, share: float = LABEL_SHARE) -> FRect:
        """Draw a row with its label, and return the room for its value."""
        self.canvas.box(rect, theme.mixed(theme.INK, theme.DUSK, 0.35 if touch.is_hovered else 0))
        self.show_focus(rect, touch)
        if not label:
            return rect
        words, field = columns(rect, [share, 1 - share], 0)
        room = FRect(words.x + 16, words.y, words.w - 16, words.h)
        self.canvas.text(label, room, theme.NORMAL - 2, theme.MIST, "left")
        return field

    def _spinner(
        self, id: str, rect: FRect, label: str, words: str, ways: tuple[bool, bool], step: Take[int]
    ) -> None:
        def click(spot: Point) -> object:
            return step(-1 if field.x - 10 < spot[0] < field.x + field.w / 3 else 1)

        def scroll(notches: int) -> object:
            return step(1 if notches > 0 else -1) if notches else None

        keys = _sideways(step)
        control = Control(rect, partial(step, 1), click, scroll=scroll, keys=keys, repeats=True)
        field = self._labelled(rect, label, self.add(id, control))
        self.canvas.title(words, inset(field, 38, 2), theme.NORMAL)
        for way, x, is_open in zip((-1, 1), (field.x + 20, field.right - 22), ways, strict=True):
            y = field.centery
            chevron = [(x - 4 * way, y - 8), (x + 4 * way, y), (x - 4 * way, y + 8)]
            self.canvas.line(chevron, 4, theme.GOLD if is_open else theme.RAISED)


@reused
def _draw_slab(canvas: Canvas, rect: FRect, color: Color, touch: Touch) -> FRect:
    face = FRect(rect.x, rect.y + (LIP - 2 if touch.is_held else 0), rect.w, rect.h - LIP)
    lip = FRect(rect.x, rect.bottom - min(40, face.h), rect.w, min(40, face.h))
    canvas.box(lip, theme.mixed(color, theme.INK, 0.5))
    canvas.box(face, theme.mixed(color, theme.CREAM, 0.14 if touch.is_hovered else 0))
    return face


@reused
def _draw_keycap(canvas: Canvas, rect: FRect, words: str) -> None:
    canvas.box(rect, theme.INK, 7)
    canvas.text(words, inset(rect, 2, 0), rect.h * 0.76, theme.CREAM)


def _sideways(step: Take[int]) -> dict[int, Action]:
    return {pygame.K_LEFT: partial(step, -1), pygame.K_RIGHT: partial(step, 1)}


def _cycle(values: list[T], value: T, change: Take[T], way: int) -> object:
    return change(values[(values.index(value) + way) % len(values) if value in values else 0])


class Listing:
    """A list with one row chosen, which stays in view. Keys, wheel and bar move the choice."""

    def __init__(self, id: str, chosen: int = 0) -> None:
        self.id, self.chosen = id, chosen
        self._first = 0

    def draw(
        self,
        ui: Ui,
        rect: FRect,
        count: int,
        draw_row: Callable[[int, FRect], None],
        open_row: Callable[[int], object],
    ) -> None:
        """A row is opened by Enter, or by a click when it is already chosen."""
        ui.canvas.panel(rect)
        fitting = max(1, int((rect.h - 20) // ROW_HEIGHT))
        room, bar = columns(inset(rect, 10), [1, fixed(BAR_WIDTH * (count > fitting))], 2)
        chosen = min(self.chosen, count - 1)
        first = int(clamp(self._first, chosen - fitting + 1, chosen))
        first = max(0, min(first, count - fitting))
        cells = dict(zip(range(first, count), rows(room, fitting, 4), strict=False))

        def choose(row: int) -> None:
            self.chosen, self._first = int(clamp(row, 0, count - 1)), first

        def click(spot: Point) -> object:
            row = first + int(fitting * (spot[1] - room.y) / room.h)
            return (open_row if row == chosen else choose)(row)

        # At either end the key is left to move the focus.
        steps: dict[int, int] = {}
        if chosen > 0:
            steps |= {pygame.K_UP: -1, pygame.K_PAGEUP: -fitting, pygame.K_HOME: -count}
        if chosen < count - 1:
            steps |= {pygame.K_DOWN: 1, pygame.K_PAGEDOWN: fitting, pygame.K_END: count}
        keys: dict[int, Action] = {key: partial(choose, chosen + it) for key, it in steps.items()}
        press = partial(open_row, chosen)
        with ui.inert(not count):
            control = Control(room, press, click, None, lambda up: choose(chosen - up), keys)
            touch = ui.add(self.id, control)
        if count > fitting:
            track = around(bar.center, 10, bar.h - 12)
            drag = Control(bar, drag=lambda it: choose(int(count * (it[1] - track.y) / track.h)))
            ui.add(f"{self.id}-bar", replace(drag, focusable=False))
            ui.canvas.box(track, theme.INK)
            top = track.y + (track.h - 36) * chosen / (count - 1)
            ui.canvas.box(FRect(track.x, top, track.w, 36), theme.FADED)
        for row, cell in cells.items():
            if row == chosen:
                ui.canvas.box(cell, theme.RAISED, 14)
                ui.canvas.outline(cell, theme.CREAM if touch.is_focused else theme.FADED, 3, 14)
            elif touch.is_hovered and cell.collidepoint(ui.mouse):
                ui.canvas.box(cell, theme.DUSK, 14)
            draw_row(row, around(cell.center, cell.w - 32, ROW_HEIGHT - 16))


class Pager:
    """A grid of large cards. It turns by pages, since a pointing hand cannot scroll."""

    def __init__(self, across: int, down: int, showing: int = 0) -> None:
        """It opens at the page of the card with the index `showing`."""
        self._across, self._down = across, down
        self._page = showing // (across * down)

    def cells(self, ui: Ui, rect: FRect, count: int) -> dict[int, FRect]:
        """The place of each card on this page, by its index. Only a long list gets buttons."""
        size = self._across * self._down
        pages = max(1, math.ceil(count / size))
        page = self._page % pages
        rect, bar = rows(rect, [1, fixed(PAGE_BAR_HEIGHT * (pages > 1))])
        if pages > 1:
            back, label, on = columns(bar, [fixed(212)] * 3)
            earlier, later = partial(self._turn, page - 1), partial(self._turn, page + 1)
            ui.button("previous-page", back, _("Previous"), earlier, key=pygame.K_PAGEUP)
            ui.button("next-page", on, _("Next"), later, key=pygame.K_PAGEDOWN)
            words = _("Page {page} of {pages}").format(page=page + 1, pages=pages)
            ui.canvas.text(words, label, color=theme.MIST)
        places = grid(rect, self._across, self._down)
        return dict(zip(range(page * size, count), places, strict=False))

    def _turn(self, page: int) -> None:
        self._page = page
