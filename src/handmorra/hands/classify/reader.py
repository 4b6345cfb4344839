"""From a hand's landmarks to what it shows."""

from handmorra.games import MorraGame
from handmorra.games.game import Game
from handmorra.hands.classify.exemplars import ExemplarPrior
from handmorra.hands.classify.features import landmarks_of
from handmorra.hands.classify.fit import HandFit, unpack
from handmorra.hands.classify.network import Network, shipped_network
from handmorra.hands.classify.scores import Answers, PoseScores
from handmorra.hands.classify.substitutes import mistaken_for
from handmorra.hands.hand import Hand, Points
from handmorra.hands.reading import NONE, Reading

# The least confidence that may be played. Below it, a reading is wrong about as often as right.
CLEAR = 0.6


class Reader:
    def __init__(
        self, game: Game, fit: HandFit | None = None, network: Network | None = None
    ) -> None:
        """`network` stands in for the shipped one, to measure it on hands that it never saw."""
        self._game = game
        self._network = network or shipped_network()
        self._answers = Answers(game)
        self._prior = self._prior_of(fit or HandFit())

    def read(self, hand: Hand) -> Reading:
        return self.read_all(landmarks_of(hand)[None])[0]

    def read_all(self, landmarks: Points) -> list[Reading]:
        """The readings of many hands, each as `landmarks_of` gives it."""
        scores = PoseScores.of(landmarks, self._network)
        chances = self._answers.chances(scores)
        if self._prior:
            chances = self._prior.swayed(chances, scores)
        counts = (chances if isinstance(self._game, MorraGame) else scores.counts()).argmax(axis=1)
        return list(map(self._reading, chances.tolist(), counts.tolist()))

    def _reading(self, chances: list[float], fingers: int) -> Reading:
        named = dict(zip(self._answers.names, chances, strict=True))
        belief = {sign: named.pop(sign) for sign in self._game.signs}
        belief[NONE] = float(sum(named.values()))
        gesture = NONE if isinstance(self._game, MorraGame) else max(belief, key=belief.__getitem__)
        return Reading(gesture, fingers, belief)

    def _prior_of(self, fit: HandFit) -> ExemplarPrior | None:
        scored = score_examples(self._game, fit, self._network)
        unusable = clashes(self._game, fit, self._network)
        usable = {sign: each for sign, each in scored.items() if sign not in unusable}
        return ExemplarPrior(self._answers, usable, fit.substitutes) if usable else None


def score_examples(game: Game, fit: HandFit, network: Network) -> dict[str, PoseScores]:
    """Of the fit's examples, for the game's own signs."""
    taught = (sign for sign in game.signs if fit.examples.get(sign))
    return {sign: PoseScores.of(unpack(fit.examples[sign]), network) for sign in taught}


def clashes(game: Game, fit: HandFit, network: Network) -> dict[str, str]:
    """Each substitute that this game cannot use, with the sign that it looks like.

    A fit serves several games, and an OK sign may stand for scissors only where there is no well.
    """
    scored = score_examples(game, fit, network)
    return {
        sign: rival
        for sign in scored
        if sign in fit.substitutes and (rival := mistaken_for(game, sign, scored, fit.substitutes))
    }
