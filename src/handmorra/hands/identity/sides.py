"""Two people at one camera, each keeping their hands through gaps and crossings."""

import math
from collections.abc import Container, Mapping, Sequence

from handmorra.hands.hand import Hand
from handmorra.hands.identity.activity import GAP, Activity, update_known
from handmorra.hands.identity.person import Person

# Where each person is first expected, in frame widths. The screen mirrors the frame.
HOMES = (0.75, 0.25)
# Seconds over which a home follows its hand, while the two are in view and uncrossed.
HOMING = 2.0
# Seconds for which a lost hand is looked for on its course, and after that only on its side.
ON_COURSE = 1.0
# Seconds. Nobody plays on with crossed arms for so long: the hands were mixed up as they met.
LONGEST_CROSSING = 5.0
# Seconds on their own sides before two hands can be said to cross, and the most a frame adds.
# Until then, hands on the wrong sides were given to the wrong people as they came in.
SETTLED_IN = 0.25
LONGEST_FRAME = 0.15


class Sides:
    def __init__(self) -> None:
        self._persons = [Person(), Person()]
        self._homes = list(HOMES)
        self._crossed: float | None = None
        self._last_together = -math.inf
        self._in_order = 0.0

    def follow(
        self, t: float, hands: Sequence[Hand], locked: bool, lifeless: Container[int | None]
    ) -> tuple[Hand | None, ...]:
        known = [
            activity
            for player in self._persons
            for activity in player.known(t)
            if activity is not player.playing or t - activity.last_seen <= ON_COURSE
        ]
        found, strangers = update_known(t, hands, known)
        self._hand_over(t, found)
        empty = [side for side, player in enumerate(self._persons) if player.playing not in found]
        shares = self._share(strangers, empty)
        left, right = (
            player.choose(t, found, share, locked, lifeless)
            for player, share in zip(self._persons, shares, strict=True)
        )
        if left and right and self._are_mixed_up(t, left, right) and not locked:
            self._persons.reverse()
            self._crossed = None
            return right, left
        return left, right

    def _hand_over(self, t: float, found: Mapping[Activity, Hand]) -> None:
        """Of two hands that one person has, one on an absent rival's half is the rival's."""
        for side, (player, rival) in enumerate(
            zip(self._persons, self._persons[::-1], strict=True)
        ):
            own = [activity for activity in player.known(t) if activity in found]
            if len(own) < 2 or (rival.playing and t - rival.playing.last_seen <= GAP):
                continue
            outer = (max if side else min)(own, key=lambda activity: found[activity].across)
            if _half(found[outer].across) != side:
                player.give(outer, rival)

    def _share(self, strangers: Sequence[Hand], empty: list[int]) -> list[list[Hand]]:
        """Give each hand in a new place to a side, favouring those that have none in view."""
        shares: list[list[Hand]] = [[], []]
        if len(strangers) == len(empty) == 2:
            return [[one] for one in sorted(strangers, key=lambda one: -one.across)]
        for stranger in strangers:
            place = stranger.across
            side = 0 if place > sum(self._homes) / 2 else 1
            other = 1 - side
            is_awaited = _half(place) == other or self._persons[other].playing is None
            shares[other if empty == [other] and is_awaited else side].append(stranger)
        return shares

    def _are_mixed_up(self, t: float, left: Hand, right: Hand) -> bool:
        """Note where the two are, and say if they are on the wrong sides without having crossed."""
        apart, self._last_together = t - self._last_together, t
        if apart > 2 * ON_COURSE:
            self._in_order = 0.0
        if left.across > right.across:
            self._crossed = None
            self._in_order += min(apart, LONGEST_FRAME)
            for side, hand in enumerate((left, right)):
                share = min(apart, ON_COURSE) / HOMING
                self._homes[side] += share * (hand.across - self._homes[side])
            return False
        self._crossed = t if self._crossed is None else self._crossed
        return self._in_order < SETTLED_IN or t - self._crossed > LONGEST_CROSSING


def _half(place: float) -> int:
    return 0 if place > 0.5 else 1
