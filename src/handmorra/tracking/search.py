"""The search for hands in one picture, be it a still or a frame of a video.

A *pass* of the palm detector proposes squares, and the sign network judges each. A still gets one
pass after another until a hand is sure. A video spreads the same passes over frames.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.tracking.networks import DETECTOR_SIZE, LOOK_SIZE, SIGN_SIZE, Networks, Proposal
from handmorra.tracking.regions import Detection, Region

# Samples along each side, which tell the light as well as every pixel would.
GRID = 24
# The brightness, 0 to 1, to which a darker middle is lifted.
TARGET = 0.5
# A lower power, or a stretch of fewer levels than this, brings out more noise than detail.
LEAST_GAMMA, LEAST_REACH = 0.35, 50

# A tile's side, as a share of the picture's longer side: two and a bit span a wide frame.
TILE = 9 / 16
# Neighbouring tiles share at least this much of their side, so a small hand is whole in one.
TILE_OVERLAP = 0.2
# The proposals of a pass that are judged, beside those of known hands.
MOST_PROPOSALS = 3
# A square in which the sign network gives a hand less chance than this gets no second look.
HOPELESS = 0.1
# The landmark network's presence from which its landmarks are used: MediaPipe's own limit.
PRESENT = 0.5
# Under this, a known hand may be misread, as when a forearm passes for a flat hand.
TRUSTED = 0.9
# A hand whose own square differs by this much from the one it was seen in, in place or size, is
# read badly. It is looked at again, up to RECENTRINGS times.
MISFIT, RECENTRINGS = 0.15, 2
# The share of a hand's joints that must be in the picture. The rest are the networks' guess.
LEAST_INSIDE = 0.4
# Evidence is the sign network's log odds of a hand, plus these times the landmark network's and
# the detector's. The first refuses many real hands, and focal loss makes the second timid.
LANDMARK_WEIGHT, DETECTOR_WEIGHT = 0.2, 2.5
# Evidence that makes a hand where none is surer, and that ends the search.
ACCEPTED, SURE = 2.0, 4.0
# A proposal whose middle is this near another square's, in sides of that, is of the same thing.
SAME_SQUARE = 0.15
# Two proposals of one thing with this score may be two hands. The close-up is in their sides.
STRONG, TOUCHING_CLOSE_UP = 0.5, 1.25
# A square that was refused is judged again if its score has risen by this much.
SURER = 0.1


def levelled(square: Pixels) -> Pixels:
    """Stretch the shadows to black and the highlights to white, and lift a dark middle."""
    import cv2

    step = max(1, len(square) // GRID)
    samples = square[::step, ::step]
    peaks = np.sort(samples.max(axis=2), axis=None)
    black, white = 0.8 * peaks[len(peaks) // 50], peaks[-1 - len(peaks) // 50]
    reach = max(white - black, LEAST_REACH)
    third = len(samples) // 3
    middle = (np.median(samples[third:-third, third:-third].max(axis=2)) - black) / reach
    gamma = max(math.log(TARGET) / math.log(min(max(middle, 0.01), TARGET)), LEAST_GAMMA)
    table = 255 * ((np.arange(256) - black) / reach).clip(0, 1) ** gamma
    return cv2.LUT(square, table.astype(np.uint8))  # type: ignore[return-value]


class SearchPass(NamedTuple):
    region: Region
    is_levelled: bool = False


class Found(NamedTuple):
    hand: Detection
    evidence: float


def search_passes(pixels: Pixels) -> list[SearchPass]:
    """Those that find the most come first: the picture, then with room around it, then tiles."""
    whole = Region.whole(pixels)
    passes = [SearchPass(whole), SearchPass(whole.varied(1.6, mirror=True), is_levelled=True)]
    # A smaller tile shows the detector nothing that the whole picture did not.
    if TILE * whole.side >= DETECTOR_SIZE:
        passes += (SearchPass(tile, is_levelled=True) for tile in _tiles(pixels))
    return passes


@dataclass(frozen=True)
class ImageSearch:
    """One picture, and the networks to examine it with."""

    pixels: Pixels
    networks: Networks
    # Proposals that were no hand, such as faces. It grows, and frames of a video may share it.
    refused: list[Proposal] = field(default_factory=list)

    def find(
        self, passes: Iterable[SearchPass], known: Sequence[Detection] = (), wanted: int = 1
    ) -> list[Found]:
        """New hands, and better readings of those known, the surest first.

        It stops once `wanted` of them are sure, and beyond that many it gives only sure ones.
        """
        found: list[Found] = []
        for search_pass in passes:
            for proposal in self._apart(self._propose(search_pass))[: MOST_PROPOSALS + len(known)]:
                taken = [*known, *(it.hand for it in found if it.evidence >= SURE)]
                is_known = any(_is_at(proposal.region, hand.region) for hand in taken)
                if is_known or any(_repeats(proposal, it) for it in self.refused):
                    continue
                found.append(self._verify(proposal))
                if found[-1].evidence < ACCEPTED:
                    self.refused.append(proposal)
            found = _distinct(found, known)
            if sum(it.evidence >= SURE for it in found) >= wanted:
                break
        return [it for rank, it in enumerate(found) if rank < wanted or it.evidence >= SURE]

    def look(self, square: Region) -> Detection:
        """What the landmark network sees in a square, or in the hand's own if that is far off."""
        hand = self._landmarks(square)
        for _ in range(RECENTRINGS):
            if hand.presence < PRESENT or _misfit(square, hand.region) <= MISFIT:
                break
            again = self._landmarks(hand.region)
            if again.presence < PRESENT:
                break
            square, hand = hand.region, again
        return hand

    def judge(self, square: Region) -> Detection:
        """What the sign network sees in a square."""
        cut = levelled(square.cut(self.pixels, SIGN_SIZE))
        return self._placed(square, self.networks.sign(cut))

    def _landmarks(self, square: Region) -> Detection:
        return self._placed(square, self.networks.landmarks(square.cut(self.pixels, LOOK_SIZE)))

    def _placed(self, square: Region, seen: Detection) -> Detection:
        seen = square.place(seen)
        return seen if seen.share_inside(self.pixels) >= LEAST_INSIDE else replace(seen, presence=0)

    def _propose(self, search_pass: SearchPass) -> list[Proposal]:
        region, is_levelled = search_pass
        square = region.cut(self.pixels, DETECTOR_SIZE, is_padded_black=True)
        return [
            Proposal(region.place_square(inner), score)
            for inner, score in self.networks.detect(levelled(square) if is_levelled else square)
        ]

    def _apart(self, proposals: list[Proposal]) -> list[Proposal]:
        """From afar, two fists that touch are one blur of palms. A close-up tells them apart."""
        if len(proposals) < 2 or proposals[1].score < STRONG:
            return proposals
        if not _is_at(proposals[0].region, proposals[1].region):
            return proposals
        square = replace(proposals[0].region, turn=0).varied(TOUCHING_CLOSE_UP)
        nearer = [it for it in self._propose(SearchPass(square, True)) if it.score >= STRONG]
        return nearer + proposals[2:] if nearer else proposals

    def _verify(self, proposal: Proposal) -> Found:
        """Judge the square, and then once more mirrored, centred on any landmarks."""
        first = self.judge(proposal.region)
        if first.presence < HOPELESS:
            return Found(first, -math.inf)
        look = self.look(proposal.region)
        square = look.region if look.presence >= PRESENT else proposal.region
        second = self.judge(square.varied(mirror=True))
        palm = DETECTOR_WEIGHT * _log_odds(proposal.score)
        return Found(answered(look, first, second), evidence(look, first, second) + palm)


