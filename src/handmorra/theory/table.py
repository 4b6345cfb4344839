"""A payoff matrix from a table, by one grammar. What could be read in two ways is refused.

    table  = title* header? row+ note*
    header = corner? name+
    row    = name? payoff+

Rows and columns at either end may be margins, such as totals, which are left out.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from handmorra.errors import HandmorraError, Warn
from handmorra.theory import sheet
from handmorra.theory.mixes import Floats
from handmorra.theory.sheet import Row, readings_of

# A spreadsheet saves what it shows, so a margin may be off by this share of a typical payoff.
_ROUNDING = 0.01
# A total, in the languages of the common spreadsheets, or another summary or weight.
_MARGIN = re.compile(
    r"(?i)\b(?:tota+l\w{0,5}|sum(?:s|a|ma|me)?|somm[ae]|gesamt\w*|razem|celkem|итого?|всего|сумма"
    r"|probab\w+)\b|[总總総合][计計]|^(?:pr? ?\(|weight|expect)|^(?:(?:row|col\S*) ?m(?:in|ax)\w*"
    r"|mean|average|avg|maximin|minimax|(?-i:All)|probs?|em?v|value)$"
)
# Top left cells which say that the first row and column are names, or that rising numbers are.
_CORNER = re.compile(r"^$|\w ?\\ ?\w|\D / ")
_HEADING = re.compile(
    r"(?i)#|id|index|(?:row|move|action|finger|bid|choice|option|year)s?|strateg(?:y|ies)"
    r"|row labels|unnamed: 0"
)
# A payoff with a unit or a slip in it, such as O for 0, or one that has run into a name.
_MISTYPED = re.compile(r"^[-−+][\dOlA-Z]|^\d+[Ol]|^[Ol]+\d+$|[:=] +[-−]?\d|\s[-−]\d|^\\")
_PAIR = re.compile(r"\(?[-−]?[\d.]+ ?[,;/] ?[-−]?(?!0\d)[\d.]+\)?")
# Between commas, the `1 2` of `3,1 2,7`, the `000` of `7,000` and the `(3` of `(3,1)`.
_CUT_AT_COMMAS = re.compile(r"\d+\)? +\(?[-−]?\d+|0\d+|\([-−]?[\d.]+")
_PAIRS = "may be pairs of payoffs. Give only the row player's, with a point for any decimals."
_NAMES = "may hold payoffs or names. Name every row and column, with row\\column at the top left."
_NO_NUMBERS = "it holds no numbers. Give a line of payoffs for each row, with commas between them."
_TITLE = "may be a title, names or a row that lacks cells. Fill it in, or begin it with '# '."


class Matrix(NamedTuple):
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    payoffs: Floats


def parse_matrix(text: str, tell: Warn = lambda _: None) -> Matrix:
    lines, separator, places = sheet.read_sheet(text)
    # The first such line may name the columns, as morra's moves are pairs too.
    paired = [cells for _, (_, *cells) in lines if cells and all(map(_PAIR.fullmatch, cells))]
    if pair := next((cell for cells in paired[1:] for cell in cells if not readings_of(cell)), ""):
        raise HandmorraError(f"{pair[:30]!r} and the like {_PAIRS}")
    header, body, skipped = _parts(lines)
    if len(body) > 1 and _names_columns(body, header):
        header, body = body[0], body[1:]
    first = _first_payoff(header, body)
    width = len(body[0].cells) - first
    if max(len(body), width) > sheet.MAX_MOVES:
        raise HandmorraError(sheet.TOO_LARGE)
    if separator:  # A program's array leaves no doubt.
        _refuse_doubts(header, body, first, separator)
    if header and not width + (not header.cells[0]) <= len(header.cells) <= width + first:
        raise HandmorraError(f"line {header.line} {_TITLE}")
    if not header and width < len(body) == places[first + width - 1] - places[first] + 1:
        raise HandmorraError("an empty column lies among the payoffs. Write 0 in it, or delete it.")
    rows = [" ".join(row.cells[first - 1].split()) if first else "" for row in body]
    columns = [" ".join(it.split()) for it in header.cells[-width:]] if header else [""] * width
    down, across = _inner(rows), _inner(columns)
    if down.stop < len(rows) and across.stop < width:
        # Where two margins meet, the cell may hold anything or nothing.
        body[-1].cells[first + width - 1 : first + width] = ["0"]
    payoffs = _payoffs(body, first, separator, places)
    _check_margins("row", rows, payoffs[:, across], tell)
    _check_margins("column", columns, payoffs[down].T, tell)
    if skipped:
        tell(f"titles and notes were skipped: line {', '.join(str(it.line) for it in skipped)}.")
    return Matrix(
        tuple(rows[i] or f"row {i + 1}" for i in down),
        tuple(columns[j] or f"column {j + 1}" for j in across),
        payoffs[np.ix_(down, across)],
    )


def _parts(rows: list[Row]) -> tuple[Row | None, list[Row], list[Row]]:
    """The line of words just above the numbers, the lines of numbers, and titles and notes."""
    numeric = [i for i, row in enumerate(rows) if _has_number(row.cells)]
    if not numeric:
        is_paired = re.search(r"\d ?[,;/] ?-?\d", ",".join(rows[-1].cells) if rows else "")
        raise HandmorraError(f"its cells {_PAIRS}" if is_paired else _NO_NUMBERS)
    end, width = numeric[-1] + 1, len(rows[numeric[-1]].cells)
    # A short title may hold a number, as in `Year,2024`, if a line of words follows it.
    start = next(i for i in numeric if i + 1 in numeric or len(rows[i].cells) >= min(width, 3))
    titles, body, notes = rows[:start], rows[start:end], rows[end:]
    above = titles[-1].cells if titles else []
    is_title = len(above) == 1 < width or (len(above) > width and bool(above[0]))
    header = titles.pop() if above and not is_title else None
    for line, cells in titles + notes:
        is_full = len(cells) == width > 1 and all(cells[1:])
        if (is_full or line == body[-1].line + 1) and not re.search("[ :]", "".join(cells)):
            raise HandmorraError(f"line {line} {_TITLE}")
    # Between spaces a blank cell leaves no trace, but the header then names a column too many.
    first = len(body[0].cells) - len(body)
    diagonal = "".join(cell for i, it in enumerate(body, first) for cell in it.cells[i : i + 1])
    is_narrow = header and not first and header.cells == [row.cells[0] for row in body]
    if len(body) > 1 and first in (0, 1) and (is_narrow or not diagonal):
        raise HandmorraError("its diagonal is empty. Write 0 where neither side gains.")
    return header, body, titles + notes


def _names_columns(body: list[Row], words_above: Row | None) -> bool:
    """Whether the first row names the columns although it has numbers in it."""
    corner, *across = top = body[0].cells
    down = [row.cells[0] for row in body[1:] if not _MARGIN.search(row.cells[0])]
    across = [name for name in across if not _MARGIN.search(name)]
    if readings_of(corner) or not across:
        # pandas prints no corner above its rows' names.
        return _counts(top) and len(body[1].cells) == len(top) + 1 and len(body) > 2
    if corner and _CORNER.search(corner):
        return True
    is_headed = (not corner or bool(_HEADING.fullmatch(corner))) and not words_above
    if not _has_number(down):
        return is_headed and all(down) and (not corner or _rises(across))
    is_rising = _rises(across) and _rises(down)
    if (across == down and len(down) > 1) or (is_rising and (is_headed or _counts(across))):
        return True
    raise HandmorraError(f"line {body[0].line}, which begins with {corner[:30]!r}, {_NAMES}")


def _first_payoff(header: Row | None, body: list[Row]) -> int:
    """The index of a row's first payoff. Its name stands just before that."""
    width = len(body[0].cells)
    down, second = ([it for row in body for it in row.cells[k : k + 1]] for k in (0, 1))
    is_worded = any(down) and not _has_number(down)
    # Left of the names may stand the row player's own, written once, or the rows' numbers.
    is_extra = (is_worded and sum(map(bool, down)) == 1 < len(down)) or (header and _counts(down))
    if width > 2 and is_extra and not _has_number(second):
        return 2
    if header is None or width == 1:
        return int(is_worded and width > 1)
    corner, *across = header.cells
    is_headed = width > 2 and _HEADING.fullmatch(corner) and _rises(down)
    is_framed = _CORNER.search(corner) or _has_number(across)
    lacks_corner = len(header.cells) == width - 1 and _counts(down)
    return int(bool(is_worded or is_headed or is_framed or lacks_corner))


