"""The cameras that the system knows of, by name. None of them is opened."""

import re
import sys
from dataclasses import dataclass

from handmorra.devices.opencv import load_opencv

# OpenCV's ways to a camera, in the order in which they are tried.
BACKENDS: dict[str, tuple[str, ...]] = {
    "win32": ("CAP_MSMF", "CAP_DSHOW"),
    "darwin": ("CAP_AVFOUNDATION",),
    "linux": ("CAP_V4L2",),
}
# Linux cuts a name at 31 characters, which leaves "Integrated I" of many an infrared camera.
_INFRARED = re.compile(r"(?<![a-z])ir(?![a-z])|infrared|depth|: integrated i$", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"virtual|loopback|dummy|\bobs\b|\bndi\b|vcam|broadcast|snap camera|manycam|droidcam|epoccam"
    r"|iriun|mmhmm|\bcamo\b|webcam utility|desk view",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ListedCamera:
    # What `--source` takes.
    number: int
    name: str = ""

    def __str__(self) -> str:
        return f"{self.number} ({self.name})" if self.name else str(self.number)

    @property
    def is_infrared(self) -> bool:
        return bool(_INFRARED.search(self.name))

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))


def list_cameras() -> list[ListedCamera]:
    """By number. Where two backends disagree on a number, the first one counts."""
    names: dict[int, str] = {}
    for backend in BACKENDS.get(sys.platform, ()):
        try:
            code = getattr(load_opencv(), backend)
            from cv2_enumerate_cameras import enumerate_cameras

            names = {it.index: it.name or "unnamed" for it in enumerate_cameras(code)} | names
        except Exception:  # Windows N has no Media Foundation. A camera opens without its name.
            continue
    return [ListedCamera(number, " ".join(name.split())) for number, name in sorted(names.items())]


def best_first(cameras: list[ListedCamera]) -> list[ListedCamera]:
    """As far as names tell: real colour cameras, then virtual ones, then infrared ones."""
    return sorted(cameras, key=lambda it: (it.is_infrared, it.is_virtual, it.number))


def number_of(name: str, was: int, cameras: list[ListedCamera]) -> int:
    """The number that a chosen camera has now. Plugging in another can change it."""
    numbers = [it.number for it in cameras if it.name == name]
    return numbers[0] if numbers and was not in numbers else was
