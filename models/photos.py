"""The real photos that are learnt from, with the landmarks that Google's networks see in them."""

import csv
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from handmorra.resources import data_path
from handmorra.tracking.networks import DETECTOR_SIZE, LOOK_SIZE, SHIPPED_MODEL, MediaPipeNetworks
from handmorra.tracking.regions import Detection, Region
from models.subjects import PALM, Subject

# No weight is fitted on these. The first three are kept for measuring. HaGRID's licence adds
# conditions that the share-alike sources forbid.
LEFT_OUT = ("nayak_counting", "moroney_cgi", "karaage_janken", "hagrid")
# A source is drawn by the root of its size, times this where its views are those of real play.
BOOSTS = {"pairs_rps": 4.0, "lebanese_counting": 1.5, "rps_cv": 1.5}
# The poses that each of the manifest's gestures may be. Any other is a pose of its own name.
POSES_OF = {"well": ("ring", "tube"), "none": ("other",)}
# The sources give these no gesture: four fingers, two held together, and three that may be
# scissors with the thumb out, or an OK sign.
POSES_OF_COUNT = {"4": ("four",), "2": ("scissors",), "3": ("scissors", "ring", "other")}
# The landmark network's presence from which its landmarks serve as labels, and from which they
# need no second look.
PRESENT, PLAIN = 0.8, 0.97
FINGERS = [[0, 1, 2, 3, 4], *([0, *range(first, first + 4)] for first in (5, 9, 13, 17))]


@dataclass(frozen=True)
class Photo:
    path: Path
    source: str
    person: str
    gesture: str
    fingers: str

    @property
    def labels(self) -> tuple[tuple[str, ...], int | None]:
        """The poses that it may be, and its count."""
        poses = POSES_OF.get(self.gesture, (self.gesture,))
        count = int(self.fingers) if self.fingers else None
        return poses if self.gesture else POSES_OF_COUNT.get(self.fingers, ()), count


def manifest(data: Path) -> list[Photo]:
    folder = data / "photos"
    with (folder / "manifest.csv").open(encoding="utf-8", newline="") as file:
        return [
            Photo(
                folder / row["path"], row["source"], row["person"], row["gesture"], row["fingers"]
            )
            for row in csv.DictReader(file)
        ]


def faces(data: Path, held_out: bool) -> list[Path]:
    """The photos with no hand. Every second one is kept for measuring."""
    return sorted((data / "photos" / "no_hand").glob("*.jpg"))[int(held_out) :: 2]


def photographed(data: Path) -> list[Subject]:
    """Every photo in which a hand is found, and then the faces."""
    subjects, networks = [], MediaPipeNetworks(data_path(SHIPPED_MODEL))
    for photo in manifest(data):
        if photo.source in LEFT_OUT:
            continue
        pixels = cv2.imread(str(photo.path))
        if hand := _hand_in(pixels, networks):
            mask = _hand_mask(pixels, hand.points[:, :2])
            known = (hand.points, *photo.labels, None, hand.world)
            subjects.append(Subject.of(pixels, mask, photo.source, *known))
    networks.close()
    for path in faces(data, held_out=False):
        pixels = cv2.imread(str(path))
        subjects.append(Subject.of(pixels, pixels[..., 0] * 0, "no_hand"))
    return subjects


def shares(subjects: list[Subject]) -> np.ndarray:
    """How often each is drawn."""
    sizes = Counter(it.source for it in subjects)
    weights = np.array([BOOSTS.get(it.source, 1) / sizes[it.source] ** 0.5 for it in subjects])
    return weights / weights.sum()


def _hand_in(pixels: np.ndarray, networks: MediaPipeNetworks) -> Detection | None:
    whole = Region.whole(pixels)
    for view in (whole, whole.varied(1.6, mirror=True), whole.varied(1.2, np.pi / 2)):
        for proposal in networks.detect(view.cut(pixels, DETECTOR_SIZE, is_padded_black=True))[:2]:
            square = view.place_square(proposal.region)
            hand = square.place(networks.landmarks(square.cut(pixels, LOOK_SIZE)))
            if hand.presence < PLAIN:
                hand = hand.region.place(networks.landmarks(hand.region.cut(pixels, LOOK_SIZE)))
            if hand.presence >= PRESENT:
                return hand
    return None


def _hand_mask(pixels: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The skeleton, grown into the pixels nearby whose colour is more like its than the room's."""
    palm = max(np.ptp(points[PALM], axis=0).max(), np.ptp(points, axis=0).max() / 2)
    core = _skeleton(pixels, points, 0.1 * palm)
    near = _skeleton(pixels, points, 0.42 * palm)
    arm = points[0] - points[9]
    elbow = points[0] + 3 * palm * arm / max(np.linalg.norm(arm), 1)
    ends = np.array([points[0] + (elbow - points[0]) / 8, elbow]).astype(np.int32)
    cv2.polylines(near, [ends], False, 255, max(int(1.2 * palm), 1))
    colours = cv2.cvtColor(pixels, cv2.COLOR_BGR2YCrCb)
    bins, ranges = [12, 40, 40], [0, 256] * 3
    skin, room = (
        cv2.calcHist([colours], [0, 1, 2], where, bins, ranges) / max(np.count_nonzero(where), 1)
        for where in (_skeleton(pixels, points, 0.14 * palm), ~near)
    )
    is_skin = np.where(skin >= 0.7 * room, 255, 0).astype(np.uint8)
    cells = (colours.astype(np.uint16) * np.array(bins, np.uint16)) >> 8
    mask = (is_skin[cells[..., 0], cells[..., 1], cells[..., 2]] & near) | core
    smooth = int(palm / 30) * 2 + 3
    return cv2.blur(cv2.medianBlur(mask, smooth), (3, 3))


def _skeleton(pixels: np.ndarray, points: np.ndarray, width: float) -> np.ndarray:
    drawn, joints = np.zeros(pixels.shape[:2], np.uint8), points.round().astype(np.int32)
    outline = cv2.convexHull(joints[PALM])
    cv2.fillConvexPoly(drawn, outline, 255)
    cv2.polylines(drawn, [outline], True, 255, max(int(width), 1))
    cv2.polylines(drawn, [joints[it] for it in FINGERS], False, 255, max(int(width), 1))
    return drawn
