"""Reading text and JSON as editors and spreadsheets save them, within limits."""

import json
import math
import os
import re
import unicodedata
from functools import partial
from pathlib import Path
from typing import Any

from handmorra.errors import HandmorraError, Warn, cause_of
from handmorra.locale import _

# Our own files nest six deep at most. Python's parser recurses, so depth is checked before it.
MAX_NESTING = 32
# What Windows saves in Western and Central Europe, in Cyrillic, Greek, Turkish, Hebrew, Arabic and
# Baltic, and in Japan, China, Korea and Taiwan. A further one may worsen the guess at a short text.
CODE_PAGES = (*(f"cp{n}" for n in range(1250, 1258)), "cp932", "gb18030", "cp949", "big5")
# A few names say little of their language, and the Western code page is the commonest by far.
_PRIOR: dict[str | None, float] = {"Windows-1252": 2}
_UNICODE = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)

# Invisible, yet Persian, Indic scripts, Mongolian, emoji and flags are spelt with them.
_JOINERS = frozenset("\u200c\u200d\u180e") | {chr(tag) for tag in range(0xE0020, 0xE0080)}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


class NestingError(ValueError):
    """JSON that is nested too deep, whether or not it is whole."""


def is_text(character: str) -> bool:
    """Whether people write with it, as with any script's spaces, and unlike a control code."""
    is_space = unicodedata.category(character) == "Zs"
    return character.isprintable() or is_space or character in _JOINERS


def unreadable(path: Path, error: OSError) -> HandmorraError:
    """The message for a file that the system would not open."""
    # Translators: the cause is the system's own words, such as "permission denied".
    message = _("{path} cannot be read: {cause}.")
    if isinstance(error, FileNotFoundError):
        message = _("{path} does not exist. Check the file's name.")
    elif os.path.isdir(path) and os.access(path, os.R_OK):
        message = _("{path} is a folder. Give the name of a file.")
    return HandmorraError(message.format(path=path, cause=cause_of(error)))


def read_text(
    path: Path, max_bytes: int, warn: Warn | None = None, code_pages: tuple[str, ...] = CODE_PAGES
) -> str:
    """A whole text file. A code page can only be guessed, so `warn` is told if one is."""
    import chardet

    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > max_bytes:
        message = _("{path} is larger than the limit of {limit} MB.")
        raise HandmorraError(message.format(path=path, limit=max_bytes >> 20))
    wanted = _UNICODE + code_pages
    found = chardet.detect_all(data, True, max_bytes=max_bytes, include_encodings=wanted)
    likeliest = max(found, key=lambda it: it["confidence"] * _PRIOR.get(it["encoding"], 1))
    encoding = likeliest["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        message = _("{path} is not a text file. If it holds text, save it as UTF-8.")
        raise HandmorraError(message.format(path=path))
    if warn and not (text.isascii() or str(encoding).lower().startswith("utf")):
        message = _("{path} was read as {encoding}. If its names look wrong, save it as UTF-8.")
        warn(message.format(path=path, encoding=encoding))
    if not text.strip():
        raise HandmorraError(_("{path} is empty.").format(path=path))
    return text


def parse_json(text: str, largest: float | None = math.inf) -> Any:
    """JSON with bounded numbers and nesting, or ValueError. To JSON, 1.0 is the whole number 1.

    With no `largest`, NaN and infinities are read as null, for a caller that checks each value.
    """
    number = partial(_number, largest)
    if text.count("[") + text.count("{") > MAX_NESTING:
        depth = 0
        for token in _STRING_OR_BRACKET.findall(text):
            depth += (token in "[{") - (token in "]}")
            if depth > MAX_NESTING:
                raise NestingError(f"nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return json.loads(text, parse_constant=number, parse_float=number, parse_int=number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise ValueError(f"not valid JSON at {where}column {error.colno}") from error


def _number(largest: float | None, word: str) -> float | None:
    number = float(word)
    if largest is None and not math.isfinite(number):
        return None
    if largest is not None and not abs(number) < largest:
        raise ValueError(f"{word[:20]} is not a finite number of a sensible size")
    if not number.is_integer():
        return number
    return int(word) if word.lstrip("-").isdigit() else int(number)
