"""Learning a player's hand during play, from sure throws and from corrections.

Self-training drifts when a model learns from its own guesses. Here a throw is learnt only if the
reader as it was taught is sure of it, so no learnt example can vouch for the next. And such a throw
only rescues hands that would be void: it takes a correction to move a hand from sign to sign.
"""

from collections.abc import Mapping, Sequence

from handmorra.games import Game
from handmorra.hands import Hand
from handmorra.hands.classify.fit import HandFit, fit_names, pack
from handmorra.hands.classify.reader import Reader

BySign = Mapping[str, tuple[bytes, ...]]

# The belief in the thrown sign from which a throw is learnt.
SURE = 0.8
# The least belief in the sign that a correction names. Below it the hand was mistracked, or the
# player did throw what was read.
PLAUSIBLE = 0.002
# Learnt examples of a sign. The oldest goes first, so new light or a new player soon replaces all.
MOST_LEARNT = 10


class Learner:
    """One player's reader, and the fit that it has grown to. The same throws give the same fit."""

    def __init__(self, game: Game, fit: HandFit | None) -> None:
        self._game = game
        self.fit = self._before = fit or HandFit()
        self.reader = Reader(game, self.fit)
        self._judge = Reader(game, self.fit.with_play_of(HandFit()))
        self._thrown: Hand | None = None

    def learn(self, sign: str, hands: Sequence[Hand]) -> None:
        """Take a throw that counted, with the frames that showed it."""
        self._before = self.fit
        seen = [hand for hand in hands if hand.appearance]
        self._thrown = seen[len(seen) // 2] if seen else None
        fit = self.fit
        if familiar := self._with_thrown(fit.familiar, sign, SURE):
            self._adopt(HandFit(fit.examples, fit.substitutes, fit.corrected, familiar))

    def correct(self, meant: str | None) -> None:
        """The last throw was another sign, or none: unlearn it, and learn what was meant."""
        fit = self._before
        if meant and (corrected := self._with_thrown(fit.corrected, meant, PLAUSIBLE)):
            fit = HandFit(fit.examples, fit.substitutes, corrected, fit.familiar)
        self._adopt(fit)

    def _with_thrown(self, examples: BySign, sign: str, least_belief: float) -> BySign | None:
        hand = self._thrown
        if not hand or self._judge.read(hand).belief[sign] < least_belief:
            return None
        name = fit_names(self._game)[sign]
        return {**examples, name: (*examples.get(name, ()), pack(hand))[-MOST_LEARNT:]}

    def _adopt(self, fit: HandFit) -> None:
        if fit is not self.fit:
            self.fit, self.reader = fit, Reader(self._game, fit)


def with_changes(fit: HandFit, before: HandFit, after: HandFit) -> HandFit:
    """`fit`, with the throws that were learnt and unlearnt between `before` and `after`."""

    def changed(held: BySign, old: BySign, new: BySign) -> BySign:
        merged = dict(held)
        for sign in {**old, **new}:
            was, now = old.get(sign, ()), new.get(sign, ())
            kept = [it for it in merged.pop(sign, ()) if it in now or it not in was]
            if examples := (*kept, *(it for it in now if it not in was))[-MOST_LEARNT:]:
                merged[sign] = examples
        return merged

    corrected = changed(fit.corrected, before.corrected, after.corrected)
    familiar = changed(fit.familiar, before.familiar, after.familiar)
    return HandFit(fit.examples, fit.substitutes, corrected, familiar)
