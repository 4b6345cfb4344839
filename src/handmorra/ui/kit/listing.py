"""A list with one row chosen, which scrolls by keys, wheel and bar."""

from collections.abc import Callable

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.easing import clamp
from handmorra.ui.kit.layout import around, cut_right, inset
from handmorra.ui.kit.widgets import Widgets

ROW_HEIGHT = 68
BAR_WIDTH = 22


class Listing:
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
