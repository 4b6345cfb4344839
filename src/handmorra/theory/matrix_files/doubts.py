"""The choices that a sheet left open, each as a sentence that says which was made."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from handmorra.theory.matrix_files import labels
from handmorra.theory.matrix_files.sheet import Row, Sheet, quote

_FORCE_LABELS = "write row\\column in the top left cell"
# Both players' payoffs, as textbooks write them, or else a decimal or a fraction.
_PAIR = re.compile(r"\(?[-−]?\d+(?:,| ?/ ?)[-−]?\d+\)?")
# No one writes a fraction or a decimal so.
_ODD_PAIR = re.compile(r"\(.*,.*|0 ?/.*|.*/ ?(?:1|[-−]\d+)")
_GROUPED = re.compile(r"[-−]?[1-9]\d{0,2}[.,]\d{3}")
# `1,5, 2,5`, where only a space tells the separator from the decimal comma.
_SPACED_PAIRS = re.compile(r"\d,\d+, [-−]?\d+,\d")
# What most often follows a decimal comma: halves and quarters.
_COMMON_DECIMALS = {"5", "25", "75"}
# The least step of bids or prices, such as 10, 20, 30, that payoffs seldom take by chance.
_ROUND_STEP = 5
# How prices, rates and the items of a list are written: $5, 5% and (1).
_STYLES = (re.compile(r".*[$€£¥].*"), re.compile(r".*%"), re.compile(r"\(\d\)"))


def doubts(sheet: Sheet, header: Row | None, body: Sequence[Row], first: int) -> Iterator[str]:
    """`first` is the index of the first payoff in a row."""
    yield from _taken_as_names(header, body, first)
    yield from _taken_as_payoffs(header, body, first)
    yield from _marks(sheet, header, body, first)
    yield from _empty_columns(sheet, header, body, first)
    if all(sheet.lines[row.line - 1].lstrip().startswith("- ") for row in body) and not first:
        yield "the dash that begins each line was taken as a minus sign, not as a bullet."
    gaps = [row for row in body[1:] if row.follows_gap]
    if 0 < len(gaps) < len(body) - 1:
        yield f"line {gaps[0].line} follows a gap, but was taken as part of the same matrix."
    for row in [header, *body] if header else body:
        if any(re.search(r"\d.*\n|\n.*\d", cell) for cell in row.cells):
            yield f"quotation marks join line {row.line} to the one before it."


def _column(body: Sequence[Row], index: int) -> list[str]:
    return [row.cells[index] for row in body if 0 <= index < len(row.cells)]


def _marks(sheet: Sheet, header: Row | None, body: Sequence[Row], first: int) -> Iterator[str]:
    """Commas, points and slashes, which may part two numbers or belong to one."""
    cells = [cell for row in body for cell in row.cells[first:]]
    marked = [cell for cell in cells if "." in cell or "," in cell]
    if len(cells) > 1 and all(map(_PAIR.fullmatch, cells)):
        odd = next(filter(_ODD_PAIR.fullmatch, cells), None)
        if odd or (marked and sheet.separator != ";"):
            shown = quote(odd or cells[0])
            yield f"{shown} and the like were taken as one number, not as two players' payoffs."
            return
    if (
        len(body) == 1 < len(cells)
        and not (header or first)
        and all("," in cell or " " in cell for cell in cells)
    ):
        yield (
            f"line {body[0].line} was taken as one row, and {quote(cells[0])} as one number. "
            "If it holds several rows, give each its own line."
        )
    # A sheet that keeps the zeros in 1.500 would have written 300 as 300.000.
    padded = next((cell for cell in marked if cell.endswith("0")), None)
    has_whole = any(cell.lstrip("-−0").isdigit() for cell in cells)
    if padded and has_whole and all(map(_GROUPED.fullmatch, marked)):
        yield f"{quote(padded)} and the like were taken as decimals, not as thousands."
    if (
        sheet.separator == ","
        and not (header or marked)
        and (cut := _cut_number(sheet, body, first))
    ):
        yield (
            f"{quote(cut)} was taken as two payoffs. If it is one, write a point for a decimal "
            "comma, and no mark for thousands."
        )


def _cut_number(sheet: Sheet, body: Sequence[Row], first: int) -> str | None:
    """Two cells that look like the halves of one number with a comma in it."""
    pairs = [pair for row in body for pair in pairwise(row.cells[first:])]
    tails = {tail for _, tail in pairs}
    is_column = len(pairs) == len(body) > 1 and all(map(str.isdigit, tails))
    top = sheet.rows[0].cells
    is_headed = len(top) == 1 and top[0].isalpha() and not (first or body[0].follows_gap)
    if is_column and (is_headed or tails <= _COMMON_DECIMALS or "-0" in dict(pairs)):
        return ",".join(pairs[0])
    if pairs and all(_SPACED_PAIRS.search(sheet.lines[row.line - 1]) for row in body):
        return ",".join(pairs[0])
    return next((f"{a},{b}" for a, b in pairs if len(b) > 1 and b[0] == "0" and b.isdigit()), None)


def _empty_columns(
    sheet: Sheet, header: Row | None, body: Sequence[Row], first: int
) -> Iterator[str]:
    places = sheet.columns[first : len(body[0].cells)]
    empty = [a + 1 for a, b in pairwise(places) if b > a + 1]
    # A table may stand anywhere on a sheet, but one that is taller than wide may lack a column.
    if not (header or first) and len(body) > len(places) and sheet.separator not in "| ":
        cells = sheet.lines[body[0].line - 1].split(sheet.separator)
        empty += [1] * (places[0] == 2)
        empty += [places[-1] + 1] * (cells[places[-1] - 1 :] == [body[0].cells[-1], ""])
    if empty:
        yield f"column {empty[0]} is empty, and was skipped. If it holds payoffs, write 0 in it."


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
    if down and not any(down) and corner and not labels.names_rows(corner):
        yield f"the column {quote(corner)} is empty, and was skipped."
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
    inner = [cell for row in body[1:] for cell in row.cells[first + 1 :]]
    may_name_rows = _may_name_rows(column, width, header) or _stands_out(column, inner)
    if not first and width > 1 and (is_framed or may_name_rows):
        yield f"the first column was taken as payoffs. If it names the rows, {_FORCE_LABELS}" + (
            "." if header else " of a new first line, followed by the columns' names."
        )
    elif labels.names_rows(heading) and (
        labels.counts(column) or (height > 2 and labels.counts(list(dict.fromkeys(column))))
    ):
        yield f"the column {quote(heading)} was taken as payoffs."
    names = _column(body, first - 1)
    may_name_columns = _may_name_columns(top, height, names) or _stands_out(top, inner)
    if not header and height > 1 and (is_framed or may_name_columns):
        yield (
            f"line {body[0].line} was taken as payoffs. If it names the columns, give each row a "
            f"name too, and {_FORCE_LABELS}."
        )
    elif not header and height > 2 and labels.numbers(body[0].cells) == [height - 1, width]:
        yield f"line {body[0].line} was taken as payoffs. If it gives the size, delete it."
    sides = (labels.numbers(row.cells[first:]) for row in body)
    if width == 2 * height > 2 and all(any(n) and n[::2] == [-b for b in n[1::2]] for n in sides):
        yield "every column was taken as a move. If each second one is the rival's gain, delete it."
    rows, columns = set(_column(body, 0)), set(_column(body, 1))
    pairs = {row.cells[:2] for row in body}
    is_listed = len(body[0].cells) == 3 and len(pairs) == height == len(rows) * len(columns)
    if is_listed and min(len(rows), len(columns)) > 1:
        yield "each line was taken as a row. If each is one cell, lay them out as a table."


def _is_framed(top: Sequence[str], column: Sequence[str]) -> bool:
    """Whether the same ordered numbers run along both edges, from a 0 in the corner."""
    is_mirrored = len(top) > 2 and list(top) == list(column)
    return is_mirrored and labels.is_ordered(top) and labels.numbers(top)[0] == 0


def _stands_out(edge: Sequence[str], inner: Sequence[str]) -> bool:
    """Whether ordered numbers along an edge share a style that no payoff inside has."""
    is_styled = any(
        all(map(style.fullmatch, edge)) and not any(map(style.fullmatch, inner))
        for style in _STYLES
    )
    return is_styled and bool(inner) and labels.is_ordered(edge)


def _are_round(cells: Sequence[str]) -> bool:
    """Whether they are the multiples of a round number, as in 10, 20, 30."""
    found = labels.numbers(cells)
    return labels.rises(cells) and found[1] == 2 * found[0] and found[0] % _ROUND_STEP == 0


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
        is_round = _are_round(column)
        if height > 2:
            return is_round or (leaves_square and labels.is_ordered(column))
        return is_round and leaves_square
    are_distinct = len(set(column)) == height > 1 and min(found, default=0) >= 0
    return (leaves_square and are_distinct) or (
        max(width, height) > 2 and labels.is_ordered(column)
    )


def _may_name_columns(top: Sequence[str], height: int, row_names: Sequence[str]) -> bool:
    """Whether the first row of payoffs looks like numbered moves."""
    if labels.are_years(top):
        return True
    if row_names and labels.is_ordered(top):
        # Its own name may be a corner's, as Price is above A, B and C.
        is_odd = height > 2 and labels.is_series(row_names[1:]) and not labels.is_series(row_names)
        is_long = len(top) > 3 or (len(top) > 2 and labels.rises(top))
        return is_odd or is_long or _are_round(top) or height == len(top) + 1
    if height == len(top) + 1:  # It would leave a square.
        return labels.is_ordered(top) if len(top) > 2 else labels.rises(top)
    return len(top) > 2 and (labels.counts(top) or _are_round(top))
