"""The hands in a single picture, with every second try."""

from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from handmorra.devices.frame import Pixels
from handmorra.tracking.networks import DetectorThresholds
from handmorra.tracking.preprocess import Preprocess, balanced, brightened, plain, skin_balanced
from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import LARGE, QUARTER, SURE, ImageSearch, SearchPass, tiles

# Almost any lead is worth a look, since each is checked before it counts.
THRESHOLDS = DetectorThresholds(most=2, least_palm=0.15, least_presence=0.01)
# A large, sure hand ends the search at once. A smaller one may be a bystander's, so beside it at
# least this many tries are made.
FEWEST_TRIES = 3
# Pixels. A smaller tile shows the palm detector nothing that the whole picture did not.
LEAST_TILE = 160
# Presence that no other view would improve on.
PERFECT = 0.995
# Scale, turn in radians and mirroring of the views in which a found hand is looked at again.
VIEWS = (
    (1.0, 0.0, False),
    (1.3, 0.0, True),
    (1.3, 0.0, False),
    (1.15, 0.5, True),
    (1.15, -0.5, False),
    (1.0, 0.0, True),
)
# The mean presence over those views that a doubtful hand needs. A face fades in most of them.
STEADY = 0.5
# With less presence than this, a hand may have been read pointing the wrong way.
UNDOUBTED = 0.98
TURNED_VIEWS = tuple((1.3, turn * QUARTER, turn == 2) for turn in (1, 2, 3))


class Found(NamedTuple):
    hand: Detection
    preprocess: Preprocess


def find_hands(
    image: ImageSearch, thresholds: DetectorThresholds = THRESHOLDS, most_tries: int | None = None
) -> list[Found]:
    """The largest first."""
    hands: list[Found] = []
    candidates = _candidates(image, thresholds, most_tries)
    for seen, preprocess in sorted(candidates, key=lambda it: -it.hand.presence):
        if any(seen.is_same_hand(it.hand) for it in hands):
            continue
        # Only where there is no sure hand is a doubtful one taken.
        if seen.presence >= SURE or (not hands and holds_up(image, seen, preprocess)):
            hands.append(Found(_best_view(image, seen, preprocess), preprocess))
    return sorted(hands, key=lambda it: -it.hand.span)


def _candidates(
    image: ImageSearch, thresholds: DetectorThresholds, most_tries: int | None
) -> list[Found]:
    found: list[Found] = []
    for count, attempt in enumerate(islice(_tries(image.pixels), most_tries)):
        sure = [hand for hand, _ in found if hand.presence >= SURE]
        if any(count >= FEWEST_TRIES or image.share_of(hand) >= LARGE for hand in sure):
            break
        for lead in image.leads(attempt, thresholds, sure):
            found.append(Found(image.settle(lead, attempt.preprocess), attempt.preprocess))
    return found


def holds_up(image: ImageSearch, hand: Detection, preprocess: Preprocess) -> bool:
    """Whether a hand short of SURE is believed."""
    if not image.is_likely(hand):
        return False
    return fmean(image.look(hand.region.varied(*it), preprocess).presence for it in VIEWS) >= STEADY


def _best_view(image: ImageSearch, hand: Detection, preprocess: Preprocess) -> Detection:
    """The view with the most presence has the best landmarks: better than their average."""
    best = hand
    for count, (scale, turn, mirror) in enumerate(VIEWS + TURNED_VIEWS):
        if best.presence >= (PERFECT if count < len(VIEWS) else UNDOUBTED):
            break
        seen = image.look(best.region.varied(scale, turn, mirror), preprocess)
        if seen.presence > best.presence and seen.is_same_hand(hand):
            best = seen
    return best


def _tries(pixels: Pixels) -> Iterator[SearchPass]:
    """Those that find the most come first."""
    whole = Region.whole(pixels)
    yield SearchPass(whole)
    # The palm detector misses a hand that fills the picture, unless there is room around it.
    yield SearchPass(whole.varied(1.7, mirror=True), brightened)
    yield SearchPass(whole.varied(2.4), skin_balanced)
    for turn in (0, -1, 1, 2):
        yield SearchPass(whole.varied(1.15, turn * QUARTER), skin_balanced, is_direct=True)
    yield SearchPass(whole.varied(1.1, mirror=True), balanced)
    yield SearchPass(whole.varied(1.6, QUARTER), skin_balanced)
    yield SearchPass(whole.varied(2.4, -QUARTER, mirror=True), plain)
    for scale, offset in ((0.75, 0.5), (1.7, 0.5), (0.6, 0)):
        for turn in range(4):
            region = whole.varied(scale, (turn + offset) * QUARTER, mirror=True)
            yield SearchPass(region, brightened, is_direct=True)
    for share in (0.56, 0.3):
        if share * whole.side >= LEAST_TILE:
            yield from (SearchPass(tile, brightened) for tile in tiles(pixels, share))
