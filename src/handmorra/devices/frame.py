"""A picture with its time, and the interface of whatever gives such pictures."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from handmorra.devices.camera.listing import ListedCamera

Pixels = NDArray[np.uint8]

# Samples along each side of a picture, enough to judge the light in a room.
LIGHT_GRID = 16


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
        return

    def set_clock(self, t: float) -> None:
        """Move the clock, if it is one that can be moved."""
        return

    @abstractmethod
    def close(self) -> None:
        """Release the source, without waiting for its driver."""

    def join(self) -> None:
        """After `close`, wait a little for the device to be free."""
        return


def samples_of(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    return pixels[:: max(1, height // LIGHT_GRID), :: max(1, width // LIGHT_GRID)]


def light_of(pixels: Pixels) -> float:
    """The mean brightness, from 0 (black) to 1 (white)."""
    return float(samples_of(pixels).mean()) / 255
