"""Nearest-template word recognition by dynamic time warping, with rejection of what is no call.

Both sides are put under one floor of noise and brought closer in tone, so that a word taught in a
quiet room on one microphone is still known in a loud room on another.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from handmorra.voice.detector import (
    EDGE_RISE,
    Utterance,
    rise_over,
    room_noise,
    word_span,
)
from handmorra.voice.features import Floats, Floor, features_of, toned_like
from handmorra.voice.spectrum import BAND_COUNT
from handmorra.voice.take import Take
from handmorra.voice.warping import Warp

# The most doubt with which a word is still taken. About one true call in 100 has more.
MOST_DOUBT = 0.79
# Noise raises the doubt of true calls. This much is forgiven once the room has this share of the
# word's power.
_NOISE_ALLOWANCE, _LOUD_ROOM = 0.025, 0.02
# Steps, with the margins: a sound of up to 0.12 s.
_BRIEF_STEPS = 10
# A word's distance, as a share of the runner-up's, over which the two are a toss-up.
_TOSS_UP = 0.96
# The weight of a word's second nearest take, so that one lucky take does not decide.
_SECOND_WEIGHT = 0.4
# With fewer other words than this, the rest are taken to lie at a usual stranger's unlikeness.
_RIVALS, _STRANGER = 8, 0.85
# A take may have this share of the taught ones' usual voicing at no cost. A cough has far less.
_VOICING_SHARE = 0.7
# A word may be unfinished if the first part of another is within this factor of it. Against its
# own first part it must do clearly worse, or every "six" would be waited for.
_UNFINISHED, _OWN_UNFINISHED = 1.2, 0.9
# A word with more doubt than this is tried in other ways too. Most true calls have less.
_WORTH_RETRYING = 0.7
# What a further try adds to the doubt, since among many tries one is lucky.
_RETRY_DOUBT = 0.03
# Frames: the quietest of a word's own, which hold any noise that came and went with it.
_INNER_FRAMES = 6
# Frames. What lies beyond a gap this long may be a knock, if it is loud for no longer than that.
_KNOCK_GAP, _LONGEST_KNOCK = 4, 10
# Decibels under the word's peak within which a frame counts as loud.
_LOUD_WITHIN = 15.0


@dataclass(frozen=True)
class _Distances:
    """One entry for each taught take."""

    # Only ratios of these mean anything.
    distance: Floats
    # The cost as a share of matching both to silence: 0 is the same, 1 nothing alike.
    unlikeness: Floats


@dataclass(frozen=True)
class Nearest:
    """The taught word nearest to a take."""

    number: int
    # About 0.6 for a true call, and 1 for a sound that is as like any word as this one.
    doubt: float
    # Whether the take could as well be the first part of a word with a pause in it.
    may_go_on: bool

    @property
    def call(self) -> int | None:
        return self.number if self.doubt <= MOST_DOUBT else None


class Templates:
    """Taught takes, stacked so that a word is compared with all of them at once."""

    def __init__(self, words: Mapping[int, Sequence[Take]]) -> None:
        whole = [(number, take) for number, said in words.items() for take in said]
        parts = [(number, part) for number, take in whole if (part := take.before_pause())]
        takes = [take for _, take in whole + parts]
        self.numbers = np.array([number for number, _ in whole])
        self._part_numbers = np.array([number for number, _ in parts])
        self._lengths = np.array([len(take.padded) for take in takes])
        self._bands = np.zeros((len(takes), self._lengths.max(), BAND_COUNT), np.float32)
        for row, take in zip(self._bands, takes, strict=True):
            row[: len(take.padded)] = take.padded
        self._words = tuple(words)
        self._least_voicing = _VOICING_SHARE * float(np.median([it.voicing for _, it in whole]))
        self._floor = Floor([take for _, take in whole])

    def nearest(self, heard: Take, cut_short: bool = False) -> Nearest:
        """`cut_short` says that the word was not over, so that it may match a take's beginning."""
        found, parts = self._compare(heard, cut_short)
        (best, number), *others = sorted(
            (self._of_word(found.distance, number), number) for number in self._words
        )
        unlikeness = self._of_word(found.unlikeness, number)
        ratios = [best / distance for distance, _ in others]
        ratios += [unlikeness / _STRANGER] * (_RIVALS - len(ratios))
        # Three signs, of about equal worth: the runner-up, the usual rival, and likeness itself.
        doubt = float(np.cbrt(max(ratios) * np.median(ratios) * unlikeness))
        doubt += max(0.0, self._least_voicing - heard.voicing)
        # In noise, little is left of a short word to tell it from a clatter: so it pays as much.
        is_brief = len(heard.bands) <= _BRIEF_STEPS
        loudness_of_room = min(1.0, float(heard.noise.sum()) / _LOUD_ROOM)
        doubt += (_NOISE_ALLOWANCE if is_brief else -_NOISE_ALLOWANCE) * loudness_of_room
        if others and ratios[0] > _TOSS_UP:
            doubt = max(doubt, ratios[0])
        factors = np.where(self._part_numbers == number, _OWN_UNFINISHED, _UNFINISHED)
        return Nearest(number, doubt, bool((parts < factors * best).any()))

    def unlikeness(self, heard: Take) -> Floats:
        return self._compare(heard, cut_short=False)[0].unlikeness

    def _compare(self, heard: Take, cut_short: bool) -> tuple[_Distances, Floats]:
        """To the whole takes, and to the first parts of those with a pause in them."""
        floor = self._floor.under(heard.noise)
        warp = Warp(
            features_of(heard.padded, floor)[: -2 if cut_short else None],
            features_of(toned_like(heard.padded, self._bands, floor), floor),
        )
        totals = warp.totals() + 1e-6
        steps, last = np.arange(totals.shape[1]), self._lengths[:, None] - 1
        totals[(steps > last) | (steps < (last // 2 if cut_short else last))] = np.inf
        # A mean by step favours faint takes, and a share of the cost against silence loud ones.
        distance = (totals / np.sqrt(warp.steps * warp.against_silence)).min(axis=1)
        unlikeness = (totals / warp.against_silence).min(axis=1)
        count = len(self.numbers)
        return _Distances(distance[:count], unlikeness[:count]), distance[count:]

    def _of_word(self, by_take: Floats, number: int) -> float:
        first, second = np.resize(np.sort(by_take[self.numbers == number]), 2)
        return float(first + _SECOND_WEIGHT * (second - first))


def nearest_to(cut: Utterance, templates: Templates, cut_short: bool = False) -> Nearest:
    """The nearest word. A doubtful one is tried again with other endpoints.

    `cut_short` says that the word was not over.
    """
    best = templates.nearest(Take.from_utterance(cut), cut_short)
    for retry in (_under_own_noise, _without_knocks):
        if best.doubt > _WORTH_RETRYING and (other := retry(cut)) and other.is_word:
            found = templates.nearest(Take.from_utterance(other), cut_short)
            if found.doubt + _RETRY_DOUBT < best.doubt:
                may_go_on = best.may_go_on or found.may_go_on
                best = Nearest(found.number, found.doubt + _RETRY_DOUBT, may_go_on)
    return best


def _under_own_noise(cut: Utterance) -> Utterance | None:
    """A noise gate opens with the word, and a tight file shows no room beside it."""
    inner = cut.frames[cut.span.start + 2 : cut.span.stop - 2]
    noise = np.maximum(cut.noise, room_noise(inner, _INNER_FRAMES))
    span = word_span(rise_over(noise, cut.frames))
    return replace(cut, noise=noise, span=span) if span else None


def _without_knocks(cut: Utterance) -> Utterance | None:
    rise = rise_over(cut.noise, cut.frames)
    core = word_span(rise, _KNOCK_GAP)
    if core is None or core == cut.span:
        return None
    beside = np.r_[rise[cut.span.start : core.start], rise[core.stop : cut.span.stop]]
    is_syllable = (beside > max(EDGE_RISE, rise.max() - _LOUD_WITHIN)).sum() > _LONGEST_KNOCK
    return None if is_syllable else replace(cut, span=core)
