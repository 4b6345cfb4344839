"""Which number a word calls: one softmax over the network's own words and the taught ones."""

import numpy as np

from handmorra.theory.mixes import softmax
from handmorra.voice import NUMBERS
from handmorra.voice.detector import Utterance, word_in
from handmorra.voice.network import NOISE, RIVAL, SCALE, Encoded, Floats, load_network
from handmorra.voice.spectrum import Samples
from handmorra.voice.words import Voice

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
        for (number, _), take in zip(taught, self._takes, strict=True):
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
