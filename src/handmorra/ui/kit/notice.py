"""What a screen shows in place of its content: that it waits, is empty, or cannot go on."""

import math

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, cut_top
from handmorra.ui.kit.widgets import Widgets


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
