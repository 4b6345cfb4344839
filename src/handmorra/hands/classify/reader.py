"""From a hand to what it shows: the networks' opinion first, then the player's examples."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from handmorra.games.game import Game
from handmorra.hands.classify.discriminant import TaughtSigns
from handmorra.hands.classify.exemplars import ExemplarPrior
from handmorra.hands.classify.features import Floats, landmarks_of
from handmorra.hands.classify.fit import (
    HandFit,
    appearance_of,
    fit_names,
    is_built_in,
    unpack,
    with_fit_names,
)
from handmorra.hands.classify.landmark_prior import LandmarkPrior
from handmorra.hands.classify.network import Network, shipped_network
from handmorra.hands.classify.scores import Answers, JointScores, PoseScores
from handmorra.hands.classify.substitutes import mistaken_for
from handmorra.hands.hand import Hand, Points
from handmorra.hands.reading import NONE, Reading

# The least confidence that may be played. Below it, a reading is wrong about as often as right.
CLEAR = 0.6


class Reader:
    """Reads hands for one game and one player. A hand with no appearance goes by its landmarks."""

    def __init__(
        self, game: Game, fit: HandFit | None = None, network: Network | None = None
    ) -> None:
        """`network` stands in for the shipped one, to measure it on hands that it never saw."""
        self._names, self._counts = fit_names(game), game.calling is not None
        game = with_fit_names(game)
        self._network = network or shipped_network()
        self._answers = answers = Answers(game)
        fit = fit or HandFit()
        unusable = clashes(game, fit, self._network)
        known = {
            sign: examples
            for sign in game.signs
            if sign not in unusable and (examples := fit.labelled(sign))
        }
        familiar = {sign: fit.familiar[sign] for sign in game.signs if sign in fit.familiar}
        alike = self._descriptors(known), self._descriptors(familiar)
        most_out = {
            sign: _scores(known.get(sign, ()) + familiar.get(sign, ()), self._network).out.max(
                axis=0
            )
            for sign in {*known, *familiar}
        }
        self._prior = ExemplarPrior(answers.names, *alike, most_out) if any(alike) else None
        taught = score_examples(game, fit, self._network)
        usual = {sign: taught[sign] for sign in known if sign in taught and is_built_in(sign)}
        # What the exemplar prior leaves to landmarks: substitutes, and signs with no appearance.
        left = {
            sign: scores
            for sign, scores in usual.items()
            if sign in fit.substitutes or not appearance_of(fit.examples[sign][0])
        }
        self._blind_prior, self._landmark_prior = (
            LandmarkPrior(answers, each, fit.substitutes) if each else None
            for each in (usual, left)
        )
        self._last: tuple[object, Reading] | None = None
        self.taught: TaughtSigns | None = None
        if not all(map(is_built_in, known)):
            scored = {sign: _scores(examples, self._network) for sign, examples in known.items()}
            self.taught = TaughtSigns(answers.names, scored, fit.substitutes & known.keys())

    def read(self, hand: Hand) -> Reading:
        # The tracker repeats a hand whose pixels have not changed.
        seen = hand.appearance, hand.aspect, hand.image.tobytes(), hand.world.tobytes()
        if self._last is None or self._last[0] != seen:
            appearances = [hand.appearance] if hand.appearance else None
            self._last = seen, self.read_all(landmarks_of(hand)[None], appearances)[0]
        return self._last[1]

    def read_all(
        self, landmarks: Points, appearances: Sequence[str] | None = None
    ) -> list[Reading]:
        """The readings of many hands, each as `landmarks_of` gives it."""
        scores = PoseScores.of(landmarks, self._network)
        joint = JointScores.of(scores, appearances) if appearances else None
        chances = self._answers.chances(joint or scores)
        if joint and self._prior:
            chances = self._prior.swayed(chances, joint.descriptor, scores.out)
        if prior := self._landmark_prior if joint else self._blind_prior:
            chances = prior.swayed(chances, scores)
        if self.taught:
            chances = self.taught.added(chances, scores)
        counts = (chances if self._counts else (joint or scores).counts()).argmax(axis=1)
        return list(map(self._reading, chances.tolist(), counts.tolist()))

    def _descriptors(self, examples: Mapping[str, tuple[bytes, ...]]) -> dict[str, Floats]:
        """Of the built-in signs' examples that have an appearance."""
        return {
            sign: _descriptor(seen, self._network)
            for sign in filter(is_built_in, examples)
            if (seen := tuple(filter(appearance_of, examples[sign])))
        }

    def _reading(self, chances: list[float], fingers: int) -> Reading:
        named = dict(zip(self._answers.names, chances, strict=True))
        belief = {sign: named.pop(name) for sign, name in self._names.items()}
        belief[NONE] = float(sum(named.values()))
        gesture = NONE if self._counts else max(belief, key=belief.__getitem__)
        return Reading(gesture, fingers, belief)


def played(reading: Reading) -> str:
    """The sign that a reading would play, or NONE if it is too doubtful."""
    return reading.sign if reading.confidence >= CLEAR else NONE


def score_examples(game: Game, fit: HandFit, network: Network) -> dict[str, PoseScores]:
    """Of the examples that the player taught, for the game's own signs."""
    taught = (sign for sign in game.signs if fit.examples.get(sign))
    return {sign: _scores(fit.examples[sign], network) for sign in taught}


# A reader is made anew after each throw that it learns from, when only one sign has changed.
@lru_cache(maxsize=64)
def _scores(examples: tuple[bytes, ...], network: Network) -> PoseScores:
    return PoseScores.of(unpack(examples), network)


@lru_cache(maxsize=64)
def _descriptor(examples: tuple[bytes, ...], network: Network) -> Floats:
    return JointScores.of(_scores(examples, network), list(map(appearance_of, examples))).descriptor


def clashes(game: Game, fit: HandFit, network: Network) -> dict[str, str]:
    """Each substitute that this game cannot use, with the sign that it looks like.

    A fit serves several games, and an OK sign may stand for scissors only where there is no well.
    """
    scored = score_examples(game, fit, network) if fit.substitutes else {}
    return {
        sign: rival
        for sign in scored
        if sign in fit.substitutes and (rival := mistaken_for(game, sign, scored, fit.substitutes))
    }
