"""The forecast of the rival's next move, by prediction with expert advice.

An *expert* is one of the history's forecasts, of the rival or of us as the rival may see us,
taken at a level of second-guessing. A *judge* is an online learner that weighs the experts. The
judges and the prior are then weighed against each other by how they have done.
"""

from abc import ABC, abstractmethod

import numpy as np

from handmorra.games import Game
from handmorra.opponents.duel import Duel, DuelRound, duels_of
from handmorra.opponents.history import Cue, History, Singles
from handmorra.opponents.prior import Prior, PriorFeatures
from handmorra.theory.mixes import Floats, scoring_moves, softmax

# Weights under exp(-40) count for nothing, and would turn into slow denormal numbers.
_LEAST_SCORE = -40

# With three shapes, a fourth level of second-guessing is the first again.
LEVELS = 3
# Nats against an expert for each step up in length, and for any second-guessing: the plain
# explanation is tried first.
LENGTH_HANDICAP = 1.0
GUESSING_HANDICAP = 3.0
# Nats by which the prior and the likelihood judge lead the other judges at the start. The prior
# was fitted on shapes, so it leads only there.
HEAD_STARTS_IN_SHAPES = (6.0, 3.0)
HEAD_STARTS_IN_NUMBERS = (2.5, 5.0)
# Nats earned for a point that a forecast's best answer won, and for a nat of its likelihood.
PAYOFF_WEIGHT = 0.4
LIKELIHOOD_WEIGHT = 0.15
# The share of that standing which outlasts a round.
RETENTION = 0.99
# Added to a forecast's probability, so that one surprise cannot cost more than four nats.
_LEAST_ODDS = 0.02
# A best answer is shared between answers within about 1/30 of a point.
_SHARPNESS = 30


class Judge(ABC):
    """Turns the experts' forecasts, laid out as values by experts, into one for each schedule."""

    # A learning rate, and the share of what was learnt that outlasts a round. There are several, so
    # that no one rate has to suit every rival.
    SCHEDULES: tuple[tuple[float, float], ...]

    def __init__(self, gains: Singles, handicaps: Singles) -> None:
        """`handicaps` holds, for each expert, how unlikely it is beforehand, in nats."""
        self._gains = gains
        self._handicaps = handicaps
        self._rates, self._retentions = np.array(self.SCHEDULES, dtype=np.float32).T[..., None]
        self._scores = np.zeros((len(self.SCHEDULES), len(handicaps)), dtype=np.float32)

    def verdicts(self, forecasts: Singles) -> Singles:
        return _normalised(self._scores - self._handicaps, axis=1) @ forecasts.T

    def learn(self, forecasts: Singles, came: int) -> None:
        """Take in the value that came after the last `verdicts`."""
        self._scores = self._scores * self._retentions + self._rates * self._merit(forecasts, came)

    def leader(self) -> int:
        """The expert that the first schedule trusts most."""
        return int((self._scores[0] - self._handicaps).argmax())

    @abstractmethod
    def _merit(self, forecasts: Singles, came: int) -> Singles:
        """What each expert earned in the round."""


class PayoffJudge(Judge):
    """Hedge: trusts the experts whose advice would have won, however vague their forecasts."""

    SCHEDULES = ((0.3, 1.0), (1.0, 0.9))
    # An expert's advice is its best answer, shared between answers within about 1/20 of a point.
    _SHARPNESS = 20

    def _merit(self, forecasts: Singles, came: int) -> Singles:
        advice = _normalised(self._SHARPNESS * (self._gains @ forecasts), axis=0)
        return self._gains[:, came] @ advice


class LikelihoodJudge(Judge):
    """Bayes: trusts the experts that were least surprised. It is the quickest on plain habits."""

    SCHEDULES = ((0.9, 0.995),)
    # The share of rounds in which any rival strays, so that one surprise cannot ruin an expert.
    _STRAYING = 0.06

    def _merit(self, forecasts: Singles, came: int) -> Singles:
        return np.log((1 - self._STRAYING) * forecasts[came] + self._STRAYING / len(forecasts))


