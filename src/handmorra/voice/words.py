"""A player's own words for the numbers: how they are taught and stored."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from handmorra.errors import HandmorraError
from handmorra.schema import from_json, to_json
from handmorra.voice import NUMBERS
from handmorra.voice.detector import word_in
from handmorra.voice.network import load_network
from handmorra.voice.spectrum import Samples
from handmorra.voice.take import Take

# More takes of a word than this add time to every call, and nothing to accuracy.
MOST_TAKES = 6
# Two words whose embeddings have a greater cosine than this are as alike as two takes of one.
_ALIKE = 0.85

_Number = Annotated[int, Meta(ge=NUMBERS[0], le=NUMBERS[-1])]
_Takes = Annotated[list[Take], Meta(min_length=1, max_length=MOST_TAKES)]


class _Stored(Struct):
    version: Literal[1]
    words: Annotated[dict[_Number, _Takes], Meta(min_length=1)]


class Voice:
    """A take or more of each taught word. It holds no sound, and depends on no network."""

    def __init__(self, takes: dict[int, list[Take]]) -> None:
        self.takes = takes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Voice) and self.takes == other.takes

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(self.takes))

    def to_json(self) -> dict[str, Any]:
        return to_json(_Stored(1, dict(sorted(self.takes.items()))))

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        """Raises ValueError if it is damaged."""
        try:
            return cls(from_json(_Stored, stored).words)
        except ValueError as error:
            raise ValueError(f"the voice is damaged ({error})") from error


def learn_voice(
    sounds: Mapping[int, Sequence[Samples]], old: Voice | None = None
) -> tuple[Voice, list[str]]:
    """The old voice with these numbers taught anew, and warnings as sentences to the player."""
    if not sounds:
        raise HandmorraError("There is no word to learn. Say each number once.")
    fresh = {number: _takes_of(number, sounds[number]) for number in sorted(sounds)}
    warnings = [
        f"Only the first {MOST_TAKES} takes of {number} are used."
        for number, takes in fresh.items()
        if len(takes) > MOST_TAKES
    ]
    words = (old.takes if old else {}) | {n: takes[:MOST_TAKES] for n, takes in fresh.items()}
    embeddings = {n: load_network().encode(it[0].fine_bands).embedding for n, it in words.items()}
    warnings += [
        f"Your words for {first} and {second} sound alike. "
        "Teach one again, more distinctly or with another word."
        for first, second in combinations(sorted(words), 2)
        if {first, second} & fresh.keys() and embeddings[first] @ embeddings[second] > _ALIKE
    ]
    return Voice(words), warnings


def _takes_of(number: int, sounds: Sequence[Samples]) -> list[Take]:
    if number not in NUMBERS:
        raise HandmorraError(f"{number} is not a call. Teach the numbers from 0 to {NUMBERS[-1]}.")
    cuts = [cut for cut in map(word_in, sounds) if cut]
    if not cuts:
        raise HandmorraError(
            f"No word was heard for {number}. Say one short word a take, well above the noise."
        )
    return [Take.of(cut.frames[cut.heard], cut.noise) for cut in cuts]
