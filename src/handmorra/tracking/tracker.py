"""Hands in stills and videos: follow those that are known, and search when a hand may have come."""

import math
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Self

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands import Hand, Movement, Points
from handmorra.tracking.ids import IdAssigner
from handmorra.tracking.movements import MovementFinder
from handmorra.tracking.networks import MediaPipeNetworks, Networks, Proposal
from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import SURE, Found, ImageSearch, SearchPass, search_passes
from handmorra.tracking.track import Phase, Track

# Cells along each side of the picture, and samples along each side of a cell. Their mean evens out
# a camera's noise.
CELLS, SAMPLES = 24, 3
# A cell that changes by no more than this share of the contrast is still. Where noise alone is
# more, nothing is ever still, which costs time and loses nothing.
STILL = 0.1

# Seconds before and after a beat in which the search is urgent.
BEFORE_BEAT, AFTER_BEAT = 0.6, 0.3
# Seconds between passes in a lull, unless a hand was just lost: two frames of 15 a second.
LULL_INTERVAL = 0.13
# While no hand is missing, a change elsewhere in the picture is searched at once. A token bucket
# keeps a restless body from costing a pass on every frame: passes a second, and the most saved up.
SCOUTING_RATE, SCOUTING_BURST = 1.0, 5.0
# Passes that such a change gets: enough for each one of the whole picture, but no tile.
SCOUTING_PASSES = 3
# The rate beside hands that have lain still for IDLE seconds: whatever moves may be the player's.
IDLE, IDLE_SCOUTING_RATE = 1.5, 2.0
# The tokens that a change needs, by the share of the picture that it covers. A sleeve's stirring
# leaves a reserve for a hand that rises, and a cut or a lamp switched on may borrow.
CHANGED_SHARES, TOKENS_NEEDED = (0.005, 0.02, 0.2), (SCOUTING_BURST - 1, 1.0, 0.0)
# Seconds for which a square that held no hand is not judged again: as a rule, and when the
# view is deserted.
REFUSED_MEMORY, DESERTED_MEMORY = 0.5, 2.0
# Seconds between passes over a picture that does not change.
QUIET = 1.0
# A view is deserted once this many seconds have passed with no hand in it, and with no change that
# covered this share of it. Nobody is playing then, so a beat brings no extra passes.
DESERTED, ARRIVAL = 6.0, 0.05
# Hands followed beyond those wanted: a resting hand, and a bystander's.
SPARE_HANDS = 2
# Seconds for which a lost hand counts as missing. A pump hides it for up to 0.4.
MISSED = 0.7
# The side of the square in which a lost hand is sought, against its own.
AROUND = 3.0
# Square frame heights. A stroke of this size with no known hand in it is a missing hand's arm.
ARM = 0.06

# Pixels. No hand can be made out in a narrower picture.
LEAST_SIDE = 8


