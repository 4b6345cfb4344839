"""The opponent that learns the player's habits, exploits them safely, and says what it saw.

What it keeps of a player is their last rounds together, which it learns again at the next match.
Unlike learnt weights, rounds keep their meaning whatever a later version makes of them.
"""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, Self

import numpy as np
from msgspec import Struct

from handmorra.games import Game
from handmorra.opponents.clues import Clue
from handmorra.opponents.forecaster import Forecaster, MoveForecaster
from handmorra.opponents.habits import MIN_HITS, verb_of, weigh_habits
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.prior import Prior, shipped_prior
from handmorra.theory import mixes
from handmorra.theory.mixes import ROUNDING, Floats, Indices

# About fifteen matches, which take a small fraction of a second to learn again.
REMEMBERED_ROUNDS = 200

# Points a match. The promise is 3, and the rest is room for rounding.
BUDGET = 2.999
# The stake follows Kelly's rule, a little short of it: of late, the mean gain over its mean square.
# A fixed share drains the bank while there is nothing to find, and a drained bank refills slowly.
KELLY_SHARE = 0.85
# As shares of the bank.
LEAST_STAKE = 0.03
MOST_STAKE = 0.45
# Where the estimates start: boldly, since people are predictable and matches are short.
FIRST_EDGE = 0.25
FIRST_SQUARE = 0.25
# Both estimates follow the last thirty rounds or so.
EDGE_RATE = 0.03

# Answers within about 1/150 of a point of the best share the mix, which lowers the risk for free.
SHARPNESS = 150
# It sharpens by this much a round from the start, or every match would open with the same moves.
SHARPENING = 14

# Counts are quoted from this many rounds, which the player can still remember.
QUOTED_ROUNDS = 40
# A habit is named only if chance would seldom give its count. The coach is far stricter: this
# tells what a bet was based on, and accuses nobody.
MAX_CHANCE = 0.02


class Memory(Struct, frozen=True, kw_only=True):
    """A player's last rounds of one game, as a profile holds them."""

    version: Literal[1] = 1
    game: str
    # The computer's moves and the player's, oldest first, with spaces between. A name that holds a
    # space is quoted, as in a shell.
    own: str = ""
    other: str = ""

    def __post_init__(self) -> None:
        self.rounds()

    def rounds(self) -> list[tuple[str, str]]:
        """Raises ValueError if the two sides do not pair up."""
        return list(zip(shlex.split(self.own), shlex.split(self.other), strict=True))

    def changed(self, struck: Sequence[tuple[str, str]], new: Sequence[tuple[str, str]]) -> Self:
        newest_first = self.rounds()[::-1]
        for played in struck:
            with suppress(ValueError):  # It may have been forgotten already.
                newest_first.remove(played)
        kept = [*newest_first[::-1], *new][-REMEMBERED_ROUNDS:]
        own, other = (shlex.join(played[side] for played in kept) for side in (0, 1))
        return type(self)(game=self.game, own=own, other=other)


class Bank:
    """The points that may still be risked, and the share of them to stake by Kelly's rule.

    After Ganzfried and Sandholm, "Safe Opponent Exploitation". The bank holds a budget plus what
    the mixes played so far won in expectation. No round can lose more than a share of it, so it
    never empties, and the match's expected loss stays under the budget.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._points = BUDGET
        self._edge = FIRST_EDGE
        self._square = FIRST_SQUARE

    def restrain(self, target: Floats) -> Floats:
        """The boldest blend of `target` and the equilibrium that risks only the stake."""
        worst = -float((target @ self._game.payoffs).min())
        kelly = max(worst * self._edge, 0) / max(self._square, ROUNDING)
        share = min(LEAST_STAKE + KELLY_SHARE * kelly, MOST_STAKE)
        safe = mixes.equilibrium_mix(self._game)
        room = np.maximum(safe @ self._game.payoffs, 0) + share * max(self._points, 0)
        cost = (safe - target) @ self._game.payoffs
        over = cost > room
        boldness = (room[over] / cost[over]).min(initial=1.0)
        return boldness * target + (1 - boldness) * safe

    def settle(self, target: Floats, mix: Floats, other: int) -> None:
        """Add to the bank what `mix` wins in expectation against the move that was played."""
        gains = self._game.payoffs[:, other]
        self._points += float(mix @ gains)
        aimed = float(target @ gains)
        self._edge += EDGE_RATE * (aimed - self._edge)
        self._square += EDGE_RATE * (aimed**2 - self._square)


class Adaptive(Opponent):
    """Forecasts each part of the rival's move, and answers as boldly as its bank allows."""

    def __init__(self, game: Game, seed: int | None = None, prior: Prior | None = None) -> None:
        super().__init__(game, seed)
        self._prior = prior or shipped_prior()
        self._scoring = mixes.scoring_moves(game)
        self.recall([])

    def mix(self) -> Floats:
        return self._mix.copy()

    def recall(self, rounds: Sequence[tuple[str, str]]) -> None:
        """Start afresh from these rounds. One that was edited into no move is passed over."""
        self._forecaster = MoveForecaster(self.game, self._prior)
        self._rounds = np.zeros((0, 2), dtype=np.intp)
        for played in rounds[-REMEMBERED_ROUNDS:]:
            if set(played) <= set(self.game.moves):
                self._study(*map(self._index, played))
        self._bank = Bank(self.game)
        self._plan()

    def _learn(self, own: int, other: int) -> None:
        self._bank.settle(self._target, self._mix, other)
        self._study(own, other)
        self._plan()

    def _study(self, own: int, other: int) -> None:
        self._rounds = np.vstack([self._rounds, (own, other)])[-REMEMBERED_ROUNDS:]
        self._forecaster.learn(own, other)

    def _plan(self) -> None:
        gains = self._forecaster.gains()
        sharpness = min(SHARPENING * (len(self._rounds) + 1), SHARPNESS)
        target = mixes.softmax(sharpness * gains) * self._scoring
        self._target = target / target.sum()
        self._mix = self._bank.restrain(self._target)

    def clue(self, own: str, other: str) -> Clue | None:
        ours, theirs = self._index(own), self._index(other)
        aimed = self._mix[ours] > mixes.equilibrium_mix(self.game)[ours]
        if not aimed or self.game.payoffs[ours, theirs] <= 0:
            return None
        rounds = np.vstack([self._rounds, (ours, theirs)])
        return _clue_behind(self.game, self._forecaster.parts, rounds)


def _clue_behind(game: Game, forecasters: Sequence[Forecaster], rounds: Indices) -> Clue | None:
    """The habit behind a forecast that came true in the last of `rounds` (ours, the rival's)."""
    came = rounds[-1, 1]
    right = [f for f in forecasters if f.forecast().argmax() == f.duel.theirs.of_move[came]]
    if not right:
        return None
    parts = [forecaster.duel.theirs for forecaster in right]
    quoted = rounds[-QUOTED_ROUNDS:, ::-1]
    plain = [
        found
        for found in weigh_habits(game, [quoted])
        if len(quoted) - 1 in found.rounds and found.habit.reaction.part in parts
        if found.hits >= MIN_HITS and found.chance <= MAX_CHANCE
    ]
    if plain:
        return min(plain, key=lambda found: found.chance).clue
    surest = max(right, key=lambda forecaster: forecaster.forecast().max())
    part = surest.duel.theirs
    return Clue(verb_of(part), surest.ground(), part.values[part.of_move[came]])
