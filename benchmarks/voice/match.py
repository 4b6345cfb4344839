"""A match as the microphone hears it: the player's calls, under the rival's and the ticks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.signal import resample_poly

from benchmarks.voice.rooms import echoed, scaled, span_of, through_speaker
from handmorra.devices.media.sounds import read_sound
from handmorra.devices.microphone import CHUNK
from handmorra.referee.attempt import COMMITTED_AFTER, REACTION, call_window
from handmorra.referee.inputs import Speaking
from handmorra.ui.audio import call_path, synthesise
from handmorra.voice import RATE
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.recognizer import WordRecognizer
from handmorra.voice.spectrum import Samples

# The amplitude (RMS) of the player's words, and of a quiet room.
LOUDNESS, HISS = 0.05, 2e-4
# The share of a period by which a call begins before or after its beat, at most.
SPREAD = 0.15
# Seconds from playing a sound to the microphone's hearing it.
LAG = 0.06
# Seconds after the beat at which the sign is locked, at the soonest and the latest.
SIGN_LOCKED = (0.08, 0.2)


@dataclass(frozen=True)
class Beat:
    call: int | None
    # Seconds from the word's beginning to the report that it has begun, if there was one.
    noticed: float | None


class Match:
    """The referee's part is played by its own constants, with a sign that is always read."""

    def __init__(
        self, recognizer: WordRecognizer, language: str, tempo: int, rival: float | None
    ) -> None:
        """`rival` is the decibels of his calls over the player's, or None for headphones."""
        self._listener, self._period, self._rival = Listener(recognizer), 60 / tempo, rival
        self._clips = [read_sound(call_path(number, language)) for number in range(11)]
        self._rng = np.random.default_rng(tempo)
        self._sound = np.zeros(0, np.float32)
        self._fed = 0
        self._found: list[tuple[float, Speaking | Heard]] = []

    def play(self, takes: Sequence[Samples | None]) -> Iterator[Beat]:
        """One beat for each take. With None the player is silent, and the rival calls unbidden."""
        rng, period = self._rng, self._period
        self._sound = rng.normal(0, HISS, round((len(takes) + 4) * period * RATE)).astype("f")
        tick = resample_poly(synthesise("beat", True, 3 * RATE), 1, 3)
        dues, starts, free = period * np.arange(2, len(takes) + 2), [], 0.0
        for due, take in zip(dues, takes, strict=True):
            self._add(echoed(tick, rng), due + LAG)
            # Nobody starts a word before finishing the last.
            starts.append(max(due + period * rng.uniform(-SPREAD, SPREAD), free + 0.05))
            if take is None:
                self._rival_calls(due + rng.uniform(-0.2, 0.3))
            else:
                span = span_of(take)
                lead = min(span.start, RATE // 10)
                word = scaled(take, LOUDNESS)[span.start - lead : span.stop + RATE // 10]
                self._add(word, starts[-1] - lead / RATE)
                free = min(starts[-1] + (span.stop - span.start) / RATE, due + period)
        for due, start, take in zip(dues, starts, takes, strict=True):
            yield self._beat(due, start, may_reveal=take is not None)

    def _beat(self, due: float, start: float, may_reveal: bool) -> Beat:
        listener, window = self._listener, call_window(due, self._period)
        listener.expect(due, self._period)
        listener.expect(due + self._period, self._period)
        locked, cut = due + self._rng.uniform(*SIGN_LOCKED), math.inf
        while True:
            t = self._feed()
            ours = [(at, it) for at, it in self._found if window.opens <= it.began <= window.closes]
            words = [it for _, it in ours if isinstance(it, Heard) and it.ended <= cut]
            call = next((word.number for word in words if word.number is not None), None)
            last = ours[-1][1] if ours else None
            is_under_way = isinstance(last, Speaking) and t >= last.began + COMMITTED_AFTER
            if (
                may_reveal
                and cut == math.inf
                and t >= locked
                and (is_under_way or call is not None)
            ):
                cut = t + REACTION
                listener.cut_at(cut)
                listener.rival_calls(t)
                self._rival_calls(t)
            if t >= window.deadline or (call is not None and t >= locked):
                return Beat(call, ours[0][0] - start if ours else None)

    def _feed(self) -> float:
        at, self._fed = self._fed, self._fed + CHUNK
        found = self._listener.feed(self._sound[at : self._fed], at / RATE)
        self._found = self._found[-8:] + [(self._fed / RATE, it) for it in found]
        return self._fed / RATE

    def _rival_calls(self, t: float) -> None:
        clip = self._clips[self._rng.integers(len(self._clips))]
        if self._rival is not None:
            self._add(scaled(through_speaker(clip, self._rng), LOUDNESS, self._rival), t + LAG)

    def _add(self, sound: Samples, t: float) -> None:
        part = self._sound[round(t * RATE) :][: len(sound)]
        part += sound[: len(part)]
