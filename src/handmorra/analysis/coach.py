"""The coach: a player's mix, what it costs, and any habit that chance would not explain."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from handmorra.analysis import debrief
from handmorra.analysis.debrief import Debrief
from handmorra.games import Game
from handmorra.opponents.habits import MIN_HITS, Family, Habit, HabitTest, chance_of, weigh_habits
from handmorra.recording.reader import moves_played
from handmorra.referee.events import Round
from handmorra.referee.setup import Seat, Setup
from handmorra.theory import best_gain, equilibrium_mix
from handmorra.theory.mixes import ROUNDING, Floats, Part, parts_of

# The chance of accusing an equilibrium player that each family of habits may spend, shared evenly
# among its habits. The promise is 5% in all. A habit of every round has the most occasions to
# show itself, so it needs the least.
RISKS = {Family.ALWAYS: 0.004, Family.AFTER_RESULT: 0.022, Family.AFTER_MOVE: 0.024}
# A short match can prove little else, so there the risk that is left over goes to plain favourites.
# That names five papers in five. Past `SHORT_ROUNDS` it shrinks as the other tests come into play.
FAVOURITE_RISK = 0.015
SHORT_ROUNDS = 10
# A pattern that proves nothing is still described if chance would give it at most this often.
HUNCH_CHANCE = 0.01
# Past this many rounds a real habit is plain anyway, so less and less of the risk is spent.
AMPLE_ROUNDS = 200
# A move that no optimal player makes is a habit, and no slip, if it is clearly more frequent
# than this share of rounds.
SLIP_RATE = 0.05
SLIP_RISK = 0.01
# Costs within this many times their luck are level, and the surest habit among them is named.
# Else "after losing, you copy" would often lose to the vaguer "you copy", which costs the same.
LEVEL = 2.0


@dataclass(frozen=True)
class PartReport:
    """The fingers or the guesses alone. Impossible guesses leave `mix` short of 1."""

    name: str
    values: tuple[str, ...]
    mix: Floats
    equilibrium: Floats


@dataclass(frozen=True)
class Report:
    rounds: int
    # Over `game.moves`. All zeros if there were no rounds.
    mix: Floats
    equilibrium: Floats
    # One for each of `game.parts`, so a single one in the shape games.
    parts: tuple[PartReport, ...]
    # The move that gains most against `mix`, if any gains, and its points a round.
    best_response: str | None
    exploitable: float
    # The costliest habit that chance would not explain, as a sentence to the player.
    habit: str | None
    # None only if there were no rounds.
    debrief: Debrief | None


@dataclass(frozen=True)
class Pupil:
    """One person's side of one match."""

    seat: Seat
    # Their move and their rival's, a round at a time.
    played: Sequence[tuple[str, str]]
    # The last thing that a rival who read them said of their play.
    read: str | None = None


def pupils_of(setup: Setup, rounds: Sequence[Round]) -> list[Pupil]:
    """Every person who played a round. An edited recording's illegal moves are left out."""
    pupils = []
    for seat in setup.people:
        if played := moves_played(setup, rounds, seat.number):
            own = [it for it in rounds if seat.number in it.seats]
            read = next((it.habit for it in reversed(own) if it.habit), None)
            pupils.append(Pupil(seat, played, read))
    return pupils


