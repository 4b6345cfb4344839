"""Choosing a player's example hands, and trying the result on hands that were left out."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.hands.classify.features import Floats, landmarks_of
from handmorra.hands.classify.fit import MAX_EXAMPLES, HandFit, is_built_in, pack
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.classify.scores import Answers, JointScores, PoseScores
from handmorra.hands.classify.substitutes import is_substitute, strays
from handmorra.hands.hand import Hand

Samples = Mapping[str, Sequence[Hand]]

# Each fifth of the samples is read by a fit made from the rest.
PARTS = 5
# A hand with less chance than this of being its ordinary sign was mistracked, or is another pose.
STRAY = 0.005
# Hands a sign. More, as from a long video, are thinned: neighbouring frames add nothing.
MOST_SAMPLES = 400


class Lesson:
    """One run's samples, and the fits that can be made from them."""

    def __init__(self, game: Game, samples: Samples, old: HandFit) -> None:
        self._game, self._old = game, old
        self.samples = {sign: _thinned(samples[sign]) for sign in game.signs if samples.get(sign)}
        if not self.samples:
            raise HandmorraError("No hand was seen. Try again with more light, nearer the camera.")
        self._scored = {
            sign: PoseScores.of(np.array([landmarks_of(hand) for hand in hands]))
            for sign, hands in self.samples.items()
        }
        self.substitutes = tuple(filter(self._is_substitute, self.samples))

    def fit(self, without_part: int | None = None) -> HandFit:
        examples = dict(self._old.examples)
        for sign, hands in self.samples.items():
            usable = np.flatnonzero(self._is_true(sign) & (_parts(hands) != without_part))
            chosen = usable[_covering(self._scored[sign].embedding[usable])]
            examples[sign] = tuple(pack(hands[index]) for index in chosen)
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
            parts = (_played(reader, _part(hands, part)) for part, reader in enumerate(partial))
            yield sign, _played(before, hands), [read for part in parts for read in part]

    def _opinions(self, sign: str) -> list[PoseScores | JointScores]:
        scores = self._scored[sign]
        return [scores, JointScores.of(scores, [hand.answer for hand in self.samples[sign]])]

    def _is_substitute(self, sign: str) -> bool:
        """Whether a built-in sign is shown by a pose that neither landmarks nor pixels accept."""
        opinions = self._opinions(sign)
        return is_built_in(sign) and all(is_substitute(self._game, sign, it) for it in opinions)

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


def _thinned(hands: Sequence[Hand]) -> list[Hand]:
    return list(hands)[:: -(-len(hands) // MOST_SAMPLES)]


def _parts(hands: Sequence[Hand]) -> NDArray[np.int64]:
    """Runs of neighbours, so that no frame of a video is checked against the frame beside it."""
    return np.arange(len(hands)) * PARTS // len(hands)


def _part(hands: Sequence[Hand], part: int) -> list[Hand]:
    return [hand for hand, its in zip(hands, _parts(hands), strict=True) if its == part]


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
