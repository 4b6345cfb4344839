"""Reading text and JSON as editors and spreadsheets save them, within limits."""

import json
import math
import re
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

from handmorra.errors import HandmorraError, cause_of

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# What Western and Russian spreadsheets save. Latin-1 can read any bytes that those cannot.
CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251", "latin_1": "Latin-1"}
# Our own files nest six deep at most. Python's parser recurses, so depth is checked before it.
MAX_NESTING = 32

# Invisible, yet Persian, Indic scripts, Mongolian, emoji and flags are spelt with them.
_JOINERS = frozenset("\u200c\u200d\u180e") | {chr(tag) for tag in range(0xE0020, 0xE0080)}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def is_text(character: str) -> bool:
    """Whether people write with it, as with any script's spaces, and unlike a control code."""
    is_space = unicodedata.category(character) == "Zs"
    return character.isprintable() or is_space or character in _JOINERS


def unreadable(path: Path, error: OSError) -> HandmorraError:
    """The message for a file that the system would not open."""
    if path.is_dir():
        return HandmorraError(f"{path} is a folder. Give the name of a file.")
    if isinstance(error, FileNotFoundError):
        return HandmorraError(f"{path} does not exist. Check the file's name.")
    return HandmorraError(f"{path} cannot be read: {cause_of(error)}.")


def read_text(path: Path, max_bytes: int, warn: Callable[[str], None] | None = None) -> str:
    """A whole text file. A code page can only be guessed, so `warn` is told of the guess."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > max_bytes:
        raise HandmorraError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MB.")
    # No reading is dropped for looking odd: base64 and a few mixed scripts do.
    readings = from_bytes(
        data, cp_isolation=[*UNICODE, *CODE_PAGES], threshold=math.inf, preemptive_behaviour=False
    )
    found = min(readings, key=_rank, default=None)
    if found is None or "\0" in (text := str(found)):
        raise HandmorraError(f"{path} is not a text file.")
    if warn and (page := _code_page_of(found)):
        warn(
            f"{path} is not Unicode, and was read as {CODE_PAGES[page]}. If its names look wrong, "
            "save it as UTF-8."
        )
    if not text.strip():
        raise HandmorraError(f"{path} is empty.")
    return text


def _code_page_of(reading: CharsetMatch) -> str | None:
    names = reading.could_be_from_charset
    return None if "utf_8" in names else next((page for page in CODE_PAGES if page in names), None)


def _rank(reading: CharsetMatch) -> tuple[bool, int, float, bool]:
    """Valid UTF-8 or a byte-order mark is proof, and any even number of bytes passes for UTF-16."""
    page = _code_page_of(reading)
    is_proven = reading.bom or "utf_8" in reading.could_be_from_charset
    # Without a Russian word, Windows-1251 would only turn a euro sign into a letter.
    is_likely = page == "cp1252" or (page == "cp1251" and re.search("[а-я]{2}", str(reading)))
    doubt = 0 if is_proven else 1 if is_likely else 2 if page else 3
    return "\0" in str(reading), doubt, reading.chaos, page != "cp1252"


def parse_json(text: str, largest: float | None = math.inf) -> Any:
    """JSON with bounded numbers and nesting, or ValueError. To JSON, 1.0 is the whole number 1.

    With no `largest`, NaN and infinities pass too, for a caller that checks each value.
    """
    number = partial(_number, largest)
    if text.count("[") + text.count("{") > MAX_NESTING:
        depth = 0
        for token in _STRING_OR_BRACKET.findall(text):
            depth += (token in "[{") - (token in "]}")
            if depth > MAX_NESTING:
                raise ValueError(f"nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return json.loads(text, parse_constant=number, parse_float=number, parse_int=number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise ValueError(f"not valid JSON at {where}column {error.colno}") from error


def _number(largest: float | None, word: str) -> float:
    number = float(word)
    if largest is not None and not abs(number) < largest:
        raise ValueError(f"{word[:20]} is not a finite number of a sensible size")
    if not number.is_integer():
        return number
    return int(word) if word.lstrip("-").isdigit() else int(number)
