"""A card that asks before something is lost for good."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.kit.widgets import Widgets


@dataclass(frozen=True)
class Question:
    title: str
    consequence: str
    # The words on the button that goes ahead, and what it does.
    verb: str
    act: Callable[[], None]
    refusal: str = "Keep"

    def draw(self, ui: Widgets) -> bool:
        """Whether it has been answered, either way. The safe answer has the focus at first."""
        canvas = ui.canvas
        canvas.veil()
        card = around(canvas.whole.center, 640, 270)
        canvas.panel(card, theme.RED, 4)
        title, rest = cut_top(inset(card, 28, 24), 48, 4)
        buttons, words = cut_bottom(rest, theme.CONTROL_HEIGHT)
        canvas.title(self.title, title, 34)
        canvas.text(self.consequence, words, color=theme.MIST)
        keep, go = columns(buttons, 2, 20)
        is_kept = ui.button(
            "keep", keep, self.refusal, primary=True, hint="Esc", key=pygame.K_ESCAPE
        )
        if is_confirmed := ui.button("confirm", go, self.verb):
            self.act()
        return is_kept or is_confirmed
