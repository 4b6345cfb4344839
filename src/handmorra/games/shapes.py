"""Shape games such as paper, scissors, stone: a list of signs, and who beats whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from handmorra.games.game import Game, Outcome, folded

# The shapes that the reader knows without being taught.
SHAPES = ("paper", "scissors", "stone", "well")


def identity_of(sign: str) -> str:
    """Equal for all spellings of one sign. Rock and stone are one."""
    return "stone" if folded(sign) == "rock" else folded(sign)


def shape_of(sign: str) -> str | None:
    """The one of SHAPES that a game's sign is, or None for a sign that must be taught."""
    shape = "stone" if sign == "rock" else sign
    return shape if shape in SHAPES else None


class Win(NamedTuple):
    """One rule of a shape game, as in "scissors cut paper"."""

    winner: str
    verb: str
    loser: str
    # The traditional wording, where it is not just those three words.
    saying: str | None = None

    @property
    def sentence(self) -> str:
        return self.saying or _capitalised(f"{self.winner} {self.verb} {self.loser}")


@dataclass(frozen=True, kw_only=True)
class ShapeGame(Game):
    """A win takes one point. A pair of shapes that `wins` does not list is a tie."""

    shapes: tuple[str, ...]
    wins: tuple[Win, ...]
    # The shapes that are named with "the".
    with_article: tuple[str, ...] = ()

    @property
    def moves(self) -> tuple[str, ...]:
        return self.shapes

    @property
    def signs(self) -> tuple[str, ...]:
        return self.shapes

    @property
    def taught_signs(self) -> tuple[str, ...]:
        return tuple(sign for sign in self.shapes if shape_of(sign) is None)

    @property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        return {"shape": self.shapes}

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(f"{win.sentence}." for win in self.wins)

    def win_between(self, first: str, second: str) -> Win | None:
        """The rule that decides between two shapes, in either order, or None if they tie."""
        return self._wins_by_pair.get(frozenset((first, second)))

    def judge(self, first: str, second: str) -> Outcome:
        if win := self.win_between(first, second):
            return Outcome((1, 0) if win.winner == first else (0, 1), win.sentence)
        if first == second:
            return Outcome((0, 0), f"Both show {self.noun(first)}")
        return Outcome((0, 0), _capitalised(f"{self.noun(first)} and {self.noun(second)} tie"))

    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        return sign

    def split(self, move: str) -> tuple[str, int | None]:
        return move, None

    @cached_property
    def _wins_by_pair(self) -> Mapping[frozenset[str], Win]:
        return {frozenset((win.winner, win.loser)): win for win in self.wins}

    def noun(self, shape: str) -> str:
        """A shape as a sentence has it: "paper", "the well"."""
        return f"the {shape}" if shape in self.with_article else shape

    def _spelled(self, text: str) -> str:
        return next((it for it in self.shapes if identity_of(it) == identity_of(text)), text)


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
