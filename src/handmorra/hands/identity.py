"""Which of the hands in view each person is playing with: the one that last rose or moved."""

import math
from collections.abc import Container, Sequence
from itertools import permutations

from handmorra.hands import Hand, Posture

# Seconds for which the tracker may lose a hand that is still there.
GAP = 0.5
# Seconds that a hand is remembered, so that being found again is not taken for rising.
MEMORY = 10.0
# Seconds that a phantom is remembered, in case it is a hand that is seen only now and then.
PHANTOM_MEMORY = 1.5
# Palms that a hand goes, or a fingertip goes out or in, to count as moving.
MOVED = 0.5
FLEXED = 0.45
# Seconds over which a drift is forgiven, and over which a hand's vigour fades.
DRIFT = 1.0
FADING = 0.5
# Seconds for which an open hand keeps moving, with no longer pause, before it is waving.
WAVING = 1.0
# A hand is real after so many frames over so many seconds. A phantom lasts two frames.
REAL_FRAMES = 3
REAL_AGE = 0.12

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


class Activity:
    def __init__(self, t: float, posture: Posture, hand_id: int | None = None) -> None:
        self.hand_id = hand_id
        self.posture = posture
        self._first_seen = self.last_seen = t
        self._frames = 1
        # When it last rose into view, moved or changed its fingers.
        self.moved = t
        # Its recent moves, each fading with time.
        self._vigour = 0.0
        self._anchor, self._anchored = posture, t
        self._was_astir = False
        self._open_since = math.inf
        # Whether it has been seen to wave, or to move while the playing hand did.
        self.is_bystander = False

    @property
    def is_real(self) -> bool:
        return self._frames >= REAL_FRAMES and self.last_seen - self._first_seen >= REAL_AGE

    @property
    def was_moving(self) -> bool:
        """Whether it was in motion when it was last seen."""
        return self._vigour > 0 and self.last_seen - self.moved < GAP

    @property
    def is_waving(self) -> bool:
        """Whether it keeps moving while open. A player's hand moves as a fist, and opens last."""
        return self.moved - self._open_since >= WAVING and self.last_seen - self.moved < WAVING

    def is_stale(self, t: float) -> bool:
        return t - self.last_seen > (MEMORY if self.is_real else PHANTOM_MEMORY)

    def vigour(self, t: float) -> float:
        return self._vigour * math.exp((self.moved - t) / FADING)

    def update(self, t: float, posture: Posture) -> None:
        self.posture, self.last_seen = posture, t
        self._frames += 1
        gone = max(posture.distance(self._anchor) / MOVED, posture.flexing(self._anchor) / FLEXED)
        # It takes two frames in a row, since one may be a glitch.
        if posture.is_curled or t - self.moved > WAVING:
            self._open_since = math.inf
        if gone >= 1 and self._was_astir:
            self._open_since = min(self._open_since, t)
            self._vigour, self.moved = self.vigour(t) + gone, t
            self._anchor, self._anchored, gone = posture, t, 0.0
        elif gone < 1 / 2 and t - self._anchored > DRIFT:
            self._anchor, self._anchored = posture, t
        self._was_astir = gone >= 1


Found = dict[Activity, Hand]
Hands = Sequence[Hand]
Ids = Container[int | None]


def update_known(t: float, hands: Hands, known: list[Activity]) -> tuple[Found, Hands]:
    """Update each known hand that is in view, by its id. Also returns the hands that are new."""
    by_id = {activity.hand_id: activity for activity in known}
    found = {by_id[hand.id]: hand for hand in hands if hand.id in by_id}
    for activity, hand in found.items():
        activity.update(t, Posture.from_hand(hand))
    return found, [hand for hand in hands if hand.id not in by_id]


class Person:
    """One person's hands, of which one is playing."""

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
        self._others = [it for it in self._others[-MOST_OTHERS:] if not it.is_stale(t)]
        return [it for it in (self.playing, self._before_leap, *self._others) if it]

    def choose(
        self, t: float, found: Found, strangers: Hands, locked: bool, lifeless: Ids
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
        rivals = [it for it in self._others if it in in_view and self._takes(t, it, lifeless)]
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

    def _takes(self, t: float, rival: Activity, lifeless: Ids) -> bool:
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


class Sides:
    """Two people at one camera, each keeping their hands through gaps and crossings."""

    def __init__(self) -> None:
        self._persons = [Person(), Person()]
        self._homes = list(HOMES)
        self._crossed: float | None = None
        self._last_together = -math.inf
        self._in_order = 0.0

    def follow(
        self, t: float, hands: Hands, locked: bool, lifeless: Ids
    ) -> tuple[Hand | None, ...]:
        held = ((it, it is person.playing) for person in self._persons for it in person.known(t))
        known = [it for it, is_playing in held if not is_playing or t - it.last_seen <= ON_COURSE]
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

    def _hand_over(self, t: float, found: Found) -> None:
        """Of two hands that one person has, one on an absent rival's half is the rival's."""
        for side, (player, rival) in enumerate(permutations(self._persons)):
            own = [activity for activity in player.known(t) if activity in found]
            if len(own) < 2 or (rival.playing and t - rival.playing.last_seen <= GAP):
                continue
            outer = (max if side else min)(own, key=lambda activity: found[activity].across)
            if _half(found[outer].across) != side:
                player.give(outer, rival)

    def _share(self, strangers: Hands, empty: list[int]) -> list[list[Hand]]:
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


class PlayingHands:
    def __init__(self, people: int) -> None:
        self._people = Person() if people == 1 else Sides()

    def follow(
        self, t: float, hands: Hands, locked: bool, lifeless: Ids = ()
    ) -> tuple[Hand | None, ...]:
        """Each person's hand in this frame; of two people, the mirrored screen's left first.

        While `locked`, a throw is under way and no hand takes over from another. The `lifeless`
        are the ids of hands at which the picture has never moved.
        """
        if isinstance(self._people, Sides):
            return self._people.follow(t, hands, locked, lifeless)
        found, strangers = update_known(t, hands, self._people.known(t))
        return (self._people.choose(t, found, strangers, locked, lifeless),)
