"""One try at finding a hand: where to look, in what light, and whether to believe the result."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Points
from handmorra.tracking.networks import LOOK_SIZE, DetectorThresholds, Networks
from handmorra.tracking.preprocess import Preprocess, plain
from handmorra.tracking.regions import Detection, Region

QUARTER = math.pi / 2
# Pixels a side: twice the palm detector's input, so that it averages and skips none.
SEARCH_SIZE = 384
# Neighbouring tiles share at least this much of their side, so a small hand is whole in one.
TILE_OVERLAP = 0.2
# A look with less presence than this is not worth another.
HINT = 0.05
# Two looks in a row below this show that a lead is nothing.
FAINT = 0.5
# Presence that leaves no doubt, and ends a search.
SURE = 0.93
# A chin or an ear passes for a small fist far more easily than anything does for a large hand. So
# the presence needed falls, from SURE to LIKELY, between these shares of the picture's longer side.
LIKELY = 0.65
SMALL, LARGE = 0.1, 0.25
# Looks that a lead gets to settle on a hand.
MOST_LOOKS = 5
# Joints of two looks that lie this near, in spans, agree. On a face or a sleeve they seldom do.
AGREEMENT = 0.1
# The share of a hand's joints that must be in the picture. The rest are the network's guess.
LEAST_INSIDE = 0.4


@dataclass(frozen=True)
class SearchPass:
    region: Region
    preprocess: Preprocess = plain
    # Skip the palm detector, and take the square to hold one hand. The landmark network sees
    # hands that the detector does not: edge-on, against the light, or filling the picture.
    is_direct: bool = False


def tiles(pixels: Pixels, share: float) -> Iterator[Region]:
    """Overlapping squares that cover the picture, each `share` of its longer side."""
    height, width = pixels.shape[:2]
    side = share * max(width, height)

    def centres(length: int) -> list[float]:
        steps = math.ceil((length - side) / (side * (1 - TILE_OVERLAP)) - 1e-6)
        if steps < 1:
            return [length / 2]
        return np.linspace(side / 2, length - side / 2, steps + 1).tolist()

    return (Region(x, y, side) for y in centres(height) for x in centres(width))


@dataclass(frozen=True)
class ImageSearch:
    """One picture, and the networks to examine it with."""

    pixels: Pixels
    networks: Networks

    def look(self, region: Region, preprocess: Preprocess) -> Detection:
        seen = region.place(self.networks.landmarks(preprocess(region.cut(self.pixels, LOOK_SIZE))))
        return seen if seen.share_inside(self.pixels) >= LEAST_INSIDE else replace(seen, presence=0)

    def share_of(self, hand: Detection) -> float:
        return hand.span / max(self.pixels.shape)

    def is_likely(self, hand: Detection) -> bool:
        return bool(hand.presence >= np.interp(self.share_of(hand), (SMALL, LARGE), (SURE, LIKELY)))

    def leads(
        self, attempt: SearchPass, thresholds: DetectorThresholds, known: Sequence[Detection]
    ) -> list[Detection]:
        """What may be hands, other than those known."""
        region, preprocess = attempt.region, attempt.preprocess
        if attempt.is_direct:
            seen = self.look(region, preprocess)
            leads = [seen] if seen.presence >= HINT else []
        else:
            square = preprocess(region.cut(self.pixels, SEARCH_SIZE))
            for hand in known:
                _paint_out(square, region.locate(hand.points))
            leads = [region.place(seen) for seen in self.networks.detect(square, thresholds)]
        return [lead for lead in leads if not any(map(lead.is_same_hand, known))]

    def settle(self, lead: Detection, preprocess: Preprocess, looks: int = MOST_LOOKS) -> Detection:
        """Recentre on a lead, by turns in a mirror, while that improves it.

        Its presence becomes the lesser of two looks in a row, and less if they disagree.
        """
        best, last = replace(lead, presence=0), None
        for count in range(looks):
            seen = self.look((last or lead).region.varied(mirror=count % 2 == 1), preprocess)
            if last:
                agreement = min(1.0, AGREEMENT / max(seen.distance(last), 1e-9))
                presence = min(seen.presence, last.presence) * math.sqrt(agreement)
                if presence > best.presence:
                    best = replace(max(seen, last, key=lambda it: it.presence), presence=presence)
                if best.presence >= SURE or max(seen.presence, last.presence) < FAINT:
                    break
            elif seen.presence < HINT:
                break
            last = seen
        return best


def _paint_out(square: Pixels, points: Points) -> None:
    """Hide a known hand, so that the search spends nothing on it and cannot report it again."""
    import cv2

    outline = cv2.convexHull((points * len(square)).astype(np.int32))
    margin = int(np.ptp(outline, axis=0).max()) // 5 + 1
    grey = (110, 110, 110)
    cv2.fillConvexPoly(square, outline, grey)
    cv2.polylines(square, [outline], True, grey, min(margin, len(square)))
