"""The opponent that learns the player's habits, exploits them safely, and says what it saw.

What it keeps of a player is their last rounds together, which it learns again at the next match.
Unlike learnt weights, rounds keep their meaning whatever a later version makes of them.
"""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from msgspec import Struct

from handmorra.games import Game
from handmorra.opponents.clues import Clue
from handmorra.opponents.forecaster import Forecaster, MoveForecaster
from handmorra.opponents.habits import MIN_HITS, verb_of, weigh_habits
from handmorra.opponents.history import Cue
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.prior import Prior, shipped_prior
from handmorra.schema import Json, from_json, to_json
from handmorra.theory import mixes
from handmorra.theory.mixes import ROUNDING, Floats, Indices

MEMORY_VERSION = 1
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


class _StoredMemory(Struct):
    version: int
    game: str
    # The computer's moves and the player's, oldest first, with spaces between. A name that holds a
    # space is quoted, as in a shell.
    own: str
    other: str


def rounds_to_json(game: Game, rounds: Indices) -> Json:
    own, other = (shlex.join(game.moves[move] for move in side) for side in rounds.T)
    return to_json(_StoredMemory(MEMORY_VERSION, game.key, own, other))


def rounds_from_json(game: Game, memory: object) -> list[tuple[int, int]]:
    """Raises ValueError, with the cause, unless `memory` is a sound one of this game."""
    stored = from_json(_StoredMemory, memory)
    if stored.version > MEMORY_VERSION:
        raise ValueError("the opponent's memory is from a newer handmorra, so upgrade")
    if stored.game != game.key:
        raise ValueError(f"the opponent's memory is not of {game.name}")
    own, other = _moves(game, stored.own), _moves(game, stored.other)
    if len(own) != len(other):
        raise ValueError("the opponent's memory has more moves of one side than of the other")
    return list(zip(own, other, strict=True))[-REMEMBERED_ROUNDS:]


def changed_memory(
    game: Game,
    rounds: Sequence[tuple[int, int]],
    struck: Sequence[tuple[str, str]],
    new: Sequence[tuple[str, str]],
) -> Json | None:
    """The memory of `rounds`, without the `struck` and with the `new`. None if it is empty."""
    newest_first, place = list(reversed(rounds)), game.moves.index
    for own, other in struck:
        with suppress(ValueError):  # It may have been forgotten already.
            newest_first.remove((place(own), place(other)))
    newest_first[:0] = [(place(own), place(other)) for own, other in reversed(new)]
    kept = newest_first[:REMEMBERED_ROUNDS][::-1]
    return rounds_to_json(game, np.array(kept)) if kept else None


def _moves(game: Game, text: str) -> list[int]:
    moves = shlex.split(text)
    if not set(moves) <= set(game.moves):
        raise ValueError(f"the opponent's memory holds something that is no move of {game.name}")
    return [game.moves.index(move) for move in moves]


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
        self._start([])

    def mix(self) -> Floats:
        return self._mix.copy()

    def memory(self) -> dict[str, Any]:
        return rounds_to_json(self.game, self._rounds)

    def recall(self, memory: object) -> None:
        self._start(rounds_from_json(self.game, memory))

    def _start(self, rounds: list[tuple[int, int]]) -> None:
        self._forecaster = MoveForecaster(self.game, self._prior)
        self._rounds = np.zeros((0, 2), dtype=np.intp)
        for own, other in rounds:
            self._study(own, other)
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

    def _clue(self, own: int, other: int) -> Clue | None:
        aimed = self._mix[own] > mixes.equilibrium_mix(self.game)[own]
        if not aimed or self.game.payoffs[own, other] <= 0:
            return None
        rounds = np.vstack([self._rounds, (own, other)])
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
    return Clue(verb_of(part), _ground(surest), part.values[part.of_move[came]])


def _ground(forecaster: Forecaster) -> str:
    lead = forecaster.lead()
    if lead is None:
        return "people"
    if lead.second_guesses:
        return "outguessing"
    if lead.cue is Cue.CLOCK:
        return "rhythm"
    if lead.length == 0:
        return "so_far"
    return "like_rounds"
