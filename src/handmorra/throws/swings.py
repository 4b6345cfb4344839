"""The arms that swing in the picture, which show a pump even where its hand is a blur."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from handmorra.hands import Hand, Movement, Posture

# Seconds without a stroke after which they are counted afresh, and after which a swing is over
# and its hand will not be found. A pump that is fast enough to blur lingers for less.
PAUSE, OVER = 0.5, 0.9
# Seconds for which a movement explains a hand there: the tracker can be so slow to find it.
MEMORY = 1.5
# Palms by which a hand may lie outside its arm's last stroke, since blur hides the thinner parts.
REACH = 1.0
# The forearm and the elbow, which fill most of what moves, go less far than the hand.
LEVERAGE = 2.5
# Frame heights, at the hand. A shorter run is an error of the flow.
SHORTEST = 0.07
# Strokes. Fewer may be any reaching about.
PUMPING = 3


@dataclass(slots=True)
class Run:
    """A stroke as the picture shows it."""

    left: float
    arrived: float
    # Frame heights that the hand went down. Up is negative.
    fall: float


@dataclass(eq=False)
class Swing:
    """One arm's movements, each of which overlaps those just before."""

    moved: float = -math.inf
    # The last few, since little of an arm shows as it turns.
    recent: deque[Movement] = field(default_factory=lambda: deque(maxlen=3))
    runs: deque[Run] = field(default_factory=lambda: deque(maxlen=16))
    has_hand: bool = False

    def add(self, t: float, movement: Movement) -> None:
        if t - self.moved > PAUSE:
            self.runs.clear()
        self.moved = t
        self.recent.append(movement)
        fall, runs = LEVERAGE * movement.fall, self.runs
        if runs and runs[-1].fall * fall < 0 and abs(runs[-1].fall) < SHORTEST:
            runs.pop()
        if runs and runs[-1].fall * fall > 0:
            runs[-1].fall += fall
            # It stopped somewhere between the two pictures.
            runs[-1].arrived = t - movement.seconds / 2
        else:
            runs.append(Run(t - movement.seconds, t - movement.seconds / 2, fall))

    def is_falling(self, t: float) -> bool:
        return self.moved == t and self.recent[-1].fall > 0

    def since(self, t: float) -> list[Run]:
        """The strokes that ended after `t`."""
        return [run for run in self.runs if run.arrived > t and abs(run.fall) >= SHORTEST]


class Swings:
    """Links each frame's movements into swings, and says which belong to a hand."""

    def __init__(self) -> None:
        # The ids of the hands at which nothing has ever moved, as with a picture on the wall.
        self.lifeless: set[int | None] = set()
        # The swings that came to an end in the newest frame.
        self.ended: list[Swing] = []
        self._alive: set[int | None] = set()
        self._has_bare_arm = False
        self._swings: list[Swing] = []
        # None where the picture's motion is not known, as in a recording of landmarks alone.
        self._recent: list[tuple[float, Movement]] | None = None

    def follow(self, t: float, movements: Sequence[Movement] | None, hands: Sequence[Hand]) -> None:
        if movements is None:
            self._recent, self._swings, self.ended = None, [], []
            return
        self._recent = [it for it in self._recent or () if t - it[0] <= MEMORY]
        self._recent += [(t, movement) for movement in movements]
        self.ended = [swing for swing in self._swings if t - swing.moved > OVER]
        self._swings = [swing for swing in self._swings if swing not in self.ended]
        for movement in sorted((it for it in movements if it.is_stroke), key=lambda it: -it.area):
            swing = self._continued_by(movement)
            if swing.moved < t:
                swing.add(t, movement)
            self._has_bare_arm |= not swing.has_hand and len(swing.since(0)) >= PUMPING
        for hand in hands:
            if self.has_moved_at(hand):
                self._alive.add(hand.id)
                self.lifeless.discard(hand.id)
            elif hand.id not in self._alive:
                self.lifeless.add(hand.id)
            if own := self.of(hand):
                own.has_hand = True

    def living(self, hands: Sequence[Hand]) -> Sequence[Hand]:
        """Leaves out the hands that never moved, once an arm has pumped with no hand found."""
        return [it for it in hands if not (self._has_bare_arm and it.id in self.lifeless)]

    def has_moved_at(self, hand: Hand) -> bool:
        """Whether the picture has just moved where this hand is, or may have."""
        place = Posture.from_hand(hand)
        return self._recent is None or any(
            it.covers(place.x, place.y, place.palm / 2) for _, it in self._recent
        )

    def of(self, hand: Hand) -> Swing | None:
        """The swing of this hand's arm."""
        place = Posture.from_hand(hand)
        spot = place.x, place.y, REACH * place.palm
        near = [it for it in self._swings if any(box.covers(*spot) for box in it.recent)]
        return max(near, key=lambda it: max(box.area for box in it.recent), default=None)

    def _continued_by(self, movement: Movement) -> Swing:
        """A hand and an elbow may move apart. Of the swings that they began, the longest stays."""
        touched = [it for it in self._swings if any(map(movement.overlaps, it.recent))]
        swing = max(touched, key=lambda it: len(it.runs), default=Swing())
        self._swings = [swing, *(it for it in self._swings if it not in touched)]
        return swing
