"""The coach: a player's mix, its cost, any habit that chance would not explain, and a tip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from handmorra.games import Game, ShapeGame
from handmorra.opponents.habits import (
    MIN_HITS,
    Family,
    Habit,
    HabitTest,
    Past,
    chance_of,
    deed,
    weigh_habits,
)
from handmorra.recording.reader import moves_played
from handmorra.referee.events import Round
from handmorra.referee.setup import Seat, Setup
from handmorra.theory import mixes
from handmorra.theory.mixes import ROUNDING, Floats, Indices, Part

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

# A value is worth a tip if its share of the rounds lies this far above the equilibrium's.
LOPSIDED = 0.15
# Up to this many moves are listed in a tip. More would not be remembered.
LISTED_MOVES = 3
# Rounds won for each round lost, from which a way of playing has clearly worked.
CLEAR_ODDS = 2.5


@dataclass(frozen=True)
class Debrief:
    """A word from the coach. It describes; only `Report.habit` claims that it is no chance."""

    happened: str
    tip: str
    # Whether the tip is to be less predictable.
    is_against_pattern: bool = False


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
    exploitable = mixes.best_gain(game, mix)
    proven = told = None
    if played:
        evidence = weigh_habits(game, played)
        proven = _costliest_habit(game, evidence, counts)
        told = (
            proven
            or (_debrief_read(read) if read else None)
            or _unproven(game, evidence, counts)
            or _debrief_mix(game, np.concatenate(played), counts)
        )
        is_sound = not _losses(game)[counts.argmax()]
        if len(played) == 1 and is_sound:
            told = _in_view_of_result(told, game.payoffs[played[0][:, 0], played[0][:, 1]])
    optimal = mixes.equilibrium_mix(game)
    return Report(
        rounds=int(counts.sum()),
        mix=mix,
        equilibrium=optimal,
        parts=tuple(
            PartReport(part.name, part.values, mix @ part.members, optimal @ part.members)
            for part in mixes.parts_of(game)
        ),
        best_response=game.moves[(game.payoffs @ mix).argmax()] if exploitable else None,
        exploitable=exploitable,
        habit=proven.happened if proven else None,
        debrief=told,
    )


def _costliest_habit(game: Game, evidence: Sequence[HabitTest], counts: Floats) -> Debrief | None:
    rounds, claims = int(counts.sum()), []
    losses = _losses(game)
    wasted = counts * (losses > 0)
    if chance_of(wasted.sum(), rounds, SLIP_RATE) <= SLIP_RISK:
        claims.append((float(wasted @ losses), _debrief_waste(game, wasted, rounds)))
    if proven := _proven(game, evidence, rounds):
        worst = max(proven, key=lambda found: found.cost)
        level = [found for found in proven if found.cost >= worst.cost - LEVEL * worst.luck]
        surest = min(level, key=lambda found: found.chance)
        claims.append((worst.cost, _debrief_habit(game, surest, counts)))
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
        return _debrief_waste(game, wasted, rounds)
    hunches = [
        found
        for found in evidence
        if found.habit.situation.family is not Family.AFTER_MOVE
        if found.hits >= MIN_HITS and found.chance <= HUNCH_CHANCE
    ]
    surest = min(hunches, key=lambda found: found.chance, default=None)
    if surest is None:
        return None
    word = _debrief_habit(game, surest, counts)
    return replace(word, happened=f"{surest.sentence} That may be chance.")


def _is_favourite(habit: Habit) -> bool:
    return habit.situation.family is Family.ALWAYS and habit.reaction.past is None


def _twins(game: Game) -> int:
    """How many tests are really one: in morra3 an optimal player's fingers fix their guess."""
    parts = mixes.parts_of(game)
    played = np.count_nonzero(mixes.equilibrium_mix(game))
    return len(parts) if played <= len(parts[0].values) else 1


def _losses(game: Game) -> Floats:
    """The points a round that each move loses even to the equilibrium."""
    losses = mixes.equilibrium_mix(game) @ game.payoffs
    return np.where(losses > ROUNDING, losses, 0.0)


def _debrief_habit(game: Game, found: HabitTest, counts: Floats) -> Debrief:
    """A habit, with a tip against it. `counts` is how often each move was played."""
    reaction, is_always = found.habit.reaction, found.habit.situation.family is Family.ALWAYS
    part = reaction.part
    same = part.members @ part.members.T > 0
    if reaction.past is None:
        liked = int(part.of_move[reaction.fits[0].argmax()])
        other = _order(game, part, _most_neglected(game, part, counts, liked))
        tip = (
            f"{_opening(other)} more often, so that your rival cannot count on you."
            if is_always
            else f"The next time that happens, {other} instead."
        )
    elif reaction.past is Past.RIVAL_LAST:
        tip = f"Choose your next {part.name} before you see what your rival does."
    elif reaction.past is Past.OWN_LAST and np.array_equal(reaction.fits, same):
        when = "more often" if is_always else "the next time that happens"
        tip = f"Change your {part.name} {when}: your rival expects the same again."
    else:
        tip = f"Keep the same {part.name} now and then, to break the pattern."
    return Debrief(found.sentence, tip, is_against_pattern=True)


