"""Warnings that slide in over any screen, and leave by themselves."""

from collections import deque

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, ease_out, inset

# Seconds: to notice a toast, to read each character of it, and to slide.
NOTICE = 1.5
READING = 0.05
SLIDE = 0.25
MOST_WAITING = 8


class Toasts:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque(maxlen=MOST_WAITING)
        # The one that is out, and the times at which it came and will be gone.
        self._shown: tuple[str, float, float] | None = None

    def add(self, message: str) -> None:
        """Safe from any thread."""
        if message not in tuple(self.waiting):
            self.waiting.append(message)

    def withdraw(self, message: str) -> None:
        """Take back one that is no longer true. Only from the thread that draws."""
        if message in tuple(self.waiting):
            self.waiting.remove(message)
        if self._shown and self._shown[0] == message:
            self._shown = None

    def update(self, now: float) -> None:
        if self._shown and now >= self._shown[2]:
            self.withdraw(self._shown[0])
        if self.waiting and not self._shown:
            message = self.waiting[0]
            self._shown = message, now, now + NOTICE + READING * len(message)

    def draw(self, canvas: Canvas, room: FRect, now: float) -> None:
        """It never leaves `room`, which the screen keeps for it."""
        if not self._shown:
            return
        message, came, goes = self._shown
        hidden = 1 - ease_out(min(now - came, goes - now) / SLIDE)
        rect = around(room.center, min(room.w, 880), room.h).move(0, -room.h * hidden)
        with canvas.clipped(room):
            canvas.box(rect, theme.INK, 19)
            canvas.box(inset(rect, 3), theme.CREAM)
            canvas.text(message, inset(rect, 16, 4), theme.NORMAL, theme.INK)
