"""Which of a sheet's cells are payoffs, which are labels, and which are titles and notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from handmorra.errors import HandmorraError
from handmorra.theory.matrix_files.cells import is_number, read_number
from handmorra.theory.matrix_files.margins import is_total_label
from handmorra.theory.matrix_files.sheet import Row

# The fence around a pasted block, and the rule under a table's header.
_DECORATION = re.compile(r"```\w*|:?[-=]{3,}:?")


# Headings that say that a column of numbers only names the rows.
_NAMES_ROWS = re.compile(
    r"#|no\.?|nr\.?|id|index|(?:row|move|action|finger)s?|strateg(?:y|ies)|row labels"
)
# A number with a slip in it, such as the letter O for 0, or l for 1.
_MISTYPED = re.compile(r"(?=.*[\dOol])[-−+]*[\d.,OolI]+|[-−+]?\d[\d.,]*[^\d\s]|[-−–?]+")
# Skipped lines that are quoted. Any more are given by number.
_QUOTED_LINES = 10
# How much of a cell or a line a message quotes.
_QUOTED = 30
_FORCE_LABELS = "write row\\column in the top left cell"


@dataclass(frozen=True)
class Layout:
    # The row of column labels.
    header: Row | None
    body: Sequence[Row]
    # The index of the first payoff in a row. The row's label stands just before it.
    first: int
    # All that was skipped, and every choice that the file left open, as sentences.
    notes: Sequence[str]


def find_layout(rows: Sequence[Row]) -> Layout:
    header, body = _split([row for row in rows if not _is_comment(row)])
    first = _label_columns(header, body)
    used = {id(row) for row in (header, *body)}
    skipped = [row for row in rows if id(row) not in used and not _is_decoration(row)]
    return Layout(header, body, first, [*_skips(skipped), *_doubts(header, body, first)])


def quote(text: str) -> str:
    return repr(text if len(text) <= _QUOTED else text[:_QUOTED] + "…")


def _skips(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows[:_QUOTED_LINES]:
        text = quote(", ".join(filter(None, row.cells)))
        yield f"line {row.line} ({text}) was skipped as a title, a note or a comment."
    if rest := rows[_QUOTED_LINES:]:
        yield f"so were lines {', '.join(str(row.line) for row in rest)}."


def _doubts(header: Row | None, body: Sequence[Row], first: int) -> Iterator[str]:
    """Where labels may be payoffs, or payoffs labels."""
    across = list(header.cells[1:]) if header else []
    down = [row.cells[first - 1] for row in body if first and len(row.cells) >= first]
    corner = header.cells[0] if header else ""
    is_marked = _is_two_way(corner) or (not corner and across == down and _rises(down))
    if header and not is_marked and _may_be_payoffs(header.cells):
        yield f"line {header.line} was taken as the columns' names, not as payoffs."
    if not is_marked and _may_be_payoffs(down):
        yield "the first column was taken as the rows' names, not as payoffs."
    if first == 2:
        name = next(row.cells[0] for row in body if row.cells[0])
        yield f"the first column ({quote(name)}) was skipped as the row player's name."
    height, width = len(body), len(body[0].cells) - first
    column = [row.cells[0] for row in body]
    is_long = height > 2 or width == height + 1
    looks_named = header is not None and _rises(column) and (is_long or _names_rows(corner))
    if not first and width > 1 and (looks_named or (_counts(column) and (is_long or header))):
        yield f"the first column was taken as payoffs. If it names the rows, {_FORCE_LABELS}" + (
            "." if header else " of a new first line, followed by the columns' names."
        )
    top = body[0].cells[first:]
    may_name = height == width + 1 or (width > 2 and (first or _counts(top)))
    if not header and height > 1 and _rises(top) and may_name:
        yield (
            f"line {body[0].line} was taken as payoffs. If it names the columns, give each row a "
            f"name too, and {_FORCE_LABELS}."
        )
    gaps = [row for row in body[1:] if row.follows_gap]
    if 0 < len(gaps) < len(body) - 1:
        yield f"line {gaps[0].line} follows a gap, but was taken as part of the same matrix."
    for row in [header, *body] if header else body:
        if any(re.search(r"\d.*\n|\n.*\d", cell) for cell in row.cells):
            yield f"quotation marks join line {row.line} to the one before it."


def _may_be_payoffs(labels: Sequence[str]) -> bool:
    filled = [label for label in labels if label]
    if any(map(is_number, filled)):
        return True
    return bool(filled) and all(map(_MISTYPED.fullmatch, filled))


def _numbers(labels: Sequence[str]) -> list[float]:
    """The labels but a last total as numbers, or none unless there are several and all are."""
    labels = labels[:-1] if labels and is_total_label(labels[-1]) else labels
    numbers = [number for label in labels if (number := read_number(label, ".")) is not None]
    return numbers if len(numbers) == len(labels) > 1 else []


def _rises(labels: Sequence[str]) -> bool:
    """Whether they are whole numbers from 0 up that rise in even steps, as bids or prices do."""
    numbers = _numbers(labels)
    steps = {b - a for a, b in pairwise(numbers)}
    return len(steps) == 1 and min(steps) > 0 and all(n >= 0 and n % 1 == 0 for n in numbers)


def _counts(labels: Sequence[str]) -> bool:
    """Whether they count up from 0 or 1."""
    numbers = _numbers(labels)
    return bool(numbers) and numbers[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(numbers))


def _names_rows(corner: str) -> bool:
    return bool(_NAMES_ROWS.fullmatch(corner.lower()))


def _is_decoration(row: Row) -> bool:
    return all(map(_DECORATION.fullmatch, filter(None, row.cells)))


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
    if _is_decoration(row):
        return True
    if row.cells[0] == "#" and len(row.cells) > 2:  # A heading over the rows' numbers.
        return False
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
    # A pandas table prints no corner above its rows' names.
    if _counts(rows[0].cells) and all(len(row.cells) == len(across) + 2 for row in rows[1:]):
        return len(rows) > 2
    if is_number(corner) or not across:
        return False
    if _is_two_way(corner) or (not corner and all(c and not is_number(c) for c in down)):
        return True
    # A stray word or a gap in the first cell must not pass for a corner.
    if not any(map(is_number, down)):
        return _counts(across) and _names_rows(corner)
    sides = _numbers(across), _numbers(down)
    if not all(sides):
        return False
    if across == down:
        return True
    if not corner:
        return all(a < b for side in sides for a, b in pairwise(side))
    return _counts(across) and _counts(down)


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
    # R's write.table and pandas put no corner above the rows' names.
    if header and len(header.cells) == width - 1 > 1:
        return 1
    if header and len(header.cells) == width and _counts([row.cells[0] for row in body]):
        return int(_names_rows(header.cells[0]) or len(body) == width - 1)
    return int(_is_wordy(body, 0))


def _is_wordy(body: Sequence[Row], column: int) -> bool:
    return not any(is_number(cell) for row in body for cell in row.cells[column : column + 1])
