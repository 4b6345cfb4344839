"""One person's hand over the last moments, and the pose in which it has settled."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from handmorra.hands import NONE, Posture
from handmorra.hands.classify.reader import CLEAR
from handmorra.throws.sample import (
    BLINK,
    CHANGE,
    FISTS,
    LONGEST_FRAME,
    LONGEST_GAP,
    ROUNDING,
    Sample,
    Showing,
    Showings,
)
from handmorra.throws.strokes import SURE_TURN, TWO_PUMPS, Strokes
from handmorra.throws.swings import Swing
from handmorra.throws.trigger import Sight, Throw

# Samples kept: a second and a half at 120 frames a second.
HISTORY = 180
# A hand rests while it stays within this share of its last stroke, which allows for the rebound,
# but within these bounds in palms.
REST_SHARE = 0.15
REST_RADII = (0.25, 0.5)
# Seconds of rest after which a hand that has opened has settled.
SETTLE = 0.09
# Palms a second at which a hand that has opened may still be slowing down.
LANDING_SPEED = 4.0
# Palms a second. Fingers that open, even at half speed, are faster than this.
FLEXING_SPEED = 1.5
# Seconds after which a sign stands however much its fingers' landmarks shake.
STANDING = 0.25
# A fist rests at both ends of every pump: up to 0.3 of the pump at the bottom, and half of it at
# the top. It has landed only once it has rested for more of a pump than that.
BOTTOM_DWELL = 0.35
TOP_DWELL = 0.7
# Palms. A shorter stroke is within the rest radius for most of its time: wait a whole pump.
LONG_STROKE = 1.3
# Seconds: the least dwell, and the most before a pump's pace is known.
DWELLS = (0.16, 0.42)
# Seconds of rest, beyond the longest dwell, that end a series of pumps.
PAUSE = 0.4
# Seconds of rest that end them if the hand is open.
OPEN_PAUSE = 0.6
# Seconds of the newest frames that a confidence is taken from.
RECENT = 0.4
# Seconds between frames. A camera slows down to this in order to expose for longer.
LONG_EXPOSURE = 0.055


@dataclass(frozen=True, slots=True)
class SettledSign:
    """A sign that the hand is showing at rest, as of the newest frame."""

    showing: Showing
    # When it was both shown and at the end of its stroke.
    formed: float
    # Seconds by which that may be wrong, because the hand was out of sight.
    doubt: float
    confidence: float
    fingers: int
    # Seconds for which the hand has rested, and those of them for which it has shown this sign.
    rested: float
    kept: float
    # Seconds of rest that tell a landing from the turn between two strokes.
    dwell: float
    is_closed: bool
    has_opened: bool
    # Whether the fingers are going out or in right now.
    is_flexing: bool

    @property
    def is_fist(self) -> bool:
        """Whether it is a fist, even where that is no legal sign: a throw starts from one."""
        sign = self.showing.sign
        return sign in FISTS or (sign == NONE and self.is_closed and not self.has_opened)

    @property
    def has_only_closed(self) -> bool:
        """Whether it is a fist that no stroke has delivered."""
        return self.is_fist and self.formed == self.showing.made

    @property
    def is_clear(self) -> bool:
        return self.showing.sign != NONE and self.confidence >= CLEAR

    @property
    def has_landed(self) -> bool:
        is_kept = self.kept + ROUNDING >= min(self.dwell, DWELLS[0])
        return is_kept and self.rested + ROUNDING >= self.dwell

    @property
    def is_settled(self) -> bool:
        return self.has_landed and (self.kept >= STANDING or not self.is_flexing)

    @property
    def throw(self) -> Throw:
        return Throw(self.showing.sign, self.formed, self.confidence)


class Motion:
    def __init__(self) -> None:
        self.strokes = Strokes()
        # Seconds for which the hand has been in one place, as of its newest sample.
        self.rested = 0.0
        self.last_seen = -math.inf
        # When it last came to a place, by a stroke or from outside, as a fist that was ready made.
        self.fist_thrown = -math.inf
        # When it last did anything: that, any stroke, or a change from another sign.
        self.moved = -math.inf
        # When it made the last sign that was no fist and that it has since given up.
        self.had_opened = -math.inf
        self._first_opened, self._last_frame = math.inf, -math.inf
        # Its arm's swing, which goes on while the hand is lost, and from when that counts.
        self._swing: Swing | None = None
        self._swing_since = -math.inf
        self._history: deque[Sample] = deque(maxlen=HISTORY)
        self._showings = Showings()
        self._lost: float | None = None
        # When the attempt was opened.
        self._since = -math.inf

    @property
    def sample(self) -> Sample | None:
        """The hand in the newest frame, if it was in it."""
        return self._history[-1] if self._history and self._lost is None else None

    @property
    def showing(self) -> Showing | None:
        return self._showings.current

    @property
    def count(self) -> int:
        """The strokes made, by the hand or, while that is lost, by its arm."""
        runs = self._swing.since(self._swing_since) if self._swing and not self.sample else ()
        return max(self.strokes.count, len(runs))

    @property
    def last_sign_of_life(self) -> float:
        """When the hand was last seen, or its arm last swung."""
        return max(self.last_seen, self._swing.moved if self._swing else -math.inf)

    def has_left(self, t: float) -> bool:
        """Whether the hand has been missing for longer than the tracker would lose it."""
        return not self._history or (self._lost is not None and t - self._lost > LONGEST_GAP)

    def restart(self, t: float) -> None:
        """Begin an attempt. Earlier frames then only tell whether a sign is new."""
        self._since = self._swing_since = t
        self._first_opened = min(self._first_opened, t)
        self.strokes.forget()

    def follow(self, t: float, sight: Sight | None) -> None:
        is_slow, self._last_frame = t - self._last_frame > LONG_EXPOSURE, t
        if sight is None:
            self._lost = t if self._lost is None else self._lost
            return
        if sight.is_another:
            self.strokes, self._showings = Strokes(), Showings()
            self.last_seen = -math.inf
            self._history.clear()
        after = t - self.last_seen
        gap = (0.0 if self._lost is None else t - self._lost) if self._history else math.inf
        watched = min(after, LONGEST_FRAME) if not gap or after <= BLINK else 0.0
        posture, reading = Posture.from_hand(sight.hand), sight.reading
        is_smeared = bool(is_slow and gap and sight.swing and sight.swing.is_falling(t))
        times = after, watched, gap
        sample = Sample(t, posture, reading, reading.sign, *times, sight.has_moved, is_smeared)
        self.last_seen, self._lost = t, None
        self._history.append(sample)
        before, self._swing = self.showing, sight.swing or self._swing
        self._showings.follow(self._history)
        self.strokes.follow(sample, self.rested)
        if sight.swing and gap:
            self.strokes.catch_up(sample, sight.swing.since(self._swing_since))
        self._note_moves(sample, before)
        longest = self.strokes.pace + PAUSE if sample.is_closed else OPEN_PAUSE
        self.rested = _watched(self._at_rest(self._radius, longest))
        if self.rested >= longest:
            self.strokes.forget()
            self._swing_since = t
        elif (shown := self.showing) and shown.sign not in FISTS and shown.began < self._since:
            # The last throw is still on show, so its rebound starts no new pumps.
            self._swing_since = t

    def end(self) -> None:
        """No more frames will come, so a new sign is believed on two."""
        if self.sample:
            self._showings.follow(self._history, change=ROUNDING)

    def pose(self) -> SettledSign | None:
        """What the hand in the newest frame shows. None if it is missing or changing its sign."""
        now, showing = self.sample, self.showing
        if now is None or showing is None or now.sign != showing.sign:
            return None
        last, is_closed = self.strokes.last, now.is_closed
        # An open hand that is pumped must land like a fist, however it came to be open.
        is_pumped = last is not None and last.left > showing.made + STANDING
        has_opened = showing.has_opened(now) and not (is_pumped and self.strokes.count >= TWO_PUMPS)
        # A blurred fist can seem to open, so one that is being pumped up gets no such trust.
        is_thrust = has_opened and not is_closed and not self.strokes.is_raised
        dwell, radius = self._dwell, self._radius
        if has_opened and showing.sign not in (*FISTS, NONE):
            dwell = min(dwell, STANDING)
        if is_thrust:
            dwell = SETTLE
            radius = max(radius, LANDING_SPEED * min(max(SETTLE, now.after), LONGEST_FRAME))
        rest = self._at_rest(radius, max(dwell, RECENT))
        kept = list(takewhile(lambda it: not it.is_smeared, self._of_showing(rest, showing)))
        if not kept:
            return None
        # A hand that is found only after its arm has stopped has been resting since.
        unseen = max(rest[-1].t - self._swing.moved, 0.0) if self._swing and rest[-1].gap else 0.0
        return SettledSign(
            showing,
            formed=self.strokes.delivered(showing.made),
            doubt=max(showing.doubt, last.doubt if last else 0.0),
            confidence=_confidence(kept, showing.sign),
            fingers=sorted(sample.reading.fingers for sample in kept)[len(kept) // 2],
            rested=_watched(rest) + min(unseen, rest[-1].gap),
            kept=_watched(kept),
            dwell=dwell,
            is_closed=is_closed,
            has_opened=has_opened,
            is_flexing=_is_flexing(kept),
        )

    def landing_of(self, pose: SettledSign) -> float:
        """When the stroke that brought an earlier pose came to its end. Fingers open on the way."""
        return max(pose.formed, self.strokes.end_of(pose.formed))

    def held(self) -> tuple[float, float]:
        """The seconds for which the sign has been seen, at rest or not, and its confidence."""
        showing = self.showing
        samples = self._of_showing(list(reversed(self._history)), showing) if showing else []
        if not (showing and samples):
            return 0.0, 0.0
        return _watched(samples), _confidence(samples, showing.sign)

    def is_opening(self) -> bool:
        """Whether a finger is farther out than it was for most of the last moments."""
        now = self._history[-1]
        recent = [it.posture for it in self._history if now.t - RECENT <= it.t < now.t]
        farther = sum(now.posture.opening(then) > FLEXING_SPEED * BLINK for then in recent)
        return 2 * farther > len(recent)

    def _note_moves(self, now: Sample, before: Showing | None) -> None:
        showing, strokes, last = self.showing, self.strokes, self.strokes.last
        if now.gap > LONGEST_GAP and now.has_moved and now.t - self._first_opened > LONGEST_GAP:
            self.fist_thrown = now.t if now.is_closed else self.fist_thrown
            self.moved = now.t
        if showing and last and now.is_closed and not last.is_up:
            # An arm also draws back as its hand closes, which throws nothing.
            is_carried = last.length >= SURE_TURN and last.left > showing.made + STANDING
            if is_carried or (strokes.count >= TWO_PUMPS and last.left > showing.made):
                self.fist_thrown = max(self.fist_thrown, strokes.landed)
        if before and showing and showing is not before and before.sign not in FISTS:
            has_lasted = before.last_seen - before.began >= CHANGE
            if has_lasted and now.has_moved and showing.made > before.made:
                self.moved = max(self.moved, showing.made)
                self.had_opened = self.had_opened if before.sign == NONE else before.began
        self.moved = max(self.moved, self.fist_thrown, strokes.landed)

    @property
    def _radius(self) -> float:
        last = self.strokes.last
        if self.strokes.exits.is_habit:
            return REST_RADII[1]
        radius = min(max(REST_SHARE * last.length if last else 0.0, REST_RADII[0]), REST_RADII[1])
        # Short pumps must still leave the place of rest.
        return min(radius, last.length / 3) if last and self.strokes.count >= TWO_PUMPS else radius

    @property
    def _dwell(self) -> float:
        """The seconds of rest that tell a landing from a turn."""
        strokes, last = self.strokes, self.strokes.last
        if strokes.exits.is_habit and strokes.count:
            return max(strokes.exits.turn, STANDING)
        if last is None:
            return DWELLS[0] if strokes.count <= 1 else STANDING
        share = BOTTOM_DWELL if last.is_down else TOP_DWELL
        dwell = max(strokes.pace * (share if last.length >= LONG_STROKE else 1.0), DWELLS[0])
        return dwell if strokes.count >= TWO_PUMPS else min(dwell, DWELLS[1])

    def _at_rest(self, radius: float, enough: float) -> list[Sample]:
        """The samples within `radius` of the newest, newest first, back `enough` seconds."""
        samples = reversed(self._history)
        rest = [next(samples)]
        here, later, watched = rest[0].posture, rest[0], 0.0
        strays: list[Sample] = []
        for sample in samples:
            if not later.watched or watched >= enough:
                break
            watched, later = watched + later.watched, sample
            if here.distance(sample.posture) > radius:
                if strays:
                    break
                strays.append(sample)
            elif strays and rest[-1].t - sample.t > BLINK:
                break
            else:
                rest += [*strays, sample]
                strays.clear()
        return rest

    def _of_showing(self, samples: Sequence[Sample], showing: Showing) -> list[Sample]:
        return [it for it in samples if it.t >= showing.began and it.t >= self._since]


def _watched(samples: Sequence[Sample]) -> float:
    """The seconds for which the hand was in view over these samples, newest first."""
    return sum(sample.watched for sample in samples[:-1])


def _confidence(samples: Sequence[Sample], sign: str) -> float:
    """The belief that two thirds of the recent frames reach, so that one flicker is outvoted."""
    since = samples[0].t - RECENT - ROUNDING
    beliefs = sorted(it.reading.belief.get(sign, 0.0) for it in samples if it.t >= since)
    return beliefs[len(beliefs) // 3]


def _is_flexing(samples: Sequence[Sample]) -> bool:
    now = samples[0]
    then = next((it for it in samples if now.t - it.t >= SETTLE), samples[-1])
    return now.posture.flexing(then.posture) > FLEXING_SPEED * max(now.t - then.t, SETTLE)
