"""Reading a game from a TOML file, and naming the line of whatever is wrong in it."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.games.custom import CustomGame, RuleError, custom_game
from handmorra.games.game import folded
from handmorra.textfile import read_text

SUFFIX = ".toml"
KEYS = ("name", "wins")
# The largest game takes some kilobytes.
MAX_BYTES = 2**20

# Strings, comments, brackets, commas and bare words: enough of TOML to find a place in valid text.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*'''
    r"""|[][{},=]|[^][{},=\s#"']+""",
    re.DOTALL,
)


def read_game(path: Path, warn: Callable[[str], None] | None = None) -> CustomGame:
    # Text pasted from a page has no-break spaces, which TOML does not take for spaces.
    text = re.sub(r"[^\S\n]", " ", re.sub("\r\n?", "\n", read_text(path, MAX_BYTES, warn)))
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it nests too deep" if isinstance(error, RecursionError) else error
        raise HandmorraError(f"{path} is not valid TOML: {cause}.") from error

    def refusal(cause: str, key: str, row: int | None = None) -> HandmorraError:
        return HandmorraError(f"{path}, line {_line_of(text, key, row)}: {cause}.")

    spelt: dict[str, str] = {}
    for key in table:
        if folded(key) not in KEYS:
            raise refusal(f'{key[:40]!r} is not a key of a game. It has "name" and "wins"', key)
        if spelt.setdefault(folded(key), key) != key:
            raise refusal(f'"{folded(key)}" is given twice', key)
    if missing := next((key for key in KEYS if key not in spelt), None):
        raise HandmorraError(f'{path} has no "{missing}". A game needs "name" and "wins".')
    name, wins = (table[spelt[key]] for key in KEYS)
    if not isinstance(wins, list):
        raise refusal('"wins" must be a list, as in [["paper", "covers", "stone"]]', spelt["wins"])
    try:
        return custom_game(name, wins)
    except RuleError as error:
        if error.row is None:
            raise refusal(str(error), spelt["name"]) from None
        cause = f"in win {error.row + 1}, {error}" if wins else str(error)
        raise refusal(cause, spelt["wins"], error.row) from None


def _line_of(text: str, key: str, row: int | None) -> int:
    """The line of a top-level key, or of that item of its array. tomllib keeps no positions."""
    depth, item, before = 0, -1, ""
    place = None
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word.startswith("#"):
            continue
        if place is None:
            is_key = before != "=" and (depth == 0 or before == "[")
            if is_key and key in (word.strip("\"'"), word.partition(".")[0]):
                place = token.start()
        elif depth == 1 and before in "[," and word != "]":
            item += 1
            if item == row:
                place = token.start()
                break
        depth += (word in "[{") - (word in "]}")
        before = word
    return text.count("\n", 0, place or 0) + 1
