"""Stable ids for hands, by greedy nearest-neighbour association under constant velocity."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from handmorra.hands import Hand, Posture
from handmorra.hands.identity import GAP, Activity

# Palms. Two hands' centres are never this near, but one hand reported twice is.
SAME_HAND = 0.5
# Palms within which a detection is surely of a hand that was there before.
NEAR = 1.0
# Palms a second that a hand in motion can stray from its course, for up to GAP seconds.
STRAYING = 15.0
# Seconds for which a hand is expected to keep its speed, and over which that is averaged.
COASTING = 0.2
SMOOTHING = 0.07
# Palms that a finger's changing by one palm weighs, in telling which hand is which.
FINGER_WEIGHT = 0.3
# Hands that are remembered. Beyond these, the one seen longest ago is forgotten.
MOST_KNOWN = 12


class _Trajectory:
    """One hand's course, from which its next place is predicted."""

    def __init__(self, hand_id: int, t: float, posture: Posture) -> None:
        self.id = hand_id
        self.activity = Activity(t, posture)
        self._velocity = (0.0, 0.0)

    def cost(self, t: float, posture: Posture) -> float:
        """How far a posture is from the predicted one, in palms."""
        last, ahead = self.activity.posture, min(t - self.activity.last_seen, COASTING)
        x, y = last.x + self._velocity[0] * ahead, last.y + self._velocity[1] * ahead
        astray = math.hypot(posture.x - x, posture.y - y) / last.palm
        return math.hypot(astray, posture.depth - last.depth, FINGER_WEIGHT * posture.flexing(last))

    def gate(self, t: float) -> float:
        """The greatest cost at which a detection can still be this hand."""
        missing = t - self.activity.last_seen
        return NEAR + (STRAYING * missing if self.activity.was_moving and missing <= GAP else 0.0)

    def update(self, t: float, posture: Posture) -> None:
        elapsed, last = t - self.activity.last_seen, self.activity.posture
        if 0 < elapsed <= COASTING:
            share = min(elapsed / SMOOTHING, 1.0)
            across, down = self._velocity
            self._velocity = (
                across + share * ((posture.x - last.x) / elapsed - across),
                down + share * ((posture.y - last.y) / elapsed - down),
            )
        elif elapsed:
            self._velocity = (0.0, 0.0)
        self.activity.update(t, posture)


class IdAssigner:
    """Give it each frame's hands, on a clock that does not fall."""

    def __init__(self) -> None:
        self._known: list[_Trajectory] = []
        self._new_ids = count()

    def assign(self, t: float, hands: Sequence[Hand]) -> tuple[Hand, ...]:
        """The same hands in the same order, each with its id. A hand reported twice comes once."""
        recent = sorted(self._known, key=lambda it: it.activity.last_seen)[-MOST_KNOWN:]
        self._known = [it for it in self._known if it in recent and not it.activity.is_stale(t)]
        postures = self._distinct(t, hands)
        pairs = [(it.cost(t, postures[hand]), it, hand) for it in self._known for hand in postures]
        ids: dict[Hand, int] = {}
        for cost, known, hand in sorted(pairs, key=lambda pair: pair[0]):
            if hand not in ids and known.id not in ids.values() and cost <= known.gate(t):
                known.update(t, postures[hand])
                ids[hand] = known.id
        for hand, posture in postures.items():
            if hand not in ids:
                ids[hand] = next(self._new_ids)
                self._known.append(_Trajectory(ids[hand], t, posture))
        return tuple(replace(hand, id=ids[hand]) for hand in hands if hand in ids)

    def _distinct(self, t: float, hands: Sequence[Hand]) -> dict[Hand, Posture]:
        """Of two reports of one hand, keep that which best continues a known one."""
        postures = {hand: Posture.from_hand(hand) for hand in hands}

        def least_cost(hand: Hand) -> float:
            return min((it.cost(t, postures[hand]) for it in self._known), default=0.0)

        kept: dict[Hand, Posture] = {}
        for hand in sorted(hands, key=least_cost):
            if all(_apart(postures[hand], other) >= SAME_HAND for other in kept.values()):
                kept[hand] = postures[hand]
        return kept


def _apart(one: Posture, other: Posture) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.palm, other.palm)
