"""Which number a word calls: one softmax over the network's words and a player's own."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Annotated, Literal, Self

import numpy as np
from msgspec import Meta, Struct, field

from handmorra.errors import HandmorraError
from handmorra.locale import _
from handmorra.theory.mixes import softmax
from handmorra.voice import NUMBERS
from handmorra.voice.detector import Utterance, word_in
from handmorra.voice.network import NOISE, RIVAL, SCALE, Encoded, Floats, load_network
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

# A number is taken if it has this probability, and this many times that of the next number. Both
# were chosen on the tuning speakers.
SURE, CLEAR_LEAD = 0.2, 3.0
# Added to the logit of the rival's voice: a void costs little, and he must never call for you.
_RIVAL_BIAS = 4.0
# A take's logit is this many times its likeness over that one. Both were fitted by maximum
# likelihood on the tuning speakers.
_TAUGHT_SCALE, _TAUGHT_ZERO = 38.0, 0.42
# A known word that is this probable for a take is another spelling of it, and no rival to it.
_SAME_WORD = 0.05
# The least share of a take that a word must match. In play, the rest may have been cut off.
_LEAST_SHARE = 0.7
_NO_CALL = len(NUMBERS)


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


class WordRecognizer:
    """Hears the numbers of one language, and the player's own words beside them."""

    def __init__(self, language: str = "en", voice: Voice | None = None) -> None:
        self._network = network = load_network()
        taught = [(n, take) for n, takes in voice.takes.items() for take in takes] if voice else []
        self._takes = [network.encode(take.fine_bands) for _, take in taught]
        calls = {f"{language} {number}": number for number in NUMBERS}
        meanings = np.array([calls.get(word, _NO_CALL) for word in network.words])
        is_kept = np.array([word in calls or not word[-1].isdecimal() for word in network.words])
        # The rival's voice and the untaught numbers always stay.
        may_go = np.isin(meanings, [_NO_CALL, *(number for number, _ in taught)])
        may_go &= ~np.isin(network.words, [RIVAL, NOISE])
        for (number, _stored), take in zip(taught, self._takes, strict=True):
            is_alike = softmax(SCALE * network.centres @ take.embedding) > _SAME_WORD
            is_kept &= ~(is_alike & may_go & (meanings != number))
        self._centres = network.centres[is_kept]
        self._biases = _RIVAL_BIAS * (np.array(network.words) == RIVAL)[is_kept]
        self._meanings = np.array([*meanings[is_kept], *(number for number, _ in taught)])

    def recognize(self, samples: Samples) -> int | None:
        """The number that the loudest word of a sound calls, or None if it is no clear call."""
        cut = word_in(samples)
        return self.number_of(cut) if cut else None

    def number_of(self, cut: Utterance) -> int | None:
        if cut.is_drone:
            return None
        chances = self.chances(self._network.encode(cut.fine_bands))
        runner_up, best = np.sort(chances)[-2:]
        return int(chances.argmax()) if best >= max(SURE, CLEAR_LEAD * runner_up) else None

    def chances(self, heard: Encoded) -> Floats:
        """The probability of each number. The rest is that of no call."""
        logits = SCALE * self._centres @ heard.embedding + self._biases
        if self._takes:
            likeness = warped_likeness(heard, self._takes)
            logits = np.append(logits, _TAUGHT_SCALE * (likeness - _TAUGHT_ZERO))
        return np.bincount(self._meanings, softmax(logits))[:_NO_CALL].astype(np.float32)


def warped_likeness(heard: Encoded, takes: list[Encoded]) -> Floats:
    """To each take: the mean cosine of their steps, paired by dynamic time warping."""
    lengths = np.array([len(take.steps) for take in takes])[:, None]
    costs = np.ones((len(heard.steps), len(takes), lengths.max()), np.float32)
    for index, take in enumerate(takes):
        costs[:, index, : len(take.steps)] -= heard.steps @ take.steps.T
    # Every step of either side is paid for once, so a move along both costs double. Moves along a
    # row are a running minimum, which leaves one loop for Python.
    along = costs.cumsum(axis=2)
    row = along[0]
    for cost, run in zip(costs[1:], along[1:], strict=True):
        entered = row + cost
        entered[:, 1:] = np.minimum(entered[:, 1:], row[:, :-1] + 2 * cost[:, 1:])
        row = run + np.minimum.accumulate(entered - run, axis=1)
    ends = np.arange(1, lengths.max() + 1)
    may_end = (ends >= _LEAST_SHARE * lengths) & (ends <= lengths)
    return 1 - np.where(may_end, row / (len(costs) + ends), 1).min(axis=1)
