"""The state of a match, as a fold over its events: who is up, who waits, and the score."""

from dataclasses import dataclass, replace
from typing import Self

from handmorra.reasons import EndReason
from handmorra.referee import events
from handmorra.referee.setup import MISSES_ALLOWED, Setup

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


class MatchState:
    """Changes only through `apply`. To go back in time, fold the events up to then anew."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.table = Table.from_setup(setup)
        self.tempo = setup.tempo
        # The open round's number. A struck round's is not used again.
        self.round = 1
        # By seat: the open round's seals, and those that the last round opened.
        self.seals: dict[int, str] = {}
        self.opened: dict[int, str] = {}
        # By seat: the computers' moves that have been shown, until their round or void.
        self.revealed: dict[int, events.Revealed] = {}
        # The rounds that count, and the number of those that were struck.
        self.rounds: list[events.Round] = []
        self.strikes = 0
        # Whether a sure reading was struck, so that the match counts for no record.
        self.is_friendly = False
        # The void throws, and the highest and lowest tempo at which a round was played.
        self.missed_beats = 0
        self.tempo_reached: float | None = None
        self.slowest_tempo: float | None = None
        self.pause: events.Paused | None = None
        self.end: events.End | None = None
        # The table that a strike would restore. None if there is no round to strike.
        self.before_last_round: Table | None = None

    @property
    def result(self) -> Result | None:
        """How the events so far decide the match, if they do."""
        if self.setup.endurance and self.missed_beats >= MISSES_ALLOWED:
            return Result(EndReason.MISSED_BEATS, None)
        return self.table.result

    @property
    def has_newcomer(self) -> bool:
        """Whether, of three or four people, the last round called another to the camera."""
        before = self.before_last_round or self.table
        return self.setup.players > 2 and not set(self.table.people_up) <= set(before.up)

    def is_legal(self, played: events.Round) -> bool:
        """Whether the seats that are up made moves of the game. An edited recording's may not."""
        are_moves = set(played.moves) <= set(self.setup.game.moves)
        return are_moves and set(played.seats) == set(self.table.up)

    def apply(self, event: events.Event) -> None:
        match event:
            case events.Sealed():
                self.seals[event.seat] = event.seal
            case events.Revealed():
                self.revealed[event.seat] = event
            case events.Void():
                self.seals = {s: seal for s, seal in self.seals.items() if s not in self.revealed}
                self.revealed = {}
                self.missed_beats += 1
            case events.Round():
                self.tempo_reached = max(self.tempo, self.tempo_reached or 0.0)
                self.slowest_tempo = min(self.tempo, self.slowest_tempo or self.tempo)
                self.round = event.round + 1
                self.opened, self.seals, self.revealed = self.seals, {}, {}
                self.before_last_round = self.table
                if self.is_legal(event):
                    self.rounds.append(event)
                    self.table = replace(self.table, up=event.seats).after(event.points)
            case events.Correction():
                self.table = self.before_last_round or self.table
                self.before_last_round = self.end = None
                self.rounds = [played for played in self.rounds if played.round != event.round]
                self.strikes += 1
                self.is_friendly |= event.was_sure
            case events.Paused():
                self.pause = event
            case events.Resumed():
                self.pause = None
            case events.TempoChanged() if event.tempo > 0:
                self.tempo = event.tempo
            case events.End():
                self.end, self.pause, self.revealed = event, None, {}