class Thumbnail:
    def __init__(self, pixels: Pixels) -> None:
        import cv2

        self._size = pixels.shape[1::-1]
        samples = cv2.resize(pixels, (CELLS * SAMPLES, CELLS * SAMPLES))
        cells = cv2.resize(samples, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
        self._cells = cells.sum(axis=2, dtype=np.int16)

    def share_changed(self, later: Self, ignored: Iterable[Points]) -> float:
        """Of the cells, leaving out those around each set of `ignored` points."""
        contrast = max(int(self._cells.max() - self._cells.min()), 1)
        has_changed = np.abs(later._cells - self._cells) / contrast > STILL
        for points in ignored:
            cells = points[:, :2] / self._size * CELLS
            corners = np.array([cells.min(axis=0) - 1, cells.max(axis=0) + 2])
            (left, top), (right, bottom) = corners.clip(0, CELLS).astype(int)
            has_changed[top:bottom, left:right] = False
        return float(has_changed.mean())


class Follower:
    """For frames of one size, on a clock that does not fall."""

    def __init__(self, pixels: Pixels) -> None:
        self._whole = Region.whole(pixels)
        self._tracks: list[Track] = []
        self._lost: list[Track] = []
        self._passes = search_passes(pixels)
        self._schedule = self._passes_in_turn()
        # The squares around the last places of small hands: they come back there.
        self._last_seen: list[Region] = []
        # The picture when it last changed, and the passes still owed to it.
        self._searched: Thumbnail | None = None
        self._owed = 0
        self._tokens = SCOUTING_BURST
        self._refused: list[Proposal] = []
        self._searched_at = self._cleared_at = self._visited_at = self._t = -math.inf
        # The last beat that came near.
        self._beat = -math.inf
        self._finder = MovementFinder()
        # What moved in the newest frame, and when an arm last did so with no known hand.
        self.movements: tuple[Movement, ...] = ()
        self._arm_at = -math.inf

    def follow(
        self, image: ImageSearch, t: float, wanted: int, beat: float | None
    ) -> list[Detection]:
        """The hands in this frame, the longest known first."""
        phase = self._phase(t, beat)
        is_urgent = phase is Phase.URGENT
        tracks, self._tracks = self._tracks, []
        for track in tracks:
            if not track.follow(image, t, phase):
                self._lose(track, wanted)
            elif not any(map(track.hand.is_same_hand, self._hands)):
                self._tracks.append(track)
        self._lost = [track for track in self._lost if t - track.seen_at <= MISSED]
        self.movements = self._finder.find(image.pixels, t)
        if any(self._is_bare_arm(it, len(image.pixels)) for it in self.movements):
            self._arm_at = t
        room = wanted + SPARE_HANDS - len(self._tracks)
        # Near a beat, a doubtful hand does not stand in for the player's.
        present = sum(track.is_sure or not is_urgent for track in self._tracks)
        missing = max(wanted - present, len(self._lost), t - self._arm_at <= MISSED)
        if room > 0 and (passes := self._passes_due(image.pixels, t, missing > 0, phase)):
            self._searched_at = t
            memory = DESERTED_MEMORY if self._is_deserted(t) else REFUSED_MEMORY
            if t - self._cleared_at > memory:
                self._refused, self._cleared_at = [], t
            image = replace(image, refused=self._refused)
            for found in image.find(passes, self._hands, max(missing, 1))[:room]:
                self._admit(found, t, wanted)
        if self._tracks:
            self._visited_at = t
        self._t = t
        return self._hands

    @property
    def _hands(self) -> list[Detection]:
        return [track.hand for track in self._tracks]

    def _phase(self, t: float, beat: float | None) -> Phase:
        if beat is None or t > beat + AFTER_BEAT:
            return Phase.USUAL
        if t >= beat - BEFORE_BEAT:
            self._beat = beat
            return Phase.URGENT
        return Phase.LULL if t > self._beat + AFTER_BEAT else Phase.USUAL

    def _is_bare_arm(self, movement: Movement, height: int) -> bool:
        """A known hand may be a bystander's or a picture, and must not end the search."""
        squares = (np.array([it.region.x, it.region.y, it.region.side / 2]) for it in self._hands)
        is_known = any(movement.covers(*square / height) for square in squares)
        return movement.is_stroke and movement.area >= ARM and not is_known

    def _is_deserted(self, t: float) -> bool:
        return t - self._visited_at > DESERTED

    def _lose(self, track: Track, wanted: int) -> None:
        self._lost.append(track)
        last = track.hand.region
        if last.side * AROUND < self._whole.side:
            around = Region(last.x, last.y, last.side * AROUND)
            self._last_seen = [around, *self._last_seen][:wanted]
        self._schedule = self._passes_in_turn()

    def _admit(self, found: Found, t: float, wanted: int) -> None:
        if misread := [it for it in self._tracks if it.hand.is_same_hand(found.hand)]:
            self._tracks[self._tracks.index(misread[0])] = Track(found, t)
        elif found.evidence >= SURE or len(self._tracks) < wanted or self._lost:
            self._tracks.append(Track(found, t))
            # Even far from where it vanished, this is likely the lost hand.
            del self._lost[-1:]
            self._arm_at = -math.inf

    def _passes_due(
        self, pixels: Pixels, t: float, is_missing: bool, phase: Phase
    ) -> Iterator[SearchPass] | None:
        thumbnail = Thumbnail(pixels)
        if self._searched is None:
            self._searched = thumbnail
            return iter(self._passes)
        explained = (track.hand.points for track in self._tracks if track.is_sure)
        changed = self._searched.share_changed(thumbnail, explained)
        if changed:
            if not self._owed:
                self._schedule = self._passes_in_turn()
            self._searched = thumbnail
            self._owed = 2 * len(self._passes) if is_missing else SCOUTING_PASSES
        if changed >= ARRIVAL:
            self._visited_at = t
        is_idle = all(t - track.moved_at > IDLE for track in self._tracks)
        rate = IDLE_SCOUTING_RATE if is_idle else SCOUTING_RATE
        self._tokens = min(self._tokens + rate * (t - self._t), SCOUTING_BURST)
        if is_missing and phase is Phase.URGENT and not self._is_deserted(t):
            return islice(self._schedule, 1)
        if phase is Phase.LULL and not self._lost and t - self._searched_at < LULL_INTERVAL:
            return None
        can_scout = self._tokens >= np.interp(changed, CHANGED_SHARES, TOKENS_NEEDED)
        if t - self._searched_at < QUIET and not (self._owed and (is_missing or can_scout)):
            return None
        self._owed = max(self._owed - 1, 0)
        self._tokens -= not is_missing
        return islice(self._schedule, 1)

    def _passes_in_turn(self) -> Iterator[SearchPass]:
        """The first pass finds nearly every hand, so it comes round between all the others."""
        for second_pass in cycle(self._passes[1:]):
            yield self._passes[0]
            yield from map(SearchPass, self._last_seen)
            yield second_pass


class Tracker(AbstractContextManager["Tracker"]):
    """Use it from one thread at a time. The same frames always give the same hands."""

    def __init__(
        self, model: Path | None = None, wanted: int = 1, networks: Networks | None = None
    ) -> None:
        """Loads MediaPipe, unless `networks` stand in for it. A bad model raises HandmorraError."""
        # How many hands are sought on every frame.
        self.wanted = wanted
        self._networks = networks or MediaPipeNetworks(model)
        self._follower: Follower | None = None
        self._shape: tuple[int, ...] = ()
        self._t = 0.0
        self._ids = IdAssigner()

    def track(self, pixels: Pixels, t: float, beat: float | None = None) -> tuple[Hand, ...]:
        """The hands in a video's frame at `t` seconds, with ids, the longest known first.

        `beat` is when the next throw is due, on the same clock. The search is hardest around it.
        """
        if min(pixels.shape[:2]) < LEAST_SIDE:
            return ()
        if self._follower is None or pixels.shape != self._shape or t < self._t:
            self._follower, self._ids = Follower(pixels), IdAssigner()
        self._shape, self._t = pixels.shape, t
        image = ImageSearch(np.ascontiguousarray(pixels), self._networks)
        found = self._follower.follow(image, t, self.wanted, beat)
        return self._ids.assign(t, [detection.to_hand(pixels) for detection in found])

    @property
    def movements(self) -> tuple[Movement, ...]:
        """What moved in the frame that was tracked last."""
        return self._follower.movements if self._follower else ()

    def find(self, pixels: Pixels) -> tuple[Hand, ...]:
        """The hands in a still, the largest first."""
        if min(pixels.shape[:2]) < LEAST_SIDE:
            return ()
        image = ImageSearch(np.ascontiguousarray(pixels), self._networks)
        hands = [found.hand.to_hand(pixels) for found in image.find(search_passes(pixels))]
        return tuple(sorted(hands, key=lambda hand: -hand.span))

    def forget(self) -> None:
        """The next frame begins another video."""
        self._follower = None

    def close(self) -> None:
        self._networks.close()

    def __exit__(self, *_: object) -> None:
        self.close()
