"""A payoff matrix from a CSV file, as people save them."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from handmorra.errors import HandmorraError
from handmorra.textfile import read_text
from handmorra.theory.matrix_files.cells import is_number, marks_shown, readings_of
from handmorra.theory.matrix_files.layout import Layout, find_layout
from handmorra.theory.matrix_files.margins import without_margins
from handmorra.theory.matrix_files.sheet import MAX_MOVES, TOO_LARGE, Row, Sheet, quote, read_sheet
from handmorra.theory.mixes import Floats

# The largest matrix, with every digit of every number, in UTF-16.
MAX_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Matrix:
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    payoffs: Floats
    # What the reader skipped or had to guess. Whoever shows the matrix must show these too.
    notes: tuple[str, ...] = ()


def read_matrix(path: Path) -> Matrix:
    notes: list[str] = []
    text = read_text(path, MAX_BYTES, notes.append)
    try:
        matrix = parse_matrix(text)
    except HandmorraError as error:
        raise HandmorraError(f"{path}: {error}") from error
    return replace(matrix, notes=(*notes, *(f"{path}: {note}" for note in matrix.notes)))


def parse_matrix(text: str) -> Matrix:
    sheet = read_sheet(text)
    layout = find_layout(sheet)
    if _has_open_corner(layout.body, layout.first):
        with contextlib.suppress(HandmorraError):
            return _matrix(sheet, layout, has_open_corner=True)
    return _matrix(sheet, layout, has_open_corner=False)


def _has_open_corner(body: Sequence[Row], first: int) -> bool:
    """Whether only the last cell is empty or a dash, as where the margins of a table meet."""
    width = len(body[0].cells)
    corner = "".join(body[-1].cells[width - 1 :])
    return len(body) > 2 and len(body[-1].cells) >= width - 1 > first and not corner.strip("-–—")


def _matrix(sheet: Sheet, layout: Layout, has_open_corner: bool) -> Matrix:
    body, first = list(layout.body), layout.first
    if has_open_corner:
        body[-1] = replace(body[-1], cells=(*body[-1].cells[: len(body[0].cells) - 1], "0"))
    width = _width(body, first)
    if len(body) > MAX_MOVES or width > MAX_MOVES:
        raise HandmorraError(f"it has {len(body)} rows by {width} columns, and {TOO_LARGE}.")
    rows = [" ".join(row.cells[first - 1].split()) if first else "" for row in body]
    columns = [" ".join(label.split()) for label in _column_labels(layout.header, first, width)]
    payoffs = _payoffs(sheet, body, first)
    if has_open_corner:
        payoffs[-1, -1] = math.nan
    notes = list(layout.notes)
    down, across = without_margins(rows, columns, payoffs, notes)
    if has_open_corner and not (first and down[-1] < len(rows) - 1 and across[-1] < width - 1):
        raise HandmorraError("its last row and column are no margins.")
    return Matrix(
        tuple(rows[i] or f"row {i + 1}" for i in down),
        tuple(columns[j] or f"column {j + 1}" for j in across),
        payoffs[np.ix_(down, across)],
        tuple(notes),
    )


def _column_labels(header: Row | None, first: int, width: int) -> Sequence[str]:
    if header is None:
        return [""] * width
    corners = len(header.cells) - width
    if corners > first or corners < bool(first and not header.cells[0]):
        raise HandmorraError(
            f"line {header.line} has too {'many' if corners > first else 'few'} labels for "
            f"{width} columns of payoffs. Give each column one label."
        )
    return header.cells[corners:]


def _width(body: Sequence[Row], first: int) -> int:
    """The number of payoffs in every row."""
    counts = [max(len(row.cells) - first, 0) for row in body]
    width = max(filter(None, counts), key=counts.count, default=0)
    if not width:
        raise HandmorraError(f"line {body[0].line} has a label but no payoffs. Add them.")
    for row, count in zip(body, counts, strict=True):
        if count != width:
            model = body[counts.index(width)].line
            raise HandmorraError(
                f"line {row.line} has {_cells(count)} and line {model} has {width}: see column "
                f"{min(count, width) + first + 1}. Give every row the same number of payoffs."
            )
    return width


def _cells(count: int) -> str:
    return f"{count} payoff" + "s" * (count != 1)


def _payoffs(sheet: Sheet, body: Sequence[Row], first: int) -> Floats:
    readings = {cell: readings_of(cell) for cell in {c for row in body for c in row.cells[first:]}}
    marks = marks_shown(readings.items())
    payoffs = np.empty((len(body), len(body[0].cells) - first))
    for i, row in enumerate(body):
        for j, cell in enumerate(row.cells[first:]):
            try:
                payoffs[i, j] = _payoff(cell, readings[cell], marks, sheet.separator)
            except ValueError as error:
                place = f"line {row.line}, column {sheet.columns[first + j]}"
                is_corner = not (i or j or first or is_number(cell))
                hint = " If it is a table's corner, write row\\column there." * is_corner
                raise HandmorraError(f"{place} {error}{hint}") from error
    return payoffs


def _payoff(cell: str, readings: dict[str, float], marks: set[str], separator: str) -> float:
    if not cell:
        raise ValueError("is empty. Write 0 where neither side gains.")
    if not readings:
        raise ValueError(f"holds {quote(cell)}, which is not a number. Write it like -1.5 or 2/3.")
    if len(readings) == 1:
        (number,) = readings.values()
    else:
        number = readings[_decimal_mark(cell, marks, separator)]
    if not math.isfinite(number):
        raise ValueError(f"holds {quote(cell)}, which is not finite. Give a real payoff.")
    return number


def _decimal_mark(cell: str, marks: set[str], separator: str) -> str:
    """For a cell like `1,500`: the mark that other cells prove, or that goes with the separator."""
    if len(marks) == 1:
        return next(iter(marks))
    usual = "," if separator == ";" else "."
    if not marks and usual in cell:
        return usual
    raise ValueError(
        f"holds {quote(cell)}, whose mark may be a decimal point or set off thousands. "
        "Write thousands with no mark, or add a 0 to the decimals."
    )
