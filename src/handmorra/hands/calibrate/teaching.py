"""Teaching or forgetting one sign, while every other sign keeps its examples."""

from collections.abc import Mapping, Sequence
from statistics import mode

from handmorra.games import Game
from handmorra.hands.calibrate.calibration import LookalikeError, calibrate
from handmorra.hands.classify.fit import HandFit, fit_names
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.classify.substitutes import rivals_of
from handmorra.hands.hand import Hand

# A hand that plays as another move, with less belief than this in its own sign, is plainly that
# move. Signs that are merely misread nearly always keep more.
PLAINLY_NOT = 0.01


def teach(game: Game, sign: str, hands: Sequence[Hand], old: HandFit) -> HandFit:
    """`old`, with these hands as the sign's examples. Raises LookalikeError for another move."""
    # A hand has no appearance while its pose is changing, and is then no example of anything.
    hands = [hand for hand in hands if hand.appearance] or hands
    others = _plainly_other(game, sign, hands)
    if 2 * others.count(None) > len(hands):
        hands = [hand for hand, other in zip(hands, others, strict=True) if other is None]
    elif sign not in game.taught_signs:
        raise LookalikeError(sign, mode(filter(None, others)))
    return calibrate(game, {sign: hands}, old).fit


def _plainly_other(game: Game, sign: str, hands: Sequence[Hand]) -> list[str | None]:
    """For each hand, the other move that it shows, if any: a fist may not have opened yet."""
    rivals = rivals_of(game, sign)
    if sign in game.taught_signs:
        # Until it is taught, a new sign reads as the shape nearest to it, as Spock does as paper.
        rivals = [rival for rival in rivals if fit_names(game)[rival] == "stone"]
    return [
        it.sign if played(it) in rivals and it.belief[sign] < PLAINLY_NOT else None
        for it in Reader(game).read_all(hands)
    ]


def with_sign_of(fit: HandFit, other: HandFit, name: str) -> HandFit:
    """`fit`, with all that it knows of one sign taken from `other`. An empty `other` forgets it."""

    def mixed(
        own: Mapping[str, tuple[bytes, ...]], new: Mapping[str, tuple[bytes, ...]]
    ) -> dict[str, tuple[bytes, ...]]:
        kept = {sign: examples for sign, examples in own.items() if sign != name}
        return kept | ({name: new[name]} if name in new else {})

    return HandFit(
        mixed(fit.examples, other.examples),
        (fit.substitutes - {name}) | (other.substitutes & {name}),
        mixed(fit.corrected, other.corrected),
        mixed(fit.familiar, other.familiar),
    )


def learnt_signs(game: Game, fit: HandFit) -> list[str]:
    """The game's signs of which the fit has any example, taught or from play."""
    known = {*fit.examples, *fit.corrected, *fit.familiar}
    return [sign for sign, name in fit_names(game).items() if name in known]
