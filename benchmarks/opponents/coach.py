"""How often the coach accuses an equilibrium player, and how often it finds a planted habit."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from handmorra.analysis.coach import coach
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.theory.mixes import equilibrium_mix, parts_of

ROUNDS = 120
# On its occasions, the habit is followed exactly this often: chance adds no hits on top.
STRENGTH = 0.7

# From the shortest match to a long career.
LENGTHS = (5, 7, 10, 20, 40, ROUNDS, 1000)


@dataclass(frozen=True)
class Moment:
    """What a habit may go by. Values are indices into the part's values."""

    # The player's values so far.
    own: Sequence[int]
    rival_last: int
    # The sign of the player's last gain.
    result: int
    # Three values, drawn for each player.
    liked: Sequence[int]


# Each gives the value that the habit wants, or None where this is no occasion for it.
HABITS: dict[str, Callable[[Moment], int | None]] = {
    "a favourite": lambda m: m.liked[0],
    "repeats": lambda m: m.own[-1],
    "copies the rival": lambda m: m.rival_last,
    "cycle of three": lambda m: m.liked[len(m.own) % 3],
    "stays after a win": lambda m: m.own[-1] if m.result > 0 else None,
    "copies after a loss": lambda m: m.rival_last if m.result < 0 else None,
    "a favourite after a loss": lambda m: m.liked[0] if m.result < 0 else None,
    "stays after a tie": lambda m: m.own[-1] if m.result == 0 else None,
    "after own last move": lambda m: m.liked[1] if m.own[-1] == m.liked[0] else None,
    "after the rival's move": lambda m: m.liked[1] if m.rival_last == m.liked[0] else None,
}


def play(game: Game, habit: str | None, seed: int, rounds: int = ROUNDS) -> list[tuple[str, str]]:
    """A match of (player's move, rival's move). With no habit, the player is an equilibrium one."""
    chance = np.random.default_rng(seed)
    part, optimal = parts_of(game)[0], equilibrium_mix(game)
    odds = optimal @ part.members
    liked = chance.permutation(np.flatnonzero(odds)).tolist()
    # In morra3 optimal players only ever tie, so the rival also strays from the optimal moves.
    always_ties = not game.payoffs[np.ix_(optimal > 0, optimal > 0)].any()
    rival = chance.choice(len(optimal), rounds, p=None if always_ties else optimal)
    moves = chance.choice(len(optimal), rounds, p=optimal)
    for now in range(1, rounds if habit else 0):
        result = int(np.sign(game.payoffs[moves[now - 1], rival[now - 1]]))
        moment = Moment(part.of_move[moves[:now]], part.of_move[rival[now - 1]], result, liked)
        if (wanted := HABITS[str(habit)](moment)) is not None:
            weights = optimal * ((part.of_move == wanted) == (chance.random() < STRENGTH))
            moves[now] = chance.choice(len(optimal), p=weights / weights.sum())
    return [(game.moves[own], game.moves[other]) for own, other in zip(moves, rival, strict=True)]


def accused(name: str, habit: str | None, seeds: range, rounds: int = ROUNDS) -> float:
    game = load_game(name)
    claims = (coach(game, [play(game, habit, seed, rounds)]).habit for seed in seeds)
    return sum(claim is not None for claim in claims) / len(seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, nargs="*", default=LENGTHS, help="with no habit")
    parser.add_argument("--habits", nargs="*", default=HABITS, choices=HABITS, metavar="HABIT")
    args = parser.parse_args()
    seed = args.seed
    print(f"{'':28}", *(f"{name:>7}" for name in GAME_NAMES))
    for rounds in args.rounds:
        shares = (accused(name, None, range(seed, seed + 1000), rounds) for name in GAME_NAMES)
        print(f"{f'no habit, {rounds} rounds':28}", *(f"{s:7.1%}" for s in shares), flush=True)
    for habit in args.habits:
        shares = (accused(name, habit, range(seed, seed + 200)) for name in GAME_NAMES)
        print(f"{habit:28}", *(f"{share:7.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    main()
