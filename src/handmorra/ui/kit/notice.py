"""Messages in place of a screen's content or over it: notices, questions and toasts."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.kit.widgets import Widgets

# Seconds: to notice a toast, to read each character of it, and to slide.
NOTICE = 1.5
READING = 0.05
SLIDE = 0.25
MOST_WAITING = 8


def draw_notice(ui: Widgets, rect: FRect, title: str, words: str, button: str = "") -> bool:
    """Whether its button, if it has one, was pressed."""
    ui.canvas.panel(rect)
    block = around(rect.center, min(rect.w - 48, 720), 400 if button else 320)
    picture, rest = cut_top(block, 160, 6)
    heading, rest = cut_top(rest, 50, 0)
    text, below = cut_top(rest, 104, 20)
    draw_glove(ui.canvas, "paper", picture, lean=-9)
    ui.canvas.title(title, heading, 36)
    ui.canvas.text(words, text, color=theme.MIST)
    place = around(below.center, 280, theme.CONTROL_HEIGHT)
    return bool(button) and ui.button("notice", place, button, primary=True)


def draw_waiting(
    ui: Widgets, rect: FRect, title: str, now: float, share: float | None = None
) -> None:
    """A fist that pumps while work goes on."""
    ui.canvas.panel(rect)
    picture, rest = cut_top(around(rect.center, min(rect.w - 48, 460), 220), 130, 6)
    heading, rest = cut_top(rest, 50)
    draw_glove(ui.canvas, "stone", picture.move(0, -14 * abs(math.sin(5 * now))))
    ui.canvas.title(title, heading, theme.LARGE)
    if share is not None:
        ui.meter(cut_top(rest, 16)[0], share, theme.GOLD)


@dataclass(frozen=True)
class Question:
    """A card that asks before something is lost for good."""

    title: str
    consequence: str
    # The words on the button that goes ahead, and what it does.
    verb: str
    act: Callable[[], object]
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
