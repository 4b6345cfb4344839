"""The last few seconds of a stream of sound, as samples and as frames."""

import math

import numpy as np

from handmorra.voice import RATE
from handmorra.voice.detector import room_noise
from handmorra.voice.spectrum import BAND_COUNT, FRAME, HOP, Bands, Samples, bands_of

# Frames kept: the longest word, with the silence before and after it.
KEPT = 250
# The room is the quietest 0.2 s of the last 1.5 s: even at the fastest tempo, that holds no word.
_ROOM_FRAMES, _ROOM_MEMORY = 20, 150


class Stream:
    """Frames are numbered from the stream's first, and `count` of them are complete."""

    def __init__(self) -> None:
        self.count = 0
        self._frames = np.zeros((0, BAND_COUNT), np.float32)
        self._samples = np.zeros(0, np.float32)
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
        return room_noise(recent, min(_ROOM_FRAMES, 1 + len(recent) // 6))
