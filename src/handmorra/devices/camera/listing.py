"""The cameras that the system knows of, by name, and opening one in the way each system needs."""

import contextlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from handmorra.devices.frame import load_opencv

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
# The raw nodes of Intel's image processors. There are dozens, and none gives OpenCV a picture.
_RAW_NODE = re.compile(r"ISYS Capture|\bipu\d\b.*(?:csi2|cio2|imgu|capture)", re.IGNORECASE)
# A dead camera takes four seconds to give up on, so a search tries no more than this many.
MOST_TRIED = 6

# Every webcam gives this at its full rate, even uncompressed over USB 2, where 720p falls to 9 fps.
WIDTH, HEIGHT = 640, 480


@dataclass(frozen=True)
class ListedCamera:
    # What `--source` takes.
    number: int
    name: str = ""
    # On macOS, the model id, such as "iPhone14,2". A phone's name is whatever its owner chose.
    model: str = ""

    def __str__(self) -> str:
        return f"{self.number} ({self.name})" if self.name else str(self.number)

    @property
    def is_infrared(self) -> bool:
        return bool(_INFRARED.search(self.name))

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))

    @property
    def is_phone(self) -> bool:
        return bool(re.search("iPhone|iPad", self.model or self.name))

    def without_owner(self) -> "ListedCamera":
        """For a report that others read. Any name may hold its owner's, so only a kind is left."""
        kinds = {"infrared": self.is_infrared, "virtual": self.is_virtual, "iPhone": self.is_phone}
        return ListedCamera(self.number, ", ".join(kind for kind in kinds if kinds[kind]))


def list_cameras() -> list[ListedCamera]:
    """By number. Where two backends disagree on a number, the first one counts."""
    cameras: dict[int, ListedCamera] = {}
    for backend in BACKENDS.get(sys.platform, ()):
        # Windows N has no Media Foundation. A camera opens without its name.
        with contextlib.suppress(Exception):
            code = getattr(load_opencv(), backend)
            from cv2_enumerate_cameras import enumerate_cameras

            for it in enumerate_cameras(code):
                name = " ".join((it.name or "unnamed").split())
                cameras.setdefault(it.index, ListedCamera(it.index, name, _model_of(it.path)))
    return [it for _, it in sorted(cameras.items()) if not _RAW_NODE.search(it.name)]


def _model_of(unique_id: str | None) -> str:
    with contextlib.suppress(ImportError, AttributeError):  # Only macOS has this.
        from AVFoundation import AVCaptureDevice

        return str(AVCaptureDevice.deviceWithUniqueID_(unique_id).modelID())
    return ""


def draws_reactions() -> bool:
    """Whether macOS, from 14 on, answers a held V sign by drawing balloons into the frames."""
    with contextlib.suppress(ImportError, AttributeError):
        from AVFoundation import AVCaptureDevice

        return bool(AVCaptureDevice.reactionEffectGesturesEnabled())
    return False


def best_first(cameras: list[ListedCamera]) -> list[ListedCamera]:
    """The few that are worth a try, the likeliest first, as far as names and models tell."""
    stems = [re.sub(r"\d", "", it.name) for it in cameras]

    def rank(it: ListedCamera) -> tuple[int, ...]:
        # Two webcams may be alike. More of one name are one chip's nodes.
        is_node = stems[: cameras.index(it)].count(re.sub(r"\d", "", it.name)) > 1
        is_built_in = re.search("FaceTime|MacBook|iMac", it.model)
        return is_node, it.is_infrared, it.is_virtual, it.is_phone, not is_built_in, it.number

    return sorted(cameras, key=rank)[:MOST_TRIED]


def number_of(name: str, was: int, cameras: list[ListedCamera]) -> int:
    """The number that a chosen camera has now. Plugging in another can change it."""
    numbers = [it.number for it in cameras if it.name == name]
    return numbers[0] if numbers and was not in numbers else was


# A `cv2.VideoCapture`, of which a camera needs only `isOpened`, `read` and `release`.
Capture = Any


class CaptureOpener:
    """Opens one camera, time after time. The result may be a capture that did not open.

    Raises PermissionError if Linux keeps this account from it.
    """

    def __init__(self, system: str = sys.platform, nodes: Path = Path("/dev")) -> None:
        self._backends = BACKENDS.get(system, ("CAP_ANY",))
        self._last_tried = ""
        self._nodes = nodes if system == "linux" else None

    def __call__(self, number: int) -> Capture:
        cv2 = load_opencv()
        backends = self._backends
        # The last one hung, or opened and gave nothing, so another goes first.
        if self._last_tried == backends[0]:
            backends = backends[::-1]
        for backend in backends:
            self._last_tried = backend
            capture = cv2.VideoCapture(number, getattr(cv2, backend))
            if capture.isOpened():
                # Each `set` can restart the stream, and most cameras start at this size anyway.
                if capture.get(cv2.CAP_PROP_FRAME_WIDTH) != WIDTH:
                    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
                    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
                return capture
            capture.release()
        self._last_tried = ""
        node = self._nodes and self._nodes / f"video{number}"
        if node and node.exists() and not os.access(node, os.R_OK | os.W_OK):
            raise PermissionError
        return capture

    def keep_backend(self) -> None:
        """Stay with the backend that works. Another might number the cameras differently."""
        if self._last_tried:
            self._backends = (self._last_tried,)
