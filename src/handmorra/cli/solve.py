"""`handmorra solve`: a game's value and optimal mixes."""

import argparse
import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from handmorra.cli.options import add_shared
from handmorra.cli.output import complain, print_json, print_plain, print_table, print_wrapped
from handmorra.errors import HandmorraError, Warn
from handmorra.games import GAME_NAMES
from handmorra.games.catalogue import EXAMPLE, UnknownGame
from handmorra.games.custom import SUFFIX
from handmorra.storage.games import find_game
from handmorra.textfile import read_text
from handmorra.theory.exact import Weights
from handmorra.theory.numbers import format_number
from handmorra.theory.solution import MAX_EXACT_MOVES, Solution, Strategy, solve
from handmorra.theory.table import Matrix, parse_matrix

# The largest matrix, with every digit of every number, in UTF-16.
MAX_BYTES = 16 * 2**20
# Enough for morra's 66 moves. A larger matrix would only scroll the answer away.
_MAX_SHOWN_CELLS = 5000
# Longer weights than this are given as decimals.
_MAX_SHOWN_WEIGHT = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(GAME_NAMES)}, {EXAMPLE}, a game file, or the row player's gains"
    parser.add_argument("game", metavar="NAME|FILE.toml|FILE.csv", help=about)
    add_shared(parser, "--json")


def run(args: argparse.Namespace) -> int:
    matrix = _matrix_of(args.game)
    solution = solve(matrix.payoffs)
    if args.json:
        names = {"rows": matrix.rows, "columns": matrix.columns}
        mixes = {"row_mix": solution.rows.mix.tolist(), "column_mix": solution.columns.mix.tolist()}
        print_json({**names, "value": solution.value, **mixes})
    else:
        _show(matrix, solution)
    return 0


def _matrix_of(name: str) -> Matrix:
    path = Path(name)
    if name in GAME_NAMES or path.suffix.lower() == SUFFIX or not os.path.isfile(name):
        with contextlib.suppress(UnknownGame):
            game = find_game(name, complain)
            return Matrix(game.moves, game.moves, game.payoffs)
    if not name or (name.isalnum() and not path.exists()):
        remedy = f"Give a TOML or CSV file, or one of {', '.join(GAME_NAMES)}, {EXAMPLE}."
        raise HandmorraError(f"There is no game or file called {name!r}. {remedy}")
    return read_matrix(path, complain)


def read_matrix(path: Path, tell: Warn) -> Matrix:
    """`tell` hears of what was left out, and of an encoding that had to be guessed."""
    text = read_text(path, MAX_BYTES, tell)
    try:
        return parse_matrix(text, lambda note: tell(f"{path}: {note}"))
    except HandmorraError as error:
        raise HandmorraError(f"{path}: {error}") from error


def _show(matrix: Matrix, solution: Solution) -> None:
    if matrix.payoffs.size <= _MAX_SHOWN_CELLS:
        lines = zip(matrix.rows, matrix.payoffs, strict=True)
        body = [[name, *map(_payoff, gains)] for name, gains in lines]
        print_table([["Row's gain", *matrix.columns], *body])
    else:
        print_plain(f"{len(matrix.rows)} rows by {len(matrix.columns)} columns: too many to show.")
        print_wrapped(f"Rows: {', '.join(matrix.rows)}.")
        print_wrapped(f"Columns: {', '.join(matrix.columns)}.")
    print_plain("")
    print_plain(f"Value: {format_number(solution.value)}")
    if matrix.rows == matrix.columns and (matrix.payoffs == -matrix.payoffs.T).all():
        _show_side("Either player", solution.rows, matrix.rows, matrix.columns)
    else:
        _show_side("Row player", solution.rows, matrix.rows, matrix.columns)
        _show_side("Column player", solution.columns, matrix.columns, matrix.rows)


def _payoff(number: float) -> str:
    """2.5 as it was typed, and not as 5/2."""
    short = f"{number:.10g}"
    return short if float(short) == number else format_number(number)


def _show_side(title: str, side: Strategy, moves: Sequence[str], rivals: Sequence[str]) -> None:
    mix = ([move, format_number(p)] for move, p in zip(moves, side.mix, strict=True) if p)
    gains = zip(rivals, map(format_number, side.gains), strict=True)
    print_table([[title, "optimal mix"], *mix], is_apart=True)
    print_table([["Against", "it gains"], *gains], is_apart=True)
    print_plain("")
    dominated = "; ".join(
        f"{moves[d.move]} ({'strictly' if d.is_strict else 'weakly'}, by {moves[d.better]})"
        for d in side.dominated
    )
    print_wrapped(f"Dominated: {dominated or 'none'}.")
    if side.is_unique:
        print_plain("This optimal mix is unique.")
    elif side.corners:
        print_plain(f"It is not unique. Any blend of these {len(side.corners)} corners is optimal:")
        used = [k for k in range(len(moves)) if any(corner[k] for corner in side.corners)]
        body = [["", *_shares(corner, used)] for corner in side.corners]
        print_table([["", *(moves[k] for k in used)], *body])
    elif len(moves) > MAX_EXACT_MOVES:
        print_plain(f"It is not unique. Corners are listed for up to {MAX_EXACT_MOVES} moves.")
    else:
        print_plain("It is not unique, and the optimal mixes have too many corners to list.")


def _shares(corner: Weights, used: Sequence[int]) -> list[str]:
    total = sum(corner)
    if total > _MAX_SHOWN_WEIGHT:
        return [format_number(corner[k] / total) for k in used]
    return [f"{corner[k]}/{total}" if 0 < corner[k] < total else str(corner[k]) for k in used]