class BlendJudge(Judge):
    """Logistic regression: adds up weak signs, as against a rival who uses several predictors."""

    SCHEDULES = ((0.00025, 1.0), (0.001, 0.999), (0.003, 0.98))
    # Only the direction in which an expert leans counts, as it does for a rival who acts on the
    # likeliest move. A leaning under this size is too faint to have one.
    _FAINT = 0.02

    def verdicts(self, forecasts: Singles) -> Singles:
        leanings = forecasts - 1 / len(forecasts)
        self._leanings = leanings / (np.sqrt((leanings**2).sum(axis=0)) + self._FAINT)
        self._verdicts = _normalised(self._scores @ self._leanings.T, axis=1)
        return self._verdicts

    def _merit(self, forecasts: Singles, came: int) -> Singles:
        return self._leanings[came] - self._verdicts @ self._leanings


def _normalised(scores: Singles, axis: int) -> Singles:
    weights = np.exp(np.maximum(scores - scores.max(axis, keepdims=True), _LEAST_SCORE))
    return weights / weights.sum(axis, keepdims=True)


class Forecaster:
    """Predicts one part of the rival's next move, by prediction with expert advice."""

    def __init__(self, duel: Duel, prior: Prior) -> None:
        self.duel = duel
        self._prior = prior
        self._history = History(duel)
        self._features = PriorFeatures(duel)
        levels = [np.linalg.matrix_power(duel.second_guess, level) for level in range(LEVELS)]
        # By side and level: from a forecast of that side's value to one of the rival's value.
        self._readings = np.array([levels, duel.their_answer @ levels], dtype=np.float32).mT
        self._layout = (2, LEVELS, *self._history.forecasts().shape[2:])
        side, level, length, _, _ = np.indices(self._layout).reshape(len(self._layout), -1)
        handicaps = LENGTH_HANDICAP * length + GUESSING_HANDICAP * (side + level > 0)
        given = duel.gains.astype(np.float32), handicaps.astype(np.float32)
        self._bayes = LikelihoodJudge(*given)
        self._judges = (self._bayes, PayoffJudge(*given), BlendJudge(*given))
        self._look_ahead()
        self._standings = np.zeros(len(self._verdicts))
        is_shapes = duel.ours is duel.theirs
        self._standings[:2] = HEAD_STARTS_IN_SHAPES if is_shapes else HEAD_STARTS_IN_NUMBERS

    def forecast(self) -> Floats:
        """Probabilities over `duel.theirs.values`."""
        return softmax(self._standings) @ self._verdicts

    def ground(self) -> str:
        """For a clue: what the best expert goes by, or the prior while that is trusted more."""
        if softmax(self._standings)[0] > 0.5:
            return "people"
        side, level, length, cue, _ = np.unravel_index(self._bayes.leader(), self._layout)
        if side or level:
            return "outguessing"
        if self._history.cues[cue] is Cue.CLOCK:
            return "rhythm"
        return "like_rounds" if length else "so_far"

    def learn(self, throw: DuelRound) -> None:
        gains = self.duel.gains
        won = softmax(_SHARPNESS * self._verdicts @ gains.T) @ gains[:, throw.theirs]
        likelihood = np.log(self._verdicts[:, throw.theirs] + _LEAST_ODDS)
        self._standings *= RETENTION
        self._standings += PAYOFF_WEIGHT * won + LIKELIHOOD_WEIGHT * likelihood
        for judge in self._judges:
            judge.learn(self._experts, throw.theirs)
        self._history.add(throw)
        self._features.add(throw)
        self._look_ahead()

    def _look_ahead(self) -> None:
        size = len(self.duel.gains)
        forecasts = self._history.forecasts()
        readings = self._readings @ forecasts.reshape(2, 1, size, -1)
        self._experts = readings.transpose(2, 0, 1, 3).reshape(size, -1)
        features = self._features.features(self._history, forecasts)
        people = self._prior.forecast(self.duel.theirs.values, features)
        self._verdicts = np.vstack([people, *(j.verdicts(self._experts) for j in self._judges)])


class MoveForecaster:
    """Predicts the rival's whole move, taking its parts to be independent."""

    def __init__(self, game: Game, prior: Prior) -> None:
        self._game = game
        self.parts = [Forecaster(duel, prior) for duel in duels_of(game)]

    def learn(self, own: int, other: int) -> None:
        for part in self.parts:
            if throw := part.duel.throw(own, other):
                part.learn(throw)

    def gains(self) -> Floats:
        """What each of our moves is expected to gain in the next round."""
        expected = scoring_moves(self._game)
        for part in self.parts:
            expected *= part.duel.theirs.members @ part.forecast()
        return self._game.payoffs @ expected / expected.sum()
