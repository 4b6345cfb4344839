"""The coach's sentences: what happened, and one thing to try."""

from dataclasses import dataclass, replace

import numpy as np

from handmorra.games import Game, ShapeGame
from handmorra.opponents.habits import Family, HabitTest, Past, deed
from handmorra.theory import equilibrium_mix
from handmorra.theory.mixes import ROUNDING, Floats, Indices, Part, parts_of, scoring_moves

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


def of_habit(game: Game, found: HabitTest, counts: Floats) -> Debrief:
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


def of_hunch(game: Game, found: HabitTest, counts: Floats) -> Debrief:
    """A pattern that a rival might notice, though it proves nothing."""
    return replace(of_habit(game, found, counts), happened=f"{found.sentence} That may be chance.")


def of_read(read: str) -> Debrief:
    """Quotes what the rival said of the player's play."""
    return Debrief(
        f"Your rival read you: “{read}”",
        "Pick your throws by something that nobody can see, such as a phone number’s digits.",
    )


def of_waste(game: Game, wasted: Floats, rounds: int) -> Debrief:
    """Advice against moves that lose to the equilibrium. `wasted` counts each of them."""
    count = f"{_times(wasted.sum())} in {_rounds(rounds)}"
    possible = wasted * scoring_moves(game)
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


def of_mix(game: Game, rounds: Indices, counts: Floats) -> Debrief:
    """The most overplayed value and how it fared. A round is (own move, the rival's move)."""
    excess = counts / len(rounds) - equilibrium_mix(game)
    part = max(parts_of(game), key=lambda part: (excess @ part.members).max())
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


def in_view_of_result(word: Debrief, gains: Floats) -> Debrief:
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
    optimal = equilibrium_mix(game)
    sound = [move for move in np.argsort(-optimal, kind="stable") if optimal[move] > ROUNDING]
    for move in sound:
        if (game.payoffs[move] >= game.payoffs[poor]).all():
            better = _opening(_move_order(game, game.moves[move]))
            return f"{better} instead: whatever your rival does, it is never worse."
    listed = ", or ".join(_move_order(game, game.moves[move]) for move in sound[:LISTED_MOVES])
    return f"Instead, {listed}."


def _most_neglected(game: Game, part: Part, counts: Floats, liked: int) -> str:
    """The value, other than `liked`, that falls furthest short of the equilibrium's share."""
    optimal = equilibrium_mix(game) @ part.members
    shortfall = optimal - counts @ part.members / counts.sum()
    others = (value for value in range(len(part.values)) if value != liked)
    return part.values[max(others, key=lambda it: (optimal[it] > ROUNDING, shortfall[it]))]


def _order(game: Game, part: Part, value: str) -> str:
    """A value as an instruction: "show paper", "guess 2 fingers"."""
    if isinstance(game, ShapeGame):
        return _move_order(game, value)
    verb = "show" if part is parts_of(game)[0] else "guess"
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
