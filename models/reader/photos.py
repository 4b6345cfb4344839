"""The labelled photos, as the real tracker sees them. Tracking is slow, so it is cached."""

import csv
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import cv2
import numpy as np

from handmorra.devices.media.pictures import read_picture
from handmorra.hands.classify.features import landmarks_of
from handmorra.hands.hand import Points
from handmorra.tracking.networks import MediaPipeNetworks
from handmorra.tracking.tracker import Tracker
from models.reader.examples import LANDMARKS_ONLY, PHOTO, SPOILED, Examples
from models.reader.spoiling import spoiled_looks

# Spoiled copies of each photo. The sources with the most varied views get more.
COPIES = 1
VARIED_COPIES = {"pairs_rps": 3, "tz28_chinese": 2}


@dataclass(frozen=True)
class Photo:
    path: Path
    source: str
    person: str
    gesture: str
    fingers: str


class Photos:
    def __init__(self, data: Path, cache: Path) -> None:
        self._folder, self._cache = data / "photos", cache
        cv2.setNumThreads(1)
        with (self._folder / "manifest.csv").open(encoding="utf-8", newline="") as file:
            self.manifest = [
                Photo(
                    self._folder / r["path"], r["source"], r["person"], r["gesture"], r["fingers"]
                )
                for r in csv.DictReader(file)
            ]

    def found(self) -> Examples:
        """The playing hand of each photo in which one is found."""
        return self._cached("found", PHOTO, lambda: self._find(1, mirrored=False))

    def mirrored(self, every: int) -> Examples:
        return self._cached(f"mirrored{every}", PHOTO, lambda: self._find(every, mirrored=True))

    def spoiled(self) -> Examples:
        return self._cached("spoiled", SPOILED, self._spoil)

    def landmarks_only(self) -> Examples:
        """The hands that come without their photos."""
        with np.load(self._folder / "more_landmarks.npz", allow_pickle=False) as more:
            aspect = more["size"][:, 0] / more["size"][:, 1]
            image = more["image"] * np.stack([aspect, aspect**0, aspect], axis=1)[:, None]
            return Examples(
                np.stack([image, more["world"]], axis=1).astype(np.float64),
                np.full(len(image), LANDMARKS_ONLY),
                more["source"],
                np.full(len(image), -1),
                more["gesture"],
                more["fingers"],
            )

    def _find(self, every: int, mirrored: bool) -> Iterator[tuple[int, Points]]:
        with Tracker() as tracker:
            for row in range(0, len(self.manifest), every):
                pixels = read_picture(self.manifest[row].path)
                if hands := tracker.find(cv2.flip(pixels, 1) if mirrored else pixels):
                    yield row, landmarks_of(hands[0])

    def _spoil(self) -> Iterator[tuple[int, Points]]:
        found, networks = self.found(), MediaPipeNetworks()
        try:
            for row, landmarks in zip(found.row.tolist(), found.landmarks, strict=True):
                photo, chance = self.manifest[row], np.random.default_rng(row)
                pixels = read_picture(photo.path)
                for _ in range(VARIED_COPIES.get(photo.source, COPIES)):
                    for seen in spoiled_looks(networks, pixels, landmarks[0] * len(pixels), chance):
                        yield row, seen
        finally:
            networks.close()

    def _cached(
        self, name: str, origin: str, track: Callable[[], Iterator[tuple[int, Points]]]
    ) -> Examples:
        path = self._cache / f"{name}.npz"
        if not path.exists():
            print(f"Tracking the photos for {path}. This takes some minutes.", flush=True)
            rows, landmarks = zip(*track(), strict=True)
            photos = [self.manifest[row] for row in rows]
            examples = Examples(
                np.array(landmarks),
                np.full(len(rows), origin),
                np.array([photo.source for photo in photos]),
                np.array(rows),
                np.array([photo.gesture for photo in photos]),
                np.array([photo.fingers for photo in photos]),
            )
            self._cache.mkdir(parents=True, exist_ok=True)
            np.savez(path, **asdict(examples))
        with np.load(path, allow_pickle=False) as file:
            return Examples(**file)
