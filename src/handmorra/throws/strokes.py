"""The strokes of a pumping hand, in whatever direction it pumps, and while it is out of sight."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from handmorra.hands import Posture
from handmorra.throws.sample import ROUNDING, Sample
from handmorra.throws.swings import Run

# Seconds out of sight in which a fist can go up and come down again. The least is more than one
# lost frame of the slowest camera.
HIDDEN_PUMP = (0.15, 0.9)
# Seconds between two samples that can hide a whole pump, wherever the hand is found again.
BLIND = 0.35
# Seconds. A fist that is in view for longer between two exits was lost by chance.
LONGEST_VISIT = 0.6
# Palms between the places where a hand crosses the picture's edge, a frame's travel apart.
SAME_PLACE = 1.3

# Down, up, down, up, down. A hand that starts from below makes one more.
THREE_PUMPS = 5
TWO_PUMPS = 3
# Palms. Less is a tremor; a pump from the wrist alone moves the palm about this far.
SHORTEST_STROKE = 0.4
# Palms. A stroke of the whole forearm.
WHOLE_STROKE = 2.0
# Palms a second, over a stroke's middle third. A slower hand is only wandering.
SLOWEST_STROKE = 1.0
# Palms. A still hand's landmarks wander less than this.
STIRRED = 0.2
# Palms. Under a flickering light they wander up to this, but the picture shows no movement.
SHAKEN = 1.2
# Seconds. A hand that has been still for this long is waiting, not turning.
WAITING = 0.3
# A long stroke blurs the hand and shakes its landmarks, so it is over only once the hand is back
# by this share of its length, or by SURE_TURN palms.
TURN_SHARE = 0.3
SURE_TURN = 0.8
# A stroke under this share of the one before is the rebound from it. So is a longer one, up to
# the second share, that has under the first share of its speed.
REBOUND_SHARE = 0.45
SLOW_REBOUND_SHARE = 0.7
# Seconds. No arm goes out and back as fast as this: that is a glitch in the landmarks.
GLITCH = 0.11
# The share of a stroke, at each end, in which the hand is turning and not travelling.
END_SHARE = 0.15
# A whole pump, down and up, lasts this many times a stroke's travel (exact for a sine wave).
TRAVELS_A_PUMP = 4.0
# Seconds a pump: from the briskest to one slowed well beyond any that was measured.
PACES = (0.4, 1.6)
# The share of a stroke's length that is up or down the picture, if it is to be called either.
ALONG = 0.3
# Two seconds of frames at the fastest cameras' rate.
LONGEST_PATH = 240


class Exits:
    """Infers strokes from gaps in tracking, as when a fist leaves the picture on each upstroke.

    Too many strokes are safer than too few, since the hand must still land.
    Only a fist has that benefit of the doubt: an open hand comes and goes for other reasons.
    """

    def __init__(self) -> None:
        # When the hand last came into view, or back to where it had left.
        self.returned = -math.inf
        # The longest that a turn at the bottom can take, in seconds, to judge by the last visit.
        self.turn = 0.0
        self._exits = 0
        self._edge: Sample | None = None
        self._blinds = 0
        self._has_entered = False

    @property
    def is_habit(self) -> bool:
        """Whether the hand leaves on every upstroke, so that only its bottoms are seen."""
        return self._exits >= 2

    def count(self, seen: int) -> int:
        """The strokes made, of which so many were `seen`."""
        hidden = 2 if self._exits or self._blinds else 0
        return max(seen + hidden, 2 * self._exits, 2 * self._blinds) + self._has_entered

    def enter(self, sample: Sample) -> None:
        """The hand has come into view, perhaps on its first downstroke."""
        self._has_entered, self.returned = sample.is_closed, sample.t

    def bridge(self, before: Sample, after: Sample) -> None:
        """Take the samples on either side of a gap."""
        if not (before.is_closed or after.is_closed):
            return
        self._blinds += after.after >= BLIND and before.is_closed
        if after.gap < HIDDEN_PUMP[0] or before.posture.distance(after.posture) > SAME_PLACE:
            return
        visit = after.t - after.gap - self.returned
        is_again = self._edge is not None and visit <= LONGEST_VISIT
        if self._edge and self._edge.posture.distance(after.posture) > SAME_PLACE:
            is_again = False
        self._exits = self._exits + 1 if is_again else 1
        self._edge, self.returned, self.turn = after, after.t, max(visit, after.after / 2)


@dataclass(frozen=True, slots=True)
class Stroke:
    # In palms.
    length: float
    # When it came near its end, and the seconds that it had travelled by then.
    arrived: float
    travel: float
    # Seconds by which it may have arrived sooner, out of sight.
    doubt: float
    # A fist is pumped like a hammer, so a sure downstroke is led by the little finger as well as
    # going down the picture. With the camera or the arm turned, a stroke is neither of these.
    is_down: bool
    is_up: bool

    @property
    def left(self) -> float:
        return self.arrived - self.travel

    def is_rebound_from(self, before: Self) -> bool:
        share = self.length / before.length
        is_slow = share * before.travel < REBOUND_SHARE * self.travel
        return share < (SLOW_REBOUND_SHARE if is_slow else REBOUND_SHARE)


class Strokes:
    """Cuts a hand's path at its turns. Up and down count alike: three pumps are five or six."""

    def __init__(self) -> None:
        # When the hand last came to the end of a stroke other than a rebound.
        self.landed = -math.inf
        self.exits = Exits()
        self._path: list[Sample] = []
        # The point of the path that is farthest from its start, and the stroke up to there.
        self._far = 0
        self._stroke: Stroke | None = None
        self._done: deque[Stroke] = deque(maxlen=3)
        self._made = 0

    @property
    def count(self) -> int:
        """The strokes made, seen or not, leaving out a closing rebound."""
        return self.exits.count(self._made + self._is_on_one) if self._has_stirred else 0

    @property
    def last(self) -> Stroke | None:
        """The stroke that brought the hand where it is."""
        before = self._done[-1] if self._done else None
        if self._stroke is None or (before and self._stroke.is_rebound_from(before)):
            return before
        return self._stroke

    @property
    def is_raised(self) -> bool:
        """Whether the hand has been pumping, and is at the top."""
        last = self.last
        return self.count >= TWO_PUMPS and bool(last and last.is_up) and not self.exits.is_habit

    @property
    def pace(self) -> float:
        """The seconds that one pump takes."""
        strokes = self._recent()
        pace = TRAVELS_A_PUMP * max((stroke.travel for stroke in strokes[-3:]), default=0.0)
        # A stroke that was partly out of sight seems slower than it was, but the rhythm holds.
        rhythm = [b.arrived - a.arrived for a, b in zip(strokes, strokes[2:], strict=False)]
        pace = min(pace, max(rhythm, default=math.inf))
        return min(max(pace, PACES[0]), PACES[1])

    @property
    def recent_began(self) -> float:
        """When the last pump and a half began. Minus infinity if less has been made."""
        strokes = self._recent()
        return strokes[-TWO_PUMPS].left if len(strokes) >= TWO_PUMPS else -math.inf

    def end_of(self, t: float) -> float:
        """When the stroke that was under way at `t` arrived. Minus infinity if there was none."""
        return max((it.arrived for it in self._recent() if it.left <= t), default=-math.inf)

    def has_pumped_since(self, t: float) -> bool:
        """Whether a later downstroke shows that what was seen at `t` was a pumping fist's blur."""
        return self.landed > t and self.count >= TWO_PUMPS and not self.is_raised

    def delivered(self, made: float) -> float:
        """When a sign that the fingers `made` at some time came to its place.

        Outside pumping, that takes a real stroke with the sign already made. A hand's landmarks
        also shift as it changes its sign, and go on creeping after a cut in a video.
        """
        last = self.last
        is_carried = last and last.length >= SURE_TURN and last.left > made
        return max(made, self.landed) if is_carried or self.count >= TWO_PUMPS else made

    def forget(self) -> None:
        """Count afresh from where the hand is."""
        del self._path[:-1]
        self._far, self._stroke = 0, None
        self._done.clear()
        self._made = 0
        self.exits = Exits()

    def follow(self, sample: Sample, rested: float) -> None:
        """Take the next sample. Up to the one before, the hand had `rested` so many seconds."""
        if sample.after > HIDDEN_PUMP[1]:
            self._path.clear()
            self.forget()
        if not self._path:
            self.exits.enter(sample)
        elif sample.gap:
            self.exits.bridge(self._path[-1], sample)
        elif rested >= WAITING and not self._has_stirred:
            # It was waiting, so its coming into view was no stroke.
            self.exits = Exits()
        if len(self._path) >= LONGEST_PATH:
            self.forget()
        self._path.append(sample)
        self._extend()
        if self.exits.is_habit and self._has_stirred:
            self.landed = self.exits.returned
        elif last := self.last:
            self.landed = max(self.landed, last.arrived)

    def catch_up(self, sample: Sample, runs: Sequence[Run]) -> None:
        """The hand is found again. If the picture showed more strokes, they replace those seen."""
        strokes = [_stroke_of(run, sample.posture.palm) for run in runs]
        if len(strokes) > 1 and strokes[-1].is_rebound_from(strokes[-2]):
            runs, strokes = runs[:-1], strokes[:-1]
        if len(strokes) < 2 or len(strokes) <= self._made + self._is_on_one:
            return
        self.forget()
        self._done.extend(strokes[:-1])
        self._made = len(strokes) - 1
        # The flow understates a stroke that is fast enough to blur.
        last = replace(strokes[-1], length=max(strokes[-1].length, WHOLE_STROKE))
        run, end = runs[-1], sample.posture
        fall = math.copysign(last.length * end.palm, run.fall)
        start = replace(sample, t=run.left, posture=replace(end, y=end.y - fall))
        self._path = [start, replace(sample, t=run.arrived), sample]
        self._far, self._stroke = 2, last
        self.landed = max(self.landed, run.arrived)

    def _recent(self) -> list[Stroke]:
        return [*self._done, self._stroke] if self._stroke and self._is_on_one else [*self._done]

    @property
    def _has_stirred(self) -> bool:
        """Whether it has moved. A hand found in one spot after every gap is only badly lit."""
        if self._made or not self._path:
            return bool(self._made)
        start, far = self._path[0], self._path[self._far]
        return start.posture.distance(far.posture) >= (STIRRED if far.has_moved else SHAKEN)

    @property
    def _is_on_one(self) -> bool:
        return self._stroke is not None and self._stroke is self.last

    def _extend(self) -> None:
        start, far, now = (self._path[index].posture for index in (0, self._far, -1))
        length = start.distance(far)
        turn = min(max(SHORTEST_STROKE, TURN_SHARE * length), SURE_TURN)
        if start.distance(now) > length and now.is_beyond(far, self._behind(far)):
            self._far = len(self._path) - 1
            self._stroke = _measure(self._path)
        elif length >= SHORTEST_STROKE and far.distance(now) >= turn:
            if self._stroke is None:
                del self._path[: self._far]
            elif self._path[-1].t - self._stroke.left < GLITCH:
                del self._path[1:-1]
            else:
                self._done.append(self._stroke)
                self._made += 1
                del self._path[: self._far]
            self._far = len(self._path) - 1
            self._stroke = _measure(self._path)

    def _behind(self, far: Posture) -> Posture:
        """Where the hand came from last, since the way into the picture may be no pump's way."""
        earlier = (sample.posture for sample in reversed(self._path[: self._far]))
        return next((one for one in earlier if one.distance(far) >= SURE_TURN), far)


