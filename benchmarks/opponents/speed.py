"""The adaptive opponent's CPU time a move beside greenberg's, and its memory in a long match."""

import argparse
import copy
import time
import tracemalloc

import numpy as np

from benchmarks.opponents.roshambo import THROWS, Bot
from handmorra.games import load_game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.rivals import make_opponent

GAME = load_game("rps")


def milliseconds_a_move(player: Opponent | Bot, rounds: int) -> float:
    moves = [GAME.moves[move] for move in np.random.default_rng(rounds).integers(3, size=rounds)]
    began = time.process_time()
    for move in moves:
        player.observe(player.choose(), move)
    return 1000 * (time.process_time() - began) / rounds


def kilobytes_held(opponent: Opponent) -> float:
    """All that the opponent holds of its own, as the size of a deep copy."""
    tracemalloc.start()
    twin = copy.deepcopy(opponent)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del twin
    return size / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    peer = milliseconds_a_move(Bot("greenberg"), THROWS)
    print(f"greenberg, compiled C: {peer:.3f} ms a move")
    opponent = make_opponent("adaptive", GAME, 0)
    for first, last in ((1, THROWS), (THROWS + 1, rounds)):
        own = milliseconds_a_move(opponent, last - first + 1)
        print(
            f"adaptive, rounds {first} to {last}: {own:.3f} ms a move, {own / peer:.1f} times "
            f"greenberg's; {kilobytes_held(opponent):.0f} kB held",
            flush=True,
        )


if __name__ == "__main__":
    main()
