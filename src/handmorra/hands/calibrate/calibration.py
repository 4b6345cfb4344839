"""Fitting the reader to one player: choosing their example hands, and checking that it helped."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, product
from statistics import mode
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.hands import Hand
from handmorra.hands.calibrate.learning import BySign
from handmorra.hands.classify import fit as fits
from handmorra.hands.classify.features import Floats, landmarks_of
from handmorra.hands.classify.fit import MAX_EXAMPLES, HandFit, family_of, fit_names, is_built_in
from handmorra.hands.classify.reader import Reader, clashes, played
from handmorra.hands.classify.scores import Answers, JointScores, PoseScores
from handmorra.hands.classify.substitutes import is_substitute, rivals_of, strays

Samples = Mapping[str, Sequence[Hand]]

# Each fifth of the samples is read by a fit made from the rest.
PARTS = 5
# A hand with less chance than this of being its ordinary sign was mistracked, or is another pose.
STRAY = 0.005
# Hands a sign. More, as from a long video, are thinned: neighbouring frames add nothing.
MOST_SAMPLES = 400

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

# A hand that plays as another move, with less belief than this in its own sign, is plainly that
# move. Signs that are merely misread nearly always keep more.
PLAINLY_NOT = 0.01


class Lesson:
    """One run's samples, and the fits that can be made from them."""

    def __init__(self, game: Game, samples: Samples, old: HandFit) -> None:
        self._game, self._old = game, old
        shown = ((sign, list(samples[sign])) for sign in game.signs if samples.get(sign))
        self.samples = {sign: it[:: math.ceil(len(it) / MOST_SAMPLES)] for sign, it in shown}
        if not self.samples:
            raise HandmorraError("No hand was seen. Try again with more light, nearer the camera.")
        self._scored = {
            sign: PoseScores.of(np.array([landmarks_of(hand) for hand in hands]))
            for sign, hands in self.samples.items()
        }
        # Built-in signs that are shown by a pose that neither landmarks nor pixels accept.
        self.substitutes = tuple(
            sign
            for sign in filter(is_built_in, self.samples)
            if all(is_substitute(game, sign, it) for it in self._opinions(sign))
        )

    def fit(self, without_part: int | None = None) -> HandFit:
        examples = dict(self._old.examples)
        for sign, hands in self.samples.items():
            usable = np.flatnonzero(self._is_true(sign) & (_parts(hands) != without_part))
            chosen = usable[_covering(self._scored[sign].embedding[usable])]
            examples[sign] = tuple(fits.pack(hands[index]) for index in chosen)
        substitutes = (self._old.substitutes - set(self.samples)) | set(self.substitutes)
        examples = {sign: kept for sign, kept in examples.items() if kept}
        # What play had added to a sign goes when the sign is taught anew.
        corrected, familiar = (
            {sign: kept for sign, kept in group.items() if sign not in self.samples}
            for group in (self._old.corrected, self._old.familiar)
        )
        return HandFit(examples, substitutes.intersection(examples), corrected, familiar)

    def trials(self) -> Iterator[tuple[str, list[str], list[str]]]:
        """Each sign, with what was read before and after in hands that were not learnt from."""
        before = Reader(self._game, self._old)
        partial = [Reader(self._game, self.fit(part)) for part in range(PARTS)]
        for sign, hands in self.samples.items():
            left_out = ([*compress(hands, _parts(hands) == part)] for part in range(PARTS))
            parts = map(_played, partial, left_out)
            yield sign, _played(before, hands), [read for part in parts for read in part]

    def _opinions(self, sign: str) -> list[PoseScores | JointScores]:
        scores = self._scored[sign]
        return [scores, JointScores.of(scores, [hand.answer for hand in self.samples[sign]])]

    def _is_true(self, sign: str) -> NDArray[np.bool_]:
        """Which samples show the sign, rather than a hand on its way or a tracking failure."""
        scores = self._scored[sign]
        if not is_built_in(sign):
            return np.ones(len(scores.poses), dtype=bool)
        if sign in self.substitutes:
            return ~strays(self._game, scores)
        answers = Answers(self._game)
        chances = np.maximum(*map(answers.chances, self._opinions(sign)))
        return chances[:, answers.names.index(sign)] >= STRAY


def _parts(hands: Sequence[Hand]) -> NDArray[np.int64]:
    """Runs of neighbours, so that no frame of a video is checked against the frame beside it."""
    return np.arange(len(hands)) * PARTS // len(hands)


def _covering(embedding: Floats) -> list[int]:
    """The few hands that leave every hand nearest to one of them, picked greedily."""
    if len(embedding) <= MAX_EXAMPLES:
        return list(range(len(embedding)))
    cosines = embedding @ embedding.T
    chosen: list[int] = []
    covered = np.zeros(len(embedding))
    for _ in range(MAX_EXAMPLES):
        chosen.append(int(np.maximum(cosines, covered).sum(axis=1).argmax()))
        covered = np.maximum(covered, cosines[chosen[-1]])
    return sorted(set(chosen))


def _played(reader: Reader, hands: Sequence[Hand]) -> list[str]:
    return list(map(played, reader.read_all(hands))) if hands else []


class LookalikeError(HandmorraError):
    """The pose that was shown for `sign` cannot be told from `rival`."""

    def __init__(self, sign: str, rival: str) -> None:
        cause = f"Your pose for {_the(sign)} cannot be told from {_the(rival)}."
        super().__init__(f"{cause} Choose a pose with other fingers out.")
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
    names, game = fit_names(game), fits.with_fit_names(game)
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
        rivals = rivals_of(game, sign)
        right = set(game.signs) - set(rivals)
        shares = (sum(it in right for it in read) / len(read) for read in (before, after))
        rows.append(SignAccuracy(spelled[sign], *shares))
        for rival, count in Counter(it for it in after if it in rivals).most_common(1):
            # A mix-up is refused if it is a chosen pose's fault, and not that of too few samples.
            is_pose = len(after) >= FEW_SAMPLES and (_is_own(fit, sign) or _is_own(fit, rival))
            if count >= TOO_CLOSE * len(after) and is_pose:
                pair = (sign, rival) if _is_own(fit, sign) else (rival, sign)
                raise LookalikeError(*map(spelled.__getitem__, pair))
            if count >= CLOSE * len(after):
                flaw = f"Your {named(spelled[sign])} is sometimes read as {named(spelled[rival])}."
                warnings.append(f"{flaw} Make the two more distinct.")
    if few := [named(sign) for sign, hands in lesson.samples.items() if len(hands) < FEW_SAMPLES]:
        warnings.append(f"Few hands show your {' and '.join(few)}. Five views do better.")
    for other in (it for it in map(load_game, GAME_NAMES) if family_of(it) == family_of(game)):
        for sign, rival in clashes(other, fit).items():
            clash = f"your pose for {_the(sign)} looks like {_the(rival)}"
            warnings.append(f"In {other.name} {clash}, and is not used.")
    substitutes = tuple(spelled[name] for name in lesson.substitutes)
    return Calibration(fit, tuple(rows), tuple(warnings), substitutes)


def named(sign: str) -> str:
    """A sign as it is spoken of: "paper", or "count of 3"."""
    return f"count of {sign}" if sign.isdigit() else sign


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

    def mixed(own: BySign, new: BySign) -> BySign:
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
