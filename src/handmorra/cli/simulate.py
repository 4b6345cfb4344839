"""`handmorra simulate`: the player's weights against an opponent, many times."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from handmorra.analysis import simulation
from handmorra.atomic import write_atomically
from handmorra.cli import options
from handmorra.cli.output import complain, print_json, print_plain, print_table, progress_of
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
    options.add_game(parser)
    options.add_opponent(parser)
    rounds = options.whole_number(1, simulation.MAX_ROUNDS)
    add("--rounds", type=rounds, default=10_000, metavar="N", help="default: 10000")
    options.add_seed(parser)
    add("--plot", type=Path, metavar="FILE", help="draw the running gain: .png, .svg, .pdf or .jpg")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    game = args.game
    weights = simulation.parse_weights(game, args.weights)
    if args.plot:
        _check_plot(args.plot)
    opponent = options.chosen_opponent(args)
    name = opponent if isinstance(opponent, str) else opponent.name
    progress = progress_of(args.rounds, "rounds")
    result = simulation.simulate(game, weights, opponent, args.rounds, args.seed, progress)
    title = f"{args.rounds:,} round{'s' * (args.rounds > 1)} of {game.name} against {name}"
    if args.json:
        print_json(
            {
                "moves": game.moves,
                "player_mix": result.player_mix.tolist(),
                "computer_mix": result.computer_mix.tolist(),
                "rounds": args.rounds,
                "gain": result.gain,
                "expected_gain": result.expected_gain,
            }
        )
    else:
        print_plain(title)
        _show_mixes(game, weights, result, args.opponent not in simulation.FIXED_OPPONENTS)
        _show_gain(result, args.rounds)
    if args.plot:
        existed = args.plot.is_file()
        picture = simulation.draw_plot(result, title, simulation.plot_format(args.plot))
        write_atomically(args.plot, picture)
        if existed:
            complain(f"{args.plot} already existed, and was replaced by the new plot.")
    return 0


def _check_plot(path: Path) -> None:
    """Refuse a bad path before a long run, and not after it."""
    simulation.plot_format(path)
    if path.is_dir() or not path.parent.is_dir():
        raise HandmorraError(f"Cannot plot to {path}. Name a file in a folder that exists.")


def _show_mixes(
    game: Game, weights: Sequence[float], result: simulation.Simulation, is_mean: bool
) -> None:
    header = ["Move", "you", "share", "computer", "mean share" if is_mean else "share"]
    yours, whole = list(map(format_number, weights)), simulation.whole_weights(result.computer_mix)
    theirs = list(map(str, whole)) if whole else [f"{share:.4f}" for share in result.computer_mix]
    lines = zip(game.moves, yours, result.player_mix, theirs, result.computer_mix, strict=True)
    body = [
        [move, weight, f"{share:.1%}", answer, f"{answer_share:.1%}"]
        for move, weight, share, answer, answer_share in lines
        if share or answer_share or len(game.moves) <= _MAX_FULL_LIST
    ]
    print_plain("")
    print_table([header, *body])
    if len(game.moves) <= _MAX_FULL_LIST and not is_mean:
        print_plain("")
        print_plain(f"{' '.join(yours)} against {' '.join(theirs)}")


def _show_gain(result: simulation.Simulation, rounds: int) -> None:
    lines = [["Your gain", str(result.gain), f"{result.gain / rounds:.4f} a round"]]
    if result.expected_gain is not None:
        expected = result.expected_gain
        lines.append(["Expected", f"{expected:.2f}", f"{format_number(expected / rounds)} a round"])
    lines.append(["Spread", f"±{result.spread:.2f}", "one standard deviation"])
    print_plain("")
    print_table(lines)
