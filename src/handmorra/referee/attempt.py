"""One attempt at a round: the people's moves are gathered until all are locked or one fails."""

import math
from dataclasses import replace

from handmorra.reasons import Cause, Reason
from handmorra.referee.calls import Calls, call_window, move_of
from handmorra.referee.inputs import Call, Fault, Thrown
from handmorra.referee.setup import Setup

# Seconds from the reveal within which nobody can act on it. Later sound is not heard: it could
# spoil a losing call to have the round thrown again, or bend "s..." into "six" or "seven".
REACTION = 0.25


class Attempt:
    """The throws locked so far for the beat that is `due`. A void round gets a new attempt."""

    def __init__(
        self,
        setup: Setup,
        calls: Calls,
        people: tuple[int, ...],
        opened: float,
        due: float,
        period: float,
    ) -> None:
        self._setup = setup
        self._calls = calls
        self._window = call_window(due, period)
        self.people = people
        self.opened, self.due, self.period = opened, due, period
        self.locked: dict[int, Thrown] = {}
        # The time at which the listener must cut a word off, and judge what it has heard.
        self.hears_until = math.inf

    def lock(self, thrown: Thrown) -> None:
        """A seat's first throw counts, with its other hand's guess or the call that stands."""
        if thrown.seat in self.people and thrown.seat not in self.locked:
            call = thrown.call or self._calls.standing.get(thrown.seat)
            self.locked[thrown.seat] = replace(thrown, call=call)

    def is_committed(self, t: float) -> bool:
        """Whether the player's sign is locked, and their spoken call is under way."""
        is_locked = self._setup.calls == "voice" and bool(self.locked)
        return is_locked and self._calls.is_under_way(self._window, t)

    def note_reveal(self, t: float) -> None:
        self.hears_until = min(self.hears_until, t + REACTION)

    def moves(self, t: float, is_last: bool) -> dict[int, str] | Fault | None:
        """The people's moves by seat, the fault that voids them, or None while some may come."""
        if len(self.locked) < len(self.people):
            return None
        game = self._setup.game
        moves = {}
        for seat, thrown in self.locked.items():
            if self._setup.endurance and thrown.is_still:
                return Fault(seat, Reason(Cause.HELD_STILL))
            call = thrown.call
            if game.calling and self._setup.calls == "voice":
                now = math.inf if is_last else t
                spoken = self._calls.spoken(game.calling, self._window, now, self.hears_until)
                if not isinstance(spoken, Call):
                    return Fault(seat, spoken) if spoken else None
                call = spoken
                self.locked[seat] = replace(thrown, call=call)
            if game.calling and call is None:
                return Fault(seat, Reason(Cause.NO_CALL_CHOSEN))
            moves[seat] = move_of(game, thrown.sign, call)
        return moves
