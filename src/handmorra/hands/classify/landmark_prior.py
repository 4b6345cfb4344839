"""How examples sway the reader by landmarks alone: substitutes, and hands or fits of version 1.

An example pulls the hands near it towards its sign, and a hand that is like no example keeps the
chances that it had. Each reach is a squared distance at which a pull has fallen to 1/e.
"""

from collections.abc import Collection, Mapping

import numpy as np

from handmorra.hands.classify.scores import Answers, PoseScores
from handmorra.hands.hand import Points
from handmorra.hands.reading import NONE

# How many times likelier an ordinary sign becomes for a hand just like one of its examples.
PULL = 1000.0
# The least chance that it then starts from, so that examples can overturn a misreading.
BENEFIT = 0.003
# In the mean of the standardised measures. It is short: this corrects one hand in its usual views.
MEASURES_REACH = 0.15
# Against no shape at all, a sign gains at most this much, so that other poses stay no move.
MOST_OVER_NONE = 10.0
# The odds for a substitute on a hand just like one of its examples.
SUBSTITUTE_ODDS = 100.0
# A substitute must hold in views that were never shown, so it goes by what the network sees in
# it: its embedding, which fingers are out, and the answer that it would have had.
EMBEDDING_REACH = 0.2
VERDICT_REACH = 0.15


class LandmarkPrior:
    def __init__(
        self, answers: Answers, examples: Mapping[str, PoseScores], substitutes: Collection[str]
    ) -> None:
        """`examples` holds the network's opinion of each taught sign's example hands."""
        self._answers = answers
        ordinary = {s: _looks(each) for s, each in examples.items() if s not in substitutes}
        replaced = {s: self._gist(each) for s, each in examples.items() if s in substitutes}
        self._ordinary, self._replaced = (
            _Examples([answers.names.index(sign) for sign in places], list(places.values()))
            for places in (ordinary, replaced)
        )
        # The share of the strongest pull that each answer gets too. A sign loses nothing by having
        # been left out of the calibration.
        shares = {NONE: 1 / MOST_OVER_NONE, **dict.fromkeys(ordinary, 0.0)}
        self._shares = np.array([shares.get(name, 1.0) for name in answers.names])

    def swayed(self, chances: Points, scores: PoseScores) -> Points:
        swayed = chances.copy()
        if columns := self._ordinary.columns:
            pull = PULL * self._ordinary.nearness(_looks(scores))
            swayed[:, columns] += pull * (chances[:, columns] + BENEFIT)
            swayed *= 1 + self._shares * pull.max(axis=1, keepdims=True)
            swayed /= swayed.sum(axis=1, keepdims=True)
        if columns := self._replaced.columns:
            swayed[:, columns] += SUBSTITUTE_ODDS * self._replaced.nearness(self._gist(scores))
        return swayed / swayed.sum(axis=1, keepdims=True)

    def _gist(self, scores: PoseScores) -> Points:
        verdict = np.hstack([scores.out, self._answers.chances(scores)])
        return np.hstack([scores.embedding / EMBEDDING_REACH**0.5, verdict / VERDICT_REACH**0.5])


def _looks(scores: PoseScores) -> Points:
    return scores.measures / np.sqrt(MEASURES_REACH * scores.measures.shape[1])


class _Examples:
    """Some signs' examples, as places in a space whose unit is the reach."""

    def __init__(self, columns: list[int], places: list[Points]) -> None:
        self.columns = columns
        self._places = np.concatenate(places).T if places else np.empty((0, 0))
        self._squares = (self._places**2).sum(axis=0)
        self._starts = np.cumsum([0, *map(len, places)])[:-1]

    def nearness(self, hands: Points) -> Points:
        """Hands by signs: 1 on one of the sign's examples, falling to 0 far from all of them."""
        apart = (hands**2).sum(axis=1, keepdims=True) + self._squares - 2 * hands @ self._places
        return np.exp(-np.minimum.reduceat(apart, self._starts, axis=1))
