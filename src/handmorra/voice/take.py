"""One saying of a word, as a mel spectrogram after spectral subtraction of the room's noise."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from handmorra.voice.detector import (
    LONGEST,
    Utterance,
    word_in,
)
from handmorra.voice.spectrum import (
    BAND_COUNT,
    SILENCE,
    Bands,
    Samples,
    voicing_at,
)

# Frames kept on either side of a word: its softest sounds lie outside what the detector finds.
MARGIN = 4
# A step is two frames, 20 ms: speech changes little within it, and matching costs a quarter.
MOST_STEPS = LONGEST // 2 + MARGIN
# The steps that make up a word's loudest part, by which its loudness is evened out.
_LOUDEST_STEPS = 5
# The loudest frames, in which its voicing is measured: the vowel of "six" may have no more.
_VOICED_FRAMES = 6
# Noise is taken off half as much again, since it often exceeds its own mean.
_OVERSUBTRACTION = 1.5
# A pause is this many steps at under 2% of the word's power, between parts of over 4%.
_PAUSE_STEPS, _PAUSE_POWER, _SYLLABLE_POWER = 3, 0.02, 0.04


@dataclass(frozen=True, eq=False)
class Take:
    """Power by band, a row a step, without the room's noise. The loudest part has power 1."""

    bands: Bands
    # The noise that was taken off, on the same scale.
    noise: Bands
    # How much of a pitch its loudest part has: near 1 for a vowel, under 0.4 for a hiss.
    voicing: float

    @property
    def padded(self) -> Bands:
        """With a step of silence at either end, to take up what one word has and another lacks."""
        silence = np.zeros((1, BAND_COUNT), np.float32)
        return np.concatenate([silence, self.bands, silence])

    @classmethod
    def from_utterance(cls, cut: Utterance) -> "Take":
        frames, span, noise = cut.frames, cut.span, cut.noise
        word = frames[max(0, span.start - MARGIN) : span.stop + MARGIN]
        steps = word[: len(word) // 2 * 2].reshape(-1, 2, BAND_COUNT).mean(axis=1)
        clean: Bands = np.maximum(steps - _OVERSUBTRACTION * noise, 0)
        level = _level_of(clean)
        loudest = span.start + np.argsort(frames[span.start : span.stop].sum(axis=1))
        voicing = voicing_at(cut.samples, loudest[-_VOICED_FRAMES:])
        return cls(clean / np.float32(level), noise / level, voicing)

    def before_pause(self) -> "Take | None":
        """Its first part alone, if it falls silent midway as "sette" does."""
        power = self.bands.sum(axis=1)
        loud = np.flatnonzero(power > _SYLLABLE_POWER)
        for last, following in pairwise(loud):
            if (power[last:following] < _PAUSE_POWER).sum() >= _PAUSE_STEPS:
                part = self.bands[: min(last + 1 + _PAUSE_STEPS, following - 1)]
                return replace(self, bands=part / _level_of(part))
        return None


def take_in(samples: Samples) -> Take | None:
    """The loudest word of a whole sound, or None if it holds no single short word."""
    cut = word_in(samples)
    return Take.from_utterance(cut) if cut else None


def _level_of(bands: Bands) -> float:
    return float(np.sort(bands.sum(axis=1))[-_LOUDEST_STEPS:].mean()) + SILENCE
