"""One attempt at a round: the people's moves are gathered until all are locked or one fails."""

import math
from dataclasses import dataclass, replace

from handmorra.engine.calls import Calls, move_of
from handmorra.engine.observation import Call, Guess
from handmorra.engine.setup import Setup
from handmorra.games import MorraGame
from handmorra.reasons import Cause, Reason
from handmorra.throws.trigger import Sight, Throw
from handmorra.voice.timing import call_window

TIMING_DECIMALS = 3
# Seconds. A sign that formed longer before the beat was only held up.
EARLIEST = 1.0


@dataclass(frozen=True)
class Locked:
    """A person's throw, which can no longer change."""

    throw: Throw
    call: Call | Guess | None
    # The hand as it was last seen, for a correction to show. None for a click.
    sight: Sight | None
    # Seconds from the beat to the throw's forming. None if it was made for no beat.
    timing: float | None


@dataclass(frozen=True)
class Fault:
    """The seat that makes an attempt void, and why."""

    seat: int
    reason: Reason


class Attempt:
    """The throws locked so far for the beat that is `due`. A void round gets a new attempt."""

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
            timing = round(throw.formed - self.due, TIMING_DECIMALS)
            is_timed = self._setup.is_on_beat and timing >= -min(self._period / 2, EARLIEST)
            self.locked[seat] = Locked(throw, call, sight, timing if is_timed else None)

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
                    return Fault(seat, spoken) if spoken else None
                call = spoken
                self.locked[seat] = replace(locked, call=call)
            if isinstance(game, MorraGame) and call is None:
                return Fault(seat, Reason(Cause.NO_CALL_CHOSEN))
            moves[seat] = move_of(game, locked.throw.sign, call)
        return moves
