"""Starting a match with no key or mouse: hold up two fingers."""

from pygame import FRect

from handmorra.games import load_game
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.dwell import Dwell
from handmorra.live.hand_source import TrackedFrame
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import cut_left, inset

# Unlike an open hand or a fist, people seldom make it by chance.
SIGN = "scissors"
# Seconds for which it is held.
HOLD = 1.2


class StartGesture:
    """A hand that shows the sign from the outset, as a last throw may, must first let it go."""

    def __init__(self) -> None:
        self._reader = Reader(load_game("rps"))
        self._seen: TrackedFrame | None = None
        self._dwell = Dwell(HOLD)

    def watch(self, seen: TrackedFrame | None) -> bool:
        """Whether the gesture has just been completed."""
        if seen is None or seen is self._seen:
            return False
        is_first, self._seen = self._seen is None, seen
        readings = map(self._reader.read, seen.hands)
        is_shown = any(it.sign == SIGN and it.confidence >= CLEAR for it in readings)
        is_done = self._dwell.update(seen.t, is_shown)
        if is_done or is_first:
            self._dwell.await_release()
        return is_done

    def draw(self, canvas: Canvas, rect: FRect, words: str) -> None:
        canvas.box(rect, theme.SMOKE, 30)
        icon, rest = cut_left(inset(rect, 5), rect.h - 10, 6)
        canvas.ring(icon.center, icon.h / 2, 5, theme.RAISED)
        canvas.arc(icon.center, icon.h / 2, 5, self._dwell.progress, theme.GOLD)
        draw_glove(canvas, SIGN, inset(icon, 7))
        canvas.text(words, inset(rest, 6, 0), theme.NORMAL - 2, align="left")
