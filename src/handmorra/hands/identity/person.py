"""One person's hands, of which the one that last rose or moved is playing."""

import math
from collections.abc import Container, Mapping, Sequence

from handmorra.hands.hand import Hand
from handmorra.hands.identity.activity import GAP, Activity
from handmorra.hands.posture import Posture

MOST_OTHERS = 6
# Seconds by which a hand must have moved later than the playing hand, to take over.
LATER = 0.35
# The same for a smaller hand that has only appeared: the tracker can be this slow to find it.
FOUND_LATE = 0.8
# While both move, a hand takes over with this many times the other's vigour, and at least
# that of a few palms' travel.
LIVELIER = 2.0
LIVELY = 4.0
# A hand under this share of another's size is someone's in the background.
BACKGROUND = 0.6
# Of two hands that came together, one this many times as large is the nearer and plays.
LARGER = 1.2
# Seconds without the playing hand, longer than the slowest beat, before any fist that moves
# may play.
FORSAKEN = 4.0
# Palms.
SAME_PLACE = 1.5


class Person:
    def __init__(self) -> None:
        self.playing: Activity | None = None
        # The hands that have been seen beside the playing hand, and so are not it.
        self._others: list[Activity] = []
        # Where the playing hand was before it leapt, in case the leap was to another hand.
        self._before_leap: Activity | None = None
        self._last_unlocked = -math.inf

    def known(self, t: float) -> list[Activity]:
        """The hands that may be found again where they were."""
        if self._before_leap and t - self._before_leap.last_seen > GAP:
            self._before_leap = None
        self._others = [
            activity for activity in self._others[-MOST_OTHERS:] if not activity.is_stale(t)
        ]
        return [
            activity for activity in (self.playing, self._before_leap, *self._others) if activity
        ]

    def choose(
        self,
        t: float,
        found: Mapping[Activity, Hand],
        strangers: Sequence[Hand],
        locked: bool,
        lifeless: Container[int | None],
    ) -> Hand | None:
        """The playing hand, among those `found` again and the `strangers` in new places."""
        if not locked:
            self._last_unlocked = t
        in_view = dict(found)
        if self._before_leap in in_view:
            if self.playing and self.playing in in_view:
                self._others.append(self.playing)
            self.playing, self._before_leap = self._before_leap, None
        is_alive = self.playing is not None and self.playing.hand_id not in lifeless
        for hand in sorted(strangers, key=lambda stranger: -stranger.span):
            activity = Activity(t, Posture.from_hand(hand), hand.id)
            is_picture = is_alive and hand.id in lifeless
            activity.is_bystander = any(
                it.is_bystander and _is_same(t, it, activity) for it in self._others
            )
            is_other = is_picture or activity.is_bystander
            self._admit(activity, is_beside=is_other or self.playing in in_view)
            in_view[activity] = hand
        self._note_bystanders(in_view, locked)
        rivals = [
            activity
            for activity in self._others
            if activity in in_view and self._takes(t, activity, lifeless)
        ]
        if rivals and self.playing:
            winner = max(rivals, key=lambda activity: activity.moved)
            winner.is_bystander = False
            self._others.remove(winner)
            self._others.append(self.playing)
            self.playing, self._before_leap = winner, None
        return in_view.get(self.playing) if self.playing else None

    def give(self, activity: Activity, rival: "Person") -> None:
        """One of this person's hands turns out to be the one that a rival is playing with."""
        kept = [other for other in self.known(activity.last_seen) if other is not activity]
        if self.playing is activity:
            self.playing = max(kept, key=lambda other: other.last_seen)
        self._others = [other for other in kept if other is not self.playing]
        self._before_leap, rival.playing = None, activity

    def _note_bystanders(self, in_view: Container[Activity], locked: bool) -> None:
        """A player moves one hand at a time, and does not wave it."""
        playing = self.playing
        for other in (it for it in self._others if it in in_view and it.was_moving):
            if playing and playing in in_view and playing.was_moving:
                other.is_bystander |= locked or LARGER * other.posture.palm < playing.posture.palm
            other.is_bystander |= other.is_waving

    def _admit(self, activity: Activity, is_beside: bool) -> None:
        """A hand in a new place is the playing hand after a gap or cut, unless that is in view."""
        if is_beside:
            self._others.append(activity)
        else:
            self._before_leap, self.playing = self._before_leap or self.playing, activity

    def _takes(self, t: float, rival: Activity, lifeless: Container[int | None]) -> bool:
        """Whether another hand in view takes over from the playing hand."""
        playing = self.playing
        if playing is None or not rival.is_real:
            return False
        size, is_fist = rival.posture.palm / playing.posture.palm, rival.posture.is_curled
        if (rival.hand_id in lifeless) != (playing.hand_id in lifeless):
            # The one that has never moved may be a picture.
            return rival.hand_id not in lifeless and (is_fist or size >= BACKGROUND)
        if playing.is_waving and is_fist and rival.was_moving:
            return True
        missing = t - playing.last_seen
        is_throwing = t > self._last_unlocked and playing.last_seen >= self._last_unlocked - GAP
        if is_throwing or 0 < missing <= GAP:
            return False
        if missing > FORSAKEN and is_fist and rival.was_moving:
            return True
        if size < BACKGROUND or (rival.is_bystander and not (is_fist and size >= 1 / LARGER)):
            return False
        is_only_found = size < 1 and not rival.vigour(t)
        if rival.moved > playing.moved + (FOUND_LATE if is_only_found else LATER):
            return True
        if rival.vigour(t) > max(LIVELY, LIVELIER * playing.vigour(t)):
            return True
        is_as_recent = not missing and rival.moved >= playing.moved - LATER
        is_nearer = size > (LARGER if playing.vigour(t) < LIVELY else 1 / BACKGROUND)
        return is_as_recent and is_nearer


def _is_same(t: float, known: Activity, new: Activity) -> bool:
    """Whether a hand with a new id is just where another was a moment ago."""
    return t - known.last_seen <= GAP and known.posture.distance(new.posture) < SAME_PLACE