def _refuse_doubts(header: Row | None, body: list[Row], first: int, separator: str) -> None:
    """Raise for the first thing that a careful reader could take in another way."""
    top, down = body[0].cells[first:], [row.cells[0] for row in body]
    words, table = header.cells if header else [], [row.cells[first:] for row in body]
    for line, cells in body:
        if separator == " " and (word := "".join(cells[first:][:1])).isalpha():
            raise HandmorraError(f"line {line}: if {word[:30]!r} is part of a name, quote that.")
        if separator == "," and any(map(_CUT_AT_COMMAS.fullmatch, cells[first:])):
            raise HandmorraError(f"line {line} {sheet.COMMAS_IN_DOUBT}")
    if _may_be_pairs(table, separator):
        raise HandmorraError(f"{top[0]!r} and the like {_PAIRS}")
    gaps = [i for i, (a, b) in enumerate(pairwise(body), start=1) if b.line > a.line + 1]
    is_named = first and len(set(down)) == len(down)
    if gaps and not is_named and set(np.diff([0, *gaps, len(body)])) == {len(top)} != {1}:
        second = body[gaps[0]].line
        raise HandmorraError(f"line {second} may begin a second matrix. Delete that, or the gap.")
    if len(body[0].cells) == 3 and header and _lists_cells(body):
        raise HandmorraError("each line may be a row or one cell. Lay the cells out as a table.")
    if header and not first and any(map(_MISTYPED.search, words)):
        raise HandmorraError(f"line {header.line} {_NAMES}")
    # Markdown's rule marks a header, and some programs write a matrix's size above it.
    is_ruled = separator == "|" and gaps == [1] and _rises(top)
    is_size = separator == " " and _values(top) == [len(body) - 1, len(top)]
    if not header and (is_ruled or is_size or _may_be_names(top, down if first else [], len(body))):
        raise HandmorraError(f"line {body[0].line} {_NAMES}")
    is_odd = not header and (len(set(down)) == 1 < len(down) or any(map(_MISTYPED.search, down)))
    # A list numbers its rows `1.` or `(1)`, but numpy ends any whole number with a point.
    marked = [cell.strip("(.)") for row in table for cell in row if cell.endswith((".", ")"))]
    is_listed = _counts(marked) and marked == [it.strip("(.)") for it in down]
    is_partly_named = first == 1 and any(down) and not all(down)
    if (is_odd or is_partly_named) if first else is_listed or _may_be_names(down, words, len(top)):
        raise HandmorraError(f"the first column {_NAMES}")


