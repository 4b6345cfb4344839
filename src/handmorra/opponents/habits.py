"""A player's habits, and the statistical test of each against an equilibrium player.

A habit is a reaction in a situation, and can be put in a sentence. Moves are indices into
`game.moves`. "Own" is the player whose habits these are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from handmorra.games import Game
from handmorra.opponents.clues import Clue
from handmorra.opponents.duel import Duel, duels_of
from handmorra.theory import mixes
from handmorra.theory.mixes import ROUNDING, Floats, Indices, Part

Flags = NDArray[np.bool_]

# Fewer hits than this are never called a habit.
MIN_HITS = 3
# Stands for a move from before the match began.
_NONE = -1


class Past(IntEnum):
    """An earlier move of the same match."""

    OWN_LAST = 0
    OWN_SECOND_LAST = 1
    OWN_THIRD_LAST = 2
    RIVAL_LAST = 3


class Family(Enum):
    ALWAYS = auto()
    AFTER_RESULT = auto()
    AFTER_MOVE = auto()


@dataclass(frozen=True, eq=False)
class Situation:
    family: Family
    # A clue's `ground`.
    ground: str
    # Own last move by the rival's last move: whether it holds. None holds in every round.
    holds: Flags | None
    # The sign that it follows, if any.
    after: str = ""


@dataclass(frozen=True, eq=False)
class Reaction:
    part: Part
    # A clue's `deed`.
    deed: str
    # The earlier move that it depends on, if any.
    past: Past | None
    # That earlier move by this round's move: whether this round's is the reaction.
    fits: Flags
    # The value that it favours, if it depends on no earlier move.
    sign: str = ""


@dataclass(frozen=True)
class Habit:
    situation: Situation
    reaction: Reaction


_ALWAYS = Situation(Family.ALWAYS, "always", None)


@cache
def habits_of(game: Game) -> tuple[Habit, ...]:
    """Every habit that is looked for. Of two that say the same, the plainer comes first."""
    habits = []
    signs = {"lost": game.payoffs < 0, "won": game.payoffs > 0, "tied": game.payoffs == 0}
    results = [Situation(Family.AFTER_RESULT, *result) for result in signs.items()]
    for duel in duels_of(game):
        part = duel.theirs
        favourites = list(_favourites(game, part))
        for situation in (_ALWAYS, *results):
            reactions = favourites + list(_responses(game, duel, situation is _ALWAYS))
            habits += [Habit(situation, reaction) for reaction in reactions]
        for situation in _last_moves(game, part):
            habits += [Habit(situation, reaction) for reaction in favourites]
    return tuple(habits)


def verb_of(part: Part) -> str:
    """As a clue has it."""
    return "guessed" if part.name == "guess" else "showed"


def _last_moves(game: Game, part: Part) -> Iterator[Situation]:
    for index, value in enumerate(part.values):
        holds = np.broadcast_to((part.of_move == index)[:, None], game.payoffs.shape)
        yield Situation(Family.AFTER_MOVE, f"own_{verb_of(part)}", holds, value)
    for seen in mixes.parts_of(game):
        for index, value in enumerate(seen.values):
            holds = np.broadcast_to(seen.of_move == index, game.payoffs.shape)
            yield Situation(Family.AFTER_MOVE, f"rival_{verb_of(seen)}", holds, value)


def _favourites(game: Game, part: Part) -> Iterator[Reaction]:
    for index, value in enumerate(part.values):
        fits = np.broadcast_to(part.of_move == index, game.payoffs.shape)
        yield Reaction(part, verb_of(part), None, fits, value)


def _responses(game: Game, duel: Duel, with_cycles: bool) -> Iterator[Reaction]:
    part, name = duel.theirs, duel.theirs.name
    same = part.members @ part.members.T > 0
    yield Reaction(part, f"kept_{name}", Past.OWN_LAST, same)
    yield Reaction(part, f"changed_{name}", Past.OWN_LAST, ~same)
    yield Reaction(part, f"copied_{name}", Past.RIVAL_LAST, same)
    if duel.ours is part:
        for past, whose in ((Past.OWN_LAST, "own"), (Past.RIVAL_LAST, "rival")):
            yield Reaction(part, f"beat_{whose}", past, game.payoffs < 0)
            yield Reaction(part, f"lost_to_{whose}", past, game.payoffs > 0)
    else:
        for step, way in ((1, "raised"), (-1, "lowered")):
            fits = np.roll(part.members, step, axis=1) @ part.members.T > 0
            yield Reaction(part, f"{way}_{name}", Past.OWN_LAST, fits)
        fits = duel.ours.members @ part.members.T > 0
        yield Reaction(part, f"followed_{name}", Past.RIVAL_LAST, fits)
    if with_cycles:
        yield Reaction(part, f"two_back_{name}", Past.OWN_SECOND_LAST, same)
        yield Reaction(part, f"three_back_{name}", Past.OWN_THIRD_LAST, same)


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
    # The places of the hits among the rounds of all the matches.
    rounds: Indices

    @property
    def clue(self) -> Clue:
        when, what = self.habit.situation, self.habit.reaction
        return Clue(what.deed, when.ground, what.sign, when.after, self.hits, self.occasions)


def weigh_habits(game: Game, matches: Sequence[Indices]) -> list[HabitTest]:
    """The evidence for every habit. A match has a row a round: own move, the rival's move."""
    moves = np.concatenate([match[:, 0] for match in matches])
    pasts = np.hstack([_pasts(match) for match in matches])
    habits = habits_of(game)
    situations = {s: _holds(s, pasts) for s in {habit.situation for habit in habits}}
    sums = np.zeros((len(habits), 5))
    places = []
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
        places.append(np.flatnonzero(occasion)[hits])
    chances = chance_of(sums[:, 0], sums[:, 1], sums[:, 2] / np.maximum(sums[:, 1], 1))
    return [
        HabitTest(habit, int(row[0]), int(row[1]), chance, row[3], row[4], rounds)
        for habit, row, chance, rounds in zip(habits, sums, chances, places, strict=True)
    ]


