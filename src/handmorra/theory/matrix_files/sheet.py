"""Text cut into rows and cells, whichever separator it was saved with."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from handmorra.errors import HandmorraError
from handmorra.theory.matrix_files.cells import is_number
from handmorra.theory.matrix_files.pasted import PastedRow, pasted_rows

MAX_MOVES = 500
TOO_LARGE = f"the limit is {MAX_MOVES} rows by {MAX_MOVES} columns"
# Room for labels, titles, notes and blank rows. Past these a file is refused unread.
_MAX_ROWS = MAX_MOVES + 50
_MAX_LINES = 10 * MAX_MOVES
_MAX_LINE_LENGTH = 100_000
# In order of preference: with decimal commas, both a semicolon and a comma seem to separate.
_SEPARATORS = "\t;,|"
# Lines from the middle, clear of titles and notes, from which the separator is judged.
_SAMPLE_LINES = 12
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE)
_INVISIBLE = dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", "")
_PLAIN = str.maketrans(_INVISIBLE | {"，": ",", "；": ";", "│": "|"})
# A grid's rule, or Markdown's shortest. With spaces in it, its dashes may stand for payoffs.
_GRID_RULE = re.compile(r"\|(?:--?\|)+|\+[-=+]+\+|[─-╿]+")
# How much of a cell or a line a message quotes.
_QUOTED = 30


@dataclass(frozen=True)
class Row:
    line: int
    # Without the empty ones at the end.
    cells: tuple[str, ...]
    follows_gap: bool


@dataclass(frozen=True)
class Sheet:
    rows: tuple[Row, ...]
    separator: str
    # Where each column stood in the file, from 1. Wholly empty ones are left out.
    columns: tuple[int, ...]
    lines: tuple[str, ...]


def quote(text: str) -> str:
    return repr(text if len(text) <= _QUOTED else text[:_QUOTED] + "…")


def read_sheet(text: str) -> Sheet:
    lines = _lines(text)
    if pasted := pasted_rows(lines):
        separator, rows = ",", _rows(pasted)
    elif hint := _EXCEL_HINT.match(lines[0]):
        separator, rows = hint[1], _rows(_records(["", *lines[1:]], hint[1]))
    else:
        separator = _separator([line for line in lines if line.strip(_SEPARATORS + " ")])
        rows = _rows(_records(lines, separator))
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    packed = (
        Row(row.line, tuple(row.cells[i] for i in used if i < len(row.cells)), row.follows_gap)
        for row in rows
    )
    return Sheet(tuple(packed), separator, tuple(index + 1 for index in used), tuple(lines))


def _lines(text: str) -> list[str]:
    text = text.rstrip(_SEPARATORS + " \r\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") >= _MAX_LINES:
        raise HandmorraError(f"it has over {_MAX_LINES:,} lines, and {TOO_LARGE}.")
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line) > _MAX_LINE_LENGTH:
            raise HandmorraError(
                f"line {number} has over {_MAX_LINE_LENGTH:,} characters, and {TOO_LARGE}."
            )
    lines = [line if line.isascii() else line.translate(_PLAIN) for line in lines]
    return ["|---|" if _GRID_RULE.fullmatch(line) else line for line in lines]


def _separator(lines: list[str]) -> str:
    start = max(len(lines) - _SAMPLE_LINES, 0) // 2
    sample = lines[start : start + _SAMPLE_LINES]

    def numbers_cut_by(separator: str) -> int:
        cut = (_cells(line, separator)[:MAX_MOVES] for line in sample)
        return sum(is_number(cell) for cells in cut if len(cells) > 1 for cell in cells)

    best = max(_SEPARATORS, key=numbers_cut_by)
    if numbers_cut_by(best):
        return best
    if any(len(line.split()) > 1 and all(map(is_number, line.split()[1:9])) for line in sample):
        return " "
    return max(_SEPARATORS, key="".join(sample).count)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(lines: list[str], separator: str) -> Iterator[PastedRow]:
    if separator == " ":
        lines = [line.replace("\t", " ") for line in lines]
    if separator in '"\n':
        raise HandmorraError("line 1 names a separator that cannot be used. Delete that line.")
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    try:
        for record in reader:
            yield reader.line_num, record
    except csv.Error as error:
        raise HandmorraError(
            f"a quotation mark is still open at line {reader.line_num}."
        ) from error


def _without_emphasis(cell: str) -> str:
    """Markdown's bold, italics and code."""
    return cell.strip("*`") or cell if cell[:1] == cell[-1:] else cell


def _rows(records: Iterable[PastedRow]) -> list[Row]:
    rows: list[Row] = []
    follows_gap = False
    for line, record in records:
        cells = [_without_emphasis(cell.strip()) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, tuple(cells), follows_gap))
        follows_gap = not cells
        if len(rows) > _MAX_ROWS or len(cells) > _MAX_ROWS:
            raise HandmorraError(f"it is too large at line {line}: {TOO_LARGE}.")
    return rows
