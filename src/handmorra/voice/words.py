"""A player's own words for the numbers."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from handmorra.errors import HandmorraError
from handmorra.voice.detector import word_in
from handmorra.voice.matching import Templates, nearest_to
from handmorra.voice.spectrum import Samples
from handmorra.voice.stored import MOST_TAKES, NUMBERS, words_from_json, words_to_json
from handmorra.voice.take import Take, take_in
from handmorra.voice.teaching import blended, close_words, odd_take

# With fewer takes than this, a word is missed noticeably more often.
TAKES_A_WORD = 3


class Voice:
    """Features of a few takes of each word. It holds no sound."""

    def __init__(self, takes: Mapping[int, tuple[Take, ...]]) -> None:
        self.takes = takes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Voice) and self.to_json() == other.to_json()

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(self.takes))

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.takes)

    def to_json(self) -> dict[str, Any]:
        return words_to_json(self.takes)

    @classmethod
    def from_json(cls, stored: Any) -> "Voice":
        """Raises ValueError if it is damaged."""
        return cls(words_from_json(stored))


def learn_voice(
    takes: Mapping[int, Sequence[Samples]], old: Voice | None = None
) -> tuple[Voice, list[str]]:
    """The old voice with these numbers taught anew, and warnings as sentences to the player."""
    if not takes:
        raise HandmorraError("There is no word to learn. Say each number three times.")
    warnings: list[str] = []
    fresh = {number: _good_takes(number, takes[number], warnings) for number in sorted(takes)}
    kept = old.takes if old else {}
    warnings += [
        f"Your words for {first} and {second} sound alike. "
        "Teach one again, more distinctly or with another word."
        for first, second in close_words({**kept, **fresh}, fresh)
    ]
    words = {**kept, **{number: blended(said) for number, said in fresh.items()}}
    # Through its stored form, so that it hears today exactly as it will once loaded.
    return Voice.from_json(words_to_json(words)), warnings


def recognize_sound(voice: Voice, samples: Samples) -> int | None:
    """The number that the loudest word of a sound calls, or None if it is no clear call."""
    cut = word_in(samples)
    return nearest_to(cut, voice.templates).call if cut else None


def _good_takes(number: int, sounds: Sequence[Samples], warnings: list[str]) -> list[Take]:
    if number not in NUMBERS:
        raise HandmorraError(f"{number} is not a call. Teach the numbers from 0 to {NUMBERS[-1]}.")
    takes = [take for take in map(take_in, sounds) if take]
    if not takes:
        raise HandmorraError(
            f"No word was heard for {number}. Say one short word a take, well above the noise."
        )
    if len(takes) > MOST_TAKES:
        warnings.append(f"Only the first {MOST_TAKES} takes of {number} are used.")
        del takes[MOST_TAKES:]
    if (odd := odd_take(takes)) is not None:
        warnings.append(f"One take of {number} is unlike the others, and was left out.")
        del takes[odd]
    if len(takes) < TAKES_A_WORD:
        count = f"{len(takes)} good take{'s' if len(takes) > 1 else ''}"
        warnings.append(f"{number} has only {count}. Teach it again with {TAKES_A_WORD}.")
    return takes
