"""A voice's takes as JSON: each power is one byte, in half decibels."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from handmorra.schema import Json, from_json, to_json
from handmorra.voice.spectrum import BAND_COUNT, Bands
from handmorra.voice.take import MOST_STEPS, Take

NUMBERS = range(11)
# More takes of a word than this add time to every call, and nothing to accuracy.
MOST_TAKES = 6
# The byte that stands for a power of 1, and the bytes to a factor of ten.
_UNITY, _BYTES_A_DECADE = 200, 20
_FEWEST_STEPS = 3


class _StoredTake(Struct, forbid_unknown_fields=True):
    bands: Annotated[
        bytes, Meta(min_length=_FEWEST_STEPS * BAND_COUNT, max_length=MOST_STEPS * BAND_COUNT)
    ]
    noise: Annotated[bytes, Meta(min_length=BAND_COUNT, max_length=BAND_COUNT)]
    voicing: Annotated[float, Meta(ge=0, le=1)]


_Number = Annotated[int, Meta(ge=NUMBERS[0], le=NUMBERS[-1])]
_Takes = Annotated[list[_StoredTake], Meta(min_length=1, max_length=MOST_TAKES)]


class _StoredVoice(Struct):
    version: Literal[1]
    words: Annotated[dict[_Number, _Takes], Meta(min_length=1)]


def words_to_json(words: Mapping[int, Sequence[Take]]) -> Json:
    stored = {
        number: [
            _StoredTake(_packed(t.bands), _packed(t.noise), round(t.voicing, 2)) for t in takes
        ]
        for number, takes in words.items()
    }
    return to_json(_StoredVoice(1, stored))


def words_from_json(stored: object) -> dict[int, tuple[Take, ...]]:
    """Raises ValueError for anything but what `words_to_json` writes."""
    try:
        return {
            number: tuple(Take(_unpacked(t.bands), _unpacked(t.noise)[0], t.voicing) for t in takes)
            for number, takes in sorted(from_json(_StoredVoice, stored).words.items())
        }
    except ValueError as error:
        raise ValueError(f"the voice is damaged ({error})") from error


def _packed(power: Bands) -> bytes:
    levels = _UNITY + _BYTES_A_DECADE * np.log10(np.maximum(power, 1e-30))
    return levels.round().clip(0, 255).astype(np.uint8).tobytes()


def _unpacked(packed: bytes) -> Bands:
    levels = np.frombuffer(packed, np.uint8).astype(float)
    power = 10 ** ((levels - _UNITY) / _BYTES_A_DECADE)
    return power.astype(np.float32).reshape(-1, BAND_COUNT)