def _lists_cells(body: list[Row]) -> bool:
    """Whether the first two columns run through every pair of two players' moves."""
    pairs = {tuple(row.cells[:2]) for row in body}
    rows, columns = {pair[0] for pair in pairs}, {pair[-1] for pair in pairs}
    return len(pairs) == len(body) == len(rows) * len(columns) > max(len(rows), len(columns))


def _may_be_pairs(table: list[list[str]], separator: str) -> bool:
    """Whether every cell may hold both players' payoffs, as textbooks write them."""
    cells = [cell for row in table for cell in row]
    # In a zero-sum game, each gain may stand beside its negative.
    values = _values(cells) if len(table[0]) == 2 * len(table) > 2 else []
    if any(values) and values[::2] == [-value for value in values[1::2]]:
        return True
    is_decimal = all(it.startswith("0,") for it in cells) or any("-0," in it for it in cells)
    if len(cells) < 2 or is_decimal or not all(map(_PAIR.fullmatch, cells)):
        return False
    if all("," in cell for cell in cells) and (separator != ";" or len(table) == 1):
        return True
    # Semicolons go with decimal commas. But no one writes every number as `(3,1)`, nor any as
    # `0/5` or `3/1`, and a symmetric game has the same pair, swapped, across the diagonal.
    halves = [[re.split("[,/]", cell) for cell in row] for row in table]
    swapped = [[pair[::-1] for pair in column] for column in zip(*halves, strict=False)]
    is_odd = all("(" in it for it in cells) or any(re.match(r"0/|.*\d/1$", it) for it in cells)
    return is_odd or halves == swapped


def _may_be_names(edge: list[str], words: list[str], depth: int) -> bool:
    """Whether the outermost of `depth` lines of payoffs looks like bids, years or a count.

    `words` name those lines, and the first of them would then be the corner.
    """
    leaves_square, is_even = depth == len(edge) + 1, len(set(np.diff(_values(edge)))) == 1
    if _rises(edge) and all(re.fullmatch(r"(?:19|20)\d\d", it) for it in edge):
        return depth > 2
    if depth < 3 or _is_series(words):
        return False
    if not _rises(edge):
        return bool(words) and leaves_square and _rises(edge[::-1])
    if not words:
        return leaves_square and is_even and len(edge) > 2
    return leaves_square or is_even or len(edge) > 3 or _is_series(words[1:])


def _has_number(cells: list[str]) -> bool:
    return any(map(readings_of, cells))


def _values(cells: list[str]) -> list[float]:
    """The cells as numbers, or none unless there are several and all are."""
    found = [min(it.values()) for it in map(readings_of, cells) if it]
    return found if len(found) == len(cells) > 1 else []


def _rises(cells: list[str]) -> bool:
    return bool(values := _values(cells)) and all(0 <= a < b for a, b in pairwise(values))


def _counts(cells: list[str]) -> bool:
    return any(_values(cells) == [*range(start, start + len(cells))] for start in (0, 1))


def _is_series(words: list[str]) -> bool:
    """Whether they run on like A, B, C or R1, R2, R3, so that none is a heading or a margin."""
    stems, ends = {word[:-1] for word in words[:9]}, "".join(word[-1:] for word in words[:9])
    is_run = len(stems) == 1 < len(ends) and all(ord(b) == ord(a) + 1 for a, b in pairwise(ends))
    return is_run or words[:3] == ["I", "II", "III"]