def chance_of(hits: Floats | float, occasions: Floats | float, odds: Floats | float) -> Floats:
    """The probability of more hits, and half that of as many, which is fair to small counts.

    Odds that vary about that mean only make a high count less likely.
    """
    from scipy.special import bdtrc

    tails = (bdtrc(k, np.asarray(occasions, int), np.minimum(odds, 1)) for k in (hits - 1, hits))
    return np.mean(list(tails), axis=0)


def _pasts(match: Indices) -> Indices:
    """A row for each kind of `Past`, in their order."""
    own, rival = np.vstack([np.full((3, 2), _NONE), match]).T
    return np.array([own[2:-1], own[1:-2], own[:-3], rival[2:-1]])


def _holds(situation: Situation, pasts: Indices) -> Flags:
    own, rival = pasts[Past.OWN_LAST], pasts[Past.RIVAL_LAST]
    if situation.holds is None:
        return np.ones(len(own), dtype=bool)
    return situation.holds[own, rival] & (own != _NONE)


@cache
def _stakes(game: Game, reaction: Reaction) -> tuple[Floats, Floats]:
    """By earlier move: the odds of a hit, and what the best counter takes from each move."""
    # An equilibrium never shows stone in `well`, but one stone is no habit.
    odds = np.maximum(reaction.fits @ mixes.equilibrium_mix(game), 1 / len(reaction.part.values))
    gains = (reaction.fits * mixes.scoring_moves(game)) @ game.payoffs.T
    counters = gains >= gains.max(axis=1, keepdims=True) - ROUNDING
    counters &= mixes.scoring_moves(game) > 0
    return odds, counters / counters.sum(axis=1, keepdims=True) @ game.payoffs
