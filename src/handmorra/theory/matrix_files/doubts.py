"""The choices that a sheet left open, each as a sentence that says which was made."""

import re
from collections.abc import Iterator, Sequence

from handmorra.theory.matrix_files import labels
from handmorra.theory.matrix_files.sheet import Row, quote

_FORCE_LABELS = "write row\\column in the top left cell"
# Both players' payoffs, as textbooks write them, or else a number with a decimal comma.
_PAIR = re.compile(r"\(?[-−]?\d+,\d+\)?")


def doubts(header: Row | None, body: Sequence[Row], first: int, separator: str) -> Iterator[str]:
    """`first` is the index of the first payoff in a row."""
    yield from _taken_as_names(header, body, first)
    yield from _taken_as_payoffs(header, body, first)
    cells = [cell for row in body for cell in row.cells[first:]]
    if separator != ";" and len(cells) > 1 and all(map(_PAIR.fullmatch, cells)):
        yield f"{quote(cells[0])} and the like were taken as decimals, not as two players' payoffs."
    gaps = [row for row in body[1:] if row.follows_gap]
    if 0 < len(gaps) < len(body) - 1:
        yield f"line {gaps[0].line} follows a gap, but was taken as part of the same matrix."
    for row in [header, *body] if header else body:
        if any(re.search(r"\d.*\n|\n.*\d", cell) for cell in row.cells):
            yield f"quotation marks join line {row.line} to the one before it."


def _column(body: Sequence[Row], index: int) -> list[str]:
    return [row.cells[index] for row in body if 0 <= index < len(row.cells)]


def _taken_as_names(header: Row | None, body: Sequence[Row], first: int) -> Iterator[str]:
    corner, *across = header.cells if header else ("",)
    down = _column(body, first - 1)
    if labels.is_two_way(corner) or (not corner and across == down and labels.rises(down)):
        return
    is_placed = header is not None and not corner
    if header:
        # Words with no corner may be the row that a square matrix lacks, mistyped.
        lacks_row = not first and len(body) == len(header.cells) - 1 > 1
        is_missed = lacks_row and not labels.are_words(header.cells)
        is_repeated = not is_placed and len(set(across)) < len(across)
        if is_missed or is_repeated or labels.may_be_payoffs(header.cells, is_placed):
            yield f"line {header.line} was taken as the columns' names, not as payoffs."
    if labels.may_be_payoffs(down, is_placed):
        yield "the first column was taken as the rows' names, not as payoffs."
    if first == 2:
        name = next(filter(None, _column(body, 0)))
        yield f"the first column ({quote(name)}) was skipped, as the second names the rows."
    if len(set(down)) == 1 < len(down) and down[0]:
        yield f"every row is named {quote(down[0])}, and all that follows was taken as payoffs."


def _taken_as_payoffs(header: Row | None, body: Sequence[Row], first: int) -> Iterator[str]:
    top, column = body[0].cells[first:], _column(body, first)
    height, width = len(body), len(top)
    heading = header.cells[-width:][0] if header else ""
    is_framed = not (header or first) and _is_framed(top, column)
    if not first and width > 1 and (is_framed or _may_name_rows(column, width, header)):
        yield f"the first column was taken as payoffs. If it names the rows, {_FORCE_LABELS}" + (
            "." if header else " of a new first line, followed by the columns' names."
        )
    elif labels.counts(column) and labels.names_rows(heading):
        yield f"the column {quote(heading)} was taken as payoffs."
    if not header and height > 1 and (is_framed or _may_name_columns(top, height, bool(first))):
        yield (
            f"line {body[0].line} was taken as payoffs. If it names the columns, give each row a "
            f"name too, and {_FORCE_LABELS}."
        )
    elif not header and labels.numbers(body[0].cells) == [height - 1, width]:
        yield f"line {body[0].line} was taken as payoffs. If it gives the size, delete it."
    rows, columns = set(_column(body, 0)), set(_column(body, 1))
    pairs = {row.cells[:2] for row in body}
    is_listed = len(body[0].cells) == 3 and len(pairs) == height == len(rows) * len(columns)
    if is_listed and min(len(rows), len(columns)) > 1:
        yield "each line was taken as a row. If each is one cell, lay them out as a table."


def _is_framed(top: Sequence[str], column: Sequence[str]) -> bool:
    """Whether the same ordered numbers run along both edges, from a 0 in the corner."""
    is_mirrored = len(top) > 2 and list(top) == list(column)
    return is_mirrored and labels.is_ordered(top) and labels.numbers(top)[0] == 0


def _may_name_rows(column: Sequence[str], width: int, header: Row | None) -> bool:
    """Whether the first column of payoffs looks like numbered moves."""
    if header and labels.is_series(header.cells):
        return False
    height, found = len(column), labels.numbers(column)
    leaves_square = width == height + 1
    if labels.are_years(column):
        return True
    if labels.counts(column):
        return bool(header) or height > 2 or leaves_square
    if not header:
        return leaves_square and height > 2 and labels.is_ordered(column)
    are_distinct = len(set(column)) == height > 1 and min(found, default=0) >= 0
    return (leaves_square and are_distinct) or (
        max(width, height) > 2 and labels.is_ordered(column)
    )


def _may_name_columns(top: Sequence[str], height: int, has_row_names: bool) -> bool:
    """Whether the first row of payoffs looks like numbered moves."""
    if labels.are_years(top):
        return True
    if height == len(top) + 1:  # It would leave a square.
        return labels.is_ordered(top) if has_row_names or len(top) > 2 else labels.rises(top)
    return len(top) > 2 and (labels.rises(top) if has_row_names else labels.counts(top))
