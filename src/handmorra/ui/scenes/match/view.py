"""All that the board draws: what the events have said, and what is so at this instant."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from handmorra.devices.frame import Pixels
from handmorra.engine.events import (
    Correction,
    End,
    Event,
    Paused,
    Resumed,
    Round,
    Sealed,
    TempoChanged,
    Void,
)
from handmorra.engine.setup import Setup
from handmorra.engine.table import Table
from handmorra.ui.kit.camera_view import Marked

ROUNDS_SHOWN = 8


@dataclass(frozen=True)
class Moment:
    # Seconds, on the clock by which the view was told of its events.
    now: float
    pixels: Pixels | None = None
    hands: Sequence[Marked] = ()
    # Seconds to the coming beat, and below zero just after it. None if no beat is counting.
    until_beat: float | None = None
    # How near a throw by `hold` or `pump` is, 0 to 1.
    progress: float = 0.0
    advice: str | None = None
    # Words in place of a picture that has not come.
    notice: str | None = None
    # The people who have chosen by mouse or key, and wait for the other.
    locked: Sequence[int] = ()
    # The people who must choose a call before play goes on.
    asking: Sequence[int] = ()


class MatchView:
    """To go back in time, make a new one and apply the events up to then."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.table = Table.from_setup(setup)
        self.tempo = setup.tempo
        self.round = 1
        # By seat: the open round's seals, and those that the last round opened.
        self.seals: dict[int, str] = {}
        self.opened: dict[int, str] = {}
        self.rounds: deque[Round] = deque(maxlen=ROUNDS_SHOWN)
        self.verdict: Round | Void | Correction | None = None
        self.verdict_at = 0.0
        # Whether no throw has been judged since the start, a pause, or a change of people.
        self.is_counting_in = True
        self.pause: str | None = None
        self.end: End | None = None
        self._before_last_round = self.table

    @property
    def period(self) -> float:
        return 60 / self.tempo

    def apply(self, event: Event, at: float | None = None) -> None:
        """`at` is when it happened, if the screen keeps another clock than the events'."""
        if isinstance(event, Round | Void | Correction):
            self.verdict, self.verdict_at = event, event.t if at is None else at
            self.is_counting_in = isinstance(event, Correction)
        match event:
            case Sealed():
                self.seals[event.seat] = event.seal
            case Round():
                self._score(event)
            case Correction():
                self.table, self.end = self._before_last_round, None
                if self.rounds:
                    self.rounds.pop()
            case Paused():
                self.pause, self.is_counting_in = event.reason, True
            case Resumed():
                self.pause = None
            case TempoChanged() if event.tempo > 0:
                self.tempo = event.tempo
            case End():
                self.end, self.pause = event, None

    def _score(self, played: Round) -> None:
        self.round = played.round + 1
        self.opened, self.seals = self.seals, {}
        self._before_last_round = self.table
        is_legal = set(played.moves) <= set(self.setup.game.moves)
        if is_legal and set(played.seats) == set(self.table.up):
            self.rounds.append(played)
            self.table = replace(self.table, up=played.seats).after(played.points)
            comers = set(self.table.people_up) - set(played.seats)
            self.is_counting_in = bool(comers) and self.setup.players > 2 and self.setup.live
        else:
            # Only an edited recording has such a round, and its check reports it.
            self.verdict = Void(played.round, played.t, "this round breaks the rules")
