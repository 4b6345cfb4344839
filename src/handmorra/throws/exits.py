"""What a pumping hand did while it was out of sight."""

import math

from handmorra.throws.sample import Sample

# Seconds out of sight in which a fist can go up and come down again. The least is more than one
# lost frame of the slowest camera.
HIDDEN_PUMP = (0.15, 0.9)
# Seconds between two samples that can hide a whole pump, wherever the hand is found again.
BLIND = 0.35
# Seconds. A fist that is in view for longer between two exits was lost by chance.
LONGEST_VISIT = 0.6
# Palms between the places where a hand crosses the picture's edge, a frame's travel apart.
SAME_PLACE = 1.3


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
