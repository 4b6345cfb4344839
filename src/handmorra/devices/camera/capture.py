"""Opening a camera through OpenCV, in the way that each system needs."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any, Protocol

from handmorra.devices.camera.listing import BACKENDS
from handmorra.devices.native_log import hushed
from handmorra.devices.opencv import load_opencv
from handmorra.errors import HandmorraError

# Every webcam gives this at its full rate, even uncompressed over USB 2, where 720p falls to 9 fps.
WIDTH, HEIGHT = 640, 480


class Capture(Protocol):
    """The part of `cv2.VideoCapture` that a camera needs."""

    def isOpened(self) -> bool: ...

    def read(self) -> tuple[bool, Any]: ...

    def release(self) -> None: ...


class CaptureOpener:
    """Opens one camera, time after time. The result may be a capture that did not open."""

    def __init__(self, system: str = sys.platform, nodes: Path = Path("/dev")) -> None:
        self._backends = BACKENDS.get(system, ("CAP_ANY",))
        self._last_tried = ""
        self._nodes = nodes if system == "linux" else None
        # On macOS, OpenCV prints as it opens a camera, whatever its log level.
        self._is_loud = system == "darwin"

    def __call__(self, number: int) -> Capture:
        cv2 = load_opencv()
        backends = self._backends
        # The last one hung, or opened and gave nothing, so another goes first.
        if self._last_tried == backends[0]:
            backends = backends[::-1]
        for backend in backends:
            self._last_tried = backend
            with hushed() if self._is_loud else contextlib.nullcontext():
                capture = cv2.VideoCapture(number, getattr(cv2, backend))
            if capture.isOpened():
                # Each `set` can restart the stream, and most cameras start at this size anyway.
                if capture.get(cv2.CAP_PROP_FRAME_WIDTH) != WIDTH:
                    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
                    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
                return capture
            capture.release()
        self._last_tried = ""
        self._check_permission(number)
        return capture

    def keep_backend(self) -> None:
        """The last one works. Another might give the same number to a different camera."""
        if self._last_tried:
            self._backends = (self._last_tried,)

    def _check_permission(self, number: int) -> None:
        node = self._nodes and self._nodes / f"video{number}"
        if node and node.exists() and not os.access(node, os.R_OK | os.W_OK):
            raise HandmorraError(
                f"Camera {number} may not be used by this account. "
                "Run 'sudo usermod -aG video $USER' and log in again."
            )