def evidence(look: Detection, *judged: Detection) -> float:
    """Log odds that what the landmark network and the sign network saw is a hand."""
    own = sum(_log_odds(it.presence) for it in judged) / len(judged)
    return own + LANDMARK_WEIGHT * _log_odds(look.presence)


def answered(look: Detection, *judged: Detection) -> Detection:
    """The landmarks with the sign network's answer, or its own joints where there are none."""
    logits = np.mean([it.logits for it in judged if it.logits is not None], axis=0)
    features = np.mean([it.features for it in judged if it.features is not None], axis=0)
    hand = look if look.presence >= PRESENT else judged[-1]
    return replace(hand, presence=look.presence, logits=logits, features=features)


def _log_odds(chance: float) -> float:
    return math.log((chance + 0.001) / (1.001 - chance))


def _misfit(used: Region, own: Region) -> float:
    off = math.hypot(own.x - used.x, own.y - used.y) / used.side
    return max(off, abs(math.log(own.side / used.side)))


def _is_at(one: Region, other: Region) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) < SAME_SQUARE * min(one.side, other.side)


def _repeats(proposal: Proposal, earlier: Proposal) -> bool:
    return _is_at(proposal.region, earlier.region) and proposal.score < earlier.score + SURER


def _distinct(found: Iterable[Found], known: Sequence[Detection]) -> list[Found]:
    """Those that are accepted, each hand once, the surest first."""
    kept: list[Found] = []
    for one in sorted(found, key=lambda it: -it.evidence):
        better = (it for it in known if it.presence >= min(one.hand.presence, TRUSTED))
        others = [*better, *(it.hand for it in kept)]
        if one.evidence >= ACCEPTED and not any(map(one.hand.is_same_hand, others)):
            kept.append(one)
    return kept


def _tiles(pixels: Pixels) -> Iterator[Region]:
    """Overlapping squares that cover the picture."""
    height, width = pixels.shape[:2]
    side = TILE * max(width, height)

    def centres(length: int) -> list[float]:
        steps = math.ceil((length - side) / (side * (1 - TILE_OVERLAP)) - 1e-6)
        if steps < 1:
            return [length / 2]
        return np.linspace(side / 2, length - side / 2, steps + 1).tolist()

    return (Region(x, y, side) for y in centres(height) for x in centres(width))
