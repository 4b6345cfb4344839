"""One saying of a taught word, as a profile keeps it: too coarse to be played back as a voice."""

from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from handmorra.voice.spectrum import BAND_COUNT, SILENCE, Bands, refined

# A step is two frames, 20 ms.
_FEWEST_STEPS, _MOST_STEPS = 3, 79
# The steps that make up a word's loudest part, by which its loudness is evened out.
_LOUDEST_STEPS = 5
# Noise is taken off half as much again, since it often exceeds its own mean.
_OVERSUBTRACTION = 1.5
# The share of that noise that is put back for the network, to which a hole is a sound too.
_NOISE_LEFT = 0.3
# The byte that stands for a power of 1, and the bytes to a factor of ten.
_UNITY, _BYTES_A_DECADE = 200, 20


class Take(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Power by band and step, without the room's noise. Each power is a byte, in half decibels."""

    bands: Annotated[
        bytes, Meta(min_length=_FEWEST_STEPS * BAND_COUNT, max_length=_MOST_STEPS * BAND_COUNT)
    ]
    # The noise that was taken off, on the same scale.
    noise: Annotated[bytes, Meta(min_length=BAND_COUNT, max_length=BAND_COUNT)]
    # How much of a pitch the word had. Only older profiles say.
    voicing: Annotated[float, Meta(ge=0, le=1)] | None = None

    def __post_init__(self) -> None:
        if len(self.bands) % BAND_COUNT:
            raise ValueError("a take ends in the middle of a step")

    @classmethod
    def of(cls, frames: Bands, noise: Bands) -> Self:
        count = min(len(frames) // 2, _MOST_STEPS)
        steps = frames[: 2 * count].reshape(-1, 2, BAND_COUNT).mean(axis=1)
        clean = np.maximum(steps - _OVERSUBTRACTION * noise, 0)
        level = np.sort(clean.sum(axis=1))[-_LOUDEST_STEPS:].mean() + SILENCE
        return cls(_packed(clean / level), _packed(noise / level))

    @property
    def fine_bands(self) -> Bands:
        """As the network takes it: a row for each frame."""
        power = _unpacked(self.bands) + _NOISE_LEFT * _unpacked(self.noise)
        return refined(power).repeat(2, axis=0)


def _packed(power: Bands) -> bytes:
    levels = _UNITY + _BYTES_A_DECADE * np.log10(np.maximum(power, 1e-30))
    return levels.round().clip(0, 255).astype(np.uint8).tobytes()


def _unpacked(packed: bytes) -> Bands:
    levels = np.frombuffer(packed, np.uint8).astype(np.float32)
    power = 10 ** ((levels - _UNITY) / _BYTES_A_DECADE)
    return power.astype(np.float32).reshape(-1, BAND_COUNT)
