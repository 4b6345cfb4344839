"""A single-elimination tournament of three or four people."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

MIN_ENTRANTS = 3


@dataclass(frozen=True)
class Victory:
    """How a pairing was decided."""

    # 0 for the first of the two, 1 for the second.
    side: int
    score: tuple[int, ...]


@dataclass(frozen=True)
class Pairing:
    """A place in the bracket. A side is None while it is unknown, or empty beside a bye."""

    sides: tuple[str | None, str | None]
    win: Victory | None = None
    is_bye: bool = False

    @property
    def winner(self) -> str | None:
        if self.is_bye:
            return self.sides[0]
        return self.sides[self.win.side] if self.win else None


@dataclass(frozen=True)
class Knockout:
    """Two semi-finals and a final. Of three people, the last has a bye."""

    entrants: tuple[str, ...]
    # In the order of play. A drawn or stopped match leaves none, so it is played again.
    wins: tuple[Victory, ...] = ()

    @classmethod
    def drawn(cls, entrants: tuple[str, ...], chance: Random) -> Self:
        """Pairs and the bye are drawn by lot."""
        return cls(tuple(chance.sample(entrants, len(entrants))))

    @property
    def pairings(self) -> tuple[Pairing, Pairing, Pairing]:
        first, second, third, *fourth = self.entrants
        wins = iter(self.wins)
        upper = Pairing((first, second), next(wins, None))
        if fourth:
            lower = Pairing((third, fourth[0]), next(wins, None))
        else:
            lower = Pairing((third, None), is_bye=True)
        return upper, lower, Pairing((upper.winner, lower.winner), next(wins, None))

    @property
    def up(self) -> tuple[str, str] | None:
        """Who plays next. None once there is a champion."""
        for pairing in self.pairings:
            left, right = pairing.sides
            if left and right and pairing.winner is None:
                return left, right
        return None

    @property
    def is_at_final(self) -> bool:
        return len(self.wins) == len(self.entrants) - 2

    @property
    def champion(self) -> str | None:
        return self.pairings[-1].winner

    def after(self, win: Victory | None) -> Self:
        """The knockout once its current match has this result."""
        return replace(self, wins=(*self.wins, win)) if win else self
