"""One attempt at a round: the people's moves are gathered until all are locked or one fails."""

import math
from dataclasses import dataclass, replace

from handmorra.reasons import Cause, Reason
from handmorra.referee.calls import Calls, move_of
from handmorra.referee.observation import Call, Guess
from handmorra.referee.setup import Setup
from handmorra.throws.trigger import Sight, Throw
from handmorra.voice.timing import call_window


@dataclass(frozen=True)
class Locked:
    """A person's throw, which can no longer change."""

    throw: Throw
    call: Call | Guess | None
    # The hand as it was last seen, for a correction to show. None for a click.
    sight: Sight | None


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

    def lock(
        self, seat: int, throw: Throw, sight: Sight | None, guess: Guess | None = None
    ) -> None:
        """A seat's first throw counts, with its other hand's `guess` or the call that stands."""
        if seat in self.people and seat not in self.locked:
            self.locked[seat] = Locked(throw, guess or self._calls.standing.get(seat), sight)

    def moves(self, t: float, is_last: bool = False) -> dict[int, str] | Fault | None:
        """The people's moves by seat, the fault that voids them, or None while some may come."""
        if len(self.locked) < len(self.people):
            return None
        game = self._setup.game
        moves = {}
        for seat, locked in self.locked.items():
            if self._setup.endurance and locked.throw.is_still:
                return Fault(seat, Reason(Cause.HELD_STILL))
            call = locked.call
            if game.calling and self._setup.calls == "voice":
                window = call_window(self.due, self._period)
                spoken = self._calls.spoken(game.calling, window, math.inf if is_last else t)
                if not isinstance(spoken, Call):
                    return Fault(seat, spoken) if spoken else None
                call = spoken
                self.locked[seat] = replace(locked, call=call)
            if game.calling and call is None:
                return Fault(seat, Reason(Cause.NO_CALL_CHOSEN))
            moves[seat] = move_of(game, locked.throw.sign, call)
        return moves
