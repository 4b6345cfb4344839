"""A user's own shape game, from a table of wins or a TOML file. A fault in one names its line."""

import hashlib
import json
import re
import tomllib
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from handmorra.errors import HandmorraError, Warn
from handmorra.games.game import folded
from handmorra.games.shapes import SHAPES, ShapeGame, Win, identity_of, shape_of
from handmorra.locale import N_, _
from handmorra.textfile import is_text, read_text

# More would not fit the window's row of figures, nor one player's memory.
MAX_SIGNS = 15
# Characters that still fit a title, and a sign's label or a verb.
MAX_NAME, MAX_WORD = 80, 30
# Scoreless rounds in a row that end a game with an unbeaten sign, which need never lose a point.
STALEMATE_ROUNDS = 15
# What `CustomGame.key` looks like.
KEY_PATTERN = "[a-z0-9-]+-[0-9a-f]{8}"
# The game file that is shipped, and its words.
EXAMPLE_KEY = "lizard-spock-e25cbacf"
EXAMPLE_WORDS = (
    *SHAPES, N_("rock"), N_("lizard"), N_("Lizard-Spock"), N_("Scissors cut paper"),
    N_("Paper covers rock"), N_("Rock crushes lizard"), N_("Lizard poisons spock"),
    N_("Spock smashes scissors"), N_("Scissors decapitate lizard"), N_("Lizard eats paper"),
    N_("Paper disproves spock"), N_("Spock vaporises rock"), N_("Rock crushes scissors"),
)  # fmt: skip
# What the reader answers for a hand that shows no sign.
RESERVED = "none"

SUFFIX = ".toml"
KEYS = ("name", "wins")
# The largest game takes some kilobytes.
MAX_BYTES = 2**20


class RuleError(HandmorraError):
    """A fault in the name or, if `row` is given, in that win of the table, counted from 0."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.row = row


@dataclass(frozen=True, kw_only=True)
class CustomGame(ShapeGame):
    """A user's game, made by `custom_game`. Its name is free text, and need not be unique."""

    @cached_property
    def key(self) -> str:
        """A slug of the name, and a hash of the name and of who beats whom."""
        pairs = sorted((win.winner, win.loser) for win in self.wins)
        digest = hashlib.sha256(json.dumps([folded(self.name), pairs]).encode()).hexdigest()
        return f"{slug_of(self.name)}-{digest[:8]}"

    @cached_property
    def canonical(self) -> Self:
        """The built-in shapes in their usual order, and then the others alphabetically."""
        known = {shape: place for place, shape in enumerate(SHAPES)}
        order = sorted(self.shapes, key=lambda it: (known.get(identity_of(it), len(known)), it))
        return self if tuple(order) == self.shapes else replace(self, shapes=tuple(order))

    def _translated(self, words: str) -> str:
        """A user's own words are never looked up."""
        return _(words) if self.key == EXAMPLE_KEY and words in EXAMPLE_WORDS else words


def slug_of(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:24].rstrip("-") or "game"


def custom_game(name: object, rows: Sequence[object]) -> CustomGame:
    """Each row is [winner, verb, loser]. Signs and verbs are put in lower case."""
    title = _text(name, "the name", MAX_NAME, None)
    signs: dict[str, str] = {}
    wins: dict[frozenset[str], Win] = {}
    for row, words in enumerate(rows):
        if not isinstance(words, list | tuple) or len(words) != 3:
            raise RuleError('a win is three texts, as in ["paper", "covers", "stone"]', row)
        winner, loser = (signs.setdefault(identity_of(it), it) for it in _signs(words, row))
        win = Win(winner, _text(words[1], "a verb", MAX_WORD, row).lower(), loser)
        if winner == loser:
            raise RuleError(f"{winner} cannot beat itself", row)
        if len(signs) > MAX_SIGNS:
            extra = list(signs.values())[MAX_SIGNS]
            raise RuleError(f"{extra} is one sign more than the limit of {MAX_SIGNS}", row)
        earlier = wins.setdefault(frozenset((winner, loser)), win)
        if earlier.winner != winner:
            raise RuleError(f"“{win.sentence}” contradicts “{earlier.sentence}”", row)
    if not wins:
        raise RuleError("a game needs at least one win", 0)
    is_beatable = {win.loser for win in wins.values()} == set(signs.values())
    return CustomGame(
        name=title,
        title=title,
        shapes=tuple(signs.values()),
        wins=tuple(wins.values()),
        stalemate_rounds=None if is_beatable else STALEMATE_ROUNDS,
    )


