"""Long lists: rows that scroll, and a grid of cards that turns by pages."""

import math
from collections.abc import Callable

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, clamp, columns, cut_bottom, cut_right, inset, rows
from handmorra.ui.kit.widgets import Widgets

ROW_HEIGHT = 68
BAR_WIDTH = 22

PAGE_BAR_HEIGHT = 62


class Listing:
    """A list with one row chosen, which scrolls by keys, wheel and bar."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.chosen = 0
        # The rows that were drawn last.
        self.visible = range(0)
        self._followed = -1

    def draw(
        self, ui: Widgets, rect: FRect, count: int, draw_row: Callable[[int, FRect], None]
    ) -> bool:
        """Whether the chosen row was opened: by Enter, or by a click when it was already chosen."""
        ui.canvas.panel(rect)
        room = inset(rect, 10)
        fitting = max(1, int(room.h // ROW_HEIGHT))
        height = room.h / fitting
        first = self.visible.start
        if count > fitting:
            bar, room = cut_right(room, BAR_WIDTH, 2)
            first = self._draw_bar(ui, bar, first, fitting, count)
        touch = ui.touch(self.id, room)
        is_opened = touch.is_pressed and count > 0
        if touch.click:
            row = first + int((touch.click[1] - room.y) // height)
            is_opened, self.chosen = row == self.chosen, row if row < count else self.chosen
        elif touch.is_focused:
            self._take_keys(ui, fitting, count)
        if touch.is_hovered and ui.event and ui.event.type == pygame.MOUSEWHEEL:
            first -= ui.event.y
        self._scroll(first, fitting, count)
        for place, row in enumerate(self.visible):
            cell = FRect(room.x, room.y + place * height, room.w, height - 4)
            if row == self.chosen:
                ui.canvas.box(cell, theme.RAISED, 14)
                ui.canvas.outline(cell, theme.CREAM if touch.is_focused else theme.FADED, 3, 14)
            elif touch.is_hovered and cell.collidepoint(ui.mouse):
                ui.canvas.box(cell, theme.DUSK, 14)
            draw_row(row, around(cell.center, cell.w - 32, ROW_HEIGHT - 16))
        return is_opened

    def _take_keys(self, ui: Widgets, fitting: int, count: int) -> None:
        # At either end the key is left to move the focus.
        steps: dict[int, int] = {}
        if self.chosen > 0:
            steps |= {pygame.K_UP: -1, pygame.K_PAGEUP: -fitting, pygame.K_HOME: -count}
        if self.chosen < count - 1:
            steps |= {pygame.K_DOWN: 1, pygame.K_PAGEDOWN: fitting, pygame.K_END: count}
        if key := ui.take_key(*steps):
            self.chosen += steps[key]

    def _scroll(self, first: int, fitting: int, count: int) -> None:
        self.chosen = max(0, min(self.chosen, count - 1))
        if self.chosen != self._followed:
            self._followed = self.chosen
            first = min(max(first, self.chosen - fitting + 1), self.chosen)
        first = max(0, min(first, count - fitting))
        self.visible = range(first, min(count, first + fitting))

    def _draw_bar(self, ui: Widgets, rect: FRect, first: int, fitting: int, count: int) -> int:
        track = around(rect.center, 10, rect.h - 12)
        length, hidden = max(36, track.h * fitting / count), count - fitting
        if ui.touch(f"{self.id}-bar", rect, focusable=False).is_held:
            first = round(hidden * clamp((ui.mouse[1] - track.y - length / 2) / (track.h - length)))
        ui.canvas.box(track, theme.INK)
        top = track.y + (track.h - length) * clamp(first / hidden)
        ui.canvas.box(FRect(track.x, top, track.w, length), theme.FADED)
        return first


class Pager:
    """A grid of large cards. It turns by pages, since a pointing hand cannot scroll."""

    def __init__(self, across: int, down: int) -> None:
        self._across, self._down = across, down
        self._page = 0

    def show(self, index: int) -> None:
        """Turn to the page that holds this card."""
        self._page = index // (self._across * self._down)

    def cells(self, ui: Widgets, rect: FRect, count: int) -> dict[int, FRect]:
        """The place of each card on this page, by its index. Only a long list gets buttons."""
        size = self._across * self._down
        pages = max(1, math.ceil(count / size))
        if pages > 1:
            bar, rect = cut_bottom(rect, PAGE_BAR_HEIGHT)
            back, label, on = columns(around(bar.center, 660, bar.h), 3)
            self._page -= ui.button("previous-page", back, "Previous", key=pygame.K_PAGEUP)
            self._page += ui.button("next-page", on, "Next", key=pygame.K_PAGEDOWN)
            ui.canvas.text(f"Page {self._page % pages + 1} of {pages}", label, color=theme.MIST)
        self._page %= pages
        places = [cell for row in rows(rect, self._down) for cell in columns(row, self._across)]
        return dict(zip(range(self._page * size, count), places, strict=False))
