"""A picture with its time, in one form, and the interface of whatever gives such pictures."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from handmorra.devices.libraries import DOCTOR_KNOWS, first_line, system_remedy
from handmorra.errors import HandmorraError

if TYPE_CHECKING:
    from handmorra.devices.camera.listing import ListedCamera

Pixels = NDArray[np.uint8]

# Samples along each side of a picture, enough to judge the light in a room.
LIGHT_GRID = 16

# Pixels. The hand networks see 224 at most, so a larger frame only costs time and memory.
MAX_SIDE = 1280


@dataclass(frozen=True, eq=False)
class Frame:
    # Seconds, on the source's clock.
    t: float
    # Rows of BGR pixels, contiguous and unmirrored.
    pixels: Pixels


class FrameSource(ABC):
    """Frames and the clock that stamps them: a camera, or a video file."""

    # Whether the frames show the present. A live source can neither wait nor start again.
    is_live = False
    # Seconds for which a match waits for a frame before it goes on without one.
    max_lag = math.inf
    # Whether the clock stands still.
    is_held = False
    # The camera that it is using, if any.
    listing: "ListedCamera | None" = None

    @property
    @abstractmethod
    def now(self) -> float:
        """The present, in seconds. A frame is due once this has reached its time."""

    @property
    def trouble(self) -> str | None:
        """Why no frames come, and the remedy."""
        return None

    @property
    def warning(self) -> str | None:
        """A flaw that does not stop it. It may show only after some frames."""
        return None

    @property
    def alternatives(self) -> Sequence["ListedCamera"]:
        """The cameras to offer if it has trouble, the likeliest first."""
        return ()

    @abstractmethod
    def frames(self) -> Iterator[Frame]:
        """Block for each next frame, until the source ends or is closed."""

    def hold(self, is_held: bool) -> None:
        """Stop or start the clock, if it is one that can be stopped."""

    def set_clock(self, t: float) -> None:
        """Move the clock, if it is one that can be moved."""

    @abstractmethod
    def close(self) -> None:
        """Release the source, without waiting for its driver."""

    def join(self) -> None:
        """After `close`, wait a little for the device to be free."""


def samples_of(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    return pixels[:: max(1, height // LIGHT_GRID), :: max(1, width // LIGHT_GRID)]


def light_of(pixels: Pixels) -> float:
    """The mean brightness, from 0 (black) to 1 (white)."""
    return float(samples_of(pixels).mean()) / 255


def load_opencv() -> ModuleType:
    """The cv2 module, or HandmorraError with the remedy."""
    try:
        import cv2

        cv2.VideoCapture  # noqa: B018 (removing one of two OpenCV installs leaves an empty cv2)
    except (ImportError, AttributeError, OSError) as error:
        cause = first_line(error)
        remedy = system_remedy(cause) or DOCTOR_KNOWS
        raise HandmorraError(f"OpenCV did not load ({cause}). {remedy}") from error
    return cv2


def fit_picture(pixels: Pixels, stretch: float = 1.0) -> Pixels:
    """Contiguous BGR of at most MAX_SIDE. `stretch` is a source pixel's width over its height."""
    cv2 = load_opencv()
    if pixels.ndim == 2 or pixels.shape[2] == 1:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
    height, width = pixels.shape[:2]
    scale = min(1.0, MAX_SIDE / max(width * stretch, height))
    size = (max(1, round(width * stretch * scale)), max(1, round(height * scale)))
    if size != (width, height):
        # Averaging areas is several times slower, and only needed past a halving.
        method = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
        pixels = cv2.resize(pixels, size, interpolation=method)
    return np.ascontiguousarray(pixels[:, :, :3])


def mirrored(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """Flipped left to right and stretched to `size`, in BGRA like a window's own pixels."""
    cv2 = load_opencv()
    # Flipping and converting are done at the smaller of the two sizes.
    if size[0] <= pixels.shape[1]:
        return cv2.flip(cv2.cvtColor(cv2.resize(pixels, size), cv2.COLOR_BGR2BGRA), 1)
    return cv2.resize(cv2.flip(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), 1), size)