def _payoffs(body: list[Row], first: int, separator: str, places: list[int]) -> Floats:
    table = [row.cells[first:] for row in body]
    for row, cells in zip(body, table, strict=True):
        if len(cells) != len(table[0]):
            counts = f"line {row.line} has {len(cells)} and line {body[0].line} has {len(table[0])}"
            raise HandmorraError(f"every row needs the same number of payoffs, but {counts}.")
    readings = {cell: readings_of(cell) for cell in {cell for cells in table for cell in cells}}
    mark = _decimal_mark(readings, separator)
    numbers = {
        cell: min(found.values()) if len(found) == 1 else found.get(mark, np.nan)
        for cell, found in readings.items()
    }
    payoffs = np.array([[numbers[cell] for cell in cells] for cells in table])
    for i, j in np.argwhere(~np.isfinite(payoffs))[:1]:
        place = f"line {body[i].line}, column {places[first + j]}"
        raise HandmorraError(f"{place} {_fault_in(table[i][j])}")
    return payoffs


def _decimal_mark(readings: dict[str, dict[str, float]], separator: str) -> str:
    """For a cell like `1,500`: the mark that other cells prove, or that goes with the separator."""
    marked = {cell: found for cell, found in readings.items() if "." in cell or "," in cell}
    if proven := {mark for found in marked.values() if len(found) == 1 for mark in found}:
        return proven.pop() if len(proven) == 1 else ""
    usual = "," if separator == ";" else "."
    # Tabs go with either mark, and a sheet that keeps the zeros in 1.500 would write 300.000.
    is_padded = any(it.endswith("0") for it in marked) and len(marked) < len(readings)
    is_usual = all(usual in it for it in marked) and not (is_padded and separator == "\t")
    return usual if is_usual else ""


def _fault_in(cell: str) -> str:
    found, holds = readings_of(cell), f"holds {cell[:30]!r}"
    if not cell:
        return "is empty. Write 0 where neither side gains."
    if len(found) > 1:
        return f"{holds}, whose mark may set off thousands or decimals. Write 1500 or 1.5000."
    if not found and re.search(r"\d\)? ?[,;/|\t] ?\(?[-−]?\d", cell):
        return f"{holds}, so the cells {_PAIRS}"
    return f"{holds}, which is not {'finite' if found else 'a number'}. Write it like -1.5 or 2/3."


def _inner(names: list[str]) -> range:
    """All but those named as margins at either end. "Average" between two others is a move."""
    moves = [index for index, name in enumerate(names) if not _MARGIN.search(name)]
    return range(moves[0], moves[-1] + 1) if moves else range(len(names))


@np.errstate(all="ignore")
def _check_margins(kind: str, names: list[str], lines: Floats, tell: Warn) -> None:
    """A line is left out only if both its name and its numbers say that it is a margin."""
    inner = _inner(names)
    moves, rest = names[inner.start : inner.stop], lines[inner]
    others, last = rest[:-1], rest[-1]
    summaries = np.array([rest.sum(axis=0), rest.mean(axis=0), rest.min(axis=0), rest.max(axis=0)])
    for index in (index for index in range(len(names)) if index not in inner):
        fits = np.abs(summaries - lines[index]) <= _ROUNDING * np.abs(rest).mean(axis=0)
        named = f"the {kind} {names[index]!r}"
        if not fits[: 2 if names[index] == "All" else None].all(axis=1).any():
            raise HandmorraError(f"{named} may be a move or a margin. Rename it, or delete it.")
        tell(f"{named} was left out, as it sums up the others.")
    if len(rest) < 3 or _is_series(moves):
        return
    is_sum = np.allclose(others.sum(axis=0), last, rtol=1e-9, atol=0)
    if is_sum and np.count_nonzero(last) > (1 if any(moves) else 2):
        raise HandmorraError(f"the last {kind} may be a total. Name it Total, or put it first.")
    # Textbooks put each row's minimum on its right, and each column's maximum below it.
    extreme = others.max(axis=0) if kind == "row" else others.min(axis=0)
    is_extreme = any(moves) and (last == extreme).all() and (others != last).any(axis=1).all()
    is_mix = ((last >= 0) & (last < 1)).all() and abs(last.sum() - 1) < 2 * _ROUNDING
    is_apart = re.fullmatch(r"(?i)[pqσπ]\*?|mix", moves[-1]) or ((others < 0) | (others > 1)).any()
    if is_extreme or (is_mix and is_apart):
        doubt = f"the last {kind} may be {'the worst case' if is_extreme else 'probabilities'}"
        raise HandmorraError(f"{doubt}. Delete it or, if it is a move, put it first.")
