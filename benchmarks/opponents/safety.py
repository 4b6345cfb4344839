"""The adaptive opponent's worst expected loss, to rivals who see its mix."""

import argparse

import numpy as np

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.opponents.rivals import make_opponent

# A lurer repeats one move for this many rounds, strikes for as many, and begins again.
LURE_ROUNDS = 6


def worst_loss(game: Game, seed: int, rounds: int, lures: bool) -> float:
    """The most that the opponent was ever behind, summing each mix's expected gain."""
    opponent = make_opponent("adaptive", game, seed)
    total = worst = 0.0
    for index in range(rounds):
        gains = opponent.mix() @ game.payoffs
        is_luring = lures and index // LURE_ROUNDS % 2 == 0
        move = int(np.argmax(game.payoffs.max(axis=1))) if is_luring else int(gains.argmin())
        total += gains[move]
        worst = max(worst, -total)
        opponent.observe(opponent.choose(), game.moves[move])
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    rounds = parser.parse_args().rounds
    print(f"{'':8} best response  lure and strike")
    for name in GAME_NAMES:
        direct, lured = (
            worst_loss(load_game(name), 1000, rounds, lures) for lures in (False, True)
        )
        print(f"{name:8} {direct:13.4f} {lured:16.4f}", flush=True)


if __name__ == "__main__":
    main()
