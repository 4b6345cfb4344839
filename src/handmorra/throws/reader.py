"""From observations to the referee: hands are read, and a trigger turns them into throws."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Annotated

from msgspec import Meta

from handmorra.games import Calling, Game
from handmorra.hands import Dwell, Hand, Movement, Posture
from handmorra.hands.calibrate.learning import Learner
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.classify.reader import CLEAR
from handmorra.hands.identity import FLEXED, MOVED
from handmorra.reasons import Advice, Cause, Reason
from handmorra.referee import Attempt, Computers, Referee, Setup, Strategy
from handmorra.referee.events import Correction, Event, Paused, Round
from handmorra.referee.inputs import Fault, Guess, Input, Thrown
from handmorra.throws.beat import BeatTrigger
from handmorra.throws.hold import HoldTrigger
from handmorra.throws.pump import PumpTrigger
from handmorra.throws.seats import CALLER, GUESSER, SeatHands, TwoHandedTrigger
from handmorra.throws.strokes import THREE_PUMPS
from handmorra.throws.swings import Swings
from handmorra.throws.trigger import Sight, Throw, Trigger, Verdict
from handmorra.throws.verdicts import NO_HAND
from handmorra.throws.window import RELAXED, STRICT, Tolerance

# Seconds that a hand must stay in view to end a pause: a passing arm is gone sooner.
HAND_BACK = 0.6
# Seconds for which it may be lost meanwhile. Even at two frames a second, play must begin, so that
# the player can be told what is wrong.
HAND_LOST = 0.55
# In a recorded frame. It is far more than a tracker reports.
MAX_HANDS = 8


@dataclass(frozen=True)
class Observation:
    """One instant of a match: a frame's hands, and what people did."""

    t: float
    # None for a bare tick, and empty for a frame with no hand.
    hands: Annotated[tuple[Hand, ...], Meta(max_length=MAX_HANDS)] | None = None
    inputs: tuple[Input, ...] = ()
    # The frame's brightness, 0 to 1.
    light: float | None = None
    # What moved in the picture. None where that was not measured.
    movements: tuple[Movement, ...] | None = None
    # By seat, the new fit of a player who has just taught a sign.
    taught: dict[int, HandFit] | None = None


