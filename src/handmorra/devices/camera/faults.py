"""What can be wrong with a camera, how its pictures show it, and what to tell the player."""

import sys
from enum import Enum

import numpy as np

from handmorra.devices.camera.listing import ListedCamera
from handmorra.devices.frame import Pixels

# Looking at every 16th row settles nearly every real picture, at a sixteenth of the cost.
_GLANCE = 16

_PERMISSIONS = {
    "darwin": " Allow your terminal in System Settings > Privacy & Security > Camera.",
    "win32": " Allow desktop apps in Settings > Privacy & security > Camera.",
}
REACTIONS = (
    "macOS draws balloons over scissors. Click the green camera in the menu bar, and turn off "
    "Reactions."
)


class CameraFault(Enum):
    MISSING = "did not open. Plug it in, or close other programs that use it."
    STUCK = "is taking too long to open. Plug it in again."
    SILENT = "gives no pictures. Close other programs that use it."
    LOST = "has stopped. Check its cable, or plug it in again."
    BLANK = "shows a blank picture. Open its shutter, or close other programs that use it."
    # Behind a closed shutter, Windows gives a picture of a crossed-out camera.
    STILL = "shows only a still picture. Open its shutter, or turn it on with its key."
    IDLE = "shows only a still picture, as an idle virtual camera does. Start its program."
    FROZEN = "is frozen on one picture. Open its shutter, or plug it in again."
    INFRARED = "is an infrared camera, in which hands are hard to read."

    def sentence(self, camera: ListedCamera, system: str = sys.platform) -> str:
        may_be_forbidden = self in (CameraFault.MISSING, CameraFault.SILENT)
        return f"Camera {camera} {self.value}{permission_advice(system) * may_be_forbidden}"


def offer_of(others: list[ListedCamera]) -> str:
    """A sentence to append, which names the other cameras."""
    named = " or ".join(map(str, others))
    return f" You can choose camera {named}, in Settings or with --source." if others else ""


def permission_advice(system: str = sys.platform) -> str:
    """A sentence to append where the system can forbid a program the camera."""
    return _PERMISSIONS.get(system, "")


def fault_in(pixels: Pixels, previous: Pixels | None) -> CameraFault | None:
    """Only exact sameness counts: a sensor's noise shows even in a dark room or still scene."""
    if _is_flat(pixels[::_GLANCE]) and _is_flat(pixels):
        return CameraFault.BLANK
    if (
        previous is not None
        and np.array_equal(pixels[::_GLANCE], previous[::_GLANCE])
        and np.array_equal(pixels, previous)
    ):
        return CameraFault.FROZEN
    return None


def _is_flat(pixels: Pixels) -> bool:
    return bool((pixels[0] == pixels[0, 0]).all() and (pixels == pixels[0]).all())
