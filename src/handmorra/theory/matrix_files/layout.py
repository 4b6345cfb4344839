"""Which of a sheet's cells are payoffs, which are labels, and which are titles and notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from handmorra.errors import HandmorraError
from handmorra.theory.matrix_files.cells import is_number
from handmorra.theory.matrix_files.doubts import doubts
from handmorra.theory.matrix_files.labels import are_years, counts, is_two_way, names_rows, numbers
from handmorra.theory.matrix_files.sheet import Row, Sheet, quote

# The fence around a pasted block, and the rules of a table in Markdown or plain text.
_FENCE = re.compile(r"```\w*")
_RULE = re.compile(r":?[-=+]{3,}:?|:-+:?|-+:")
# What a console prints above a matrix: a prompt, or Julia's line with the size and type.
_CONSOLE = re.compile(r"(?:>>>|>>|>|julia>) .*|\d+[×x]\d+ \w+\{.*\}:")
# Skipped lines that are quoted. Any more are given by number.
_QUOTED_LINES = 10


@dataclass(frozen=True)
class Layout:
    # The row of column labels.
    header: Row | None
    body: Sequence[Row]
    # The index of the first payoff in a row. The row's label stands just before it.
    first: int
    # All that was skipped, and every choice that the file left open, as sentences.
    notes: Sequence[str]


def find_layout(sheet: Sheet) -> Layout:
    rows = sheet.rows
    ruled = [above for above, row in pairwise(rows) if _is_all(_RULE, row)]
    header, body = _split([row for row in rows if not _is_comment(row, rows)], ruled)
    first = _label_columns(header, body)
    used = {id(row) for row in (header, *body)}
    skipped = [row for row in rows if id(row) not in used and not _is_decoration(row)]
    notes = [*_skips(skipped), *doubts(sheet, header, body, first)]
    if ruled == body[:1] and not header:
        notes.append(f"line {body[0].line} has a rule under it, but was taken as payoffs.")
    return Layout(header, body, first, notes)


def _quoted(row: Row) -> str:
    return quote(", ".join(filter(None, row.cells)))


def _skips(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows[:_QUOTED_LINES]:
        yield f"line {row.line} ({_quoted(row)}) was skipped as a title, a note or a comment."
    if rest := rows[_QUOTED_LINES:]:
        yield f"so were lines {', '.join(str(row.line) for row in rest)}."


def _is_all(pattern: re.Pattern[str], row: Row) -> bool:
    return all(map(pattern.fullmatch, filter(None, row.cells)))


def _is_decoration(row: Row) -> bool:
    return _is_all(_FENCE, row) or _is_all(_RULE, row)


def _has_numbers(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _split(rows: list[Row], ruled: Sequence[Row]) -> tuple[Row | None, Sequence[Row]]:
    """The header and the body. `ruled` are the rows that have a rule under them."""
    if not any(map(_has_numbers, rows)):
        odd = next((row for row in rows if re.search(r"\d", "".join(row.cells))), None)
        seen = f" that stand alone, as in line {odd.line} ({_quoted(odd)})" if odd else ""
        raise HandmorraError(
            f"it holds no numbers{seen}. Give a row of payoffs on each line, with commas between "
            "them, and only the row player's."
        )
    while _is_note(rows[-1]):
        rows.pop()
    start = next(
        i for i, row in enumerate(rows) if _has_numbers(row) and not _is_caption(row, rows[i + 1 :])
    )
    # Markdown needs a rule under its first line, even where that line holds payoffs.
    top = rows[start].cells
    is_ruled = ruled == [rows[start]] and (counts(top) or not is_number(top[0]))
    if len(rows) > start + 1 and (is_ruled or _labels_with_numbers(rows[start:])):
        return rows[start], rows[start + 1 :]
    width = len(rows[start].cells)
    # pandas gives the heading of the rows' names a line of its own.
    if start > 1 and len(rows[start - 1].cells) == 1 and _is_full_header(rows[start - 2], width):
        return rows[start - 2], rows[start:]
    if not start or _is_title(rows[start - 1], width):
        return None, rows[start:]
    # Words under a full header are a row of bad payoffs, which must not vanish unremarked.
    while start > 1 and _is_full_header(rows[start - 2], width):
        start -= 1
    return rows[start - 1], rows[start:]


def _is_comment(row: Row, rows: Sequence[Row]) -> bool:
    if _is_decoration(row) or (_CONSOLE.fullmatch(" ".join(row.cells)) and not _has_numbers(row)):
        return True
    if row.cells[0] == "#" and len(row.cells) > 2 and not row.cells[1].endswith(":"):
        # A heading over the rows' numbers is as wide as they are.
        return all(len(other.cells) != len(row.cells) for other in rows if other.cells[0] != "#")
    # "#1" may be a move's name.
    has_payoffs = len(row.cells) > 1 and all(map(is_number, row.cells[1:]))
    has_payoffs &= not row.cells[0].startswith("# ")
    return row.cells[0].startswith("#") and not is_number(row.cells[0]) and not has_payoffs


def _is_caption(row: Row, below: Sequence[Row]) -> bool:
    """A short line with a number in it above the header, such as a pivot table's filter."""
    is_short = len(below) > 1 and len(row.cells) <= 2 < len(below[-1].cells)
    is_worded = len(row.cells) == 1 or not is_number(row.cells[0])
    return is_short and is_worded and not _has_numbers(below[0]) and _has_numbers(below[-1])


