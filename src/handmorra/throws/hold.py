"""The `hold` trigger: a legal sign kept for a moment."""

import math
from collections.abc import Collection, Sequence

from handmorra.games.game import Game
from handmorra.hands.classify.reader import CLEAR
from handmorra.hands.reading import NONE
from handmorra.throws.motion import Motion
from handmorra.throws.sample import FISTS, ROUNDING, UNMOVED, Sample
from handmorra.throws.trigger import Sight, Throw, Verdict
from handmorra.throws.window import BLUR

# Seconds for which a sign is kept.
HOLD = 0.4
# A reading has changed once the belief in the sign thrown has stayed under this for CHANGED
# seconds. A sign that only wavers around the reader's doubt would otherwise be thrown twice.
DISBELIEF = 0.25
CHANGED = 0.09
# Seconds that it takes if no finger has moved, since then the reader has most likely slipped.
REREAD = 0.35


class Holder:
    """One person's hand, and whether it has changed since it was thrown."""

    def __init__(self, game: Game, spent: Collection[str]) -> None:
        self._game = game
        self.motion = Motion()
        # The signs that would be the last throw over again. Empty once the next is armed.
        self.spent = spent
        self._thrown: Sample | None = None
        self._changed: float | None = None
        self._spent_at = -math.inf

    def follow(self, t: float, sight: Sight | None) -> None:
        has_left = self.motion.has_left(t) and (sight is None or self.motion.showing is not None)
        self.motion.follow(t, sight)
        if any(sign in FISTS for sign in self.spent):
            # A resting fist that is lost or misread for a while has not been thrown again.
            if self.motion.fist_thrown > self._spent_at:
                self.spent = ()
            elif self.motion.moved <= self._spent_at and (has_left or self._is_unmoved):
                return
        if has_left:
            self.spent = ()
        if sight is None or not self.spent:
            return
        if max(sight.reading.belief[sign] for sign in self.spent) >= DISBELIEF:
            self._changed = None
        elif self._changed is None:
            self._changed = t
        elif t - self._changed + ROUNDING >= (REREAD if self._is_unmoved else CHANGED):
            self.spent = ()

    def spend(self, t: float, sign: str) -> None:
        self._spent_at = t
        self.spent, self._thrown, self._changed = (sign,), self.motion.sample, None

    @property
    def _is_unmoved(self) -> bool:
        now, then = self.motion.sample, self._thrown
        return bool(now and then and now.posture.flexing(then.posture) < UNMOVED)

    def holding(self, t: float) -> tuple[float, Throw | None]:
        """The seconds for which a legal sign has been kept, and its throw if it is plain now."""
        showing, sample = self.motion.showing, self.motion.sample
        if showing is None or showing.sign == NONE or self.motion.has_left(t):
            return 0.0, None
        held, confidence = self.motion.held()
        if confidence < CLEAR:
            return 0.0, None
        if sample is None or sample.sign != showing.sign:
            return held, None
        formed = showing.began
        is_thrown = self.motion.fist_thrown >= showing.made - BLUR
        is_down = is_thrown and not self.motion.strokes.is_raised
        if self._game.calling and showing.sign in FISTS and not is_down:
            # The hand is a fist between any two counts.
            return 0.0, None
        if sample.is_closed:
            # A fist that is being pumped is on its way to some other sign.
            formed = max(self.motion.strokes.delivered(formed), self.motion.fist_thrown)
            held = min(held, t - formed)
        return held, Throw(showing.sign, formed, confidence)


class HoldTrigger:
    """A dwell timer on the sign, which starts again only after some hand has changed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.progress = 0.0
        self._holders: list[Holder] = []
        self._is_open = False

    @property
    def is_throwing(self) -> bool:
        return self.progress > 0

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        if len(self._holders) != len(seats):
            # Whoever stays at the table may still be showing their last throw, on either side.
            spent = {sign for holder in self._holders for sign in holder.spent}
            self._holders = [Holder(self._game, spent) for _ in seats]
        for holder in self._holders:
            holder.motion.restart(t)
        self._is_open, self.progress = True, 0.0

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        if sights is None:
            return None
        for holder, sight in zip(self._holders, sights, strict=False):
            holder.follow(t, sight)
        if not self._is_open or all(holder.spent for holder in self._holders):
            return None
        holdings = [holder.holding(t) for holder in self._holders]
        held = min(seconds for seconds, _ in holdings)
        self.progress = min(held / HOLD, 1.0)
        throws = tuple(throw for _, throw in holdings if throw)
        if held + ROUNDING < HOLD or len(throws) < len(holdings):
            return None
        for holder, throw in zip(self._holders, throws, strict=True):
            holder.spend(t, throw.sign)
        self._is_open, self.progress = False, 0.0
        return throws

    def close(self, t: float) -> Verdict | None:
        """A hold that was not kept to its end is no throw."""
        return None
