"""Mel cepstra (MFCCs) and their deltas, computed above a noise floor."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from handmorra.voice.spectrum import BAND_COUNT, Bands
from handmorra.voice.take import Take

Floats = NDArray[np.float32]

# The power, against a word's loudest part, under which nothing counts even in a silent room.
_FLOOR = 10 ** (-32 / 10)
# The share of the room's noise that is left over once it has been taken off.
_NOISE_LEFT = 0.25
# Cepstra kept: more would describe the voice's pitch and not the word.
_CEPSTRA = 12
# The weights of loudness and of change from step to step, against the shape of the spectrum.
_LOUDNESS_WEIGHT, _CHANGE_WEIGHT = 0.35, 0.7
# The share of each neighbour in a step. No two takes agree in their finest detail.
_BLUR = 0.2
# The share of a difference in overall tone that is put down to the microphone and not the word.
_TONE_SHARE = 0.4


class Floor:
    """The power by band under which taught takes say nothing."""

    def __init__(self, takes: Sequence[Take]) -> None:
        # The floor follows the voice's own spectrum, so that no microphone's tone is favoured.
        spectrum = np.sqrt(np.concatenate([take.bands for take in takes])).mean(axis=0) ** 2 + 1e-9
        self._in_silence = _FLOOR * spectrum / spectrum.sum()
        self._taught_in = np.median([take.noise for take in takes], axis=0)

    def under(self, noise: Bands | float = 0.0) -> Bands:
        """What the noisier of two rooms hides is left out of both words."""
        return (self._in_silence + _NOISE_LEFT * np.maximum(noise, self._taught_in)).astype("f")


def features_of(bands: Bands, floor: Bands) -> Floats:
    """A row for each step of one take, or of a stack of them. Silence is all zeros."""
    # Higher cepstra are smaller, and tell as much.
    weights = (np.arange(_CEPSTRA, dtype=np.float32) / 2.5) ** 0.4
    weights[0] = _LOUDNESS_WEIGHT
    cepstra = np.log1p(bands / floor) @ (_cosines() * weights)
    change = np.zeros_like(cepstra)
    change[..., 1:-1, :] = cepstra[..., 2:, :] - cepstra[..., :-2, :]
    rows = np.concatenate([cepstra, _CHANGE_WEIGHT * change], axis=-1)
    rows[..., 1:-1, :] += _BLUR * np.diff(rows, n=2, axis=-2)
    return rows


def toned_like(heard: Bands, taught: Bands, floor: Bands) -> Bands:
    """Partial channel equalisation: filter each taught take towards the heard one's spectrum."""

    def tone(bands: Bands) -> Floats:
        above = (np.sqrt(bands + floor) - np.sqrt(floor)).sum(axis=-2)
        return 2 * np.log(above + 3 * np.sqrt(floor))

    smooth = _cosines()[:, 1:]
    gains = np.exp(_TONE_SHARE * (tone(heard) - tone(taught)) @ smooth @ smooth.T)
    power = taught.sum(axis=1) + floor
    gains *= power.sum(axis=1, keepdims=True) / (power * gains).sum(axis=1, keepdims=True)
    return taught * gains[:, None]


@cache
def _cosines() -> Floats:
    """The first columns of the orthonormal cosine transform."""
    angles = np.outer(np.arange(BAND_COUNT) + 0.5, np.arange(_CEPSTRA)) * np.pi / BAND_COUNT
    return (np.cos(angles) / np.linalg.norm(np.cos(angles), axis=0)).astype(np.float32)
