"""The order of a voice calibration: each number is said on the beat until it has its takes."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from handmorra.voice.detector import word_in
from handmorra.voice.listener import Listener
from handmorra.voice.spectrum import Samples
from handmorra.voice.timing import call_window
from handmorra.voice.words import TAKES_A_WORD

# Seconds between beats: near enough to play for the words to sound alike, with time to read.
PERIOD = 1.25
# Beats from the start to the first take, and from one number's last take to the next one's first.
COUNT_IN, TURNOVER = 3, 2
# After so many silent beats in a row it waits for the player.
MOST_MISSES = 4


class VoiceLesson:
    def __init__(self, numbers: Sequence[int]) -> None:
        self.numbers = numbers
        # Only of the numbers that have all of theirs. A redo replaces them when it is complete.
        self.takes: dict[int, list[Samples]] = {}
        # The beat of the coming take, or None while nothing is being taught.
        self.due: float | None = None
        self.misses = 0
        self._waiting: deque[int] = deque()
        self._said: list[Samples] = []
        self._loudest: Samples | None = None
        self._listener = Listener(None)

    @property
    def number(self) -> int | None:
        """The one being taught."""
        return self._waiting[0] if self._waiting else None

    @property
    def is_heard(self) -> bool:
        """Whether the open beat has its word."""
        return self._loudest is not None

    @property
    def level(self) -> float:
        return self._listener.level

    def count_of(self, number: int) -> int:
        """The takes that a number has so far."""
        if number == self.number:
            return len(self._said) + self.is_heard
        return len(self.takes.get(number, ()))

    def start(self, numbers: Iterable[int], now: float) -> None:
        self._waiting, self._said = deque(numbers), []
        self.resume(now)

    def resume(self, now: float) -> None:
        self.misses = 0
        self._expect(now + COUNT_IN * PERIOD)

    def redo(self, now: float) -> None:
        """This number again or, if it has not been begun, the one before."""
        before = [number for number in self.takes if number not in self._waiting][-1:]
        is_begun = self.number is not None and self.count_of(self.number) > 0
        self.start([*([] if is_begun else before), *self._waiting], now)

    def skip(self, now: float) -> None:
        self.start(list(self._waiting)[1:], now)

    def hear(self, pieces: Iterable[tuple[float, Samples]], now: float) -> None:
        words = [word for t, samples in pieces for word in self._listener.feed(samples, t)]
        if self.due is None:
            return
        window = call_window(self.due, PERIOD)
        for word in words:
            if window.opens <= word.began <= window.closes and word_in(word.samples):
                # A click or a breath may share the beat with the word.
                heard = [word.samples] if self._loudest is None else [self._loudest, word.samples]
                self._loudest = max(heard, key=lambda samples: float(np.square(samples).sum()))
        if now >= window.deadline:
            self._close_beat(self.due, now)

    def _close_beat(self, due: float, now: float) -> None:
        self.misses = self.misses + 1 if self._loudest is None else 0
        if self._loudest is not None:
            self._said.append(self._loudest)
        beats = 1
        if len(self._said) == TAKES_A_WORD:
            number = self._waiting.popleft()
            self.takes.pop(number, None)
            self.takes[number], self._said, beats = self._said, [], TURNOVER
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