def coach(
    game: Game, matches: Sequence[Sequence[tuple[str, str]]], read: str | None = None
) -> Report:
    """Study matches of (own move, the rival's move). No habit reaches from one into the next.

    The debrief tells the first that there is of: a proven habit, what the rival `read`, a move
    that always loses, a pattern that may be chance, and the most overplayed move.
    """
    index = {move: place for place, move in enumerate(game.moves)}
    played = [np.array([(index[a], index[b]) for a, b in match]) for match in matches if match]
    counts = np.zeros(len(game.moves))
    for match in played:
        counts += np.bincount(match[:, 0], minlength=len(counts))
    mix = counts / max(counts.sum(), 1)
    exploitable = best_gain(game, mix)
    proven = told = None
    if played:
        evidence = weigh_habits(game, played)
        proven = _costliest_habit(game, evidence, counts)
        told = (
            proven
            or (debrief.of_read(read) if read else None)
            or _unproven(game, evidence, counts)
            or debrief.of_mix(game, np.concatenate(played), counts)
        )
        is_sound = not _losses(game)[counts.argmax()]
        if len(played) == 1 and is_sound:
            told = debrief.in_view_of_result(told, game.payoffs[played[0][:, 0], played[0][:, 1]])
    return Report(
        rounds=int(counts.sum()),
        mix=mix,
        equilibrium=equilibrium_mix(game),
        parts=tuple(_part_report(game, part, mix) for part in parts_of(game)),
        best_response=game.moves[(game.payoffs @ mix).argmax()] if exploitable else None,
        exploitable=exploitable,
        habit=proven.happened if proven else None,
        debrief=told,
    )


def _part_report(game: Game, part: Part, mix: Floats) -> PartReport:
    optimal = equilibrium_mix(game) @ part.members
    return PartReport(part.name, part.values, mix @ part.members, optimal)


def _costliest_habit(game: Game, evidence: Sequence[HabitTest], counts: Floats) -> Debrief | None:
    rounds, claims = int(counts.sum()), []
    losses = _losses(game)
    wasted = counts * (losses > 0)
    if chance_of(wasted.sum(), rounds, SLIP_RATE) <= SLIP_RISK:
        claims.append((float(wasted @ losses), debrief.of_waste(game, wasted, rounds)))
    if proven := _proven(game, evidence, rounds):
        worst = max(proven, key=lambda found: found.cost)
        level = [found for found in proven if found.cost >= worst.cost - LEVEL * worst.luck]
        surest = min(level, key=lambda found: found.chance)
        claims.append((worst.cost, debrief.of_habit(game, surest, counts)))
    return max(claims, key=lambda claim: claim[0])[1] if claims else None


def _proven(game: Game, evidence: Sequence[HabitTest], rounds: int) -> list[HabitTest]:
    """The habits that pass a weighted Bonferroni correction."""
    sizes = Counter(found.habit.situation.family for found in evidence)
    favourites = sum(_is_favourite(found.habit) for found in evidence)
    thrift = min(AMPLE_ROUNDS / rounds, 1) ** 0.5
    spare = FAVOURITE_RISK * min(SHORT_ROUNDS / rounds, 1) / favourites
    twins = _twins(game)

    def limit(habit: Habit) -> float:
        family = habit.situation.family
        return twins * float(thrift * RISKS[family] / sizes[family] + spare * _is_favourite(habit))

    return [found for found in evidence if found.chance <= limit(found.habit)]


def _unproven(game: Game, evidence: Sequence[HabitTest], counts: Floats) -> Debrief | None:
    """A losing move, or else a pattern that may be chance, if there is one.

    Habits after a given move are left out: there are so many that one always seems to hold.
    """
    wasted, rounds = counts * (_losses(game) > 0), int(counts.sum())
    if wasted.sum() > SLIP_RATE * rounds:
        return debrief.of_waste(game, wasted, rounds)
    hunches = [
        found
        for found in evidence
        if found.habit.situation.family is not Family.AFTER_MOVE
        if found.hits >= MIN_HITS and found.chance <= HUNCH_CHANCE
    ]
    surest = min(hunches, key=lambda found: found.chance, default=None)
    return debrief.of_hunch(game, surest, counts) if surest else None


def _is_favourite(habit: Habit) -> bool:
    return habit.situation.family is Family.ALWAYS and habit.reaction.past is None


def _twins(game: Game) -> int:
    """How many tests are really one: in morra3 an optimal player's fingers fix their guess."""
    parts = parts_of(game)
    return len(parts) if np.count_nonzero(equilibrium_mix(game)) <= len(parts[0].values) else 1


def _losses(game: Game) -> Floats:
    """The points a round that each move loses even to the equilibrium."""
    losses = equilibrium_mix(game) @ game.payoffs
    return np.where(losses > ROUNDING, losses, 0.0)
