"""The order of a voice calibration: each number is said once, on the beat."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from handmorra.referee.attempt import call_window
from handmorra.voice.detector import word_in
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.spectrum import Samples

# Seconds between beats: near enough to play for the words to sound alike, with time to read.
PERIOD = 1.25
# Beats from the start to the first word, and from each word to the next.
COUNT_IN, TURNOVER = 3, 2
# After so many silent beats in a row it waits for the player.
MOST_MISSES = 4


class VoiceLesson:
    def __init__(self, numbers: Sequence[int]) -> None:
        self.numbers = numbers
        # By number, in the order in which they were said.
        self.takes: dict[int, list[Samples]] = {}
        # The beat of the coming take, or None while nothing is being taught.
        self.due: float | None = None
        self.misses = 0
        self._waiting: deque[int] = deque()
        self._loudest: Samples | None = None
        self._listener = Listener(None)

    @property
    def number(self) -> int | None:
        """The number that is being taught."""
        return self._waiting[0] if self._waiting else None

    @property
    def is_heard(self) -> bool:
        """Whether the open beat has its word."""
        return self._loudest is not None

    @property
    def level(self) -> float:
        return self._listener.level

    def start(self, numbers: Iterable[int], now: float) -> None:
        self._waiting = deque(numbers)
        self.resume(now)

    def resume(self, now: float) -> None:
        self.misses = 0
        self._expect(now + COUNT_IN * PERIOD)

    def redo(self, now: float) -> None:
        """Ask again for the last word that was heard."""
        before = [number for number in self.takes if number not in self._waiting][-1:]
        self.start([*([] if self.is_heard else before), *self._waiting], now)

    def skip(self, now: float) -> None:
        self.start(list(self._waiting)[1:], now)

    def hear(self, pieces: Iterable[tuple[float, Samples]], now: float) -> None:
        words = [word for t, samples in pieces for word in self._listener.feed(samples, t)]
        if self.due is None:
            return
        window = call_window(self.due, PERIOD)
        for word in (it for it in words if isinstance(it, Heard)):
            if window.opens <= word.began <= window.closes and word_in(word.samples):
                # A click or a breath may share the beat with the word.
                heard = [word.samples] if self._loudest is None else [self._loudest, word.samples]
                self._loudest = max(heard, key=lambda samples: float(np.square(samples).sum()))
        if now >= window.deadline:
            self._close_beat(self.due, now)

    def _close_beat(self, due: float, now: float) -> None:
        self.misses = self.misses + 1 if self._loudest is None else 0
        beats = 1
        if self._loudest is not None:
            number = self._waiting.popleft()
            self.takes.pop(number, None)
            self.takes[number], beats = [self._loudest], TURNOVER
        due += beats * PERIOD
        # A window that was dragged or asleep has slept through its beats.
        self._expect(due if due > now - PERIOD / 2 else now + COUNT_IN * PERIOD)

    def _expect(self, due: float) -> None:
        self._loudest = None
        self.due = due if self._waiting and self.misses < MOST_MISSES else None
        if self.due is not None:
            # The next take may begin before this one is closed.
            self._listener.expect(due, PERIOD)
            self._listener.expect(due + PERIOD, PERIOD)
