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
        is_missed = not first and len(body) == len(header.cells) - 1 > 1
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
    # Labels that a program or a table has put along both edges, with a 0 in the corner.
    is_framed = not (header or first) and top[1:] == tuple(column[1:]) and labels.is_ordered(top)
    is_framed &= labels.numbers(top)[:1] == [0] and width > 2
    if header:
        is_named = labels.is_ordered(column) and (width > 2 or height > 2)
        is_named |= width == height + 1 > 2 or labels.counts(column)
    else:
        is_named = width == height + 1 > 3 and labels.is_ordered(column)
        is_named |= labels.counts(column) and (height > 2 or width == height + 1)
    if not first and width > 1 and (is_named or is_framed or labels.are_years(column)):
        yield f"the first column was taken as payoffs. If it names the rows, {_FORCE_LABELS}" + (
            "." if header else " of a new first line, followed by the columns' names."
        )
    elif labels.counts(column) and labels.names_rows(heading):
        yield f"the column {quote(heading)} was taken as payoffs."
    is_spare = height == width + 1
    is_heading = labels.rises(top) and (is_spare or (width > 2 and (first or labels.counts(top))))
    is_heading |= is_spare and bool(first or width > 2) and labels.is_ordered(top)
    if not header and height > 1 and (is_heading or is_framed or labels.are_years(top)):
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
