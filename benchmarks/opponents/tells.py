"""How often a script that knows a rival's tell beats it, in seeded matches to the usual points."""

import argparse
from random import Random
from statistics import mean

from benchmarks.opponents.knowing_player import KnowingPlayer, beats
from handmorra.games import GAME_NAMES, load_game
from handmorra.opponents import make_opponent
from handmorra.opponents.rivals import LADDER, RIVALS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="*", default=[rival.id for rival in LADDER[:-1]])
    parser.add_argument("--games", nargs="+", default=GAME_NAMES)
    parser.add_argument("--matches", type=int, default=1000)
    args = parser.parse_args()
    for rival in args.rivals:
        for game in map(load_game, args.games):
            wins = mean(
                beats(KnowingPlayer(game, rival, Random(seed)), make_opponent(rival, game, seed))
                for seed in range(args.matches)
            )
            print(f"{RIVALS[rival].name:9} {game.name:7} {wins:6.1%}", flush=True)


if __name__ == "__main__":
    main()
