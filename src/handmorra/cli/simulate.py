"""`handmorra simulate`: the player's weights against an opponent, many times."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from handmorra.analysis import simulation
from handmorra.analysis.simulation import Simulation
from handmorra.atomic import write_atomically
from handmorra.cli import options
from handmorra.cli.output import complain, print_json, print_plain, print_table
from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.theory.numbers import format_number

# A larger game lists only the moves that one side or the other plays.
_MAX_FULL_LIST = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Else "-1/3" or "-inf" passes for an unknown flag, and is not named as a negative weight.
    parser._negative_number_matcher = re.compile(r"-(?:[\d.]|inf|nan)", re.IGNORECASE)
    add = parser.add_argument
    about = "one for each move, in order (paper, scissors, stone, well), or move=weight"
    add("weights", nargs="+", metavar="WEIGHT", help=about)
    rounds = options.whole_number(1, simulation.MAX_ROUNDS)
    add("--rounds", type=rounds, default=10_000, metavar="N", help="default: 10000")
    add("--plot", type=Path, metavar="FILE", help="draw the running gain: .png, .svg, .pdf or .jpg")
    options.add_shared(parser, "--game", "--opponent", "--seed", "--json")


def run(args: argparse.Namespace) -> int:
    game = args.game
    weights = simulation.parse_weights(game, args.weights)
    # A bad path is refused before a long run, and not after it.
    plot_format = args.plot and simulation.plot_format(args.plot)
    if args.plot and (args.plot.is_dir() or not args.plot.parent.is_dir()):
        raise HandmorraError(f"Cannot plot to {args.plot}. Name a file in a folder that exists.")
    opponent = options.chosen_opponent(args)
    name = opponent if isinstance(opponent, str) else opponent.name
    progress = _count_rounds if sys.stderr.isatty() else None
    result = simulation.simulate(game, weights, opponent, args.rounds, args.seed, progress)
    title = f"{args.rounds:,} round{'s' * (args.rounds > 1)} of {game.name} against {name}"
    if args.json:
        mixes = {"player_mix": [*result.player_mix], "computer_mix": [*result.computer_mix]}
        gains = {"rounds": args.rounds, "gain": result.gain, "expected_gain": result.expected_gain}
        print_json({"moves": game.moves, **mixes, **gains})
    else:
        print_plain(title)
        _show_mixes(game, weights, result, args.opponent not in simulation.FIXED_OPPONENTS)
        _show_gain(result, args.rounds)
    if args.plot:
        existed = args.plot.is_file()
        write_atomically(args.plot, simulation.draw_plot(result, title, plot_format))
        if existed:
            complain(f"{args.plot} already existed, and was replaced by the new plot.")
    return 0


def _count_rounds(done: int) -> None:
    print(f"{done:,} rounds", end="\r", file=sys.stderr)


def _show_mixes(game: Game, weights: Sequence[float], result: Simulation, is_mean: bool) -> None:
    header = ["Move", "you", "share", "computer", "mean share" if is_mean else "share"]
    yours, whole = list(map(format_number, weights)), simulation.whole_weights(result.computer_mix)
    theirs = list(map(str, whole)) if whole else [f"{share:.4f}" for share in result.computer_mix]
    lines = zip(game.moves, yours, result.player_mix, theirs, result.computer_mix, strict=True)
    body = [
        [move, weight, f"{share:.1%}", answer, f"{answer_share:.1%}"]
        for move, weight, share, answer, answer_share in lines
        if share or answer_share or len(game.moves) <= _MAX_FULL_LIST
    ]
    print_table([header, *body], is_apart=True)
    if len(game.moves) <= _MAX_FULL_LIST and not is_mean:
        print_plain("")
        print_plain(f"{' '.join(yours)} against {' '.join(theirs)}")


def _show_gain(result: Simulation, rounds: int) -> None:
    lines = [["Your gain", str(result.gain), f"{result.gain / rounds:.4f} a round"]]
    if result.expected_gain is not None:
        expected = result.expected_gain
        lines.append(["Expected", f"{expected:.2f}", f"{format_number(expected / rounds)} a round"])
    lines.append(["Spread", f"±{result.spread:.2f}", "one standard deviation"])
    print_table(lines, is_apart=True)
