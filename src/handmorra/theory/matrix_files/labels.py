"""Signs that a line of numbers names moves, or that a line of words was meant as payoffs."""

import re
from collections.abc import Sequence
from itertools import pairwise

from handmorra.theory.matrix_files.cells import is_number, read_number
from handmorra.theory.matrix_files.margins import is_total_label

# Headings that say that a column of numbers only names the rows.
_NAMES_ROWS = re.compile(
    r"#|no\.?|nr\.?|id|index|(?:row|move|action|finger)s?|strateg(?:y|ies)|row labels"
)
# A number with a slip in it, such as the letter O for 0, or l for 1.
_MISTYPED = re.compile(r"(?=.*[\dOol])[-−+]*[\d.,OolI]+|[-−+]?\d[\d.,]*[^\d\s]|[-−–?]+")
# A number with a unit or a stray sign, or one that has run into a name, as in `x: 7`.
_HOLDS_NUMBER = re.compile(r"^\W*\d|[:=] *[-−]?\d|\s[-−]\d")
_YEARS = range(1900, 2100)


def names_rows(corner: str) -> bool:
    return bool(_NAMES_ROWS.fullmatch(corner.lower()))


def is_two_way(corner: str) -> bool:
    return "\\" in corner or " / " in corner


def may_be_payoffs(labels: Sequence[str], is_placed: bool) -> bool:
    """`is_placed` if they stand beside or under an empty corner, where names such as 1st belong."""
    filled = [label for label in labels if label]
    if any(map(is_number, filled)) or not (is_placed or not any(map(_HOLDS_NUMBER.search, filled))):
        return True
    return bool(filled) and all(map(_MISTYPED.fullmatch, filled))


def numbers(labels: Sequence[str]) -> list[float]:
    """The labels but a last total as numbers, or none unless there are several and all are."""
    labels = labels[:-1] if labels and is_total_label(labels[-1]) else labels
    # In a list, (1) is no accountant's minus.
    found = [read_number(label.strip("()").replace(",", "."), ".") for label in labels]
    return [n for n in found if n is not None] if len(found) > 1 and None not in found else []


def _steps(labels: Sequence[str]) -> set[float]:
    return {b - a for a, b in pairwise(numbers(labels))}


def is_ordered(labels: Sequence[str]) -> bool:
    """Whether they only rise or only fall, as bids do. Of just two, neither may be negative."""
    steps, found = _steps(labels), numbers(labels)
    return bool(steps) and min(steps) * max(steps) > 0 and (min(found) >= 0 or len(found) > 2)


def rises(labels: Sequence[str]) -> bool:
    """Whether they are whole numbers from 0 up that rise in even steps."""
    steps = _steps(labels)
    is_whole = all(n >= 0 and n % 1 == 0 for n in numbers(labels))
    return len(steps) == 1 and min(steps) > 0 and is_whole


def counts(labels: Sequence[str]) -> bool:
    """Whether they count up from 0 or 1."""
    return _steps(labels) == {1} and numbers(labels)[0] in (0, 1)


def are_years(labels: Sequence[str]) -> bool:
    return is_ordered(labels) and all(n in _YEARS for n in numbers(labels))
