"""One try at a round: gathering the people's moves until all are locked, or one is missed."""

import math
from dataclasses import dataclass

from handmorra.engine.calls import Calls, move_of
from handmorra.engine.observation import Call, Guess
from handmorra.engine.setup import Setup
from handmorra.games import MorraGame
from handmorra.throws.trigger import Miss, Sight, Throw
from handmorra.voice.timing import call_window


@dataclass(frozen=True)
class Locked:
    """A person's throw, which can no longer change."""

    throw: Throw
    call: Call | Guess | None
    # The hand as it was last seen, for a correction to show. None for a click.
    sight: Sight | None
    # Seconds from the beat to the throw's forming.
    lateness: float


@dataclass(frozen=True)
class Fault:
    seat: int
    reason: str


class Attempt:
    def __init__(
        self, setup: Setup, calls: Calls, people: tuple[int, ...], due: float, period: float
    ) -> None:
        self._setup = setup
        self._calls = calls
        self._period = period
        self.people = people
        self.due = due
        self.locked: dict[int, Locked] = {}

    def lock(self, seat: int, throw: Throw, sight: Sight | None) -> None:
        """A seat's first throw counts, with the call by key that stands at this instant."""
        if seat in self.people and seat not in self.locked:
            call = self._calls.standing.get(seat)
            self.locked[seat] = Locked(throw, call, sight, throw.formed - self.due)

    def moves(self, t: float, is_last: bool = False) -> dict[int, str] | Fault | None:
        """The people's moves by seat, the fault that voids them, or None while some may come."""
        if len(self.locked) < len(self.people):
            return None
        game = self._setup.game
        moves = {}
        for seat, locked in self.locked.items():
            call = locked.call
            if isinstance(game, MorraGame) and self._setup.calls == "voice":
                window = call_window(self.due, self._period)
                spoken = self._calls.spoken(game, window, math.inf if is_last else t)
                if not isinstance(spoken, Call):
                    return Fault(seat, spoken.reason) if isinstance(spoken, Miss) else None
                call = spoken
                self.locked[seat] = Locked(locked.throw, call, locked.sight, locked.lateness)
            if isinstance(game, MorraGame) and call is None:
                return Fault(seat, "no call: choose one before the throw")
            moves[seat] = move_of(game, locked.throw.sign, call)
        return moves
