"""Fitting the reader to one player, and checking that it helped."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.hands.calibrate.lesson import Lesson, Samples
from handmorra.hands.classify.fit import HandFit, family_of
from handmorra.hands.classify.network import Network, shipped_network
from handmorra.hands.classify.reader import clashes
from handmorra.hands.classify.substitutes import rivals_of

# Fewer hands than this are too few to check a fit on.
FEW_SAMPLES = 3
# The share of a sign's hands, read as one other move, at which the two lie close.
CLOSE = 0.2
# The same share at which a substitute is refused.
TOO_CLOSE = 0.5


class SignAccuracy(NamedTuple):
    """The share of a sign's hands that are read right, and clearly enough to be played."""

    sign: str
    before: float
    after: float


@dataclass(frozen=True)
class Calibration:
    fit: HandFit
    rows: tuple[SignAccuracy, ...]
    warnings: tuple[str, ...]
    # The signs of this run that the player shows by a pose of their own.
    substitutes: tuple[str, ...]

    @property
    def is_worse(self) -> bool:
        return round(sum(row.after - row.before for row in self.rows), 9) < 0


def calibrate(
    game: Game,
    samples: Samples,
    tests: Samples | None = None,
    old: HandFit | None = None,
    network: Network | None = None,
) -> Calibration:
    """Learn the signs in `samples`, keeping the others of `old`. Nothing is stored.

    Raises HandmorraError if there is no hand, or if a substitute looks like another move.
    """
    lesson = Lesson(game, samples, old or HandFit(), network or shipped_network())
    fit = lesson.fit()
    for sign, rival in clashes(game, fit, lesson.network).items():
        if {sign, rival} & set(lesson.samples):
            raise _refusal(sign, rival)
    rows, warnings = [], []
    for sign, before, after in lesson.trials(fit, tests or {}):
        rows.append(
            SignAccuracy(sign, _share_right(game, sign, before), _share_right(game, sign, after))
        )
        mistakes = Counter(read for read in after if read in rivals_of(game, sign))
        for rival, count in mistakes.most_common(1):
            if count >= TOO_CLOSE * len(after) and _is_checked(lesson, fit, sign, rival):
                raise _refusal(*((sign, rival) if sign in fit.substitutes else (rival, sign)))
            if count >= CLOSE * len(after):
                warnings.append(
                    f"Your {named(sign)} is sometimes read as {named(rival)}. "
                    "Make the two more distinct."
                )
    warnings += _too_few(lesson.samples) + _clashes_elsewhere(game, fit, lesson.network)
    return Calibration(fit, tuple(rows), tuple(warnings), lesson.substitutes)


def named(sign: str) -> str:
    """A sign as it is spoken of: "paper", or "count of 3"."""
    return f"count of {sign}" if sign.isdigit() else sign


def _share_right(game: Game, sign: str, read: Sequence[str]) -> float:
    right = set(game.signs) - set(rivals_of(game, sign))
    return sum(each in right for each in read) / len(read)


def _is_checked(lesson: Lesson, fit: HandFit, sign: str, rival: str) -> bool:
    """Whether a mix-up of these two is a substitute's fault, and not that of too few samples."""
    is_enough = len(lesson.samples.get(sign, ())) >= FEW_SAMPLES
    return is_enough and not fit.substitutes.isdisjoint((sign, rival))


def _refusal(sign: str, rival: str) -> HandmorraError:
    return HandmorraError(
        f"Your pose for {_the(sign)} cannot be told from {_the(rival)}. "
        "Choose a pose with other fingers out."
    )


def _the(sign: str) -> str:
    return f"the {named(sign)}" if sign.isdigit() or sign == "well" else sign


def _too_few(samples: Samples) -> list[str]:
    few = [named(sign) for sign, hands in samples.items() if len(hands) < FEW_SAMPLES]
    return [f"Few hands show your {' and '.join(few)}. Five views do better."] if few else []


def _clashes_elsewhere(game: Game, fit: HandFit, network: Network) -> list[str]:
    related = [other for other in map(load_game, GAME_NAMES) if family_of(other) == family_of(game)]
    return [
        f"In {other.name} your pose for {_the(sign)} looks like {_the(rival)}, and is not used."
        for other in related
        for sign, rival in clashes(other, fit, network).items()
    ]
