"""A player's own words for the numbers: how they are taught and stored."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Annotated, Literal, Self

import numpy as np
from msgspec import Meta, Struct, field

from handmorra.errors import HandmorraError
from handmorra.locale import _
from handmorra.voice import NUMBERS
from handmorra.voice.detector import word_in
from handmorra.voice.network import load_network
from handmorra.voice.spectrum import BAND_COUNT, SILENCE, Bands, Samples, refined

# More takes of a word than this add time to every call, and nothing to accuracy.
MOST_TAKES = 6
# Two words whose embeddings have a greater cosine than this are as alike as two takes of one.
_ALIKE = 0.85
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
    """One saying of a word, too coarse to be played back as a voice.

    It is the power by band and step, without the room's noise, each as a byte in half decibels.
    """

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


_Number = Annotated[int, Meta(ge=NUMBERS[0], le=NUMBERS[-1])]
_Takes = Annotated[list[Take], Meta(min_length=1, max_length=MOST_TAKES)]


class Voice(Struct, frozen=True):
    """A take or more of each taught word. It holds no sound, and depends on no network."""

    takes: Annotated[dict[_Number, _Takes], Meta(min_length=1)] = field(name="words")
    version: Literal[1] = 1

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(self.takes))


def learn_voice(
    sounds: Mapping[int, Sequence[Samples]], old: Voice | None = None
) -> tuple[Voice, list[str]]:
    """The old voice with these numbers taught anew, and warnings as sentences to the player."""
    if not sounds:
        raise HandmorraError(_("There is no word to learn. Say each number once."))
    fresh = {number: _takes_of(number, sounds[number]) for number in sorted(sounds)}
    warnings = [
        f"Only the first {MOST_TAKES} takes of {number} are used."
        for number, takes in fresh.items()
        if len(takes) > MOST_TAKES
    ]
    words = (old.takes if old else {}) | {n: takes[:MOST_TAKES] for n, takes in fresh.items()}
    embeddings = {n: load_network().encode(it[0].fine_bands).embedding for n, it in words.items()}
    alike = _("Your words for {first} and {second} sound alike. Teach another word for one.")
    warnings += [
        alike.format(first=first, second=second)
        for first, second in combinations(sorted(words), 2)
        if {first, second} & fresh.keys() and embeddings[first] @ embeddings[second] > _ALIKE
    ]
    return Voice(words), warnings


def _takes_of(number: int, sounds: Sequence[Samples]) -> list[Take]:
    cuts = [cut for cut in map(word_in, sounds) if cut]
    if not cuts:
        message = _("No word was heard for {number}. Say one short word, well above the noise.")
        raise HandmorraError(message.format(number=number))
    return [Take.of(cut.frames[cut.heard], cut.noise) for cut in cuts]
