"""The number in a spreadsheet's cell, however it was written."""

import math
import re
import unicodedata
from collections.abc import Iterable

# No number is written longer, and the patterns below need not face a megabyte of digits.
_MAX_LENGTH = 400

_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‒‐‑﹣－", "-")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("$€£¥", "")
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
    | {"’": "'", "＋": "+", "．": "."}
    | {sign: " " + unicodedata.normalize("NFKC", sign).replace("⁄", "/") for sign in _VULGAR}
)
_DECIMAL = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?P<gap>[ '{other}])(?:\d{{2,3}}(?P=gap))*\d{{3}}|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_FRACTION = re.compile(r"(?:(\d+) +)?(\d+) *//? *(-?\d+)")
_NOT_FINITE = re.compile(r"nan|inf|infinity|∞|#(?:div/0!|num!|n/a|value!|ref!|name\?)")


def read_number(cell: str, mark: str) -> float | None:
    """The cell's number, with `mark` for the decimal point. It may be infinite or NaN."""
    if len(cell) > _MAX_LENGTH:
        return None
    text = cell.translate(_SPELLINGS).lower().strip().lstrip("'=").strip('" ')
    factor = 1.0
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        text, factor = text[1:-1].strip(), -1.0
    elif text.startswith(("-", "+")):
        text, factor = text[1:].lstrip(), -1.0 if text[0] == "-" else 1.0
    if text.endswith("%"):
        text, factor = text[:-1].rstrip(), factor * 100
    size = _read_size(text, mark)
    return None if size is None else size / factor + 0.0


def _read_size(text: str, mark: str) -> float | None:
    if found := _DECIMAL[mark].fullmatch(text):
        return float((text.replace(found["gap"], "") if found["gap"] else text).replace(mark, "."))
    if found := _FRACTION.fullmatch(text):
        whole, above, below = (float(number or 0) for number in found.groups())
        return (whole * below + above) / below if below else math.nan
    return math.nan if _NOT_FINITE.fullmatch(text) else None


def readings_of(cell: str) -> dict[str, float]:
    """The cell's number under each decimal mark that makes sense of it."""
    marks = "." if {".", ","}.isdisjoint(cell) else ".,"
    found = {mark: read_number(cell, mark) for mark in marks}
    return {mark: number for mark, number in found.items() if number is not None}


def is_number(cell: str) -> bool:
    return any(read_number(cell, mark) is not None for mark in ".,")


def marks_shown(readings: Iterable[tuple[str, dict[str, float]]]) -> set[str]:
    """The decimal marks that cells prove: `1,5` and `1.234,5` do, but `1,500` does not."""
    return {
        next(iter(found))
        for cell, found in readings
        if len(found) == 1 and ("." in cell or "," in cell)
    }
