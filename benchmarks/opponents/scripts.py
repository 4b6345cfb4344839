"""The adaptive opponent against scripted players, as a share of what knowing the script gains."""

import argparse

import numpy as np

from benchmarks.opponents.scripted_players import SCRIPTS, gains_against
from handmorra.games import load_game
from handmorra.opponents import make_opponent

FIRST_ROUND, LAST_ROUND = 20, 60


def share_of_best(name: str, script: str, seeds: range) -> float:
    game = load_game(name)
    matches = [
        gains_against(make_opponent("adaptive", game, seed), script, seed, LAST_ROUND)
        for seed in seeds
    ]
    gained, best = np.array(matches)[:, FIRST_ROUND - 1 :].sum(axis=(0, 1))
    return float(gained / best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.matches)
    games = ("well", "morra", "murra", "morra3")
    print(f"{'':20}", *(f"{name:>7}" for name in games))
    for script in SCRIPTS:
        shares = (f"{share_of_best(name, script, seeds):7.0%}" for name in games)
        print(f"{script:20}", *shares, flush=True)


if __name__ == "__main__":
    main()
