"""What every game offers to the solver, the opponents and the referee."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from handmorra.errors import HandmorraError
from handmorra.locale import _


def folded(text: str) -> str:
    """Equal for texts that differ only in letter case, spaces or Unicode form."""
    return "".join(unicodedata.normalize("NFKC", text).upper().casefold().split())


class Shared:
    """The referee copies its opponents every round, and all the copies share such an object."""

    def __deepcopy__(self, copies: object) -> Self:
        return self


@dataclass(frozen=True, kw_only=True)
class Calling:
    """The rules for calls, in a game where each player calls a number with the throw."""

    # The numbers of fingers that may be shown.
    fingers: tuple[int, ...]
    # Whether the call is the total of both hands, or the rival's fingers alone.
    is_total: bool
    # Whether a sole correct caller takes the sum of the fingers, or one point.
    wins_sum: bool = False
    # What a fist counts as, or None where it is no legal throw.
    fist: int | None

    @property
    def calls(self) -> tuple[int, ...]:
        """The numbers that may be called."""
        if self.is_total:
            return tuple(range(2 * self.fingers[0], 2 * self.fingers[-1] + 1))
        return self.fingers

    @property
    def guesses(self) -> tuple[int, ...]:
        """The numbers of fingers that the rival may be expected to show."""
        return self.fingers

    def count_of(self, sign: str) -> int:
        """The fingers that a sign stands for, thrown or as a guess."""
        return int(sign) or self.fist or 0

    def shown_and_guessed(self, move: str) -> tuple[int, int]:
        """The fingers that a move shows, and those that it expects of the rival."""
        shown, call = map(int, move.split(":"))
        return shown, call - shown if self.is_total else call

    def is_right(self, move: str, rival: str) -> bool:
        """Whether the call in `move` comes true against the rival's move."""
        return self.shown_and_guessed(move)[1] == self.shown_and_guessed(rival)[0]


@dataclass(frozen=True, kw_only=True)
class Game(Shared, ABC):
    """A symmetric zero-sum game for two. Only `name`, `moves` and `payoffs` are public.

    A move is a *sign*, which the hand shows (`"paper"`, `"3"`), and in morra also a *call*.
    """

    name: str
    title: str
    history: str = ""
    default_points: int
    # Throws a minute, when calling by key or not at all, and when calling by voice.
    default_tempo: int
    voice_tempo: int
    # Scoreless rounds in a row that end a match, in a game where optimal players never score.
    stalemate_rounds: int | None = None
    # None in a game without calls.
    calling: Calling | None = None

    @property
    def key(self) -> str:
        """What records, memories, settings and file names know it by. No two games share one."""
        return self.name

    @property
    def canonical(self) -> Self:
        """The same game with its moves in an order that does not depend on how it was written.

        The computer draws in this order, so that a seed gives the same match from any such file.
        """
        return self

    @property
    def shown_title(self) -> str:
        return self._translated(self.title)

    def sign_name(self, sign: str) -> str:
        """In the window's language, in lower case and with no article."""
        return self._translated(sign)

    @property
    def taught_signs(self) -> tuple[str, ...]:
        """The signs that the reader knows only from a player's own examples."""
        return ()

    @property
    @abstractmethod
    def moves(self) -> tuple[str, ...]:
        """The moves' names, in order."""

    @property
    def signs(self) -> tuple[str, ...]:
        """What a hand may legally show: shapes, or finger counts as digits."""
        return self.moves

    @property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        """The choices that make up a move, by name, each with its value for every move."""
        return {"shape": self.moves}

    @property
    @abstractmethod
    def rules(self) -> tuple[str, ...]:
        """The rules, a sentence each, in the window's language."""

    @abstractmethod
    def points(self, first: str, second: str) -> tuple[int, int]:
        """What two moves take, in their order."""

    @abstractmethod
    def verdict(self, first: str, second: str) -> str:
        """Why they do, in the window's language."""

    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        """The move made by a sign and, in morra, a call or a guess at the rival's fingers."""
        return sign

    def split(self, move: str) -> tuple[str, int | None]:
        """A move's sign and call."""
        return move, None

    @abstractmethod
    def _spelled(self, text: str) -> str:
        """The usual spelling of a move, given `folded`."""

    def _translated(self, words: str) -> str:
        return _(words)

    @cached_property
    def payoffs(self) -> NDArray[np.float64]:
        """The row's gain against the column, read-only."""
        points = np.array([[self.points(a, b) for b in self.moves] for a in self.moves])
        gains = (points[..., 0] - points[..., 1]).astype(np.float64)
        gains.flags.writeable = False
        return gains

    def parse_move(self, text: str) -> str:
        """The move that `text` names, allowing for case, spaces and other spellings."""
        move = self._spelled(folded(str(text)))
        if move not in self.moves:
            names = self.moves if len(self.moves) < 10 else (*self.moves[:2], "…", self.moves[-1])
            raise HandmorraError(f"{text!r} is not a move of {self.name}: {', '.join(names)}.")
        return move
