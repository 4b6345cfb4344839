"""The CPU time of the lab's 10,000 plays against Nash and Tally, beside playing them one by one."""

import subprocess
import sys
import time
from statistics import median

from handmorra.games import GAME_NAMES, load_game
from handmorra.opponents.rivals import make_opponent
from handmorra.ui.screens.lab import ROUNDS, Experiment

RUNS = 5


def lab_seconds(name: str) -> float:
    began, experiment = time.process_time(), Experiment(load_game(name))
    while experiment.running:
        experiment.poll()
        time.sleep(0.002)
    return time.process_time() - began


def one_by_one_seconds(name: str) -> float:
    began, game = time.process_time(), load_game(name)
    for rival in (make_opponent(it, game, 0) for it in Experiment(game).rivals):
        for turn in range(ROUNDS):
            rival.observe(rival.choose(), game.moves[turn % len(game.moves)])
    return time.process_time() - began


def main() -> None:
    for name in GAME_NAMES:
        # The first run in a process also loads SciPy and solves the game.
        program = f"from benchmarks.opponents import lab; print(lab.lab_seconds({name!r}))"
        outputs = (subprocess.check_output([sys.executable, "-c", program]) for _ in range(RUNS))
        first = median(float(output.split()[-1]) for output in outputs)
        later = median(lab_seconds(name) for _ in range(RUNS))
        peer = one_by_one_seconds(name)
        print(f"{name:7} first {first:.3f} s  later {later:.3f} s  one by one {peer:.3f} s")


if __name__ == "__main__":
    main()
