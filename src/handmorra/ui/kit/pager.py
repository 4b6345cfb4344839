"""A grid of large cards that turns by pages, since a pointing hand cannot scroll."""

import math

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_bottom, rows
from handmorra.ui.kit.widgets import Widgets

BAR_HEIGHT = 62


class Pager:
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
            bar, rect = cut_bottom(rect, BAR_HEIGHT)
            back, label, on = columns(around(bar.center, 660, bar.h), 3)
            self._page -= ui.button("previous-page", back, "Previous", key=pygame.K_PAGEUP)
            self._page += ui.button("next-page", on, "Next", key=pygame.K_PAGEDOWN)
            ui.canvas.text(f"Page {self._page % pages + 1} of {pages}", label, color=theme.MIST)
        self._page %= pages
        places = [cell for row in rows(rect, self._down) for cell in columns(row, self._across)]
        return dict(zip(range(self._page * size, count), places, strict=False))
