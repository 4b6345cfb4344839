"""Warnings that slide in over any screen and leave by themselves."""

from collections import deque

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.easing import ease_out
from handmorra.ui.kit.layout import inset

# Seconds: to notice a toast, to read each character of it, and to slide.
NOTICE = 1.5
READING = 0.05
SLIDE = 0.25
MOST_WAITING = 8


class Toasts:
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
