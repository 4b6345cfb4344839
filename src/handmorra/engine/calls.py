"""Each person's call in morra: standing by key, or spoken at the beat."""

from collections import deque

from handmorra.engine.observation import Call, Guess, Spoken
from handmorra.engine.setup import Setup
from handmorra.games import Game, MorraGame
from handmorra.throws.trigger import Miss
from handmorra.voice.timing import CallWindow

# Only the words around the open beat matter.
WORDS_KEPT = 16


class Calls:
    def __init__(self, setup: Setup) -> None:
        self._game = setup.game
        self._words: deque[Spoken] = deque(maxlen=WORDS_KEPT)
        self.standing: dict[int, Call | Guess] = {}
        if setup.call is not None:
            self.standing = {seat: Call(seat, setup.call) for seat in range(setup.players)}

    def take(self, given: Call | Guess | Spoken) -> None:
        """Note a call. One by key that the game does not have changes nothing."""
        if not isinstance(self._game, MorraGame):
            return
        match given:
            case Spoken():
                self._words.append(given)
            case Call(seat, number) if number in self._game.calls:
                self.standing[seat] = given
            case Guess(seat, fingers) if fingers in self._game.guesses:
                self.standing[seat] = given

    def spoken(self, game: MorraGame, window: CallWindow, t: float) -> Call | Miss | None:
        """The player's call for a beat, why there is none, or None while one may still come."""
        words = [word for word in self._words if window.opens <= word.began <= window.closes]
        number = next((word.number for word in words if word.number is not None), None)
        if number is not None:
            if number in game.calls:
                return Call(0, number)
            return Miss(f"heard {number}: call {game.calls[0]} to {game.calls[-1]}")
        if t < window.deadline:
            return None
        return Miss("unclear call: say it crisply" if words else "no call heard: call on the beat")


def move_of(game: Game, sign: str, call: Call | Guess | None) -> str:
    if isinstance(call, Guess):
        return game.move_from(sign, guess=call.fingers)
    return game.move_from(sign, call=call.number if call else None)
