"""Who is up, who waits, and the score."""

from dataclasses import dataclass, replace
from typing import Self

from handmorra.reasons import EndReason
from handmorra.referee.setup import Setup

# Ties in a row after which two of a user's bots, which may tie for ever, let a waiting person in.
# It is half a minute at the slowest tempo, and less than any game's stalemate.
BOTS_TIES = 10


@dataclass(frozen=True)
class Result:
    """How a match ended. Among equal leaders there is no winner."""

    reason: EndReason
    winner: int | None


@dataclass(frozen=True)
class Table:
    """The table between two rounds. In teams, seats 0 and 2 play against seats 1 and 3."""

    setup: Setup
    # The two seats that throw: left, then right, as on the screen.
    up: tuple[int, int]
    waiting: tuple[int, ...]
    score: tuple[int, ...]
    scoreless: int = 0

    @classmethod
    def from_setup(cls, setup: Setup) -> Self:
        count = len(setup.seats)
        return cls(setup, (0, 1), tuple(range(2, count)), (0,) * count)

    @property
    def people_up(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.up if self.setup.seat(seat).is_person)

    @property
    def totals(self) -> tuple[int, ...]:
        """The points that count toward winning: each seat's, or each pair's."""
        if self.setup.teams:
            return sum(self.score[0::2]), sum(self.score[1::2])
        return self.score

    @property
    def leader(self) -> int | None:
        """The seat, or the pair's first seat, that is alone in the lead."""
        best = max(self.totals)
        return self.totals.index(best) if self.totals.count(best) == 1 else None

    @property
    def result(self) -> Result | None:
        """How the match has ended by its score, if it has."""
        if self.setup.endurance:
            return None
        if max(self.totals) >= self.setup.points:
            return Result(EndReason.POINTS, self.leader)
        limit = self.setup.stalemate_rounds
        if limit is not None and self.scoreless >= limit:
            # A draw, or else the leader could stall.
            return Result(EndReason.STALEMATE, None)
        return None

    def rival_of(self, seat: int) -> int:
        return self.up[1 - self.up.index(seat)]

    def after(self, points: tuple[int, int]) -> Self:
        """The table once the seats that are up have taken `points`. Whoever scores stays."""
        if not any(points):
            return replace(self, scoreless=self.scoreless + 1)._after_tie()
        gained = dict(zip(self.up, points, strict=True))
        score = tuple(had + gained.get(seat, 0) for seat, had in enumerate(self.score))
        loser = self.up[0 if points[1] else 1]
        comer = _partner_of(loser) if self.setup.teams else (*self.waiting, loser)[0]
        return replace(self._changed(loser, comer), score=score, scoreless=0)

    def _after_tie(self) -> Self:
        setup = self.setup
        is_stuck = bool(setup.bots) and self.scoreless >= BOTS_TIES and not self.people_up
        if not (is_stuck and setup.players):
            return self
        person = next(seat for seat in self.waiting if setup.seat(seat).is_person)
        return self._changed(_partner_of(person) if setup.teams else self.up[0], person)

    def _changed(self, leaver: int, comer: int) -> Self:
        """With `comer` up, and `leaver` at the end of the line."""
        left, right = (comer if seat == leaver else seat for seat in self.up)
        # One or two people keep their places in front of the camera all match.
        people = self.setup.players
        if (people in (1, 2) and right == 0) or (people == 2 and left == 1):
            left, right = right, left
        waiting = tuple(seat for seat in (*self.waiting, leaver) if seat != comer)
        return replace(self, up=(left, right), waiting=waiting)


def _partner_of(seat: int) -> int:
    return (seat + 2) % 4
