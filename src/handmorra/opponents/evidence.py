"""How often a player followed each habit, how often chance would have, and what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from handmorra.games import Game
from handmorra.opponents.habits import Flags, Habit, Past, Reaction, Situation, habits_of
from handmorra.theory import equilibrium_mix
from handmorra.theory.mixes import ROUNDING, Floats, Indices
from handmorra.theory.parts import scoring_moves

# Stands for a move from before the match began.
_NONE = -1


@dataclass(frozen=True)
class HabitTest:
    """A one-sided binomial test of one habit, against an equilibrium player."""

    habit: Habit
    hits: int
    occasions: int
    # The probability that an equilibrium player scores so high.
    chance: float
    # The points that a rival who knew of the habit would have taken on those occasions,
    # and about how far luck moves that sum.
    cost: float
    luck: float
    # Whether the last round was one of the hits.
    is_current: bool

    @property
    def sentence(self) -> str:
        return self.habit.sentence(self.hits, self.occasions)


def weigh_habits(game: Game, matches: Sequence[Indices]) -> list[HabitTest]:
    """The evidence for every habit. A match has a row a round: own move, the rival's move."""
    moves = np.concatenate([match[:, 0] for match in matches])
    pasts = np.hstack([_pasts(match) for match in matches])
    habits = habits_of(game)
    situations = {s: _holds(s, pasts) for s in {habit.situation for habit in habits}}
    sums = np.zeros((len(habits), 5))
    current = []
    for index, habit in enumerate(habits):
        reaction, occasion = habit.reaction, situations[habit.situation]
        before = moves if reaction.past is None else pasts[reaction.past]
        occasion = occasion & (before != _NONE)
        before, made = before[occasion], moves[occasion]
        odds, costs = _stakes(game, reaction)
        hits = reaction.fits[before, made]
        taken = costs[before, made]
        luck = np.sqrt(taken @ taken)
        sums[index] = hits.sum(), len(made), odds[before].sum(), taken.sum(), luck
        current.append(bool(occasion[-1] and hits[-1]))
    chances = chance_of(sums[:, 0], sums[:, 1], sums[:, 2] / np.maximum(sums[:, 1], 1))
    return [
        HabitTest(habit, int(row[0]), int(row[1]), chance, row[3], row[4], is_current)
        for habit, row, chance, is_current in zip(habits, sums, chances, current, strict=True)
    ]


def chance_of(hits: Floats | float, occasions: Floats | float, odds: Floats | float) -> Floats:
    """The probability of more hits, and half that of as many, which is fair to small counts.

    Odds that vary about that mean only make a high count less likely.
    """
    from scipy.special import bdtrc

    tails = (bdtrc(k, np.asarray(occasions, int), np.minimum(odds, 1)) for k in (hits - 1, hits))
    return np.mean(list(tails), axis=0)


def _pasts(match: Indices) -> Indices:
    padded = np.vstack([np.full((3, 2), _NONE), match])
    places = {
        Past.OWN_LAST: padded[2:-1, 0],
        Past.OWN_SECOND_LAST: padded[1:-2, 0],
        Past.OWN_THIRD_LAST: padded[:-3, 0],
        Past.RIVAL_LAST: padded[2:-1, 1],
    }
    return np.array([places[past] for past in Past])


def _holds(situation: Situation, pasts: Indices) -> Flags:
    own, rival = pasts[Past.OWN_LAST], pasts[Past.RIVAL_LAST]
    if situation.holds is None:
        return np.ones(len(own), dtype=bool)
    return situation.holds[own, rival] & (own != _NONE)


@cache
def _stakes(game: Game, reaction: Reaction) -> tuple[Floats, Floats]:
    """By earlier move: the odds of a hit, and what the best counter takes from each move."""
    # An equilibrium never shows stone in `well`, but one stone is no habit.
    odds = np.maximum(reaction.fits @ equilibrium_mix(game), 1 / len(reaction.part.values))
    gains = (reaction.fits * scoring_moves(game)) @ game.payoffs.T
    counters = gains >= gains.max(axis=1, keepdims=True) - ROUNDING
    counters &= scoring_moves(game) > 0
    return odds, counters / counters.sum(axis=1, keepdims=True) @ game.payoffs
