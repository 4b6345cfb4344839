"""The photos that are learnt from: each with its hand's landmarks, and a mask of hand and arm."""

import csv
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from handmorra.tracking.regions import Region

# Whole sources that no weight is fitted on. Of the photos with no hand, every second is left out.
HELD_OUT = ("nayak_counting", "moroney_cgi", "karaage_janken")
# A source is drawn by the root of its size, times this where its views are those of real play.
BOOSTS = {"pairs_rps": 4.0, "lebanese_counting": 1.5, "rps_cv": 1.5, "hagrid": 1.5}
# Pixels a side of the square around a head.
HEAD_SIZE = 160
PALM = [0, 1, 2, 5, 9, 13, 17]
FINGERS = [[0, 1, 2, 3, 4], *([0, *range(first, first + 4)] for first in (5, 9, 13, 17))]


@dataclass(frozen=True, eq=False)
class Subject:
    # Blue, green, red and the mask.
    pixels: np.ndarray
    # Pixels, 21 by 2. None where there is no hand.
    points: np.ndarray | None
    source: str


def manifest(data: Path) -> list[dict[str, str]]:
    with (data / "photos" / "manifest.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def faces(data: Path, held_out: bool) -> list[Path]:
    return sorted((data / "photos" / "no_hand").glob("*.jpg"))[int(held_out) :: 2]


def load_subjects(data: Path, labels: Path) -> list[Subject]:
    rows, subjects = manifest(data), []
    with np.load(labels, allow_pickle=False) as file:
        found = list(zip(file["row"], file["points"][..., :2], strict=True))
    for row, points in found:
        source = rows[row]["source"]
        if source not in HELD_OUT:
            pixels = cv2.imread(str(data / "photos" / rows[row]["path"]))
            subjects.append(Subject(np.dstack([pixels, hand_mask(pixels, points)]), points, source))
    return subjects


def load_faces(data: Path) -> list[Subject]:
    pictures = [cv2.imread(str(path)) for path in faces(data, held_out=False)]
    return [Subject(np.dstack([it, it[..., 0] * 0]), None, "no_hand") for it in pictures]


def cut_out_heads(subjects: list[Subject]) -> list[Subject]:
    """The faces that a Haar cascade finds clear of any hand, each under an oval mask."""
    cascade = cv2.CascadeClassifier(f"{cv2.data.haarcascades}haarcascade_frontalface_alt2.xml")
    mask = np.zeros((HEAD_SIZE, HEAD_SIZE), np.uint8)
    cv2.ellipse(
        mask, ((HEAD_SIZE / 2, HEAD_SIZE / 2), (0.55 * HEAD_SIZE, 0.8 * HEAD_SIZE), 0), 255, -1
    )
    heads = []
    for subject in subjects:
        pixels = np.ascontiguousarray(subject.pixels[..., :3])
        for x, y, side, _ in cascade.detectMultiScale(pixels, 1.15, minSize=(40, 40)):
            square = Region(x + side / 2, y + side / 2, 1.6 * side).cut(subject.pixels, HEAD_SIZE)
            if not (square[..., 3] & mask).any():
                heads.append(
                    Subject(
                        np.dstack([square[..., :3], cv2.blur(mask, (5, 5))]), None, subject.source
                    )
                )
    return heads


def shares(subjects: list[Subject]) -> np.ndarray:
    """How often each is drawn."""
    sizes = Counter(it.source for it in subjects)
    weights = np.array([BOOSTS.get(it.source, 1) / sizes[it.source] ** 0.5 for it in subjects])
    return weights / weights.sum()


def hand_mask(pixels: np.ndarray, points: np.ndarray) -> np.ndarray:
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
