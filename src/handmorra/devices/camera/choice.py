"""Trying the cameras, and opening the best one that works."""

import time
from collections.abc import Callable, Iterator, Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np

from handmorra.devices.camera.faults import CameraFault
from handmorra.devices.camera.listing import ListedCamera, best_first, list_cameras
from handmorra.devices.camera.webcam import TENDING, Camera
from handmorra.devices.frame import Frame, FrameSource, Pixels, light_of

# Seconds between two looks for a newly plugged camera, while none works.
RELIST_AFTER = 2.0
# Seconds after its first frame in which a camera's exposure has risen, if there is any light.
SETTLING = 2.0
# Seconds in which a lively camera shows that it is, even one that was running before we looked.
GLANCE = 0.3
# The share of the pixels that change between two frames of a real sensor, at the least. A
# placeholder's clock or spinner covers less.
LIVELY = 0.1
# Light, from 0 to 1, that noise behind a shutter does not reach even at full gain.
LIT = 0.15
# Levels out of 255 by which the parts of a dim room differ. Noise averages out over a part.
OUTLINED = 2.0
# Parts along each side of a picture.
PARTS = 4

MakeCamera = Callable[[int, list[ListedCamera]], Camera]


def open_camera(number: int | None) -> FrameSource:
    return BestCamera() if number is None else Camera(number, listed=list_cameras()).start()


class BestCamera(FrameSource):
    """Tries the cameras in turn, the likeliest name first, until one shows a room in colour.

    Failing that, it takes the best that gives pictures. Failing that too, it keeps trying the
    first, and tells of its trouble. It never leaves a camera that has given frames.
    """

    is_live, max_lag = Camera.is_live, Camera.max_lag

    def __init__(
        self,
        list_cameras: Callable[[], list[ListedCamera]] = list_cameras,
        make_camera: MakeCamera = lambda number, listed: Camera(number, listed=listed),
    ) -> None:
        self._list_cameras, self._make_camera = list_cameras, make_camera
        self._listed = list_cameras()
        self._is_searching, self._is_closed = True, False
        self._switching = Lock()
        # The first one opens here, on the main thread and while the model loads.
        self.camera = make_camera(self._numbers()[0], self._listed).start()

    @property
    def now(self) -> float:
        return self.camera.now

    @property
    def trouble(self) -> str | None:
        return None if self._is_searching else self.camera.trouble

    @property
    def warning(self) -> str | None:
        return None if self._is_searching else self.camera.warning

    @property
    def alternatives(self) -> Sequence[ListedCamera]:
        return self.camera.alternatives

    def frames(self) -> Iterator[Frame]:
        while not self._is_closed:
            is_examined = self._search()
            if self._works_before_a_change() and is_examined:
                yield from self.camera.frames()

    def close(self) -> None:
        with self._switching:
            self._is_closed = True
            self.camera.close()

    def join(self) -> None:
        self.camera.join()

    def _numbers(self) -> list[int]:
        # A system that lists nothing may still open its default camera.
        return [it.number for it in best_first(self._listed)] or [0]

    def _search(self) -> bool:
        """False if none gave pictures, as while macOS asks for permission, so none was judged."""
        self._is_searching = True
        numbers, merits = self._numbers(), {}
        for number in numbers if len(numbers) > 1 else ():
            if appraisal := appraise(self._switch_to(number)):
                merits[number], _ = appraisal
                if all(merits[number]):
                    break
        self._switch_to(max(merits, key=merits.__getitem__, default=numbers[0]))
        self._is_searching = False
        return bool(merits) or len(numbers) == 1

    def _works_before_a_change(self) -> bool:
        """Wait until the camera gives moving pictures, or the cameras on offer may have changed."""
        listed_at, was_refused = time.monotonic(), False
        while not (self._is_closed or self.camera.is_moving):
            self.camera.read(TENDING)
            is_refused = self.camera.fault is CameraFault.MISSING
            if was_refused and not is_refused:  # Permission has been given, and for all of them.
                return False
            was_refused = is_refused
            if self.camera.trouble and time.monotonic() - listed_at > RELIST_AFTER:
                before, self._listed = self._listed, self._list_cameras()
                listed_at = time.monotonic()
                if self._listed != before:
                    return False
        return True

    def _switch_to(self, number: int) -> Camera:
        if number != self.camera.listing.number:
            # Two cameras on one USB bus can starve each other.
            self.camera.close()
            self.camera.join()
            with self._switching:
                if not self._is_closed:
                    self.camera = self._make_camera(number, self._listed).start()
        self.listing = self.camera.listing
        return self.camera


class Merit(NamedTuple):
    """A camera's rank. The fields are in order of importance, and compare as a tuple."""

    is_not_infrared: bool
    is_not_idle_virtual: bool
    # Behind a shutter or a closed lid there is only noise, which may well be coloured.
    shows_room: bool
    is_not_phone: bool
    is_colour: bool
    is_lively: bool


def appraise(camera: Camera, seconds: float = 0.0) -> tuple[Merit, Pixels] | None:
    """Its merit and last picture, after at least so long. None if it has trouble or is closed.

    This only ranks: a dark room, or a camera that smooths its noise away, may be all there is.
    """
    first = last = None
    shows_room = is_lively = False
    while not (camera.trouble or camera.is_closed):
        if not (frame := camera.read(TENDING)):
            continue
        pixels = frame.pixels
        shows_room = shows_room or light_of(pixels) > LIT or _has_outlines(pixels)
        if not is_lively and last and last.pixels.shape == pixels.shape:
            is_lively = bool(np.mean(pixels != last.pixels) > LIVELY)
        first, last = first or frame, frame
        enough = seconds if camera.is_judged and shows_room else max(seconds, SETTLING)
        if camera.is_moving and frame.t - first.t >= max(enough, 0 if is_lively else GLANCE):
            merit = Merit(
                is_not_infrared=not camera.is_infrared,
                is_not_idle_virtual=is_lively or not camera.listing.is_virtual,
                shows_room=shows_room,
                is_not_phone=not camera.listing.is_phone,
                is_colour=camera.is_colour,
                is_lively=is_lively,
            )
            return merit, pixels
    return None


def _has_outlines(pixels: Pixels) -> bool:
    rows = np.array_split(pixels, PARTS)
    parts = [part.mean() for row in rows for part in np.array_split(row, PARTS, axis=1)]
    return bool(np.ptp(parts) > OUTLINED)
