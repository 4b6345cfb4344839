"""How a player's own examples sway the reader: a nearest-neighbour prior over appearances.

A sign's odds are multiplied by an exponential of the cosine from the hand to that sign's nearest
examples. A hand that is like no example, as a stranger's is, keeps the chances that it had.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from handmorra.hands.classify.appearance import shipped_projection
from handmorra.hands.classify.features import Floats
from handmorra.hands.classify.pose_space import shipped_pose_space, unit
from handmorra.hands.hand import APPEARANCE_SIZE, Points
from handmorra.hands.reading import NONE

# Log odds for a whole unit of cosine. From about 20 on, wrong moves rise.
SHARPNESS = 15.0
# The cosine of two hands that have little in common. An example pulls only above it.
UNRELATED = 0.15
# Examples whose cosines are averaged, so that one mistracked example decides nothing.
NEIGHBOURS = 2
# The least share that a sign starts from, so that examples can overturn a misreading.
BENEFIT = 0.02
# The cosine that a sign with no examples is granted, as if it had some a little way off. It would
# otherwise lose its hands to the nearest sign that has them.
UNSEEN = 0.55
# The most that the signs gain on NONE, so that a pose that is plainly no move stays none.
MOST_GAIN = 25.0
# Examples from which a sign is judged by them alone. With fewer it keeps the benefit of UNSEEN.
ENOUGH = 4
# The cosine above which a hand is one that the player has thrown before.
FAMILIAR = 0.45
# The most that such a hand gains on NONE. It trades a few voids for near poses being played.
FAMILIAR_GAIN = 4.0
# How much likelier than in any example a finger may be out, before the hand is another pose.
EXTRA_FINGER = 0.15

_TINY = float(np.finfo(float).tiny)


class Descriptors(NamedTuple):
    """Unit vectors by which hands are compared, a row for each."""

    # From its landmarks.
    pose: Floats
    # From its appearance, or zeros if it has none from this sign network.
    look: Floats

    @classmethod
    def of(cls, embedding: Floats, appearances: Sequence[str | None]) -> Self:
        look = np.zeros((len(embedding), APPEARANCE_SIZE), np.float32)
        seen = {row: it for row, it in enumerate(appearances) if it and len(it) == APPEARANCE_SIZE}
        look[list(seen)] = unit(shipped_projection().vectors(list(seen.values())))
        return cls(shipped_pose_space().directions(embedding), look)

    def cosines(self, examples: Self) -> Floats:
        """Hands by examples: the mean of the two cosines, where both hands have two."""
        both = np.outer(self.look.any(axis=1), examples.look.any(axis=1))
        return (self.pose @ examples.pose.T + self.look @ examples.look.T) / (1 + both)


def nearest(cosines: Floats) -> Points:
    """From hands by examples, each hand's mean cosine to its nearest examples."""
    return np.sort(cosines, axis=1)[:, -NEIGHBOURS:].mean(axis=1, dtype=np.float64)


class ExemplarPrior:
    """Labelled examples move a hand between signs. Familiar ones only make NONE less likely.

    The familiar ones were labelled by the reader itself, and would otherwise entrench its mistakes.
    """

    def __init__(
        self,
        names: Sequence[str],
        labelled: Mapping[str, Descriptors],
        familiar: Mapping[str, Descriptors],
        most_out: Mapping[str, Points],
    ) -> None:
        """`names` are the columns of the chances, NONE last.

        `most_out` has, for each finger, its greatest probability of being out in a sign's examples.
        """
        self._signs = [name for name in names if name != NONE]
        self._labelled, self._familiar = labelled, familiar
        self._most_out = np.array([most_out.get(sign, np.ones(5)) for sign in self._signs])
        counts = np.array([len(labelled[it].pose) if it in labelled else 0 for it in self._signs])
        self._benefits, self._is_scarce = BENEFIT * (counts > 0), counts < ENOUGH

    def swayed(self, chances: Points, hands: Descriptors, out: Points) -> Points:
        signs, no_move = chances[:, : len(self._signs)], chances[:, len(self._signs) :]
        together = signs.sum(axis=1, keepdims=True) + _TINY
        shares, gain = signs / together, np.ones_like(together)
        if self._labelled:
            cosines = self._nearness(hands, self._labelled)
            unseen = np.minimum(cosines.max(axis=1, keepdims=True), UNSEEN)
            pulls = _pull(np.maximum(cosines, unseen * self._is_scarce) - UNRELATED)
            # The benefit is for hands that are like the sign's examples, and for no others. It is
            # not taken from a sign with too few to answer, or a tight well would take every fist.
            benefits = self._benefits * (shares * ~self._is_scarce).sum(axis=1, keepdims=True)
            shares = shares * pulls + benefits * (_pull(cosines - UNRELATED) - 1)
            gain = shares.sum(axis=1, keepdims=True)
            shares /= gain + _TINY
            # NONE has no examples either, and a relaxed hand is a little like every sign's.
            gain = np.maximum(gain / _pull(np.array(UNSEEN - UNRELATED)), 1)
        if self._familiar:
            pulls = _pull(self._nearness(hands, self._familiar) - FAMILIAR)
            pulls = np.minimum(pulls, FAMILIAR_GAIN)
            gain = np.maximum(gain, (shares * pulls).sum(axis=1, keepdims=True))
        # A fist with its thumb up looks much like a fist, so the fingers have a veto.
        has_no_extra = (out[:, None] - self._most_out).max(axis=2) < EXTRA_FINGER
        gain = np.minimum(gain, MOST_GAIN) ** (shares * has_no_extra).sum(axis=1, keepdims=True)
        swayed = np.hstack([shares * together * gain, no_move])
        return np.asarray(swayed / swayed.sum(axis=1, keepdims=True))

    def _nearness(self, hands: Descriptors, examples: Mapping[str, Descriptors]) -> Points:
        """Hands by signs. A sign with no examples has a cosine of 0 to every hand."""
        none = np.zeros(len(hands.pose))
        return np.column_stack(
            [nearest(hands.cosines(examples[it])) if it in examples else none for it in self._signs]
        )


def _pull(nearer: Points) -> Points:
    return np.exp(SHARPNESS * np.maximum(nearer, 0))