def _stroke_of(run: Run, palm: float) -> Stroke:
    length, travel = abs(run.fall) / palm, run.arrived - run.left
    return Stroke(length, run.arrived, travel, 0.0, is_down=run.fall > 0, is_up=run.fall < 0)


def _measure(path: Sequence[Sample]) -> Stroke | None:
    start, end = path[0].posture, path[-1].posture
    length = start.distance(end)
    if length < (SHORTEST_STROKE if path[-1].has_moved else SHAKEN):
        return None
    gone = [(sample.t, start.distance(sample.posture) / length) for sample in path]
    if length / 3 < SLOWEST_STROKE * (_passing(gone, 2 / 3) - _passing(gone, 1 / 3)):
        return None
    left, arrived = _passing(gone, END_SHARE), _passing(gone, 1 - END_SHARE)
    scale = length * (start.palm + end.palm) / 2
    across, down = (end.x - start.x) / scale, (end.y - start.y) / scale
    hammer = across * end.edge[0] + down * end.edge[1]
    is_down, is_up = down > ALONG and hammer > 0, down < -ALONG and hammer < 0
    doubt = next(sample.doubt for sample in path if sample.t + ROUNDING >= arrived)
    return Stroke(length, arrived, arrived - left, doubt, is_down, is_up)


def _passing(gone: Sequence[tuple[float, float]], share: float) -> float:
    """When the hand last passed this share of the way, between two samples."""
    return next(
        early + (late - early) * (share - before) / (after - before)
        for (late, after), (early, before) in pairwise(reversed(gone))
        if before < share <= after
    )
