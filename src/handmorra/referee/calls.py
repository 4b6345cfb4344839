"""Each person's call in morra: standing by key, or spoken at the beat."""

from collections import deque

from handmorra.games import Calling, Game
from handmorra.reasons import Cause, Reason
from handmorra.referee.observation import Call, Guess, Spoken
from handmorra.referee.setup import Setup
from handmorra.voice.timing import CallWindow

# Only the words around the open beat matter.
WORDS_KEPT = 16


class Calls:
    def __init__(self, setup: Setup) -> None:
        self._game = setup.game
        self._words: deque[Spoken] = deque(maxlen=WORDS_KEPT)
        self.standing: dict[int, Call | Guess] = {}
        if setup.call is not None:
            self.standing = {seat.number: Call(seat.number, setup.call) for seat in setup.people}

    def take(self, given: Call | Guess | Spoken) -> None:
        """Note a call. One by key that the game does not have changes nothing."""
        if not self._game.calling:
            return
        match given:
            case Spoken():
                self._words.append(given)
            case Call(seat, number) if number in self._game.calling.calls:
                self.standing[seat] = given
            case Guess(seat, fingers) if fingers in self._game.calling.guesses:
                self.standing[seat] = given

    def spoken(self, calling: Calling, window: CallWindow, t: float) -> Call | Reason | None:
        """The player's call for a beat, why there is none, or None while one may still come."""
        words = [word for word in self._words if window.opens <= word.began <= window.closes]
        number = next((word.number for word in words if word.number is not None), None)
        if number is not None:
            if number in calling.calls:
                return Call(0, number)
            ends = str(calling.calls[0]), str(calling.calls[-1])
            return Reason(Cause.ILLEGAL_CALL, number=number, legal=ends)
        if t < window.deadline:
            return None
        return Reason(Cause.UNCLEAR_CALL if words else Cause.NO_CALL_HEARD)


def move_of(game: Game, sign: str, call: Call | Guess | None) -> str:
    if isinstance(call, Guess):
        return game.move_from(sign, guess=call.fingers)
    return game.move_from(sign, call=call.number if call else None)
