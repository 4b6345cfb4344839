"""Streaming recognition: a word is announced as it begins, and judged when it ends or is cut off.

Lengths are in frames of 10 ms.
"""

import math
from collections import deque
from dataclasses import dataclass
from statistics import median

import numpy as np

from handmorra.referee.attempt import CallWindow, call_window
from handmorra.referee.inputs import Speaking
from handmorra.voice import LONGEST_CLIP, RATE, detector
from handmorra.voice.detector import EDGE_RISE, PEAK_RISE, Utterance, rise_over
from handmorra.voice.recognizer import WordRecognizer
from handmorra.voice.spectrum import FRAME, FRAME_RATE, HOP, Bands, Samples, bands_of, cleaned

# Frames kept: the longest word, with the silence before and after it.
KEPT = 250
# The room is the quietest 0.2 s of the last 1.5 s: even at the fastest tempo, that holds no word.
_ROOM_FRAMES, _ROOM_MEMORY = 20, 150
# Frames between two looks at the stream, however its chunks fall.
_LOOK = 2
# A word starts with a climb of this many decibels within this many frames. An echo only falls.
_CLIMB, _CLIMB_FRAMES = 5.0, 15
# Frames for which a noise must be steady to join the room, or a stir be over to be forgotten.
_SETTLED = 12
# Seconds before the deadline at which a word is judged though it goes on: chunks come late.
_LAST_MOMENT = 0.06
# Seconds for which the rest of a word that was cut off may still sound.
_WORDS_TAIL = 0.2
# Seconds from asking for a clip to its last echo leaving the microphone, beyond its own length.
# The mixer, a wired speaker and the microphone each add 10 to 30 ms.
_SPEAKER_LAG = 0.12
# If the sound is within this many decibels of its recent peak when the rival has finished, the
# player has begun under him. Their word is looked for this many frames back.
_STILL_LOUD, _UNDER_RIVAL = 7.0, 25
# A sound with this many times less power than the last few calls (20 dB) comes from across the
# room, or is a breath. It commits the player to nothing.
_CALLS_KEPT, _FAINT = 5, 100.0
# Decibels under full scale at which the level meter is empty, and its fall in one look.
_METER_RANGE, _METER_FALL = 60.0, 0.06


@dataclass(frozen=True, eq=False)
class Heard:
    """A word, or with `number` None a voice that is no clear call. Times are in seconds."""

    number: int | None
    began: float
    # The time of the last sound that was judged.
    ended: float
    # With some of the room around it, as `learn_voice` likes it. It is never stored.
    samples: Samples


@dataclass
class _Sound:
    """A sound that is being heard, from this frame on."""

    first: int
    window: CallWindow | None
    is_announced: bool = False