def _debrief_read(read: str) -> Debrief:
    """Quotes what the rival said of the player's play."""
    return Debrief(
        f"Your rival read you: “{read}”",
        "Pick your throws by something that nobody can see, such as a phone number’s digits.",
    )


def _debrief_waste(game: Game, wasted: Floats, rounds: int) -> Debrief:
    """Advice against moves that lose to the equilibrium. `wasted` counts each of them."""
    count = f"{_times(wasted.sum())} in {_rounds(rounds)}"
    possible = wasted * mixes.scoring_moves(game)
    if game.calling and not possible.any():
        least, most = game.calling.guesses[0], game.calling.guesses[-1]
        own = "your own fingers plus " * game.calling.is_total
        return Debrief(
            f"You made a call that could not come true {count}.", f"Call {own}{least} to {most}."
        )
    if game.calling:
        happened = f"You made a poor guess for your fingers {count}. In the long run that loses."
    else:
        names = " or ".join(game.moves[move] for move in np.flatnonzero(wasted))
        happened = f"You played {names} {count}. In the long run that loses."
    return Debrief(happened, _instead_of(game, int(possible.argmax())))


def _debrief_mix(game: Game, rounds: Indices, counts: Floats) -> Debrief:
    """The most overplayed value and how it fared. A round is (own move, the rival's move)."""
    excess = counts / len(rounds) - mixes.equilibrium_mix(game)
    part = max(mixes.parts_of(game), key=lambda part: (excess @ part.members).max())
    liked = int((excess @ part.members).argmax())
    gains = game.payoffs[rounds[:, 0], rounds[:, 1]]
    with_it = gains[part.of_move[rounds[:, 0]] == liked]
    if (excess @ part.members)[liked] < LOPSIDED or len(with_it) == 1:
        return Debrief(
            f"You {_fared(gains)}" + ", and mixed your throws well" * (len(rounds) > 2) + ".",
            "Watch what your rival does after losing a round, and be ready for it.",
        )
    what = f"{deed(game, part, part.values[liked])} {_times(len(with_it))}"
    other = _order(game, part, _most_neglected(game, part, counts, liked))
    return Debrief(
        f"You {what} in {_rounds(len(rounds))}. With that you {_fared(with_it)}.",
        f"{_opening(other)} more often.",
        is_against_pattern=True,
    )


def _in_view_of_result(word: Debrief, gains: Floats) -> Debrief:
    """No tip against a pattern that clearly won the match: it may answer the rival's tell."""
    # With no loss, a win or two count only in a match so short that they are half of it.
    needed = max(CLEAR_ODDS * (gains < 0).sum(), min(CLEAR_ODDS, len(gains) / 2))
    if word.is_against_pattern and (gains > 0).sum() >= needed:
        return Debrief(word.happened, "Keep it up while it wins, and change if a rival catches on.")
    return word


def _move_order(game: Game, move: str) -> str:
    """A move as an instruction: "show the well", "show 2 and call 5"."""
    if isinstance(game, ShapeGame):
        return f"show {game.noun(move)}"
    sign, call = game.split(move)
    is_total = game.calling is not None and game.calling.is_total
    return f"show {sign} and {'call' if is_total else 'guess'} {call}"


def _instead_of(game: Game, poor: int) -> str:
    """A sound move that weakly dominates the poor one, or else the equilibrium's commonest."""
    optimal = mixes.equilibrium_mix(game)
    sound = [move for move in np.argsort(-optimal, kind="stable") if optimal[move] > ROUNDING]
    for move in sound:
        if (game.payoffs[move] >= game.payoffs[poor]).all():
            better = _opening(_move_order(game, game.moves[move]))
            return f"{better} instead: whatever your rival does, it is never worse."
    listed = ", or ".join(_move_order(game, game.moves[move]) for move in sound[:LISTED_MOVES])
    return f"Instead, {listed}."


def _most_neglected(game: Game, part: Part, counts: Floats, liked: int) -> str:
    """The value, other than `liked`, that falls furthest short of the equilibrium's share."""
    optimal = mixes.equilibrium_mix(game) @ part.members
    shortfall = optimal - counts @ part.members / counts.sum()
    others = (value for value in range(len(part.values)) if value != liked)
    return part.values[max(others, key=lambda it: (optimal[it] > ROUNDING, shortfall[it]))]


def _order(game: Game, part: Part, value: str) -> str:
    """A value as an instruction: "show paper", "guess 2 fingers"."""
    if isinstance(game, ShapeGame):
        return _move_order(game, value)
    verb = "show" if part is mixes.parts_of(game)[0] else "guess"
    return f"{verb} {value} finger{'s' * (value != '1')}"


def _opening(order: str) -> str:
    """With a capital, and a sign from a user's game spelt as they spelt it."""
    return order[0].upper() + order[1:]


def _fared(gains: Floats) -> str:
    counts = {"won": (gains > 0).sum(), "lost": (gains < 0).sum(), "tied": (gains == 0).sum()}
    *first, last = (f"{verb} {_times(count)}" for verb, count in counts.items() if count)
    return f"{', '.join(first)} and {last}" if first else last


def _rounds(count: int) -> str:
    return f"{count:,} round{'s' * (count != 1)}"


def _times(count: float) -> str:
    return {1: "once", 2: "twice"}.get(int(count), f"{count:,.0f} times")
