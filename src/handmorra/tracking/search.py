"""The search for hands in one picture, be it a still or a frame of a video.

A *pass* of the palm detector proposes squares, and *looks* of the landmark network verify them. A
still gets one pass after another until a hand is sure. A video spreads the same passes over frames.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.tracking.anchors import DETECTOR_SIZE, LEAST_SCORE, Proposal
from handmorra.tracking.networks import LOOK_SIZE, Networks
from handmorra.tracking.preprocess import Preprocess, balanced, brightened, plain, skin_balanced
from handmorra.tracking.regions import Detection, Region

# A tile's side, as a share of the picture's longer side: two and a bit span a wide frame.
TILE = 9 / 16
# Neighbouring tiles share at least this much of their side, so a small hand is whole in one.
TILE_OVERLAP = 0.2
# The proposals of a pass that are verified, beside those of known hands.
MOST_PROPOSALS = 3
# Their least score: in an eager pass, and in a thrifty one. Most below that are not hands.
EAGER, THRIFTY = 0.22, 0.4
# A proposal with this score is seldom wrong, so it is looked at in every view before it is dropped.
STRONG = 0.6
# A look with less presence than HINT tells nothing of where a hand is. Under FAINT it sees none.
HINT, FAINT = 0.05, 0.5
# Presence of the best look, and of one that confirms it, that no other view would improve on.
PERFECT, CONFIRMED = 0.98, 0.9
# Joints of two looks that lie this near, in spans, agree. On a face or a sleeve they seldom do.
AGREEMENT = 0.1
# The share of a hand's joints that must be in the picture. The rest are the network's guess.
LEAST_INSIDE = 0.4
# Evidence is the log odds of the confirming look's presence, plus this many times the detector's.
# Focal loss makes the detector's scores timid.
DETECTOR_WEIGHT = 2.5
# Evidence that makes a hand where none is surer, and that ends the search.
ACCEPTED, SURE = 1.5, 4.0
# With less evidence than this, the detector is asked again in a close-up: a square of this many
# times the hand's own. A face that passed for a fist from afar fails there.
UNDOUBTED, CLOSE_UP = 6.0, 1.6
# The close-up's weight against the first score, for hands of these spans in the picture's longer
# side. The detector saw little of a small hand, and a face is seldom large.
SPANS, CLOSE_UP_WEIGHTS = (0.13, 0.25), (0.9, 0.5)
# The most evidence that a close-up is expected to add. A proposal further short gets none.
CLOSE_UP_GAIN = 2.5
# A proposal whose middle is this near a hand's, in sides of the hand's square, is of that hand.
SAME_SQUARE = 0.25
# A known hand may be misread, as when a forearm passes for a flat hand, if its square and the
# proposed one differ by this factor in size or by this many radians.
OTHER_SIZE, OTHER_TURN = 1.4, 0.8
# A square in which nothing was seen is looked at again if its score has risen by this much.
SURER = 0.1


class View(NamedTuple):
    """One way to show a hand's square to the landmark network. The turn is in radians."""

    scale: float = 1.0
    turn: float = 0.0
    is_mirrored: bool = False
    preprocess: Preprocess = plain


VIEWS = (
    View(),
    View(1.1, is_mirrored=True),
    View(1.15, preprocess=skin_balanced),
    View(1.3, is_mirrored=True, preprocess=brightened),
    View(1.15, 0.5, is_mirrored=True),
    View(1.3, -0.5, preprocess=skin_balanced),
)


class SearchPass(NamedTuple):
    region: Region
    preprocess: Preprocess = plain
    least_score: float = THRIFTY


class Found(NamedTuple):
    """A verified proposal: its best look, the view of that, and the evidence that it is a hand."""

    hand: Detection
    view: View
    evidence: float


def search_passes(pixels: Pixels) -> list[SearchPass]:
    """Those that find the most come first: the picture, then with room around it, then tiles."""
    whole = Region.whole(pixels)
    passes = [
        SearchPass(whole, plain, EAGER),
        SearchPass(whole.varied(2.0, -math.pi / 2, mirror=True), plain, EAGER),
        SearchPass(whole.varied(1.4, mirror=True), balanced, EAGER),
    ]
    # A smaller tile shows the detector nothing that the whole picture did not.
    if TILE * whole.side >= DETECTOR_SIZE:
        passes += map(SearchPass, _tiles(pixels))
    return passes


