"""Starting a match with no key or mouse: hold up two fingers."""

import math

from pygame import FRect

from handmorra.games import load_game
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.live.hand_source import TrackedFrame
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import cut_left, inset

# Unlike an open hand or a fist, people seldom make it by chance.
SIGN = "scissors"
# Seconds for which it is held, and of lost tracking that are forgiven meanwhile.
HOLD = 1.2
BLINK = 0.3


class StartGesture:
    """A hand that shows the sign from the outset, as a last throw may, must first let it go."""

    def __init__(self) -> None:
        self._reader = Reader(load_game("rps"))
        self._seen: TrackedFrame | None = None
        self._since: float | None = None
        self._shown_at = -math.inf
        self.progress = 0.0

    def watch(self, seen: TrackedFrame | None) -> bool:
        """Whether the gesture has just been completed."""
        if seen is None or seen is self._seen:
            return False
        is_first, self._seen = self._seen is None, seen
        readings = map(self._reader.read, seen.hands)
        if any(reading.sign == SIGN and reading.confidence >= CLEAR for reading in readings):
            if not is_first and seen.t - self._shown_at > BLINK:
                self._since = seen.t
            self._shown_at = seen.t
        elif seen.t - self._shown_at > BLINK:
            self._since = None
        self.progress = 0.0 if self._since is None else (self._shown_at - self._since) / HOLD
        if self.progress < 1:
            return False
        self._since, self.progress = None, 0.0
        return True

    def draw(self, canvas: Canvas, rect: FRect, words: str) -> None:
        canvas.box(rect, theme.SMOKE, 30)
        icon, rest = cut_left(inset(rect, 5), rect.h - 10, 6)
        canvas.ring(icon.center, icon.h / 2, 5, theme.RAISED)
        canvas.arc(icon.center, icon.h / 2, 5, self.progress, theme.GOLD)
        draw_glove(canvas, SIGN, inset(icon, 7))
        canvas.text(words, inset(rest, 6, 0), theme.NORMAL - 2, align="left")
