"""Which of a sheet's cells are payoffs, which are labels, and which are titles and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from handmorra.errors import HandmorraError
from handmorra.theory.matrix_files.cells import is_number, read_number
from handmorra.theory.matrix_files.sheet import Row

# The fence around a pasted block, and the rule under a table's header.
_DECORATION = re.compile(r"```\w*|:?[-=]{3,}:?")


@dataclass(frozen=True)
class Layout:
    # The row of column labels.
    header: Row | None
    body: Sequence[Row]
    # The index of the first payoff in a row. The row's label stands just before it.
    first: int


def find_layout(rows: Sequence[Row]) -> Layout:
    header, body = _split([row for row in rows if not _is_comment(row)])
    return Layout(header, body, _label_columns(header, body))


def _split(rows: list[Row]) -> tuple[Row | None, Sequence[Row]]:
    while rows and _is_note(rows[-1]):
        rows.pop()
    start = next((i for i, row in enumerate(rows) if any(map(is_number, row.cells))), None)
    if start is None:
        raise HandmorraError("it holds no numbers. Give a row of payoffs on each line.")
    if len(rows) > start + 1 and _labels_with_numbers(rows[start:]):
        return rows[start], rows[start + 1 :]
    width = len(rows[start].cells)
    if not start or _is_title(rows[start - 1], width):
        return None, rows[start:]
    # Words under a full header are a row of bad payoffs, which must not vanish unremarked.
    while start > 1 and _is_full_header(rows[start - 2], width):
        start -= 1
    return rows[start - 1], rows[start:]


def _is_comment(row: Row) -> bool:
    if all(map(_DECORATION.fullmatch, row.cells)):
        return True
    # "#1" may be a move's name.
    has_payoffs = len(row.cells) > 1 and all(map(is_number, row.cells[1:]))
    has_payoffs &= not row.cells[0].startswith("# ")
    return row.cells[0].startswith("#") and not is_number(row.cells[0]) and not has_payoffs


def _is_note(row: Row) -> bool:
    """Words under the matrix, as against a row whose payoffs are missing."""
    is_prose = ": " in row.cells[0] or len(row.cells[0].split()) > 2
    return (row.follows_gap or is_prose) and not any(map(is_number, row.cells))


def _is_title(row: Row, width: int) -> bool:
    if len(row.cells) == 1:
        return width > 1
    fits = len(row.cells) in (width, width - 1)
    return not fits and (sum(map(bool, row.cells)) == 1 or _has_phrases(row))


def _is_full_header(row: Row, width: int) -> bool:
    return len(row.cells) == width > 1 and all(row.cells[1:]) and not _has_phrases(row)


def _has_phrases(row: Row) -> bool:
    return any(" " in cell for cell in row.cells)


def _labels_with_numbers(rows: Sequence[Row]) -> bool:
    """Whether the first row labels the columns although it has numbers in it."""
    corner, *across = rows[0].cells
    down = [row.cells[0] for row in rows[1:]]
    if is_number(corner) or not across:
        return False
    if _is_two_way(corner) or (not corner and all(c and not is_number(c) for c in down)):
        return True
    # A stray word or a gap in the first cell must not pass for a corner.
    sides = [[read_number(cell, ".") for cell in side] for side in (across, down)]
    numbers = [[number for number in side if number is not None] for side in sides]
    if numbers != sides or min(map(len, numbers)) < 2:
        return False
    if not corner:
        return across == down or all(a < b for side in numbers for a, b in pairwise(side))
    return all(side[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(side)) for side in numbers)


def _is_two_way(corner: str) -> bool:
    return "\\" in corner or " / " in corner


def _label_columns(header: Row | None, body: Sequence[Row]) -> int:
    width = len(body[0].cells)
    if width == 1:
        return 0
    # As in textbooks: the row player's name, written once, left of the moves' names.
    is_named_once = sum(bool(row.cells[0]) for row in body) == 1 < len(body)
    if width > 2 and is_named_once and _is_wordy(body, 0) and _is_wordy(body, 1):
        return 2
    if header and (not header.cells[0] or _is_two_way(header.cells[0])):
        return 1
    if header and len(header.cells) == width and any(map(is_number, header.cells)):
        return 1
    return int(_is_wordy(body, 0))


def _is_wordy(body: Sequence[Row], column: int) -> bool:
    return not any(is_number(cell) for row in body for cell in row.cells[column : column + 1])
