"""What the networks make of some hands, before anything is known of the player."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from handmorra.games.game import Game
from handmorra.hands.classify.appearance import HEAD_POSES, shipped_head, shipped_projection
from handmorra.hands.classify.features import Floats, features
from handmorra.hands.classify.fit import COUNTS, family_of
from handmorra.hands.classify.geometry import straight_evidence, weigh_ring
from handmorra.hands.classify.network import POSES, Network
from handmorra.hands.classify.pose_space import shipped_pose_space, unit
from handmorra.hands.hand import Points
from handmorra.hands.reading import NONE

# The log odds are divided by this. On sources that it never saw, the network is that much too sure.
TEMPERATURE = 1.5
# What a pose that is no shape weighs against one that is. The network learns from many such
# poses, but a player nearly always means a move.
NO_SHAPE = 0.3
# The same for four fingers, which are more often paper with a misplaced thumb.
FOLDED_THUMB = 0.2
# The same for an OK sign in a game without the well, where it is seldom anything but a misreading.
STRAY_RING = 0.1
# The powers of the landmarks' and the pixels' probabilities in their product. Each is under 1,
# since both come from one network and share its errors. The pixels count fingers less well.
POSE_POWERS = (0.8, 0.5)
COUNT_POWERS = (0.8, 0.35)
# What a pose that is no shape weighs again in that product. The head too learns from many of them.
HEAD_NO_SHAPE = 0.4

_SETS = np.array(list(product((0.0, 1.0), repeat=5)))
_COUNT_OF_SET = np.eye(len(COUNTS))[_SETS.sum(axis=1).astype(int)]
_HEAD_POSE = [HEAD_POSES.index("well" if pose in ("ring", "tube") else pose) for pose in POSES]
_HEAD_WEIGHTS = np.where(np.isin(POSES, ("four", "other")), HEAD_NO_SHAPE, 1.0)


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
    # The standardised features that it was judged on.
    measures: Floats

    @classmethod
    def of(cls, landmarks: Points, network: Network) -> Self:
        rows = features(landmarks)
        measures = network.standardised(rows)
        logits, embedding = network.logits(measures)
        odds = np.exp(logits.clip(-40, 40) / TEMPERATURE + straight_evidence(landmarks))
        poses, out = odds[:, : len(POSES)], odds[:, len(POSES) :]
        poses = weigh_ring(poses / poses.sum(axis=1, keepdims=True), rows)
        return cls(landmarks, poses, out / (1 + out), embedding, measures)

    def counts(self) -> Points:
        """The probability of 0 to 5 fingers. Each is judged on its own, so any set counts."""
        out = self.out[:, None]
        return np.where(_SETS, out, 1 - out).prod(axis=2) @ _COUNT_OF_SET


@dataclass(frozen=True, eq=False)
class JointScores:
    """What landmarks and appearance say together, as a product of experts."""

    poses: Points
    _counts: Points
    _vectors: Floats
    _embedding: Floats

    @classmethod
    def of(cls, scores: PoseScores, appearances: Sequence[str]) -> Self:
        vectors = shipped_projection().vectors(appearances)
        pixels = shipped_head().chances(vectors)
        poses = scores.poses ** POSE_POWERS[0] * pixels[:, 0, _HEAD_POSE] ** POSE_POWERS[1]
        poses *= _HEAD_WEIGHTS
        counts = scores.counts() ** COUNT_POWERS[0] * pixels[:, 1] ** COUNT_POWERS[1]
        poses, counts = (it / it.sum(axis=1, keepdims=True) for it in (poses, counts))
        return cls(poses, counts, vectors, scores.embedding)

    def counts(self) -> Points:
        return self._counts

    @property
    def descriptor(self) -> Floats:
        """Unit vectors, half appearance and half landmarks, by which examples are compared."""
        return unit(
            np.hstack([unit(self._vectors), shipped_pose_space().directions(self._embedding)])
        )


class Answers:
    """All that a hand may be taken for in one game: its shapes and NONE, or every count."""

    def __init__(self, game: Game) -> None:
        self._are_counts = family_of(game) == "counts"
        self.names: Sequence[str] = COUNTS if self._are_counts else (*game.signs, NONE)
        meanings = {"four": (NONE, FOLDED_THUMB), "other": (NONE, NO_SHAPE)}
        if "well" in game.signs:
            meanings |= {"ring": ("well", 1.0), "tube": ("well", 1.0)}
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
