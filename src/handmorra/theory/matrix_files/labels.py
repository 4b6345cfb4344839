"""What a line of cells looks like: moves' names, numbers that name moves, or mistyped payoffs."""

import re
from collections.abc import Sequence
from itertools import pairwise

from handmorra.theory.matrix_files.cells import is_number, read_number

# The word for a total, in the languages of the common spreadsheets.
_TOTAL = re.compile(
    r"^\(?all\)?$|(?:total(?:e|es|i|s|t|sum|summa)?|totaal)\b|\bgesamt|[总總総合][计計]|합계"
    r"|\b(?:sum(?:s|a|ma|me)?|somm[ae]|soma|overall|yhteensä|razem|součet|celkem|toplam|σ"
    r"|(?:vég)?összeg|összesen|итого?|всего|сумма|підсумок|άθροισμα|σύνολο|الإجمالي|סכום)\b|∑"
)
# Headings that say that a column of numbers only names the rows. A bare "no" may be a move.
_NAMES_ROWS = re.compile(
    r"#|no\.|nr\.?|id|index|(?:row|move|action|finger|bid|choice|option|year)s?"
    r"|strateg(?:y|ies)|row labels|unnamed: 0"
)
# A name that ends in its place in a series, as in `B`, `C2` or `Plan B`.
_PLACED_NAME = re.compile(r"(\D*)(\d{1,3})|(.*[ _]|)([^\W\d])")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
# A word, unless it has only letters that are mistaken for digits.
_WORD = re.compile(r"(?![OolISZBEОоЗ]{1,2}$)[^\W\d][\w '-]*")
# A number with a slip in it, such as the letter O for 0, or l for 1.
_MISTYPED = re.compile(r"(?=.*[\dOol])[-−+]*[\d.,OolI]+|[-−+]?\d[\d.,]*[^\d\s]|[-−–?]+")
# A number with a unit or a stray sign, LaTeX, or a number that has run into a name, as in `x: 7`.
_HOLDS_NUMBER = re.compile(r"^\W*\d|^-?\\|[:=] *[-−]?\d|\s[-−]\d")
_NAME_AND_NUMBER = re.compile(r"(\D+) [\d.]+")
# A corner that names both players, as against a payoff in LaTeX such as `-2\sqrt{3}`.
_TWO_WAY = re.compile(r"(?![-−+\d. ]*\\(?!diagbox|backslash)[a-z]).*(?:\\| / )", re.DOTALL)
_YEARS = range(1900, 2100)


def is_total_label(label: str) -> bool:
    return bool(_TOTAL.search(label.lower().rstrip(":.")))


def names_rows(corner: str) -> bool:
    return bool(_NAMES_ROWS.fullmatch(corner.lower()))


def is_two_way(corner: str) -> bool:
    return bool(_TWO_WAY.match(corner))


def is_series(labels: Sequence[str]) -> bool:
    """Whether they run on like A, B, C or R1, R2, R3, so that none of them is the odd one out."""
    names = list(filter(None, map(_PLACED_NAME.fullmatch, labels)))
    stems = {name[1] or name[3] or "" for name in names}
    places = [int(name[2]) if name[2] else ord(name[4]) for name in names]
    runs_on = len(names) == len(labels) and all(b == a + 1 for a, b in pairwise(places))
    return (runs_on and len(stems) == 1) or tuple(labels) == _ROMAN[: len(labels)]


def are_words(labels: Sequence[str]) -> bool:
    """Whether they read as names, and not as a row of payoffs that were all mistyped."""
    has_signs = any(label[:1] in "+-−" for label in labels)
    return is_series(labels) or (any(map(_WORD.fullmatch, labels)) and not has_signs)


def may_be_payoffs(labels: Sequence[str], is_placed: bool) -> bool:
    """`is_placed` if they stand beside or under an empty corner, where names such as 1st belong."""
    filled = [label for label in labels if label]
    if any(map(is_number, filled)) or (not is_placed and any(map(_HOLDS_NUMBER.search, filled))):
        return True
    # In `Bid 1`, `Bid 2` the numbers are part of the names. In `up 1`, `down 2` they may not be.
    stems = {found[1] for found in map(_NAME_AND_NUMBER.fullmatch, filled) if found}
    if not is_placed and len(stems) == len(filled) > 1:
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
    """Whether they only rise or only fall, as bids do. Below zero they must take even steps."""
    steps, found = _steps(labels), numbers(labels)
    is_even = len(steps) == 1 and len(found) > 2
    return bool(steps) and min(steps) * max(steps) > 0 and (min(found) >= 0 or is_even)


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
