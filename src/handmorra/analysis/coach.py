"""What a player's rounds give away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from handmorra.games import Game
from handmorra.opponents.evidence import chance_of, weigh_habits
from handmorra.opponents.habits import Family
from handmorra.theory import best_gain, equilibrium_mix
from handmorra.theory.mixes import ROUNDING, Floats, Indices
from handmorra.theory.parts import Part, parts_of, scoring_moves

# The chance of accusing an equilibrium player that each family of habits may spend, shared evenly
# among its habits. The promise is 5% in all. A habit of every round has the most occasions to
# show itself, so it needs the least.
RISKS = {Family.ALWAYS: 0.004, Family.AFTER_RESULT: 0.022, Family.AFTER_MOVE: 0.024}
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


def coach(game: Game, matches: Sequence[Sequence[tuple[str, str]]]) -> Report:
    """Study matches of (own move, the rival's move). No habit reaches from one into the next."""
    index = {move: place for place, move in enumerate(game.moves)}
    played = [np.array([(index[a], index[b]) for a, b in match]) for match in matches if match]
    counts = np.zeros(len(game.moves))
    for match in played:
        counts += np.bincount(match[:, 0], minlength=len(counts))
    mix = counts / max(counts.sum(), 1)
    exploitable = best_gain(game, mix)
    return Report(
        rounds=int(counts.sum()),
        mix=mix,
        equilibrium=equilibrium_mix(game),
        parts=tuple(_part_report(game, part, mix) for part in parts_of(game)),
        best_response=game.moves[(game.payoffs @ mix).argmax()] if exploitable else None,
        exploitable=exploitable,
        habit=_costliest_habit(game, played, counts) if played else None,
    )


def _part_report(game: Game, part: Part, mix: Floats) -> PartReport:
    optimal = equilibrium_mix(game) @ part.members
    return PartReport(part.name, part.values, mix @ part.members, optimal)


def _costliest_habit(game: Game, matches: Sequence[Indices], counts: Floats) -> str | None:
    evidence = weigh_habits(game, matches)
    sizes = Counter(found.habit.situation.family for found in evidence)
    thrift = min(AMPLE_ROUNDS / counts.sum(), 1) ** 0.5
    limits = {
        family: thrift * _twins(game) * RISKS[family] / size for family, size in sizes.items()
    }
    proven = [found for found in evidence if found.chance <= limits[found.habit.situation.family]]
    claims = _wasted_moves(game, counts)
    if proven:
        worst = max(proven, key=lambda found: found.cost)
        level = [found for found in proven if found.cost >= worst.cost - LEVEL * worst.luck]
        surest = min(level, key=lambda found: found.chance)
        claims.append((worst.cost, surest.sentence))
    return max(claims)[1] if claims else None


def _twins(game: Game) -> int:
    """How many tests are really one: in morra3 an optimal player's fingers fix their guess."""
    parts = parts_of(game)
    return len(parts) if np.count_nonzero(equilibrium_mix(game)) <= len(parts[0].values) else 1


def _wasted_moves(game: Game, counts: Floats) -> list[tuple[float, str]]:
    """The cost of the moves that lose even to the equilibrium, if they are a habit."""
    losses = equilibrium_mix(game) @ game.payoffs
    wasted = counts * (losses > ROUNDING)
    if chance_of(wasted.sum(), counts.sum(), SLIP_RATE) > SLIP_RISK:
        return []
    if scoring_moves(game)[wasted > 0].any():
        names = " or ".join(game.moves[move] for move in np.flatnonzero(wasted))
        what = f"played {names}, which an optimal player never does,"
    else:
        what = "made a call that could not come true"
    sentence = f"You {what} {wasted.sum():,.0f} times in {counts.sum():,.0f}."
    return [(float(wasted @ losses), sentence)]
