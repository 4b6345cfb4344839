"""The first import of MediaPipe."""

import sys

from handmorra.devices.libraries import refuse_later_mediapipe
from handmorra.devices.opencv import load_opencv


def load_mediapipe() -> None:
    """Raises HandmorraError for a release that may not be used, or for a broken OpenCV."""
    refuse_later_mediapipe()
    load_opencv()  # MediaPipe imports it too, but would not name the remedy.
    # MediaPipe's audio tasks import sounddevice if they can. That starts PortAudio, which raises
    # on a machine whose sound service is off. None in this table makes the import fail quietly.
    is_kept_out = sys.modules.setdefault("sounddevice", None) is None  # type: ignore[arg-type]
    try:
        import mediapipe  # noqa: F401
    finally:
        if is_kept_out:
            del sys.modules["sounddevice"]