def _signs(words: Sequence[object], row: int) -> list[str]:
    signs = [_text(word, "a sign", MAX_WORD, row).lower() for word in words[::2]]
    for sign in signs:
        if folded(sign) == RESERVED:
            raise RuleError(f"a sign cannot be called {sign}, which stands for no sign", row)
        if sign.isdigit():
            raise RuleError(f"{sign} is a count of fingers, so give that sign a word", row)
    return [folded(sign) if shape_of(folded(sign)) else sign for sign in signs]


def _text(given: object, what: str, longest: int, row: int | None) -> str:
    """In composed form, with single spaces, and without marks that only steer a text's layout."""
    if not isinstance(given, str):
        raise RuleError(f"{what} must be a text in quotes", row)
    visible = "".join(c for c in given if unicodedata.category(c) != "Cf" or is_text(c))
    text = unicodedata.normalize("NFC", " ".join(visible.split()))
    if not any(c.isprintable() for c in folded(text)):
        raise RuleError(f"{what} is empty", row)
    if max(len(text), len(text.lower())) > longest:
        raise RuleError(f"{what} is longer than the limit of {longest} characters", row)
    if code := next((c for c in text if unicodedata.category(c) in ("Cc", "Cs")), None):
        raise RuleError(f"{what} holds the control code U+{ord(code):04X}", row)
    return text


def read_game(path: Path, warn: Warn | None = None) -> CustomGame:
    # Text pasted from a page has no-break spaces, which TOML does not take for spaces.
    text = re.sub(r"[^\S\n]", " ", re.sub("\r\n?", "\n", read_text(path, MAX_BYTES, warn)))
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it nests too deep" if isinstance(error, RecursionError) else error
        message = _("{path} is not valid TOML: {cause}.")
        raise HandmorraError(message.format(path=path, cause=cause)) from error

    def refusal(cause: str, key: str, row: int | None = None) -> HandmorraError:
        message, line = _("{path}, line {line}: {cause}."), _line_of(text, key, row)
        return HandmorraError(message.format(path=path, line=line, cause=cause))

    spelt: dict[str, str] = {}
    for key in table:
        if folded(key) not in KEYS:
            raise refusal(f'{key[:40]!r} is not a key of a game. It has "name" and "wins"', key)
        if spelt.setdefault(folded(key), key) != key:
            raise refusal(f'"{folded(key)}" is given twice', key)
    if missing := next((key for key in KEYS if key not in spelt), None):
        raise HandmorraError(f'{path} has no "{missing}". A game needs "name" and "wins".')
    name, wins = (table[spelt[key]] for key in KEYS)
    if not (isinstance(wins, list) and wins):
        raise refusal('"wins" must be a list, as in [["paper", "covers", "stone"]]', spelt["wins"])
    try:
        return custom_game(name, wins)
    except RuleError as error:
        if error.row is None:
            raise refusal(str(error), spelt["name"]) from None
        raise refusal(f"in win {error.row + 1}, {error}", spelt["wins"], error.row) from None


def _line_of(text: str, key: str, row: int | None) -> int:
    """The line of a top-level key, or of that item of its array.

    tomllib keeps no positions, so this seeks the shortest run of lines that holds it.
    """
    lines = text.split("\n")

    def holds(count: int) -> bool:
        for closing in ("", "]", "]]"):
            with suppress(ValueError):
                table = tomllib.loads("\n".join([*lines[:count], closing]))
                return key in table and (row is None or len(table[key]) > row)
        return False

    return bisect_left(range(len(lines)), True, key=holds)
