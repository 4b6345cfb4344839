"""Each photo's hand in several views and lights, with the landmark network's pooled features."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from handmorra.devices.media.pictures import Pixels, read_picture
from handmorra.hands.hand import Points
from handmorra.tracking.networks import LOOK_SIZE, MediaPipeNetworks
from handmorra.tracking.regions import Detection, Region
from models.palm.light import blended, relit_skin, spoiled_room
from models.palm.subjects import hand_mask
from models.reader.photos import Photos

# Spoiled copies of each photo. The sources with the most varied views get more.
COPIES = {"pairs_rps": 6, "tz28_chinese": 3} | dict.fromkeys(
    ("rps_cv", "hagrid", "davidlee_asl", "lebanese_counting", "karaage_janken", "moroney_cgi"), 2
)
# Pixels a side of the square that is spoiled, and its side in the hand's own regions.
SIZE = 256
ROOM = 1.4
# A view is the photo as it is, its mirror image, or a spoiled copy.
PLAIN, MIRRORED, SPOILED = range(3)


@dataclass(frozen=True)
class Views:
    """One row for each view."""

    # The photo's line in the manifest.
    row: NDArray[np.int64]
    kind: NDArray[np.int64]
    # Views by (image, world) by 21 by 3.
    landmarks: Points
    presence: Points
    features: NDArray[np.float16]


def load_views(photos: Photos, cache: Path) -> Views:
    """They take about ten minutes on one core, and are cached."""
    path = cache / "views.npz"
    if not path.exists():
        columns = map(np.array, zip(*_look_at_all(photos), strict=True))
        np.savez(path, **vars(Views(*columns)))
    with np.load(path, allow_pickle=False) as file:
        return Views(**file)


def _look_at_all(photos: Photos) -> Iterator[tuple[object, ...]]:
    found, networks = photos.found(), MediaPipeNetworks()
    try:
        for row, (points, world) in zip(found.row.tolist(), found.landmarks, strict=True):
            photo, chance = photos.manifest[row], np.random.default_rng(row)
            pixels = read_picture(photo.path)
            hand = Detection(points * len(pixels), world, 0.5, 1.0)
            for kind, picture, region in _views(pixels, hand, COPIES.get(photo.source, 1), chance):
                seen = region.place(networks.landmarks(region.cut(picture, LOOK_SIZE)))
                features = np.asarray(seen.features, np.float16)
                yield row, kind, np.array([seen.points, seen.world]), seen.presence, features
    finally:
        networks.close()


def _views(
    pixels: Pixels, hand: Detection, copies: int, chance: Generator
) -> Iterator[tuple[int, Pixels, Region]]:
    yield PLAIN, pixels, hand.region
    scale, turn = chance.uniform(0.95, 1.25), chance.normal(0, 0.15)
    yield MIRRORED, pixels, hand.region.varied(scale, turn, mirror=True)
    square = hand.region.varied(ROOM, chance.uniform(0, 2 * np.pi))
    points = (hand.points - (square.x, square.y, 0)) @ square.axes.T * SIZE / square.side + SIZE / 2
    cut = square.cut(pixels, SIZE)
    mask, light = (it.astype(np.float32) / 255 for it in (hand_mask(cut, points[:, :2]), cut))
    for _ in range(copies):
        skin = relit_skin(light, chance).astype(np.float32)
        spoiled = spoiled_room(blended(light, skin, mask), chance)
        # Squeezing a picture is much like seeing the hand at a slant.
        squeeze = chance.uniform(0.65, 1)
        region = replace(hand, points=points * (squeeze, 1, 1)).region
        across, down = chance.normal(0, 0.03 * region.side, 2)
        region = replace(region, x=region.x + across, y=region.y + down)
        region = region.varied(
            chance.uniform(0.9, 1.25), chance.normal(0, 0.2), chance.random() < 0.5
        )
        yield SPOILED, cv2.resize(spoiled, None, fx=squeeze, fy=1), region
