"""From a frame's hands to each person's playing hand, whose readings are pooled over its pose.

In morra with calls by hand, one hand throws and the other shows the guess.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from handmorra.games import Game
from handmorra.hands import NONE, Hand, Posture, Reading, advise
from handmorra.hands.calibrate.learning import Learner
from handmorra.hands.identity import PlayingHands
from handmorra.reasons import Advice, Cause, Reason
from handmorra.referee import Setup
from handmorra.throws import verdicts
from handmorra.throws.motion import Motion
from handmorra.throws.swings import Swings
from handmorra.throws.trigger import Sight, Throw, Trigger, Verdict

# Seconds of frames that are pooled, and that are kept to learn a throw from.
POOLED = 0.5
KEPT = 1.5
# Palms within which every fingertip stays while a pose is held.
HELD = 0.25
# Two frames in a row with this belief in a sign show a new pose, even if no fingertip went far, as
# when a fist opens to a well. The frames that read otherwise are then dropped.
CHANGED = 0.9
# What NONE weighs where a move is due, once the pose has been held for MEANT seconds. A hand on
# its way to a sign gets no such benefit, or it would be taken for the signs that it passes.
NO_MOVE = 0.3
MEANT = 0.12
# What it weighs where none is ever due. A hand then mostly rests, and a sign must be plain.
AT_REST = 30.0

# Calls by hand have one player. The hand that shows their guess has a seat of its own here.
CALLER, GUESSER = 0, -1
# Frames a second, over so many frames. At fewer, a whole stroke or sign can fall between two.
SLOWEST_RATE, TIMED_FRAMES = 6.5, 10
# Seconds. A hand that was seen so lately was lost by the tracker, and not taken away.
JUST_LOST = 1.5

_PLAIN_AT_ANY_RATE = (Cause.NOT_THROWN, Cause.ILLEGAL_COUNT)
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

# Seconds after a throw that has no beat, in which the guess may still settle.
GUESS_WAIT = 0.4


class _Frame(NamedTuple):
    t: float
    hand: Hand
    posture: Posture
    reading: Reading
    # The likeliest sign once it was pooled.
    sign: str


class Evidence:
    def __init__(self, no_move: float) -> None:
        """`no_move` is the prior weight of NONE against a sign."""
        self._no_move = no_move
        self._frames: deque[_Frame] = deque()

    def pool(self, t: float, hand: Hand, reading: Reading) -> Reading:
        """The mean belief of the recent frames that show the same pose as this one."""
        while self._frames and t - self._frames[0].t > KEPT:
            self._frames.popleft()
        posture = Posture.from_hand(hand)
        recent = (it for it in self._frames if t - it.t <= POOLED and it.hand.id == hand.id)
        same = [it for it in recent if posture.flexing(it.posture) < HELD]
        if hand.answer:  # Landmarks alone say too little to outvote the sign network.
            same = [it for it in same if it.hand.answer]
        if same and min(reading.confidence, same[-1].reading.belief[reading.sign]) >= CHANGED:
            same = [it for it in same if it.reading.sign == reading.sign]
        sums = {
            sign: chance + sum(it.reading.belief[sign] for it in same)
            for sign, chance in reading.belief.items()
        }
        if self._no_move > 1 or (same and t - same[0].t >= MEANT):
            sums[NONE] *= self._no_move
        total, sign = sum(sums.values()), max(sums, key=sums.__getitem__)
        self._frames.append(_Frame(t, hand, posture, reading, sign))
        belief = {name: chance / total for name, chance in sums.items()}
        if sign.isdigit():
            return Reading(NONE, int(sign), belief)
        return Reading(sign, reading.fingers, belief)

    def showing(self, sign: str, since: float) -> list[Hand]:
        """The hands that were last taken for `sign`, from the time at which it formed."""
        return [it.hand for it in self._frames if it.t >= since and it.sign == sign]


class SeatHands:
    """Gives each person who is up their playing hand, and classifies it with their own fit."""

    def __init__(self, setup: Setup, learners: Sequence[Learner], swings: Swings) -> None:
        self._setup = setup
        self._swings = swings
        self._playing = PlayingHands(setup.hands_in_view)
        self._learners = learners
        no_move = 1 if setup.game.calling else AT_REST if setup.trigger == "hold" else NO_MOVE
        self._evidence = defaultdict[int, Evidence](lambda: Evidence(no_move))
        self._light: float | None = None
        self._times: deque[float] = deque(maxlen=TIMED_FRAMES + 1)
        # By seat: each hand as it was last seen, and when.
        self.last_sights: dict[int, Sight] = {}
        self._seen_at: dict[int, float] = {}
        # By seat, for the people who are up and have a hand in the newest frame.
        self.sights: dict[int, Sight] = {}

    def look(
        self, t: float, hands: Sequence[Hand], light: float | None, up: Sequence[int], locked: bool
    ) -> None:
        """While `locked`, a throw is under way, and nobody's playing hand changes."""
        swings = self._swings
        playing = self._playing.follow(t, swings.living(hands), locked, swings.lifeless)
        self._light = light
        self._times.append(t)
        if self._setup.calls == "hand" and CALLER in up:
            # Two hands are told apart as two people are. MediaPipe's own handedness would flip
            # with the side of the hand that faces the camera.
            up = (CALLER, GUESSER) if self._setup.left_handed else (GUESSER, CALLER)
        # A lone player is always up on the left, so their one hand pairs with their seat.
        self.sights = {
            seat: self._sight(seat, t, hand, hands)
            for seat, hand in zip(up, playing, strict=False)
            if hand is not None and seat < self._setup.players
        }
        self.last_sights.update(self.sights)
        self._seen_at.update(dict.fromkeys(self.sights, t))

    def learn(self, seat: int, throw: Throw) -> None:
        """Take a throw that has counted."""
        hands = self._evidence[seat].showing(throw.sign, throw.formed)
        self._learners[seat].learn(throw.sign, hands)

    def advice(self, seat: int) -> Advice | None:
        """What this person should change to be read better."""
        sight = self.sights.get(seat)
        return advise(sight.hand if sight else None, self._light)

    def explain(self, seat: int, miss: Reason) -> Reason:
        """A miss's reason, with the advice that bears on it. Slow tracking is not the player's."""
        is_unseen = miss.cause is Cause.NO_HAND
        if self._is_slow and miss.cause not in _PLAIN_AT_ANY_RATE:
            was_here = self._times[-1] - self._seen_at.get(seat, -math.inf) <= JUST_LOST
            if was_here or not is_unseen:
                return Reason(Cause.SLOW_TRACKING)
        advice = advise(None, self._light) if is_unseen else self.advice(seat)
        return replace(miss, advice=advice)

    def explain_side(self, seat: int, miss: Reason) -> Reason:
        """With calls by hand, as `explain`, and saying which hand is meant."""
        reason, setup = self.explain(seat, miss), self._setup
        causes = _CALLING_CAUSES if seat == GUESSER else _THROWING_CAUSES
        side = setup.calling_side if seat == GUESSER else setup.throwing_side
        return replace(reason, cause=causes.get(reason.cause, reason.cause), side=side)

    @property
    def _is_slow(self) -> bool:
        times = self._times
        return len(times) > TIMED_FRAMES and times[-1] - times[0] > TIMED_FRAMES / SLOWEST_RATE

    def _sight(self, seat: int, t: float, hand: Hand, in_view: Sequence[Hand]) -> Sight:
        learner = self._learners[CALLER if seat == GUESSER else seat]
        reading = self._evidence[seat].pool(t, hand, learner.reader.read(hand))
        last = self.last_sights.get(seat)
        is_another = last is not None and any(it.id == last.hand.id != hand.id for it in in_view)
        swings = self._swings
        return Sight(hand, reading, swings.of(hand), swings.has_moved_at(hand), is_another)


