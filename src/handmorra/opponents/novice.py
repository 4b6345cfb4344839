"""The opponent that a child can beat."""

from enum import Enum, auto

import numpy as np

from handmorra.games import Game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.tells import CYCLE_LENGTH
from handmorra.theory.mixes import Floats
from handmorra.theory.parts import parts_of, scoring_moves

# The share of rounds in which it follows its habit: plain within five rounds, yet no machine.
FAITHFULNESS = 0.85


class _Habit(Enum):
    FAVOURITE = auto()
    CYCLE = auto()
    COPY = auto()


class Novice(Opponent):
    """Shows a favourite sign, goes round three signs, or copies the player's last one."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        super().__init__(game, seed)
        self._shown = parts_of(game)[0]
        scoring = scoring_moves(game)
        habitual = self._shown.members.T * scoring
        # A mix for each sign that it may intend.
        self._mixes = FAITHFULNESS * habitual / habitual.sum(axis=1, keepdims=True)
        self._mixes += (1 - FAITHFULNESS) * scoring / scoring.sum()
        self._habit = list(_Habit)[self._chance.integers(len(_Habit))]
        self._cycle: list[int] = self._chance.permutation(len(habitual))[:CYCLE_LENGTH].tolist()
        self._intent = self._cycle[0]

    def mix(self) -> Floats:
        return self._mixes[self._intent].copy()

    def expected_mix(self, player: Floats, rounds: int) -> Floats:
        """Its mean mix, in expectation, over a match's first `rounds` against a fixed mix."""
        size = len(self._mixes)
        # From each intent to the next, beside a running sum of the intents so far.
        chain = np.kron([[0.0, 1.0], [0.0, 1.0]], np.eye(size))
        for intent, own, other in np.ndindex(size, len(player), len(player)):
            chain[intent, self._next(own, other)] += self._mixes[intent, own] * player[other]
        return np.linalg.matrix_power(chain, rounds)[self._cycle[0], size:] @ self._mixes / rounds

    def _learn(self, own: int, other: int) -> None:
        self._intent = self._next(own, other)

    def _next(self, own: int, other: int) -> int:
        if self._habit is _Habit.COPY:
            return int(self._shown.of_move[other])
        # A cycle goes on from what was really shown, since that is all the player can see.
        shown = int(self._shown.of_move[own])
        if self._habit is _Habit.CYCLE and shown in self._cycle:
            return self._cycle[(self._cycle.index(shown) + 1) % len(self._cycle)]
        return self._cycle[0]
