"""What can be wrong with a camera, how its pictures show it, and what to tell the player."""

import sys
from collections import deque
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise

import numpy as np

from handmorra.devices.camera.listing import ListedCamera
from handmorra.devices.frame import Pixels, light_of, samples_of
from handmorra.locale import N_, _, one_of

# Looking at every 16th row settles nearly every real picture, at a sixteenth of the cost.
_GLANCE = 16

# Where the system can forbid a program the camera.
PERMISSIONS = {
    "darwin": N_("Allow your terminal in System Settings > Privacy & Security > Camera."),
    "win32": N_("Allow desktop apps in Settings > Privacy & security > Camera."),
}
REACTIONS = N_(
    "macOS draws balloons over scissors. Click the green camera in the menu bar, and turn off "
    "Reactions."
)

# Frames that are judged together: three flashes of a lamp that lights one frame in four.
WINDOW = 12
# A frame is unlit below this share of a lit one's light. Mains flicker takes a fifth at most.
UNLIT = 0.55
# Daylight holds infrared, and lifts the frames between flashes to this share. They can be read.
DAYLIT = 0.75
# Jumps between lit and unlit, within the window, that no hand or light switch would make.
JUMPS = 5
# The share of the lit level by which frames of one level differ, as a hand moves.
LEVEL_SPREAD = 0.15
# Light, from 0 to 1, below which a jump may be only noise.
FAINTEST = 0.06
# Levels out of 255 by which the channels of a grey picture differ, after compression.
GREY_SPREAD = 3


class CameraFault(Enum):
    MISSING = N_("Camera {camera} did not open. Plug it in, or close other programs that use it.")
    FORBIDDEN = N_(
        "Camera {camera} may not be used by this account. "
        "Run 'sudo usermod -aG video $USER' and log in again."
    )
    STUCK = N_("Camera {camera} is taking too long to open. Plug it in again.")
    SILENT = N_("Camera {camera} gives no pictures. Close other programs that use it.")
    LOST = N_("Camera {camera} has stopped. Check its cable, or plug it in again.")
    BLANK = N_("Camera {camera} shows a blank picture. Open its shutter, or close other programs.")
    # Behind a closed shutter, Windows gives a picture of a crossed-out camera.
    STILL = N_("Camera {camera} shows only a still picture. Open its shutter, or press its key.")
    IDLE = N_("Camera {camera} is virtual, and shows only a still picture. Start its program.")
    FROZEN = N_("Camera {camera} is frozen on one picture. Open its shutter, or plug it in again.")
    INFRARED = N_("Camera {camera} is an infrared camera, in which hands are hard to read.")

    def advice(self, camera: ListedCamera, others: Sequence[ListedCamera] = ()) -> str:
        """What is wrong and what to do, in the window's language."""
        sentences = [_(self.value).format(camera=camera)]
        if self in (CameraFault.MISSING, CameraFault.SILENT) and sys.platform in PERMISSIONS:
            sentences.append(_(PERMISSIONS[sys.platform]))
        if others:
            offer = _("You can switch to camera {cameras}.")
            sentences.append(offer.format(cameras=one_of(list(map(str, others)))))
        return " ".join(sentences)


def fault_in(pixels: Pixels, previous: Pixels | None) -> CameraFault | None:
    """Only exact sameness counts: a sensor's noise shows even in a dark room or still scene."""
    if _is_flat(pixels[::_GLANCE]) and _is_flat(pixels):
        return CameraFault.BLANK
    if previous is None or not np.array_equal(pixels[::_GLANCE], previous[::_GLANCE]):
        return None
    return CameraFault.FROZEN if np.array_equal(pixels, previous) else None


def _is_flat(pixels: Pixels) -> bool:
    return bool((pixels[0] == pixels[0, 0]).all() and (pixels == pixels[0]).all())


class InfraredDetector:
    """A laptop's camera for signing in sees no colour, and its lamp lights only some frames."""

    def __init__(self) -> None:
        self._lights: deque[float] = deque(maxlen=WINDOW)
        self._seen = 0
        self.has_colour = False
        # Once it has been seen to flash, it stays so.
        self.is_strobing = False

    @property
    def has_judged(self) -> bool:
        return self.is_strobing or self._seen >= WINDOW

    def is_lit(self, pixels: Pixels) -> bool:
        """Take the next frame, and say whether it is worth looking for a hand in."""
        lights = self._lights
        lights.append(light_of(pixels))
        # The black frames of a camera that is warming up say nothing of its colour.
        self._seen += bool(lights[-1])
        self.has_colour = self.has_colour or _colour_in(pixels) > GREY_SPREAD
        dip = UNLIT if self.has_colour else DAYLIT
        self.is_strobing = self.is_strobing or _is_strobe(list(lights), dip)
        # In a grey picture even the first dips are passed over, before there are enough to judge.
        is_suspect = self.is_strobing or not (self.has_colour or self.has_judged)
        return not (is_suspect and _is_jump(lights[-1], max(list(lights)[-4:])))


def _is_strobe(lights: list[float], dip: float) -> bool:
    """Many jumps, and between just two levels: a quick run of different scenes has more."""
    top, bottom = max(lights), min(lights)
    jumps = sum(_is_jump(min(pair), max(pair), dip) for pair in pairwise(lights))
    return jumps >= JUMPS and all(min(top - it, it - bottom) < LEVEL_SPREAD * top for it in lights)


def _colour_in(pixels: Pixels) -> int:
    return int(np.ptp(np.atleast_3d(samples_of(pixels))[:, :, :3], axis=2).max())


def _is_jump(dark: float, bright: float, dip: float = UNLIT) -> bool:
    return bright > FAINTEST and dark < dip * bright
