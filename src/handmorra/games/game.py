"""What every game offers to the solver, the opponents and the referee, and the rules of morra."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from handmorra.errors import HandmorraError


def folded(text: str) -> str:
    """Equal for texts that differ only in letter case, spaces or Unicode form."""
    return "".join(unicodedata.normalize("NFKC", text).upper().casefold().split())


@dataclass(frozen=True)
class Outcome:
    """The points that two moves take, in their order, and why."""

    points: tuple[int, int]
    reason: str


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

    def shown_and_guessed(self, move: str) -> tuple[int, int]:
        """The fingers that a move shows, and those that it expects of the rival."""
        shown, call = map(int, move.split(":"))
        return shown, call - shown if self.is_total else call

    def is_right(self, move: str, rival: str) -> bool:
        """Whether the call in `move` comes true against the rival's move."""
        return self.shown_and_guessed(move)[1] == self.shown_and_guessed(rival)[0]


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """A symmetric zero-sum game for two. Only `name`, `moves` and `payoffs` are public.

    A move is a *sign*, which the hand shows (`"paper"`, `"3"`), and in morra also a *call*.
    """

    name: str
    title: str
    history: str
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
    def taught_signs(self) -> tuple[str, ...]:
        """The signs that the reader knows only from a player's own examples."""
        return ()

    @property
    @abstractmethod
    def moves(self) -> tuple[str, ...]:
        """The moves' names, in order."""

    @property
    @abstractmethod
    def signs(self) -> tuple[str, ...]:
        """What a hand may legally show: shapes, or finger counts as digits."""

    @property
    @abstractmethod
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        """The choices that make up a move, by name, each with its value for every move."""

    @property
    @abstractmethod
    def rules(self) -> tuple[str, ...]:
        """The rules, a sentence each."""

    @abstractmethod
    def judge(self, first: str, second: str) -> Outcome:
        """Score two moves."""

    @abstractmethod
    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        """The move made by a sign and, in morra, a call or a guess at the rival's fingers."""

    @abstractmethod
    def split(self, move: str) -> tuple[str, int | None]:
        """A move's sign and call."""

    @abstractmethod
    def _spelled(self, text: str) -> str:
        """The usual spelling of a move, given `folded`."""

    @cached_property
    def payoffs(self) -> NDArray[np.float64]:
        """The row's gain against the column, read-only."""
        points = np.array([[self.judge(a, b).points for b in self.moves] for a in self.moves])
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


@dataclass(frozen=True, kw_only=True)
class MorraGame(Game):
    """Show fingers, and at the same instant call a number. A move is written `"3:7"`."""

    calling: Calling

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(
            f"{shown}:{call}" for shown in self.calling.fingers for call in self.calling.calls
        )

    @property
    def signs(self) -> tuple[str, ...]:
        fist = () if self.calling.fist is None else (0,)
        return tuple(map(str, sorted({*fist, *self.calling.fingers})))

    @cached_property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        shown, guessed = zip(*map(self.calling.shown_and_guessed, self.moves), strict=True)
        return {"fingers": tuple(map(str, shown)), "guess": tuple(map(str, guessed))}

    @property
    def rules(self) -> tuple[str, ...]:
        calling = self.calling
        fist = "" if calling.fist is None else f" A fist counts {calling.fist}."
        aim = "the total of both hands" if calling.is_total else "your rival's fingers"
        prize = "as many points as both hands show" if calling.wins_sum else "one point"
        return (
            f"Show {calling.fingers[0]} to {calling.fingers[-1]} fingers.{fist}",
            f"At the same instant, call {aim}, {calling.calls[0]} to {calling.calls[-1]}.",
            f"If you alone are right, you take {prize}.",
            "Both right or both wrong: no point, and play goes on.",
        )

    def judge(self, first: str, second: str) -> Outcome:
        shown_a, shown_b = (int(self.split(move)[0]) for move in (first, second))
        right_a = self.calling.is_right(first, second)
        right_b = self.calling.is_right(second, first)
        total = shown_a + shown_b
        fact = f"{shown_a} and {shown_b} make {total}"
        verb = "called it" if self.calling.is_total else "guessed right"
        if right_a == right_b:
            return Outcome((0, 0), f"{fact}, and {'both' if right_a else 'neither'} {verb}")
        prize = total if self.calling.wins_sum else 1
        return Outcome((prize, 0) if right_a else (0, prize), f"{fact}, and only one {verb}")

    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        shown = int(sign) or self.calling.fist or 0
        if guess is not None:
            call = shown + guess if self.calling.is_total else guess
        return self.parse_move(f"{shown}:{call}")

    def split(self, move: str) -> tuple[str, int]:
        sign, call = move.split(":")
        return sign, int(call)

    def _spelled(self, text: str) -> str:
        if not self.calling.is_total and len(text) == 2:
            return f"{text[0]}:{text[1]}"
        return text
