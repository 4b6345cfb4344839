"""Loading OpenCV, and giving its pictures one form."""

from types import ModuleType

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.devices.libraries import DOCTOR_KNOWS, first_line, system_remedy
from handmorra.errors import HandmorraError

# Pixels. The hand networks see 224 at most, so a larger frame only costs time and memory.
MAX_SIDE = 1280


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
