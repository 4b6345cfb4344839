"""From a hand to what it shows: the networks' opinion first, then the player's examples."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from handmorra.games.game import Game
from handmorra.hands.classify.discriminant import TaughtSigns
from handmorra.hands.classify.exemplars import Descriptors, ExemplarPrior
from handmorra.hands.classify.features import landmarks_of
from handmorra.hands.classify.fit import (
    HandFit,
    appearance_of,
    fit_names,
    is_built_in,
    unpack,
    with_fit_names,
)
from handmorra.hands.classify.scores import Answers, JointScores, PoseScores
from handmorra.hands.classify.substitutes import Substitutes, mistaken_for
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE, Reading

# The least confidence that may be played. Below it, a reading is wrong about as often as right.
CLEAR = 0.6


class Reader:
    """Reads hands for one game and one player."""

    def __init__(self, game: Game, fit: HandFit | None = None) -> None:
        self._names, self._counts = fit_names(game), game.calling is not None
        game, fit = with_fit_names(game), fit or HandFit()
        self._answers = answers = Answers(game)
        unusable = clashes(game, fit)
        known = {
            sign: examples
            for sign in game.signs
            if sign not in unusable and (examples := fit.labelled(sign))
        }
        familiar = {sign: fit.familiar[sign] for sign in game.signs if sign in fit.familiar}
        taught, thrown = (
            {sign: _descriptors(each) for sign, each in group.items() if is_built_in(sign)}
            for group in (known, familiar)
        )
        most_out = {
            sign: _scores(known.get(sign, ()) + familiar.get(sign, ())).out.max(axis=0)
            for sign in {*known, *familiar}
        }
        self._prior = (
            ExemplarPrior(answers.names, taught, thrown, most_out) if taught or thrown else None
        )
        replaced = {sign: _scores(fit.examples[sign]) for sign in fit.substitutes & known.keys()}
        self._substitutes = Substitutes(answers, replaced) if replaced else None
        self._last: tuple[object, Reading] | None = None
        self.taught: TaughtSigns | None = None
        if not all(map(is_built_in, known)):
            scored = {sign: _scores(examples) for sign, examples in known.items()}
            self.taught = TaughtSigns(answers.names, scored, replaced.keys())

    def read(self, hand: Hand) -> Reading:
        # The tracker repeats a hand whose pixels have not changed.
        seen = hand.answer, hand.appearance, hand.aspect, hand.image.tobytes(), hand.world.tobytes()
        if self._last is None or self._last[0] != seen:
            self._last = seen, self.read_all([hand])[0]
        return self._last[1]

    def read_all(self, hands: Sequence[Hand]) -> list[Reading]:
        scores = PoseScores.of(np.array([landmarks_of(hand) for hand in hands]))
        joint = JointScores.of(scores, [hand.answer for hand in hands])
        chances = self._answers.chances(joint)
        if self._prior:
            descriptors = Descriptors.of(scores.embedding, [hand.appearance for hand in hands])
            chances = self._prior.swayed(chances, descriptors, scores.out)
        if self._substitutes:
            chances = self._substitutes.added(chances, scores)
        if self.taught:
            chances = self.taught.added(chances, scores)
        counts = (chances if self._counts else joint.counts()).argmax(axis=1)
        return list(map(self._reading, chances.tolist(), counts.tolist()))

    def _reading(self, chances: list[float], fingers: int) -> Reading:
        named = dict(zip(self._answers.names, chances, strict=True))
        belief = {sign: named.pop(name) for sign, name in self._names.items()}
        belief[NONE] = float(sum(named.values()))
        gesture = NONE if self._counts else max(belief, key=belief.__getitem__)
        return Reading(gesture, fingers, belief)


def played(reading: Reading) -> str:
    """The sign that a reading would play, or NONE if it is too doubtful."""
    return reading.sign if reading.confidence >= CLEAR else NONE


# A reader is made anew after each throw that it learns from, when only one sign has changed.
@lru_cache(maxsize=64)
def _scores(examples: tuple[bytes, ...]) -> PoseScores:
    return PoseScores.of(unpack(examples))


@lru_cache(maxsize=64)
def _descriptors(examples: tuple[bytes, ...]) -> Descriptors:
    return Descriptors.of(_scores(examples).embedding, list(map(appearance_of, examples)))


def clashes(game: Game, fit: HandFit) -> dict[str, str]:
    """Each substitute that this game cannot use, with the sign that it looks like.

    A fit serves several games, and an OK sign may stand for scissors only where there is no well.
    """
    scored = {sign: _scores(fit.examples[sign]) for sign in game.signs if sign in fit.examples}
    return {
        sign: rival
        for sign in scored
        if sign in fit.substitutes and (rival := mistaken_for(game, sign, scored, fit.substitutes))
    }
