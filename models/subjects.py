"""A picture to learn from, photographed or rendered, with what is known of the hand in it."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import cv2
import numpy as np

T = TypeVar("T")

CACHE = Path(__file__).parent / "cache"
PALM = [0, 1, 2, 5, 9, 13, 17]
QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 95]


@dataclass(frozen=True, eq=False)
class Subject:
    # JPEGs of the picture, and of a mask of the hand and arm. Tens of thousands fit in memory so.
    picture: np.ndarray
    mask: np.ndarray
    source: str
    # The 21 joints, in pixels on all three axes. None where there is no hand.
    points: np.ndarray | None = None
    # The poses that it may be, or none if that is not known.
    poses: tuple[str, ...] = ()
    count: int | None = None
    # Which fingers are out, thumb first. Only a render knows.
    out: tuple[bool, ...] | None = None
    # MediaPipe's world landmarks. Only a photo has them.
    world: np.ndarray | None = None

    @classmethod
    def of(cls, pixels: np.ndarray, mask: np.ndarray, *known: object) -> Self:
        return cls(*(cv2.imencode(".jpg", it, QUALITY)[1] for it in (pixels, mask)), *known)

    @property
    def pixels(self) -> np.ndarray:
        """Blue, green, red and the mask."""
        parts = (cv2.imdecode(it, cv2.IMREAD_UNCHANGED) for it in (self.picture, self.mask))
        return cv2.merge(list(parts))


def cached(path: Path, make: Callable[[], T]) -> T:
    """What `make` gives, kept in a file of our own for the next run."""
    if not path.exists():
        print(f"Making {path}. This takes some minutes.", flush=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())
