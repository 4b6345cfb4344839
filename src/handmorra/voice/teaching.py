"""Turning a word's takes into its templates, and finding what would go wrong in play."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from handmorra.voice.features import Floats, Floor, features_of
from handmorra.voice.matching import Templates
from handmorra.voice.take import Take
from handmorra.voice.warping import Warp

# The share of a word's other takes in each template: what they agree on is the word.
_BLEND = 0.4
# Powers are averaged under this exponent, near enough to how loud they seem.
_LOUDNESS_EXPONENT = 0.2
# A take is odd if its nearest fellow is this many times as far as the others are from each other,
# and it is at least this unlike them.
_ODD_FACTOR, _ODD_UNLIKENESS = 1.4, 0.8
# Two words are close if they lie under this many times as far apart as one word's takes do, or
# are as alike as two takes of the steadiest speaker.
_CLOSE_FACTOR, _CLOSE_UNLIKENESS = 1.12, 0.3


def odd_take(takes: Sequence[Take]) -> int | None:
    """The one take that is unlike the rest, which agree: a cough, or a slip of the tongue."""
    if len(takes) < 3:
        return None
    nearest = _unlikeness({0: takes}).min(axis=1)
    odd = int(nearest.argmax())
    limit = max(_ODD_UNLIKENESS, _ODD_FACTOR * float(np.delete(nearest, odd).max()))
    return odd if nearest[odd] > limit else None


def blended(takes: Sequence[Take]) -> tuple[Take, ...]:
    """DTW averaging: each take keeps its timing, and is blended with the others aligned to it."""
    if len(takes) == 1:
        return tuple(takes)
    floor = Floor(takes).under()
    features = [features_of(take.padded, floor) for take in takes]
    loudness = [take.padded**_LOUDNESS_EXPONENT for take in takes]
    templates = []
    for own, take in enumerate(takes):
        others = np.zeros_like(loudness[own])
        for other in set(range(len(takes))) - {own}:
            ours, theirs = np.transpose(Warp(features[own], features[other][None]).path())
            np.add.at(others, ours, loudness[other][theirs] / np.bincount(ours)[ours, None])
        mixed = (1 - _BLEND) * loudness[own] + _BLEND * others / (len(takes) - 1)
        bands = mixed[1:-1] ** (1 / _LOUDNESS_EXPONENT)
        templates.append(replace(take, bands=bands.astype(np.float32)))
    return tuple(templates)


def close_words(
    words: Mapping[int, Sequence[Take]], fresh: Collection[int]
) -> list[tuple[int, int]]:
    """The pairs of words that may be taken for each other, of which one at least is fresh.

    Only fresh takes show how much a word varies: the older ones have been blended.
    """
    numbers = Templates(words).numbers
    unlikeness = _unlikeness(words)

    def apart(first: int, second: int) -> float:
        return float(np.median(unlikeness[np.ix_(numbers == first, numbers == second)].min(axis=1)))

    def is_close(first: int, second: int) -> bool:
        spread = apart(first, first) if len(words[first]) > 1 else 0.0
        limit = max(_CLOSE_UNLIKENESS, _CLOSE_FACTOR * spread)
        return first in fresh and apart(first, second) < limit

    return [(a, b) for a, b in combinations(sorted(words), 2) if is_close(a, b) or is_close(b, a)]


def _unlikeness(words: Mapping[int, Sequence[Take]]) -> Floats:
    """Of every take to every other. A take is never its own neighbour."""
    templates = Templates(words)
    table = np.array([templates.unlikeness(it) for said in words.values() for it in said])
    np.fill_diagonal(table, np.inf)
    return table
