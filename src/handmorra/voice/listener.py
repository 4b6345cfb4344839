"""Streaming recognition: each word is cut out of the sound and matched as soon as it ends.

Lengths are in frames of 10 ms. A word is closed after a short silence if it is a clear call, and
after a long one if it is unclear or may be the first syllable of another.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from handmorra.voice import RATE
from handmorra.voice.detector import (
    EDGE_RISE,
    LONGEST,
    LONGEST_GAP,
    SHORTEST,
    Utterance,
    noise_after,
    rise_over,
    word_span,
)
from handmorra.voice.matching import Nearest, nearest_to
from handmorra.voice.spectrum import FRAME_RATE, HOP, Samples, cleaned
from handmorra.voice.stream import KEPT, Stream
from handmorra.voice.timing import Agenda, CallWindow
from handmorra.voice.words import Voice

# Frames between two looks at the stream, however its chunks fall.
_LOOK = 2
# The silence that ends a clear call: longer than the stop in "eight", and quick enough to play.
_SHORT_GAP = 12
# The same, once the next beat's call may be starting.
_HURRIED_GAP = 3
# A word starts with a climb of this many decibels within this many frames. An echo only falls.
_CLIMB, _CLIMB_FRAMES = 5.0, 15
# Seconds before the deadline at which a word is judged though it goes on: chunks come late.
_LAST_MOMENT = 0.07
# A sound with this many times less power than the last few calls (15 dB) is likelier to come from
# across the room than from the player, and is doubted this much more.
_PEAKS_KEPT, _FAINT, _FAINT_DOUBT = 5, 30.0, 0.1
# Decibels under full scale at which the level meter is empty, and its fall in one look.
_METER_RANGE, _METER_FALL = 60.0, 0.06


@dataclass(frozen=True, eq=False)
class Heard:
    """A word, or with `number` None a sound that is no clear call. Times are in seconds."""

    number: int | None
    began: float
    ended: float
    # With some of the room around it, as `learn_voice` likes it. It is never stored.
    samples: Samples


@dataclass
class _Sound:
    """A sound that is being heard."""

    first: int
    window: CallWindow | None
    # The frame at which it had ended when last matched: the same word is not matched twice.
    tried: int = -1


class Listener:
    """With no voice it only cuts words out. Until told of a beat, it listens all the time."""

    def __init__(self, voice: Voice | None) -> None:
        self._templates = voice.templates if voice else None
        self._stream = Stream()
        self._agenda = Agenda()
        self._sound: _Sound | None = None
        # The first frame that no closed sound has used, and the end of the last call.
        self._free = 0
        self._last_call = -LONGEST_GAP
        self._peaks: deque[float] = deque(maxlen=_PEAKS_KEPT)
        # The loudness within the recogniser's band, 0 to 1, for a meter.
        self.level = 0.0

    def expect(self, due: float, period: float) -> None:
        """Listen for one call around this beat. It replaces any beat expected at or after it."""
        self._agenda.expect(due, period)

    def feed(self, samples: Samples, t: float) -> list[Heard]:
        """Take the next samples, of which the first was heard at `t`."""
        samples, stream = cleaned(samples), self._stream
        words = []
        done = 0
        while done < len(samples):
            wanted = stream.samples_to_frame((stream.count // _LOOK + 1) * _LOOK)
            piece = samples[done : done + wanted]
            stream.extend(piece, t + done / RATE)
            done += len(piece)
            if len(piece) == wanted and (heard := self._look()):
                words.append(heard)
        return words

    def _look(self) -> Heard | None:
        stream = self._stream
        power = float(stream.frames_from(stream.count - _LOOK).sum(axis=1).max())
        loudness = 1 + 10 * math.log10(power) / _METER_RANGE
        self.level = min(1.0, max(0.0, loudness, self.level - _METER_FALL))
        if self._sound is None:
            self._sound = self._new_sound()
            return None
        return self._follow(self._sound)

    def _new_sound(self) -> _Sound | None:
        stream = self._stream
        window = self._agenda.open_at(stream.time_of(stream.count))
        if window is None and self._agenda.is_in_use:
            return None
        first = max(self._free, stream.count - _CLIMB_FRAMES)
        rise = rise_over(stream.room(), stream.frames_from(first))
        if rise[-1] < max(EDGE_RISE, rise.min() + _CLIMB):
            return None
        # What was still dying away before the climb is no part of the new sound.
        echo = np.flatnonzero(rise[: rise.argmin()] > rise.min() + _CLIMB)
        return _Sound(first + (int(echo[-1]) + 1 if len(echo) else 0), window)

    def _follow(self, sound: _Sound) -> Heard | None:
        stream = self._stream
        sound.first = max(sound.first, stream.count - KEPT)
        samples, frames = stream.samples_from(sound.first), stream.frames_from(sound.first)
        noise = noise_after(samples, frames, stream.room(), _SHORT_GAP)
        rise = rise_over(noise, frames)
        if span := word_span(rise):
            return self._judge(sound, Utterance(samples, frames, noise, span))
        if len(frames) > 2 * _CLIMB_FRAMES and rise[-_SHORT_GAP:].max() < EDGE_RISE:
            self._close(stream.count - _SHORT_GAP)
        return None

    def _judge(self, sound: _Sound, cut: Utterance) -> Heard | None:
        now, quiet = self._stream.time_of(self._stream.count), len(cut.frames) - cut.span.stop
        is_due = sound.window is not None and now >= sound.window.deadline - _LAST_MOMENT
        if is_due or quiet >= LONGEST_GAP or len(cut.span) > LONGEST:
            nearest = self._nearest(cut, cut_short=quiet < _HURRIED_GAP)
            return self._finish(sound, cut, nearest.call if nearest else None)
        is_hurried = self._agenda.open_at(now) not in (None, sound.window)
        has_paused = quiet >= (_HURRIED_GAP if is_hurried else _SHORT_GAP)
        if has_paused and sound.tried != sound.first + cut.span.stop:
            sound.tried = sound.first + cut.span.stop
            nearest = self._nearest(cut)
            if nearest and nearest.call is not None and not nearest.may_go_on:
                return self._finish(sound, cut, nearest.call)
        return None

    def _nearest(self, cut: Utterance, cut_short: bool = False) -> Nearest | None:
        if self._templates is None or not cut.is_word:
            return None
        nearest = nearest_to(cut, self._templates, cut_short)
        if self._peaks and _FAINT * cut.peak < median(self._peaks):
            return replace(nearest, doubt=nearest.doubt + _FAINT_DOUBT)
        return nearest

    def _finish(self, sound: _Sound, cut: Utterance, number: int | None) -> Heard | None:
        stream, span = self._stream, cut.span
        start, loudest, stop = (sound.first + at for at in (span.start, span.loudest, span.stop))
        self._close(stop)
        is_last_calls_tail = start - self._last_call < LONGEST_GAP
        if number is None and (len(span) < SHORTEST or is_last_calls_tail):
            return None
        began = stream.time_of(start)
        if window := sound.window:
            # A breath or a noise may run into a call from before the window.
            if stream.time_of(loudest) < window.opens or began > window.closes:
                return None
            began = max(began, window.opens + 1 / FRAME_RATE)
            if number is not None:
                self._agenda.answer(window)
        if number is not None:
            self._last_call = stop
            self._peaks.append(cut.peak)
        lead_in = max(sound.first, start - _CLIMB_FRAMES)
        samples = stream.samples_from(lead_in)[: (stop + LONGEST_GAP - lead_in) * HOP].copy()
        return Heard(number, began, stream.time_of(stop), samples)

    def _close(self, frame: int) -> None:
        self._sound, self._free = None, frame
