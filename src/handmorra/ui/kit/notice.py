"""Messages in place of a screen's content or over it: notices, questions and toasts."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, ease_out, inset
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


class Toasts:
    """Warnings that slide in over any screen and leave by themselves."""

    def __init__(self) -> None:
        self.waiting: deque[str] = deque(maxlen=MOST_WAITING)
        self._since: float | None = None

    def add(self, message: str) -> None:
        """Safe from any thread."""
        if message not in tuple(self.waiting):
            self.waiting.append(message)

    def withdraw(self, message: str) -> None:
        """Take back one that is no longer true. Only from the thread that draws."""
        if message in (waiting := tuple(self.waiting)):
            self.waiting.remove(message)
            self._since = None if message == waiting[0] else self._since

    def draw(self, canvas: Canvas, now: float, below: float) -> None:
        """A toast comes out `below` this much of the screen's area."""
        if not self.waiting:
            return
        message = self.waiting[0]
        self._since = now if self._since is None else self._since
        age = now - self._since
        left = NOTICE + READING * len(message) - age
        width, height = min(880, 160 + 11 * len(message)), 52 if len(message) < 70 else 80
        slot = FRect(0, canvas.area.y + below, canvas.whole.w, height + 10)
        top = slot.y + (height + 7) * ease_out(min(age, left) / SLIDE) - height - 3
        rect = FRect(slot.centerx - width / 2, top, width, height)
        with canvas.clipped(slot):
            canvas.box(rect.inflate(6, 6), theme.INK, 19)
            canvas.box(rect, theme.CREAM)
            canvas.text(message, inset(rect, 20, 6), theme.NORMAL, theme.INK)
        if left <= 0:
            self.waiting.popleft()
            self._since = None
