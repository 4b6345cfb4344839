"""Poses that a player teaches in the place of a sign, and whether they can be told apart.

A pose is known by its *form*, which does not change with the view: the shape of the game that it
reads as or, failing that, its set of fingers.
"""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from handmorra.games.game import Game
from handmorra.hands.classify.scores import Answers, JointScores, PoseScores
from handmorra.hands.hand import Points
from handmorra.resources import data_path

# A pose is a substitute if even its better views give its sign less chance than this. An ordinary
# shape that merely lies close to another, such as a tight well, keeps more.
UNRECOGNISABLE = 0.02
BETTER_VIEWS = 0.75
# The share of a substitute's hands that may have the form of other moves.
MOST_MISTAKEN = 0.5
# The share of a sign's hands that makes a form one of the player's ways of showing it.
HABITUAL = 0.25
# The odds for a substitute on a hand just like one of its examples.
SUBSTITUTE_ODDS = 100.0
# A substitute must hold in views that were never shown, so it goes by what the network sees in
# it: its embedding, which fingers are out, and the answer that it would have had. Each reach is a
# squared distance at which an example's pull has fallen to 1/e.
EMBEDDING_REACH, VERDICT_REACH = 0.2, 0.15


class Substitutes:
    """Adds to a sign's chances for hands that are like the pose that stands for it."""

    def __init__(self, answers: Answers, examples: Mapping[str, PoseScores]) -> None:
        self._answers = answers
        self._gists = {answers.names.index(sign): self._gist(it) for sign, it in examples.items()}

    def added(self, chances: Points, scores: PoseScores) -> Points:
        added, hands = chances.copy(), self._gist(scores)[:, None]
        for column, examples in self._gists.items():
            apart = ((hands - examples) ** 2).sum(axis=2).min(axis=1)
            added[:, column] += SUBSTITUTE_ODDS * np.exp(-apart)
        return added / added.sum(axis=1, keepdims=True)

    def _gist(self, scores: PoseScores) -> Points:
        verdict = np.hstack([scores.out, self._answers.chances(scores)])
        return np.hstack([scores.embedding / EMBEDDING_REACH**0.5, verdict / VERDICT_REACH**0.5])


def is_substitute(game: Game, sign: str, scores: PoseScores | JointScores) -> bool:
    answers = Answers(game)
    chances = answers.chances(scores)[:, answers.names.index(sign)]
    # Of two hands, one may be mistracked, so the better one decides.
    better = np.quantile(chances, BETTER_VIEWS, method="lower" if len(chances) > 2 else "higher")
    return bool(better < UNRECOGNISABLE)


def strays(game: Game, scores: PoseScores) -> NDArray[np.bool_]:
    """Which hands of a substitute have the usual form of some sign, unlike most of them."""
    forms = _forms(game, scores)
    usual = {form for sign in game.signs for form in _usual_forms().get(sign, ())}
    return np.isin(forms, list(usual - {mode(forms)}))


def mistaken_for(
    game: Game, sign: str, scored: Mapping[str, PoseScores], substitutes: Collection[str]
) -> str | None:
    """The other sign that the substitute for `sign` cannot be told from, if there is one."""
    forms = _forms(game, scored[sign])
    taken = {}
    for rival in rivals_of(game, sign):
        habits = _habits(game, scored[rival]) if rival in scored else set()
        # A sign that is itself replaced still has its usual form, so two signs cannot be swapped.
        if not habits or rival in substitutes:
            habits |= set(_usual_forms().get(rival, ()))
        taken[rival] = np.isin(forms, list(habits))
    if np.any(list(taken.values()), axis=0).mean() < MOST_MISTAKEN:
        return None
    return max(taken, key=lambda rival: taken[rival].sum())


def rivals_of(game: Game, sign: str) -> list[str]:
    """The signs that make another move. In murra a fist and one finger make the same."""

    def move(shown: str) -> str:
        return game.move_from(shown, guess=game.calling.guesses[0] if game.calling else None)

    return [other for other in game.signs if move(other) != move(sign)]


def _forms(game: Game, scores: PoseScores) -> list[str]:
    answers = Answers(game)
    read = [answers.names[best] for best in answers.chances(scores).argmax(axis=1)]
    sets = ["".join(str(int(out > 0.5)) for out in hand) for hand in scores.out]
    if game.calling:
        return sets
    return [name if name in game.signs else flags for name, flags in zip(read, sets, strict=True)]


def _habits(game: Game, scores: PoseScores) -> set[str]:
    forms = Counter(_forms(game, scores))
    return {form for form, count in forms.items() if count >= HABITUAL * forms.total()}


@cache
def _usual_forms() -> Mapping[str, list[str]]:
    return json.loads(data_path("calibration/default.json").read_text(encoding="utf-8"))["forms"]
