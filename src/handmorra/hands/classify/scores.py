"""What the networks make of some hands, before anything is known of the player."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from handmorra.games.game import Game
from handmorra.hands.classify.features import Floats, features
from handmorra.hands.classify.fit import COUNTS, family_of
from handmorra.hands.classify.network import shipped_network
from handmorra.hands.hand import POSES, Answer, Points
from handmorra.hands.reading import NONE

# The log odds are divided by this. On sources that it never saw, the network is that much too sure.
TEMPERATURE = 1.5
# What a pose that is no shape weighs against one that is. The network learns from many such
# poses, but a player nearly always means a move.
NO_SHAPE = 0.15
# The same for four fingers, which are more often paper with a misplaced thumb.
FOLDED_THUMB = 0.02
# The same for an OK sign in a game without the well, where it is seldom anything but a misreading.
STRAY_RING = 0.1
# The same for a tube as the well: it is only one of two ways to make that, and a fist is near it.
TUBE = 0.6
# The power of the landmarks' probabilities in their product with the sign network's.
LANDMARK_POWER = 0.85
# The share of hands whose landmarks are simply wrong, so that they alone never rule a sign out.
MISTRACKED = 0.005

_SETS = np.array(list(product((0.0, 1.0), repeat=5)))
_COUNT_OF_SET = np.eye(len(COUNTS))[_SETS.sum(axis=1).astype(int)]


@dataclass(frozen=True, eq=False)
class PoseScores:
    """What landmarks alone say, one row for each hand."""

    # Hands by (image, world) by 21 by 3.
    landmarks: Points
    # The probability of each of POSES.
    poses: Points
    # The probability that each finger is out, thumb first.
    out: Points
    # Where the hand lies among all hands: near ones look alike to the network.
    embedding: Floats

    @classmethod
    def of(cls, landmarks: Points) -> Self:
        logits, embedding = shipped_network().logits(features(landmarks))
        odds = np.exp(logits.clip(-40, 40) / TEMPERATURE)
        poses, out = odds[:, : len(POSES)], odds[:, len(POSES) :]
        poses = poses / poses.sum(axis=1, keepdims=True)
        return cls(landmarks, poses, out / (1 + out), embedding)

    def counts(self) -> Points:
        """The probability of 0 to 5 fingers. Each is judged on its own, so any set counts."""
        out = self.out[:, None]
        return np.where(_SETS, out, 1 - out).prod(axis=2) @ _COUNT_OF_SET


@dataclass(frozen=True, eq=False)
class JointScores:
    """What landmarks and the sign network say together, as a product of experts."""

    poses: Points
    _counts: Points

    @classmethod
    def of(cls, scores: PoseScores, answers: Sequence[Answer | None]) -> Self:
        """A hand with no answer goes by its landmarks alone."""
        poses, counts = scores.poses.copy(), scores.counts()
        for row, answer in enumerate(answers):
            if answer:
                for chances, logs in ((poses, answer.poses), (counts, answer.counts)):
                    landmarks = (chances[row] + MISTRACKED) ** (LANDMARK_POWER * answer.trust)
                    chances[row] = landmarks * np.exp(logs)
        return cls(*(it / it.sum(axis=1, keepdims=True) for it in (poses, counts)))

    def counts(self) -> Points:
        return self._counts


class Answers:
    """All that a hand may be taken for in one game: its shapes and NONE, or every count."""

    def __init__(self, game: Game) -> None:
        self._are_counts = family_of(game) == "counts"
        self.names: Sequence[str] = COUNTS if self._are_counts else (*game.signs, NONE)
        meanings = {"four": (NONE, FOLDED_THUMB), "other": (NONE, NO_SHAPE)}
        if "well" in game.signs:
            meanings |= {"ring": ("well", 1.0), "tube": ("well", TUBE)}
        else:
            meanings |= {"ring": (NONE, STRAY_RING), "tube": ("stone", 1.0)}
        self._weights = np.array(
            [
                [weight * (name == (sign if sign in self.names else NONE)) for name in self.names]
                for sign, weight in (meanings.get(pose, (pose, 1.0)) for pose in POSES)
            ]
        )

    def chances(self, scores: PoseScores | JointScores) -> Points:
        """Hands by `names`. A sign that the networks do not know has none."""
        if self._are_counts:
            return scores.counts()
        weighed = scores.poses @ self._weights
        return weighed / weighed.sum(axis=1, keepdims=True)
