"""How good a camera would be to play with, as far as its first pictures tell."""

from typing import NamedTuple

import numpy as np

from handmorra.devices.camera.webcam import Camera
from handmorra.devices.frame import Frame, Pixels, light_of

# Seconds after its first frame in which a camera's exposure has risen, if there is any light.
SETTLING = 2.0
# The share of the pixels that change between two frames of a real sensor, at the least. A
# placeholder's clock or spinner covers less.
LIVELY = 0.1
# Light, from 0 to 1, that noise behind a shutter does not reach even at full gain.
LIT = 0.15
# Levels out of 255 by which the parts of a dim room differ. Noise averages out over a part.
OUTLINED = 2.0
# Parts along each side of a picture.
PARTS = 4


class Merit(NamedTuple):
    """The weightiest comes first, so that the greater merit is the better camera."""

    gives_pictures: bool
    is_not_infrared: bool
    is_not_idle_virtual: bool
    # Behind a shutter or a closed lid there is only noise, which may well be coloured.
    shows_room: bool
    is_colour: bool
    is_lively: bool


class Appraisal:
    """It only ranks: a dark room, or a camera that smooths its noise away, may be all there is."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._first_t: float | None = None
        self._previous: Pixels | None = None
        self._shows_room = self._is_lively = False

    def see(self, frame: Frame | None) -> None:
        if frame is None:
            return
        pixels, previous = frame.pixels, self._previous
        self._first_t = frame.t if self._first_t is None else self._first_t
        self._shows_room = self._shows_room or light_of(pixels) > LIT or _has_outlines(pixels)
        if not self._is_lively and previous is not None and previous.shape == pixels.shape:
            self._is_lively = bool(np.mean(pixels != previous) > LIVELY)
        self._previous = pixels

    @property
    def is_done(self) -> bool:
        camera = self._camera
        if camera.trouble or (camera.is_judged and self._shows_room):
            return True
        is_late = self._first_t is not None and camera.now - self._first_t > SETTLING
        return is_late and camera.is_moving

    @property
    def merit(self) -> Merit:
        camera = self._camera
        if camera.trouble or not camera.is_moving:
            return Merit(False, False, False, False, False, False)
        return Merit(
            True,
            camera.warning is None,
            self._is_lively or not camera.listing.is_virtual,
            self._shows_room,
            camera.is_colour,
            self._is_lively,
        )


def _has_outlines(pixels: Pixels) -> bool:
    rows = np.array_split(pixels, PARTS)
    parts = [part.mean() for row in rows for part in np.array_split(row, PARTS, axis=1)]
    return bool(np.ptp(parts) > OUTLINED)
