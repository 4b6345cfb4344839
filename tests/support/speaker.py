"""Stands in for the microphone, with someone who answers each beat."""

from itertools import count

import numpy as np

from handmorra.voice import RATE
from tests.support.words import spoken

HISS = 0.0005


class Speaker:
    """Says `saying()` on each beat that `due()` gives, or keeps silent if that is None."""

    def __init__(self, clock, due, saying, voice=spoken):
        self._voice = voice
        self.is_closed, self.trouble = False, None
        self._clock, self._due, self._saying = clock, due, saying
        self._chance, self._takes = np.random.default_rng(1), count()
        self._t, self._answered = clock(), None
        self._coming = np.zeros(0, np.float32)

    def say(self, number):
        self._coming = self._voice(number, next(self._takes))

    def read(self):
        t = self._t
        sound = self._chance.normal(0, HISS, round((self._clock() - t) * RATE)).astype(np.float32)
        self._t += len(sound) / RATE
        due = self._due()
        if due is not None and due <= self._t and due != self._answered:
            self._answered = due
            if (number := self._saying()) is not None:
                self.say(number)
        said, self._coming = self._coming[: len(sound)], self._coming[len(sound) :]
        sound[: len(said)] += said
        return [(t, sound)] if len(sound) else []

    def hold(self, is_held):
        pass

    def close(self):
        self.is_closed = True
