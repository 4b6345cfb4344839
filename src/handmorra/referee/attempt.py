"""One attempt at a round: the people's moves are gathered until all are locked or one fails.

In morra a move includes a call, which stands by key or is spoken at the beat.
"""

import math
from collections import deque
from dataclasses import dataclass, field, replace

from handmorra.games import Calling, Game
from handmorra.reasons import Cause, Reason
from handmorra.referee.inputs import Call, Fault, Guess, Speaking, Spoken, Thrown
from handmorra.referee.setup import Setup

# Seconds before the beat at which a call may begin. People are up to 0.3 s off, either way.
EARLY = 0.4
# Seconds after it. There is more room on this side: a soft "s" or "f" is noticed late.
LATE = 0.5
# Seconds after the beat by which even a late, slow word has ended and been matched.
LONGEST_WAIT = 1.4
# The share of a period that the wait may take, so that the verdict comes before the next beat.
WAIT_SHARE = 0.9
# Seconds for which a word must have run to commit its speaker. With the time that they need to
# react to the reveal, this is the least of a word that is heard: about its first syllable.
COMMITTED_AFTER = 0.12
# Only the words around the open beat matter.
WORDS_KEPT = 16

# Seconds from the reveal within which nobody can act on it. Later sound is not heard: it could
# spoil a losing call to have the round thrown again, or bend "s..." into "six" or "seven".
REACTION = 0.25


@dataclass(frozen=True)
class CallWindow:
    """A call counts if it began from `opens` to `closes`, and is known by `deadline`."""

    opens: float
    closes: float
    deadline: float


def call_window(due: float, period: float) -> CallWindow:
    """The window of the beat at `due`. Those of neighbouring beats never overlap."""
    squeeze = min(1.0, period)
    wait = min(LONGEST_WAIT, WAIT_SHARE * period)
    return CallWindow(opens=due - EARLY * squeeze, closes=due + LATE * squeeze, deadline=due + wait)


class Calls:
    """The calls that stand by key, by seat, and the words that were heard lately."""

    def __init__(self, setup: Setup) -> None:
        self._calling = setup.game.calling
        self._words: deque[Spoken] = deque(maxlen=WORDS_KEPT)
        # When the word that is still being spoken began.
        self._speaking: float | None = None
        self.standing: dict[int, Call | Guess] = {}
        if setup.call is not None:
            self.standing = {seat.number: Call(seat.number, setup.call) for seat in setup.people}

    def take(self, given: Call | Guess | Speaking | Spoken, t: float) -> None:
        """Note a call. One by key that the game does not have changes nothing."""
        if not self._calling:
            return
        match given:
            case Speaking(began):
                self._speaking = began
            case Spoken(heard, began, ended):
                self._speaking = None
                self._words.append(Spoken(heard, began, t if ended is None else ended))
            case Call(seat, number) if number in self._calling.calls:
                self.standing[seat] = given
            case Guess(seat, fingers) if fingers in self._calling.guesses:
                self.standing[seat] = given

    def is_under_way(self, window: CallWindow, t: float) -> bool:
        """Whether the player is well into a word for this beat."""
        began = self._speaking
        if began is None or not window.opens <= began <= window.closes:
            return False
        return t >= began + COMMITTED_AFTER

    def spoken(
        self, calling: Calling, window: CallWindow, t: float, hears_until: float
    ) -> Call | Reason | None:
        """The player's call for a beat, why there is none, or None while one may still come."""
        words = [word for word in self._words if window.opens <= word.began <= window.closes]
        in_time = (word for word in words if (word.ended or 0.0) <= hears_until)
        number = next((word.number for word in in_time if word.number is not None), None)
        if number is not None:
            if number in calling.calls:
                return Call(0, number)
            ends = str(calling.calls[0]), str(calling.calls[-1])
            return Reason(Cause.ILLEGAL_CALL, number=number, legal=ends)
        if t < window.deadline:
            return None
        is_heard = bool(words) or self.is_under_way(window, t)
        return Reason(Cause.UNCLEAR_CALL if is_heard else Cause.NO_CALL_HEARD)


def move_of(game: Game, sign: str, call: Call | Guess | None) -> str:
    if isinstance(call, Guess):
        return game.move_from(sign, guess=call.fingers)
    return game.move_from(sign, call=call.number if call else None)


@dataclass(eq=False)
class Attempt:
    """The throws locked so far for the beat that is `due`. A void round gets a new attempt."""

    _setup: Setup
    _calls: Calls
    people: tuple[int, ...]
    opened: float
    due: float
    period: float
    locked: dict[int, Thrown] = field(default_factory=dict)
    # The time at which the listener must cut a word off, and judge what it has heard.
    hears_until: float = math.inf

    @property
    def window(self) -> CallWindow:
        return call_window(self.due, self.period)

    def lock(self, thrown: Thrown) -> None:
        """A seat's first throw counts, with its other hand's guess or the call that stands."""
        if thrown.seat in self.people and thrown.seat not in self.locked:
            call = thrown.call or self._calls.standing.get(thrown.seat)
            self.locked[thrown.seat] = replace(thrown, call=call)

    def is_committed(self, t: float) -> bool:
        """Whether the player's sign is locked, and their spoken call is under way."""
        is_locked = self._setup.calls == "voice" and bool(self.locked)
        return is_locked and self._calls.is_under_way(self.window, t)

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
                spoken = self._calls.spoken(game.calling, self.window, now, self.hears_until)
                if not isinstance(spoken, Call):
                    return Fault(seat, spoken) if spoken else None
                call = spoken
                self.locked[seat] = replace(thrown, call=call)
            if game.calling and call is None:
                return Fault(seat, Reason(Cause.NO_CALL_CHOSEN))
            moves[seat] = move_of(game, thrown.sign, call)
        return moves
