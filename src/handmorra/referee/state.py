"""The state of a match as a fold over its events, for the referee, the window and the check."""

from dataclasses import replace

from handmorra.reasons import EndReason
from handmorra.referee.endurance import MISSES_ALLOWED
from handmorra.referee.events import (
    Correction,
    End,
    Event,
    Paused,
    Resumed,
    Revealed,
    Round,
    Sealed,
    TempoChanged,
    Void,
)
from handmorra.referee.setup import Setup
from handmorra.referee.table import Result, Table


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
        self.revealed: dict[int, Revealed] = {}
        # The rounds that count, and the number of those that were struck.
        self.rounds: list[Round] = []
        self.strikes = 0
        # Whether a sure reading was struck, so that the match counts for no record.
        self.is_friendly = False
        # The void throws, and the highest tempo at which a round was played.
        self.missed_beats = 0
        self.tempo_reached: float | None = None
        self.pause: Paused | None = None
        self.end: End | None = None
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

    def is_legal(self, played: Round) -> bool:
        """Whether the seats that are up made moves of the game. An edited recording's may not."""
        are_moves = set(played.moves) <= set(self.setup.game.moves)
        return are_moves and set(played.seats) == set(self.table.up)

    def apply(self, event: Event) -> None:
        match event:
            case Sealed():
                self.seals[event.seat] = event.seal
            case Revealed():
                self.revealed[event.seat] = event
            case Void():
                self.seals = {s: seal for s, seal in self.seals.items() if s not in self.revealed}
                self.revealed = {}
                self.missed_beats += 1
            case Round():
                self.tempo_reached = max(self.tempo, self.tempo_reached or 0.0)
                self.round = event.round + 1
                self.opened, self.seals, self.revealed = self.seals, {}, {}
                self.before_last_round = self.table
                if self.is_legal(event):
                    self.rounds.append(event)
                    self.table = replace(self.table, up=event.seats).after(event.points)
            case Correction():
                self.table = self.before_last_round or self.table
                self.before_last_round = self.end = None
                self.rounds = [played for played in self.rounds if played.round != event.round]
                self.strikes += 1
                self.is_friendly |= event.was_sure
            case Paused():
                self.pause = event
            case Resumed():
                self.pause = None
            case TempoChanged() if event.tempo > 0:
                self.tempo = event.tempo
            case End():
                self.end, self.pause, self.revealed = event, None, {}