class ThrowReader:
    """Brings a referee each observation's inputs, and the throws that it reads in its hands."""

    def __init__(self, referee: Referee, fits: Sequence[HandFit | None] = ()) -> None:
        """`fits` is by seat."""
        setup, game = referee.setup, referee.setup.game
        self._referee, self._setup = referee, setup
        # By seat. Each goes on learning its player's hand through the match.
        people = zip_longest(setup.people, fits) if setup.has_camera else ()
        self.learners = [Learner(game, fit) for _, fit in people]
        self._swings = Swings()
        self._hands = SeatHands(setup, self.learners, self._swings)
        tolerance = RELAXED if setup.relaxed else STRICT
        self._trigger = make_trigger(setup.trigger, game, tolerance)
        # The rules for calls, if those are made by hand.
        self._calling = game.calling if setup.calls == "hand" else None
        if self._calling:
            guessing = BeatTrigger(game, tolerance, is_guess=True) if setup.is_on_beat else None
            self._trigger = TwoHandedTrigger(game, self._trigger, guessing)
        # The referee's attempt that the trigger is open for, if people throw to the camera in it.
        self._attempt: Attempt | None = None
        # By seat: the throws of the trigger's latest verdict.
        self._throws: dict[int, Throw] = {}
        # Whether this instant is a frame, and every hand that plays has stayed in view up to it.
        self.is_ready = False
        self._in_view = Dwell(HAND_BACK, HAND_LOST)
        # By seat, the fists whose resting has paused the match. They must move to end the pause.
        self._resting: dict[int, Posture] = {}

    @property
    def sights(self) -> dict[int, Sight]:
        """By seat, for the people who are up and have a hand in the newest frame."""
        return {seat: sight for seat, sight in self._hands.sights.items() if seat != GUESSER}

    @property
    def calling_sight(self) -> Sight | None:
        """With calls by hand, the hand that shows the guess."""
        return self._hands.sights.get(GUESSER)

    @property
    def playing(self) -> list[Sight | None]:
        """Each hand that plays in the open round, as of the newest frame. A calling one is last."""
        calling = [self.calling_sight] if self._calling else []
        return [*map(self.sights.get, self._referee.table.people_up), *calling]

    @property
    def shown_guess(self) -> int | None:
        """With calls by hand, the guess that is clearly up right now."""
        if self._calling and (sight := self.calling_sight) and sight.reading.confidence >= CLEAR:
            sign = sight.reading.sign
            return self._calling.count_of(sign) if sign in self._setup.game.signs else None
        return None

    @property
    def progress(self) -> float:
        """How near the throw is, 0 to 1."""
        return self._trigger.progress if self._attempt else 0.0

    @property
    def advice(self) -> Advice | None:
        """What one of the people who are up should change to be read better."""
        return next(filter(None, map(self._hands.advice, self._referee.table.people_up)), None)

    def step(self, seen: Observation) -> list[Event]:
        """The referee's events at this instant."""
        for seat, fit in (seen.taught or {}).items():
            if seat in range(len(self.learners)):
                self.learners[seat] = Learner(self._setup.game, fit)
        events = self._follow(self._referee.take(seen.t, seen.inputs))
        self.is_ready = False
        if self._setup.has_camera and seen.hands is not None:
            self._swings.follow(seen.t, seen.movements, seen.hands)
            self._look(seen.t, seen.hands, seen.light)
        return events + self._follow(self._referee.judge(self._read(seen)))

    def _follow(self, events: list[Event]) -> list[Event]:
        """Learn from the referee's rounds and strikes, and open the trigger for its attempt."""
        if not self._setup.has_camera:
            return events
        for event in events:
            if isinstance(event, Round):
                for seat in self._referee.last_throws:
                    self._hands.learn(seat, self._throws[seat])
            elif isinstance(event, Paused) and event.reason.cause is Cause.NOT_THROWN:
                sights = self.sights.items()
                self._resting = {seat: Posture.from_hand(it.hand) for seat, it in sights}
            elif isinstance(event, Correction):
                sign = event.meant and self._setup.game.split(event.meant)[0]
                self.learners[event.seat].correct(sign)
        attempt = self._referee.attempt
        if not (attempt and attempt.people):
            self._attempt = None
        elif attempt is not self._attempt:
            self._attempt = attempt
            self._trigger.open(attempt.opened, attempt.people, attempt.due, attempt.period)
        return events

    def _look(self, t: float, hands: Sequence[Hand], light: float | None) -> None:
        is_throwing = self._attempt is not None and self._trigger.is_throwing
        self._hands.look(t, hands, light, self._referee.table.up, is_throwing)
        if any(_has_stirred(self.sights.get(seat), then) for seat, then in self._resting.items()):
            self._resting = {}
        self.is_ready = all(self.playing) and self._in_view.update(t, True) and not self._resting

    def _read(self, seen: Observation) -> Sequence[Thrown] | Fault:
        attempt, verdict = self._attempt, None
        if attempt and not self._referee.is_stopping:
            verdict = self._trigger.step(seen.t, None if seen.hands is None else self.playing)
            if not verdict and seen.hands is not None and self._was_pump_unseen(attempt):
                return Fault(attempt.people[0], self._hands.explain(attempt.people[0], NO_HAND))
        elif attempt and not (self._setup.live or attempt.locked):
            verdict = self._trigger.close(seen.t)
        if not (attempt and verdict):
            return ()
        if self._calling:
            return self._with_guess(self._calling, *verdict)
        return self._by_seat(attempt.people, verdict)

    def _was_pump_unseen(self, attempt: Attempt) -> bool:
        """Whether an arm has just ended three pumps, and no hand was ever found on it."""
        if self._setup.trigger != "pump" or attempt.locked or self.sights:
            return False
        bare = (swing for swing in self._swings.ended if not swing.has_hand)
        return any(len(swing.since(attempt.opened)) >= THREE_PUMPS for swing in bare)

    def _by_seat(self, seats: Sequence[int], verdict: Verdict) -> list[Thrown] | Fault:
        throws = []
        for seat, throw in zip(seats, verdict, strict=True):
            if isinstance(throw, Reason):
                return Fault(seat, self._hands.explain(seat, throw))
            throws.append(self._thrown(seat, throw))
        return throws

    def _with_guess(
        self, calling: Calling, throw: Throw | Reason, guess: Throw | Reason
    ) -> list[Thrown] | Fault:
        if isinstance(throw, Reason):
            explain = self._hands.explain if throw == guess == NO_HAND else self._hands.explain_side
            return Fault(CALLER, explain(CALLER, throw))
        if isinstance(guess, Reason):
            return Fault(CALLER, self._hands.explain_side(GUESSER, guess))
        # The move is only as sure as its less sure half.
        throw = replace(throw, confidence=min(throw.confidence, guess.confidence))
        return [self._thrown(CALLER, throw, Guess(CALLER, calling.count_of(guess.sign)))]

    def _thrown(self, seat: int, throw: Throw, guess: Guess | None = None) -> Thrown:
        self._throws[seat] = throw
        return Thrown(seat, throw.sign, throw.confidence, throw.timing, throw.is_still, guess)


def _has_stirred(sight: Sight | None, then: Posture) -> bool:
    if sight is None or not sight.has_moved:
        return False
    now = Posture.from_hand(sight.hand)
    return now.distance(then) >= MOVED or now.flexing(then) >= FLEXED


class Match(Referee):
    """A referee with its own reader. Call `start` once, then `step`."""

    def __init__(
        self, setup: Setup, fits: Sequence[HandFit | None] = (), strategies: Sequence[Strategy] = ()
    ) -> None:
        super().__init__(setup, Computers(setup, strategies))
        self.reader = ThrowReader(self, fits)

    def step(self, seen: Observation) -> list[Event]:
        return self.reader.step(seen)


def make_trigger(name: str, game: Game, tolerance: Tolerance = STRICT) -> Trigger:
    """A fresh trigger: beat, hold or pump."""
    if name == "hold":
        return HoldTrigger(game)
    return BeatTrigger(game, tolerance) if name == "beat" else PumpTrigger(game, tolerance)