@dataclass(frozen=True)
class ImageSearch:
    """One picture, and the networks to examine it with."""

    pixels: Pixels
    networks: Networks
    # Proposals in which no look saw a hand. It grows, and frames of a video may share it.
    clutter: list[Proposal] = field(default_factory=list)
    # Likewise, those that were refused at all, such as faces. With None they are verified anew.
    refused: list[Proposal] | None = None

    def find(
        self,
        passes: Iterable[SearchPass],
        known: Sequence[Detection] = (),
        wanted: int = 1,
    ) -> list[Found]:
        """New hands, and better readings of those known, the surest first.

        It stops once `wanted` of them are sure, and beyond that many it gives only sure ones.
        """
        found: list[Found] = []
        for search_pass in passes:
            for proposal in self.propose(search_pass)[: MOST_PROPOSALS + len(known)]:
                sure = [it.hand for it in found if it.evidence >= SURE]
                least = search_pass.least_score if len(sure) < wanted else STRONG
                is_known = any(_is_of(proposal, hand) for hand in sure) or any(
                    _is_of(proposal, hand) and not _disputes(proposal, hand) for hand in known
                )
                dismissed = chain(self.clutter, self.refused or ())
                is_clutter = any(_repeats(proposal, it) for it in dismissed)
                if proposal.score >= least and not (is_known or is_clutter):
                    found.append(self.verify(proposal))
                    if found[-1].hand.presence < HINT:
                        self.clutter.append(proposal)
                    elif found[-1].evidence < ACCEPTED and self.refused is not None:
                        self.refused.append(proposal)
            found = _distinct(found, known)
            if sum(it.evidence >= SURE for it in found) >= wanted:
                break
        return [it for rank, it in enumerate(found) if rank < wanted or it.evidence >= SURE]

    def propose(self, search_pass: SearchPass) -> list[Proposal]:
        region, preprocess, _ = search_pass
        square = preprocess(region.cut(self.pixels, DETECTOR_SIZE, is_padded_black=True))
        return [
            Proposal(region.place_square(inner), score)
            for inner, score in self.networks.detect(square)
        ]

    def verify(self, proposal: Proposal) -> Found:
        """Look in one view after another, each centred on the best so far, until two agree."""
        looks: list[tuple[Detection, View]] = []
        region, presence = proposal.region, 0.0
        views = list(VIEWS)
        while views:
            view = views.pop(0)
            looks.append((self.look(region, view), view))
            looks.sort(key=lambda it: -it[0].presence)
            best, *others = (hand for hand, _ in looks)
            presence = max((_confirmation(best, it) for it in others), default=0.0)
            is_hopeless = best.presence < (FAINT if others else HINT) and proposal.score < STRONG
            if is_hopeless or (best.presence >= PERFECT and presence >= CONFIRMED):
                break
            if looks[0][1] is view and view in VIEWS and view.preprocess is not plain:
                # Perhaps only this light shows the hand, so the same light is to confirm it.
                views.insert(0, view._replace(is_mirrored=not view.is_mirrored))
            region = best.region if best.presence >= HINT else region
        palm = DETECTOR_WEIGHT * _log_odds(proposal.score)
        if ACCEPTED - CLOSE_UP_GAIN <= _log_odds(presence) + palm < UNDOUBTED:
            weight = np.interp(best.span / max(self.pixels.shape), SPANS, CLOSE_UP_WEIGHTS)
            palm += float(weight) * (DETECTOR_WEIGHT * _log_odds(self.close_up_score(best)) - palm)
        return Found(*looks[0], _log_odds(presence) + palm)

    def look(self, region: Region, view: View) -> Detection:
        square = region.varied(view.scale, view.turn, view.is_mirrored)
        seen = self.networks.landmarks(view.preprocess(square.cut(self.pixels, LOOK_SIZE)))
        seen = square.place(seen)
        return seen if seen.share_inside(self.pixels) >= LEAST_INSIDE else replace(seen, presence=0)

    def close_up_score(self, hand: Detection) -> float:
        """The detector's score for a hand that it is shown upright, mirrored and large."""
        proposals = self.propose(SearchPass(hand.region.varied(CLOSE_UP, mirror=True)))
        return max((it.score for it in proposals if _is_of(it, hand)), default=LEAST_SCORE)


def _confirmation(best: Detection, other: Detection) -> float:
    """The presence of a second look, and less if its joints lie elsewhere."""
    return other.presence * math.sqrt(min(1.0, AGREEMENT / max(other.distance(best), 1e-9)))


def _log_odds(chance: float) -> float:
    return math.log((chance + 0.001) / (1.001 - chance))


def _is_of(proposal: Proposal, hand: Detection) -> bool:
    own, proposed = hand.region, proposal.region
    return math.hypot(own.x - proposed.x, own.y - proposed.y) < SAME_SQUARE * own.side


def _repeats(proposal: Proposal, earlier: Proposal) -> bool:
    one, other = proposal.region, earlier.region
    is_there = math.hypot(one.x - other.x, one.y - other.y) < SAME_SQUARE / 2 * other.side
    return is_there and _is_alike(one, other) and proposal.score < earlier.score + SURER


def _is_alike(one: Region, other: Region) -> bool:
    is_aligned = abs(math.remainder(one.turn - other.turn, math.tau)) < OTHER_TURN
    return is_aligned and 1 / OTHER_SIZE < one.side / other.side < OTHER_SIZE


def _disputes(proposal: Proposal, hand: Detection) -> bool:
    return hand.presence < PERFECT and not _is_alike(proposal.region, hand.region)


def _distinct(found: Iterable[Found], known: Sequence[Detection]) -> list[Found]:
    """Those that are accepted, each hand once, the surest first."""
    kept: list[Found] = []
    for one in sorted(found, key=lambda it: -it.evidence):
        others = [it for it in known if it.presence >= one.hand.presence] + [it.hand for it in kept]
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
