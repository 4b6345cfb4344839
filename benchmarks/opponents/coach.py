"""How often the coach accuses an equilibrium player, and how often it finds a planted habit."""

import argparse

from benchmarks.opponents.planted_habits import HABITS, ROUNDS, play
from handmorra.analysis.coach import coach
from handmorra.games import GAME_NAMES, load_game

# From the shortest match to a long career.
LENGTHS = (5, 7, 10, 20, 40, ROUNDS, 1000)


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
