"""Long lists: rows that scroll, and a grid of cards that turns by pages."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from handmorra.locale import _
from handmorra.ui.kit import theme
from handmorra.ui.kit.inputs import Action, Control
from handmorra.ui.kit.layout import Point, around, clamp, columns, fixed, grid, inset, rows
from handmorra.ui.kit.ui import Ui

ROW_HEIGHT = 68
BAR_WIDTH = 22
PAGE_BAR_HEIGHT = 62


class Listing:
    """A list with one row chosen, which scrolls by keys, wheel and bar."""

    def __init__(self, id: str, chosen: int = 0) -> None:
        self.id = id
        self.chosen = chosen
        self._first = 0
        # The wheel and the bar may scroll the chosen row out of view, until another is chosen.
        self._left_behind: int | None = None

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
        chosen, first = min(self.chosen, count - 1), self._first
        if self._left_behind != self.chosen:
            first = min(max(first, chosen - fitting + 1), chosen)
        first = max(0, min(first, count - fitting))
        cells = dict(zip(range(first, count), rows(room, fitting, 4), strict=False))

        def choose(row: int) -> None:
            self.chosen, self._first, self._left_behind = int(clamp(row, 0, count - 1)), first, None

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
            control = Control(room, press, click, None, lambda up: self._scroll(first - up), keys)
            touch = ui.add(self.id, control)
        if count > fitting:
            self._draw_bar(ui, bar, first, fitting, count)
        for row, cell in cells.items():
            if row == chosen:
                ui.canvas.box(cell, theme.RAISED, 14)
                ui.canvas.outline(cell, theme.CREAM if touch.is_focused else theme.FADED, 3, 14)
            elif touch.is_hovered and cell.collidepoint(ui.mouse):
                ui.canvas.box(cell, theme.DUSK, 14)
            draw_row(row, around(cell.center, cell.w - 32, ROW_HEIGHT - 16))

    def _scroll(self, first: int) -> None:
        self._first, self._left_behind = first, self.chosen

    def _draw_bar(self, ui: Ui, rect: FRect, first: int, fitting: int, count: int) -> None:
        track = around(rect.center, 10, rect.h - 12)
        length, hidden = max(36, track.h * fitting / count), count - fitting

        def drag(spot: Point) -> None:
            self._scroll(round(hidden * (spot[1] - track.y - length / 2) / (track.h - length)))

        ui.add(f"{self.id}-bar", Control(rect, drag=drag, focusable=False))
        ui.canvas.box(track, theme.INK)
        top = track.y + (track.h - length) * first / hidden
        ui.canvas.box(FRect(track.x, top, track.w, length), theme.FADED)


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
