"""Fitting the reader to one player, and checking that it helped."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.hands.calibrate.lesson import Lesson, Samples
from handmorra.hands.classify.fit import HandFit, family_of, fit_names, is_built_in, with_fit_names
from handmorra.hands.classify.reader import Reader, clashes
from handmorra.hands.classify.substitutes import rivals_of

# Fewer hands than this are too few to check a fit on.
FEW_SAMPLES = 3
# The share of a sign's hands, read as one other move, at which the two lie close.
CLOSE = 0.2
# The same share at which a substitute is refused.
TOO_CLOSE = 0.5
# The least squared Mahalanobis distance from a new sign to any other. Two sets of photos of one
# pose are mostly under it, and the nearest poses that people tell apart, such as Spock and paper,
# at 10 to 20.
LEAST_SEPARATION = 6.0
# The same to the stone. People's fists differ by up to this, and no other pose comes near one.
LEAST_FROM_STONE = 35.0


class LookalikeError(HandmorraError):
    """The pose that was shown for `sign` cannot be told from `rival`."""

    def __init__(self, sign: str, rival: str) -> None:
        super().__init__(
            f"Your pose for {_the(sign)} cannot be told from {_the(rival)}. "
            "Choose a pose with other fingers out."
        )
        self.sign, self.rival = sign, rival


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


def calibrate(game: Game, samples: Samples, old: HandFit | None = None) -> Calibration:
    """Learn the signs in `samples`, keeping the others of `old`. Nothing is stored.

    Raises HandmorraError if there is no hand, or if a substitute or a new sign looks like
    another move.
    """
    names, game = fit_names(game), with_fit_names(game)
    spelled = {name: sign for sign, name in names.items()}
    samples = {names[sign]: hands for sign, hands in samples.items() if sign in names}
    lesson = Lesson(game, samples, old or HandFit())
    fit = lesson.fit()
    for sign, rival in clashes(game, fit).items():
        if {sign, rival} & set(lesson.samples):
            raise LookalikeError(spelled[sign], spelled[rival])
    if pair := _inseparable(game, fit, lesson):
        raise LookalikeError(*map(spelled.__getitem__, pair))
    rows, warnings = [], []
    for sign, before, after in lesson.trials():
        shares = (_share_right(game, sign, read) for read in (before, after))
        rows.append(SignAccuracy(spelled[sign], *shares))
        mistakes = Counter(read for read in after if read in rivals_of(game, sign))
        for rival, count in mistakes.most_common(1):
            if count >= TOO_CLOSE * len(after) and _is_checked(lesson, fit, sign, rival):
                pair = (sign, rival) if _is_own(fit, sign) else (rival, sign)
                raise LookalikeError(*map(spelled.__getitem__, pair))
            if count >= CLOSE * len(after):
                warnings.append(
                    f"Your {named(spelled[sign])} is sometimes read as {named(spelled[rival])}. "
                    "Make the two more distinct."
                )
    warnings += _too_few(lesson.samples) + _clashes_elsewhere(game, fit)
    substitutes = tuple(spelled[name] for name in lesson.substitutes)
    return Calibration(fit, tuple(rows), tuple(warnings), substitutes)


def named(sign: str) -> str:
    """A sign as it is spoken of: "paper", or "count of 3"."""
    return f"count of {sign}" if sign.isdigit() else sign


def _share_right(game: Game, sign: str, read: Sequence[str]) -> float:
    right = set(game.signs) - set(rivals_of(game, sign))
    return sum(each in right for each in read) / len(read)


def _is_checked(lesson: Lesson, fit: HandFit, sign: str, rival: str) -> bool:
    """Whether a mix-up of these two is a chosen pose's fault, and not that of too few samples."""
    is_enough = len(lesson.samples.get(sign, ())) >= FEW_SAMPLES
    return is_enough and (_is_own(fit, sign) or _is_own(fit, rival))


def _is_own(fit: HandFit, sign: str) -> bool:
    """Whether the player chose this sign's pose, and so can choose another."""
    return sign in fit.substitutes or not is_built_in(sign)


def _inseparable(game: Game, fit: HandFit, lesson: Lesson) -> tuple[str, str] | None:
    """A sign that the networks do not know, with another among whose views it lies."""
    if taught := Reader(game, fit).taught:
        for sign, rival in product(taught.signs, (*taught.shapes, *taught.signs)):
            least = LEAST_FROM_STONE if rival == "stone" else LEAST_SEPARATION
            is_new = sign != rival and not lesson.samples.keys().isdisjoint((sign, rival))
            if is_new and taught.separation(sign, rival) < least:
                return sign, rival
    return None


def _the(sign: str) -> str:
    return f"the {named(sign)}" if sign.isdigit() or sign == "well" else sign


def _too_few(samples: Samples) -> list[str]:
    few = [named(sign) for sign, hands in samples.items() if len(hands) < FEW_SAMPLES]
    return [f"Few hands show your {' and '.join(few)}. Five views do better."] if few else []


def _clashes_elsewhere(game: Game, fit: HandFit) -> list[str]:
    related = [other for other in map(load_game, GAME_NAMES) if family_of(other) == family_of(game)]
    return [
        f"In {other.name} your pose for {_the(sign)} looks like {_the(rival)}, and is not used."
        for other in related
        for sign, rival in clashes(other, fit).items()
    ]
