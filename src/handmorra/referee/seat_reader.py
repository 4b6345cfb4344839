"""From a frame's hands to each person's playing hand, read."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from handmorra.hands.advice import advise
from handmorra.hands.calibrate.learning import Learner
from handmorra.hands.classify.fit import HandFit, family_of
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.reasons import Advice, Cause, Reason
from handmorra.referee.observation import Observation
from handmorra.referee.setup import Setup
from handmorra.throws.evidence import Evidence
from handmorra.throws.trigger import Miss, Sight, Throw


class SeatReader:
    """Gives each person who is up their playing hand, and classifies it with their own fit."""

    def __init__(self, setup: Setup, fits: Sequence[HandFit | None]) -> None:
        self._setup = setup
        self._playing = PlayingHands(setup.people_in_view)
        # By seat. Each goes on learning its player's hand through the match.
        self.learners = [Learner(setup.game, fit) for _, fit in zip_longest(setup.people, fits)]
        expects_move = setup.trigger != "hold" and family_of(setup.game) == "shapes"
        self._evidence = [Evidence(expects_move) for _ in self.learners]
        self._light: float | None = None
        # By seat, for the people who are up and have a hand in the newest frame.
        self.sights: dict[int, Sight] = {}

    def look(self, frame: Observation, up: tuple[int, int], locked: bool) -> None:
        hands = self._playing.follow(frame.t, frame.hands or (), locked)
        self._light = frame.light
        # A lone player is always up on the left, so their one hand pairs with their seat.
        self.sights = {
            seat: self._sight(seat, frame.t, hand)
            for seat, hand in zip(up, hands, strict=False)
            if hand is not None and self._setup.seat(seat).is_person
        }

    def learn(self, seat: int, throw: Throw) -> None:
        """Take a throw that has counted."""
        self.learners[seat].learn(
            throw.sign, self._evidence[seat].showing(throw.sign, throw.formed)
        )

    def _sight(self, seat: int, t: float, hand: Hand) -> Sight:
        reading = self.learners[seat].reader.read(hand)
        return Sight(hand, self._evidence[seat].pool(t, hand, reading))

    def advice(self, seat: int) -> Advice | None:
        """What this person should change to be read better."""
        sight = self.sights.get(seat)
        return advise(sight.hand if sight else None, self._light)

    def explain(self, seat: int, miss: Miss) -> Reason:
        """A miss's reason, with the advice that bears on it."""
        is_unseen = miss.reason.cause is Cause.NO_HAND
        advice = advise(None, self._light) if is_unseen else self.advice(seat)
        return replace(miss.reason, advice=advice)