class TwoHandedTrigger:
    """Takes the throwing and the calling hand's sights, and gives a verdict on each, in that order.

    On the beat, the `calling` hand has a trigger of its own, so a guess may be held up or thrown.
    Without one, the guess is what that hand shows once the other has thrown.
    """

    def __init__(self, game: Game, throwing: Trigger, calling: Trigger | None) -> None:
        self._game = game
        self._throwing, self._calling = throwing, calling
        self._motion = Motion()
        self._throw: Verdict | None = None
        self._guess: Verdict | None = None
        self._thrown_at = 0.0

    @property
    def is_throwing(self) -> bool:
        return self._throwing.is_throwing

    @property
    def progress(self) -> float:
        return self._throwing.progress

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        self._throw = self._guess = None
        self._throwing.open(t, seats, due, period)
        if self._calling:
            self._calling.open(t, seats, due, period)

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        if verdict := self._throwing.step(t, sights and sights[:1]):
            self._throw, self._thrown_at = verdict, t
        if self._calling:
            self._guess = self._calling.step(t, sights and sights[1:]) or self._guess
        elif sights:
            self._motion.follow(t, sights[1])
            self._guess = self._held_guess(is_last=t >= self._thrown_at + GUESS_WAIT)
        return self._finish()

    def close(self, t: float) -> Verdict | None:
        self._throw = self._throw or self._throwing.close(t)
        if self._calling:
            self._guess = self._guess or self._calling.close(t)
        else:
            self._guess = self._held_guess(is_last=True)
        return self._finish()

    def _held_guess(self, is_last: bool) -> tuple[Throw | Reason] | None:
        pose = self._motion.pose()
        if pose and pose.is_clear and (pose.is_settled or is_last):
            return (pose.throw,)
        if not is_last:
            return None
        if self._motion.sample is None:
            return (verdicts.NO_HAND,)
        is_illegal = pose is not None and pose.showing.sign == NONE
        return (verdicts.unclear(self._game, pose.fingers if pose and is_illegal else None),)

    def _finish(self) -> Verdict | None:
        if not (self._throw and self._guess):
            return None
        verdict, self._throw, self._guess = self._throw + self._guess, None, None
        return verdict
