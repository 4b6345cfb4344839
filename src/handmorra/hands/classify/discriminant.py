"""Signs that the networks never learnt, told apart by linear discriminants on a few examples.

Such a sign may lie very near a usual one, as Spock does to paper, and the player need not have
taught that one. So the game ships each usual shape's mean and covariance over many people and
views. Fisher's discriminant between that and the examples' mean then ignores whatever varies within
a shape, such as the view, and keeps what never does, such as a gap between two fingers.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from handmorra.games.shapes import SHAPES
from handmorra.hands.classify.exemplars import nearest
from handmorra.hands.classify.features import Floats
from handmorra.hands.classify.pose_space import shipped_pose_space
from handmorra.hands.classify.scores import PoseScores
from handmorra.hands.hand import Points

# Examples that a usual shape's shipped mean is worth, beside the player's own.
SHIPPED_MEAN = 2
# The cosine to a sign's nearest examples at which a hand is as likely that sign as no move, and the
# log odds for a whole unit of it. Other views of one pose are mostly above 0.7.
ALIKE = 0.45
SHARPNESS = 20.0
# Log odds beyond which nothing is surer, so that none overflows.
SUREST = 30.0


class TaughtSigns:
    """Adds the signs that are known only from examples to the chances of the other answers."""

    def __init__(
        self, names: Sequence[str], examples: Mapping[str, PoseScores], substitutes: Collection[str]
    ) -> None:
        """`names` are the columns of the chances. `examples` may hold usual shapes too."""
        space = self._space = shipped_pose_space()
        self._places = {s: space.places(it.landmarks, it.embedding) for s, it in examples.items()}
        self._substitutes = substitutes
        self.signs = [sign for sign in examples if sign not in SHAPES]
        self.shapes = [sign for sign in names if sign in SHAPES]
        self._columns, self._shape_columns = (
            [names.index(sign) for sign in group] for group in (self.signs, self.shapes)
        )
        self._directions = [space.directions(examples[it].embedding) for it in self.signs]
        means = np.array([self._mean(sign) for sign in self.signs])
        # Against each other, the signs share one covariance. Each is a weight vector and a bias.
        among = means @ space.precisions[-1]
        self._among = among.T, -(among * means).sum(axis=1) / 2
        pairs = [(self._mean(sign), shape) for sign in self.signs for shape in self.shapes]
        ways = [self._precision(shape) @ (mean - self._mean(shape)) for mean, shape in pairs]
        middles = [(mean + self._mean(shape)) / 2 for mean, shape in pairs]
        against = np.reshape(ways, (len(pairs), means.shape[1]))
        self._against = against.T, -(against * np.reshape(middles, against.shape)).sum(axis=1)

    def added(self, chances: Points, scores: PoseScores) -> Points:
        places = self._space.places(scores.landmarks, scores.embedding).astype(np.float64)
        directions = self._space.directions(scores.embedding)
        cosines = np.column_stack([nearest(directions @ it.T) for it in self._directions])
        # Log odds of each sign: against no move, and against each usual shape.
        alike = SHARPNESS * (cosines - ALIKE)
        against = (places @ self._against[0] + self._against[1]).reshape(*alike.shape, -1)
        against = np.minimum(against, alike[..., None]).clip(-SUREST)
        shapes = chances[:, self._shape_columns]
        no_move = (1 - shapes.sum(axis=1, keepdims=True)).clip(0)
        odds = 1 / (no_move * np.exp(-alike) + (shapes[:, None] * np.exp(-against)).sum(axis=2))
        among = places @ self._among[0] + self._among[1]
        shares = np.exp(among - among.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        added = chances.copy()
        added[:, self._columns] = shares * (shares * odds).sum(axis=1, keepdims=True)
        return added / added.sum(axis=1, keepdims=True)

    def separation(self, sign: str, rival: str) -> float:
        """The squared Mahalanobis distance between two signs, less what chance adds to it."""
        precision = self._precision(rival)
        apart = self._mean(sign) - self._mean(rival)
        scatter = 0.0
        for each in {sign, rival} & self._places.keys():
            if len(places := self._places[each]) > 1:
                off = places - places.mean(axis=0)
                variance = float(((off @ precision) * off).sum()) / (len(places) - 1)
                scatter += variance * len(places) / (len(places) + self._shipped_weight(each)) ** 2
        return float(apart @ precision @ apart) - scatter

    def _shipped_weight(self, sign: str) -> int:
        return SHIPPED_MEAN if sign in SHAPES and sign not in self._substitutes else 0

    def _mean(self, sign: str) -> Floats:
        places = list(self._places.get(sign, ()))
        if weight := self._shipped_weight(sign):
            places += weight * [self._space.means[SHAPES.index(sign)]]
        return np.asarray(np.mean(places, axis=0))

    def _precision(self, sign: str) -> Floats:
        is_usual = self._shipped_weight(sign) > 0
        return np.asarray(self._space.precisions[SHAPES.index(sign) if is_usual else -1])