def _is_note(row: Row) -> bool:
    """Words under the matrix, as against a row whose payoffs are missing."""
    is_prose = ": " in row.cells[0] or len(row.cells[0].split()) > 2
    return (row.follows_gap or is_prose) and not _has_numbers(row)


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
    # A pandas table prints no corner above its rows' names.
    if counts(rows[0].cells) and all(len(row.cells) == len(across) + 2 for row in rows[1:]):
        return len(rows) > 2
    if is_number(corner) or not across:
        return False
    if is_two_way(corner) or (not corner and all(c and not is_number(c) for c in down)):
        return True
    # A stray word or a gap in the first cell must not pass for a corner.
    if not any(map(is_number, down)):
        return len(rows) > 2 and _are_numbered_moves(corner, across)
    sides = numbers(across), numbers(down)
    if not all(sides):
        return False
    if across == down:
        return True
    if not corner:
        return all(a < b for side in sides for a, b in pairwise(side))
    return counts(across) and counts(down)


def _label_columns(header: Row | None, body: Sequence[Row]) -> int:
    width = len(body[0].cells)
    if width == 1:
        return 0
    # As in textbooks: the row player's name, written once, left of the moves' names.
    is_named_once = sum(bool(row.cells[0]) for row in body) == 1 < len(body)
    column = [row.cells[0] for row in body]
    # Or the numbers that pandas and R give to the rows.
    is_skipped = (is_named_once and _is_wordy(body, 0)) or (header is not None and counts(column))
    if width > 2 and is_skipped and _is_wordy(body, 1):
        return 2
    if header and (not header.cells[0] or is_two_way(header.cells[0])):
        return 1
    if header and len(header.cells) == width and _has_numbers(header):
        return int(not is_number(header.cells[0]) or counts(column))
    # R's write.table and pandas put no corner above the rows' names.
    if header and len(header.cells) == width - 1 > 1:
        return 1
    if header and len(header.cells) == width > 2 and _are_numbered_moves(header.cells[0], column):
        return 1
    return int(_is_wordy(body, 0))


def _are_numbered_moves(heading: str, cells: Sequence[str]) -> bool:
    """Payoffs may count up by chance, so the heading must say that these are names."""
    return names_rows(heading) and (counts(cells) or are_years(cells))


def _is_wordy(body: Sequence[Row], column: int) -> bool:
    return not any(is_number(cell) for row in body for cell in row.cells[column : column + 1])
