"""The hands in a video: follow those that are known, and spend one try a frame on the rest."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from handmorra.devices.frame import Pixels
from handmorra.tracking.networks import DetectorThresholds
from handmorra.tracking.preprocess import Preprocess, balanced, brightened, plain, skin_balanced
from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import QUARTER, SURE, ImageSearch, SearchPass, tiles
from handmorra.tracking.stills import find_hands, holds_up
from handmorra.tracking.thumbnail import STILL, Thumbnail
from handmorra.tracking.track import STILL_SECONDS, Track

# Each lead costs a look, so a search in a video passes on fewer than one in a still. All of
# a video's searches use this one, since MediaPipe loads both networks anew for each.
THRESHOLDS = DetectorThresholds(most=2, least_palm=0.3, least_presence=0.2)
# Presence that takes a lost hand back, and that admits a new one. The second is high, since the
# next frame brings another chance.
TAKE_BACK = 0.6
ADMIT = 0.8
# Looks that a lead gets. The next frames go on recentring for free.
LOOKS = 3
# Seconds between searches for a further hand while every person has one in view: as a rule, and
# while nothing but the known hands has moved since the last search.
SCOUTING = 0.39
QUIET_SCOUTING = 1.0
# Seconds after which a hand that has not moved may be a resting one.
IDLE = 1.5
# Hands followed beyond one a person: a resting hand, and a bystander's.
SPARE_HANDS = 2
# Seconds for which a lost hand is sought on every frame. A pump hides it for up to 0.4.
MISSED = 0.7
# The sides of the squares, against its own, in which a lost hand is looked at and searched for.
WIDER, AROUND = 1.3, 3.0
# Places where small hands were last seen, one for each of two people: they come back there.
LAST_SEEN_REGIONS = 2
# A frame in which this share of the picture changed, after CALM seconds without such a frame, is
# treated as a still. It gets only a still's first tries, which cost about three frames' time.
CUT_SHARE = 0.2
CALM = 0.3
CUT_TRIES = 7
# The sides of the large and the small tiles, as shares of the frame's longer side.
LARGE_TILE, SMALL_TILE = 9 / 16, 3 / 8


class Follower:
    """For frames of one size, on a clock that does not fall."""

    def __init__(self, pixels: Pixels) -> None:
        self._whole = Region.whole(pixels)
        self._tracks: list[Track] = []
        self._lost: list[Track] = []
        self._last_seen_regions: deque[Track] = deque(maxlen=LAST_SEEN_REGIONS)
        # The treatment under which the last hand was found: the light seldom changes.
        self._usual: Preprocess = plain
        self._tries = self._schedule(cycle(_second_tries(pixels)))
        self._searches = 0
        self._searched_at = -math.inf
        self._searched: Thumbnail | None = None
        self._last: Thumbnail | None = None
        self._stirred_at = -math.inf

    def follow(self, image: ImageSearch, t: float, people: int) -> list[Detection]:
        """The hands in this frame, the longest known first."""
        thumbnail = Thumbnail(image.pixels, self._whole)
        found = find_hands(image, THRESHOLDS, CUT_TRIES) if self._is_cut(thumbnail, t) else []
        tracks, self._tracks = self._tracks, [Track(*it, t) for it in found]
        for track in tracks:
            is_kept = track.follow(image, t) and self._is_new(track.hand)
            (self._tracks if is_kept else self._lost).append(track)
        for track in [it for it in self._lost if found or t - it.seen_at > MISSED]:
            self._lost.remove(track)
            if _around(track).region.side < self._whole.side:
                self._last_seen_regions.append(track)
        most = people + SPARE_HANDS
        if len(self._tracks) < most and self._is_search_due(thumbnail, t, people):
            self._searches += 1
            self._searched_at, self._searched = t, thumbnail
            if self._lost:
                self._recover(image, self._lost[self._searches // 2 % len(self._lost)], t)
            else:
                self._search(image, t)
        del self._tracks[most:]
        return self._hands

    @property
    def _hands(self) -> list[Detection]:
        return [track.hand for track in self._tracks]

    def _is_new(self, hand: Detection) -> bool:
        return not any(map(hand.is_same_hand, self._hands))

    def _is_cut(self, thumbnail: Thumbnail, t: float) -> bool:
        """The first frame, a cut in a film, or a lamp switched on: calm, and then all is new."""
        last, self._last = self._last, thumbnail
        if last is not None and (last.changes(thumbnail) > STILL).mean() < CUT_SHARE:
            return False
        was_calm = t - self._stirred_at >= CALM
        self._stirred_at = t
        return was_calm

    def _is_search_due(self, thumbnail: Thumbnail, t: float, people: int) -> bool:
        if self._lost or self._searched is None:
            return True
        if len(self._tracks) < people:
            soonest, latest = 0.0, STILL_SECONDS
        elif all(t - track.moved_at > IDLE for track in self._tracks):
            # Beside hands that lie idle, whatever moves may be the player's.
            soonest, latest = SCOUTING / 2, QUIET_SCOUTING
        else:
            soonest, latest = SCOUTING, QUIET_SCOUTING
        waited = t - self._searched_at
        if waited < soonest or waited >= latest:
            return waited >= latest
        changes = self._searched.changes(thumbnail, (hand.points for hand in self._hands))
        return float(changes.max()) > STILL

    def _recover(self, image: ImageSearch, track: Track, t: float) -> None:
        """Look where a hand vanished, then search near there or, by turns, everywhere."""
        look = SearchPass(track.hand.region.varied(WIDER), track.preprocess, is_direct=True)
        if not self._admit(image, look, t):
            self._admit(image, _around(track) if self._searches % 2 else self._usual_try, t)

    def _search(self, image: ImageSearch, t: float) -> None:
        attempt = next(self._tries)
        if self._admit(image, attempt, t):
            # The middle of a whole frame is seldom the hand.
            self._usual = balanced if attempt.preprocess is skin_balanced else attempt.preprocess

    @property
    def _usual_try(self) -> SearchPass:
        return SearchPass(self._whole, self._usual)

    def _schedule(self, second_tries: Iterator[SearchPass]) -> Iterator[SearchPass]:
        for second_try in second_tries:
            yield self._usual_try
            yield second_try
            if self._last_seen_regions:
                self._last_seen_regions.rotate()
                yield _around(self._last_seen_regions[0])

    def _admit(self, image: ImageSearch, attempt: SearchPass, t: float) -> bool:
        before = len(self._tracks)
        for lead in image.leads(attempt, THRESHOLDS, self._hands):
            hand = image.settle(lead, attempt.preprocess, LOOKS)
            back = next((it for it in self._lost if _is_near(it.hand, hand)), None)
            is_real = hand.presence >= TAKE_BACK if back else _is_admitted(image, hand, attempt)
            if is_real and self._is_new(hand):
                self._tracks.append(Track(hand, attempt.preprocess, t))
                if self._lost:  # Even far from where it vanished, this is likely the lost hand.
                    self._lost.remove(back or self._lost[-1])
                for last_seen in [it for it in self._last_seen_regions if _is_near(it.hand, hand)]:
                    self._last_seen_regions.remove(last_seen)
        return len(self._tracks) > before


def _is_admitted(image: ImageSearch, hand: Detection, attempt: SearchPass) -> bool:
    if hand.presence < ADMIT or not image.is_likely(hand):
        return False
    # With no palm detected, only the landmark network speaks for it.
    return (
        hand.presence >= SURE or not attempt.is_direct or holds_up(image, hand, attempt.preprocess)
    )


def _around(track: Track) -> SearchPass:
    last = track.hand.region
    return SearchPass(Region(last.x, last.y, last.side * AROUND), track.preprocess)


def _is_near(last: Detection, hand: Detection) -> bool:
    """Within its square's side of the last place, and neither half nor twice the size."""
    before, after = last.region, hand.region
    is_alike = 0.5 < after.side / before.side < 2
    return is_alike and math.hypot(after.x - before.x, after.y - before.y) < before.side


def _second_tries(pixels: Pixels) -> Iterator[SearchPass]:
    """Those that find the most come round three times, between thirds of the small tiles."""
    whole = Region.whole(pixels)
    middle = replace(whole, side=min(pixels.shape[:2]))
    small = list(tiles(pixels, SMALL_TILE))
    laps = ((brightened, 0), (balanced, QUARTER), (plain, -QUARTER))
    for lap, (preprocess, turn) in enumerate(laps):
        yield SearchPass(whole.varied(mirror=True), balanced)
        yield from (SearchPass(tile, preprocess) for tile in tiles(pixels, LARGE_TILE))
        yield SearchPass(whole.varied((1.7, 2.4, 1.7)[lap], turn), preprocess)
        yield SearchPass(middle.varied(1.15, turn), skin_balanced, is_direct=True)
        yield from (SearchPass(tile, brightened) for tile in small[lap :: len(laps)])
