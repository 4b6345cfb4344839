"""Calls by hand: which of the player's hands throws, and what the other one guesses."""

from dataclasses import replace

from handmorra.games import MorraGame
from handmorra.hands.classify.reader import CLEAR
from handmorra.hands.identity.roles import HandPair
from handmorra.reasons import Cause, Reason
from handmorra.referee.observation import Observation
from handmorra.referee.seat_reader import SeatReader
from handmorra.referee.setup import Setup
from handmorra.throws.trigger import Miss, Sight

# Calls by hand have one player.
SEAT = 0

_THROWING_CAUSES = {
    Cause.NO_HAND: Cause.NO_THROWING_HAND,
    Cause.UNCLEAR_COUNT: Cause.UNCLEAR_THROWING_HAND,
}
_CALLING_CAUSES = {
    Cause.NO_HAND: Cause.NO_CALLING_HAND,
    Cause.UNCLEAR_COUNT: Cause.UNCLEAR_CALLING_HAND,
    Cause.TOO_BRIEF: Cause.UNCLEAR_CALLING_HAND,
    Cause.ILLEGAL_COUNT: Cause.ILLEGAL_GUESS,
}


class CallingHand:
    """Takes the hand that shows the guess out of each frame, and reads it."""

    def __init__(self, setup: Setup, game: MorraGame, throwing: SeatReader) -> None:
        """`throwing` reads the other hand. What it learns of the player serves this one too."""
        self._setup = setup
        self._game = game
        self._pair = HandPair()
        self._reader = SeatReader(setup, ())
        self._reader.learners = throwing.learners

    @property
    def sight(self) -> Sight | None:
        """The hand in the newest frame, if it was in it."""
        return self._reader.sights.get(SEAT)

    @property
    def guess(self) -> int | None:
        """What it clearly shows in the newest frame."""
        reading = self.sight.reading if self.sight else None
        if reading and reading.sign in self._game.signs and reading.confidence >= CLEAR:
            return self.guess_from(reading.sign)
        return None

    def guess_from(self, sign: str) -> int:
        """A fist means what it would count in the rival's hand."""
        return int(sign) or self._game.calling.fist or 0

    def look(self, frame: Observation, up: tuple[int, int]) -> Observation:
        """Read the calling hand, and return the frame with the throwing hand alone."""
        hands = self._pair.follow(frame.t, frame.hands or ())
        throwing, calling = (
            replace(frame, hands=(hands[side],) if side in hands else ())
            for side in (self._setup.throwing_side, self._setup.calling_side)
        )
        self._reader.look(calling, up, locked=False)
        return throwing

    def explain_guess(self, miss: Miss) -> Reason:
        reason = self._reader.explain(SEAT, miss)
        cause = _CALLING_CAUSES.get(reason.cause, reason.cause)
        return replace(reason, cause=cause, side=self._setup.calling_side)

    def explain_throw(self, reason: Reason) -> Reason:
        """The other hand's reason, made to say which hand that is."""
        cause = _THROWING_CAUSES.get(reason.cause, reason.cause)
        return replace(reason, cause=cause, side=self._setup.throwing_side)