class Stream:
    """The last few seconds of sound. Frames are numbered from the first, and `count` are whole."""

    def __init__(self) -> None:
        self.count = 0
        self._samples = np.zeros(0, np.float32)
        self._frames = bands_of(self._samples)
        self._sample_count = 0
        # The time at which the sound so far ends.
        self.end = -math.inf

    def samples_to_frame(self, frame: int) -> int:
        """How many more samples complete the frames before this one."""
        return (frame - 1) * HOP + FRAME - self._sample_count

    def extend(self, samples: Samples, t: float) -> None:
        self._sample_count += len(samples)
        self.end = t + len(samples) / RATE
        self._samples = np.concatenate([self._samples[-KEPT * HOP - FRAME :], samples])
        fresh = bands_of(self.samples_from(self.count))
        self._frames = np.concatenate([self._frames[-KEPT:], fresh])
        self.count += len(fresh)

    def time_of(self, frame: int) -> float:
        """The time of a frame's middle. It follows the newest stamp, and so never drifts."""
        return self.end - (self._sample_count - frame * HOP - FRAME / 2) / RATE

    def frames_from(self, frame: int) -> Bands:
        return self._frames[max(0, len(self._frames) - (self.count - frame)) :]

    def samples_from(self, frame: int) -> Samples:
        return self._samples[max(0, len(self._samples) - (self._sample_count - frame * HOP)) :]

    def room(self) -> Bands:
        recent = self._frames[-_ROOM_MEMORY:]
        return detector.room_noise(recent, min(_ROOM_FRAMES, 1 + len(recent) // 6))


class Listener:
    """With no recognizer it only cuts words out. Until told of a beat, it listens all the time."""

    def __init__(self, recognizer: WordRecognizer | None) -> None:
        self._recognizer = recognizer
        self._stream = Stream()
        self._windows: deque[CallWindow] | None = None
        self._sound: _Sound | None = None
        # The first frame that no closed sound has used.
        self._free = 0
        # A beat has one call: this is when the window of the last one closes.
        self._answered_until = -math.inf
        # Until then no word is taken to begin. It is None once that time has passed.
        self._masked_until: float | None = None
        self._cut = math.inf
        self._peaks: deque[float] = deque(maxlen=_CALLS_KEPT)
        # The loudness within the recogniser's band, 0 to 1, for a meter.
        self.level = 0.0

    def expect(self, due: float, period: float) -> None:
        """Listen for one call around this beat. It replaces any beat expected at or after it."""
        window = call_window(due, period)
        earlier = (it for it in self._windows or () if it.closes < window.opens)
        self._windows = deque([*earlier, window])

    def cut_at(self, t: float) -> None:
        """Judge the word that is being spoken at `t` on what has been heard by then."""
        if t > self._stream.end:
            self._cut = t

    def rival_calls(self, t: float) -> None:
        """His clip is played from `t` on, and must not pass for the start of the player's word."""
        self._mask(t + LONGEST_CLIP + _SPEAKER_LAG)

    def feed(self, samples: Samples, t: float) -> list[Speaking | Heard]:
        """Take the next samples, of which the first was heard at `t`."""
        samples, stream = cleaned(samples), self._stream
        found: list[Speaking | Heard] = []
        done = 0
        while done < len(samples):
            wanted = stream.samples_to_frame((stream.count // _LOOK + 1) * _LOOK)
            piece = samples[done : done + wanted]
            stream.extend(piece, t + done / RATE)
            done += len(piece)
            if len(piece) == wanted:
                found += self._look()
        return found

    def _look(self) -> list[Speaking | Heard]:
        stream = self._stream
        power = float(stream.frames_from(stream.count - _LOOK).sum(axis=1).max())
        loudness = 1 + 10 * math.log10(power) / _METER_RANGE
        self.level = min(1.0, max(0.0, loudness, self.level - _METER_FALL))
        # The next look would be too late, with a frame to spare for the stamps' jitter.
        is_cut = stream.end + (_LOOK + 1) / FRAME_RATE > self._cut
        if is_cut:
            self._cut = math.inf
        self._sound = self._sound or self._new_sound()
        return self._follow(self._sound, is_cut) if self._sound else []

    def _open_window(self) -> CallWindow | None:
        now, windows = self._stream.end, self._windows
        while windows and windows[0].closes < now:
            windows.popleft()
        return windows[0] if windows and self._answered_until < windows[0].opens <= now else None

    def _new_sound(self) -> _Sound | None:
        stream, window = self._stream, self._open_window()
        was_masked = self._masked_until is not None
        if self._masked_until is not None and stream.end < self._masked_until:
            return None
        self._masked_until = None
        if window is None and self._windows is not None:
            return None
        first = max(self._free, stream.count - (_UNDER_RIVAL if was_masked else _CLIMB_FRAMES))
        rise = rise_over(stream.room(), stream.frames_from(first))
        if was_masked:
            self._free = stream.count - _LOOK
            is_loud = rise[-1] >= max(PEAK_RISE, rise.max() - _STILL_LOUD)
            return _Sound(first + int(rise.argmin()), window) if is_loud else None
        if rise[-1] < max(EDGE_RISE, rise.min() + _CLIMB):
            return None
        # What was still dying away before the climb is no part of the new sound.
        echo = np.flatnonzero(rise[: rise.argmin()] > rise.min() + _CLIMB)
        return _Sound(first + (int(echo[-1]) + 1 if len(echo) else 0), window)

    def _follow(self, sound: _Sound, is_cut: bool) -> list[Speaking | Heard]:
        stream, window = self._stream, sound.window
        sound.first = max(sound.first, stream.count - KEPT)
        samples, frames = stream.samples_from(sound.first), stream.frames_from(sound.first)
        noise = detector.noise_after(samples, frames, stream.room(), _SETTLED)
        rise = rise_over(noise, frames)
        if (span := detector.word_span(rise)) is None:
            if sound.is_announced:
                self._sound, self._free = None, stream.count
                return [Heard(None, stream.time_of(sound.first), stream.end, samples)]
            if len(frames) > 2 * _CLIMB_FRAMES and rise[-_SETTLED:].max() < EDGE_RISE:
                self._sound, self._free = None, stream.count - _SETTLED
            return []
        cut = Utterance(samples, frames, noise, span)
        began = stream.time_of(sound.first + span.start)
        # A breath or a noise may run into a call from before the window.
        is_in_time = window is None or (
            window.opens <= stream.time_of(sound.first + span.loudest) and began <= window.closes
        )
        began = max(began, window.opens + 1 / FRAME_RATE) if window else began
        found: list[Speaking | Heard] = []
        if not sound.is_announced and is_in_time and cut.is_voice and not self._is_faint(cut):
            sound.is_announced = True
            found.append(Speaking(began))
        is_due = is_cut or (window is not None and stream.end >= window.deadline - _LAST_MOMENT)
        has_ended = len(frames) - span.stop >= detector.LONGEST_GAP
        if is_due or has_ended or len(span) > detector.LONGEST:
            number = self._judge(sound, cut, is_cut, is_due) if is_in_time else None
            self._sound, self._free = None, sound.first + span.stop
            if sound.is_announced or number is not None:
                found.append(Heard(number, began, stream.end, samples.copy()))
        return found

    def _mask(self, until: float) -> None:
        self._masked_until = max(until, self._masked_until or until)

    def _is_faint(self, cut: Utterance) -> bool:
        return bool(self._peaks) and _FAINT * cut.peak < median(self._peaks)

    def _judge(self, sound: _Sound, cut: Utterance, is_cut: bool, is_due: bool) -> int | None:
        number = self._recognizer.number_of(cut) if self._recognizer and cut.is_word else None
        if number is not None:
            self._peaks.append(cut.peak)
        if sound.window and (is_cut or number is not None):
            self._answered_until = sound.window.closes
        if is_due and sound.is_announced:
            self._mask(self._stream.end + _WORDS_TAIL)
        return number
