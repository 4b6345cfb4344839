"""Trying the cameras: opening the best one that works, or measuring them all for the doctor."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import numpy as np

from handmorra.devices.camera.faults import CameraFault
from handmorra.devices.camera.listing import Capture, ListedCamera, best_first, list_cameras
from handmorra.devices.camera.webcam import TENDING, Camera
from handmorra.devices.frame import Frame, FrameSource, Pixels, light_of

# Seconds between two looks for a newly plugged camera, while none works.
RELIST_AFTER = 2.0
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

MakeCamera = Callable[[int, list[ListedCamera]], Camera]

# Seconds of frames to time. By their end the exposure has mostly settled too.
MEASURING = 1.5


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
            appraisal = Appraisal(self._switch_to(number))
            while not (self._is_closed or appraisal.is_done):
                appraisal.see(self.camera.read(TENDING))
            merits[number] = appraisal.merit
            if self._is_closed or all(merits[number]):
                break
        else:
            self._switch_to(max(merits, key=merits.__getitem__, default=numbers[0]))
        self._is_searching = False
        return not merits or any(merit.gives_pictures for merit in merits.values())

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
        if number != self.camera.number:
            # Two cameras on one USB bus can starve each other.
            self.camera.close()
            self.camera.join()
            with self._switching:
                if not self._is_closed:
                    self.camera = self._make_camera(number, self._listed).start()
        return self.camera


class Merit(NamedTuple):
    """A camera's rank. The fields are in order of importance, and compare as a tuple."""

    gives_pictures: bool
    is_not_infrared: bool
    is_not_idle_virtual: bool
    # Behind a shutter or a closed lid there is only noise, which may well be coloured.
    shows_room: bool
    is_not_phone: bool
    is_colour: bool
    is_lively: bool


class Appraisal:
    """How good a camera would be to play with, as far as its first pictures tell.

    It only ranks: a dark room, or a camera that smooths its noise away, may be all there is.
    """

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
            return Merit(*[False] * len(Merit._fields))
        return Merit(
            True,
            not camera.is_infrared,
            self._is_lively or not camera.listing.is_virtual,
            self._shows_room,
            not camera.listing.is_phone,
            camera.is_colour,
            self._is_lively,
        )


def _has_outlines(pixels: Pixels) -> bool:
    rows = np.array_split(pixels, PARTS)
    parts = [part.mean() for row in rows for part in np.array_split(row, PARTS, axis=1)]
    return bool(np.ptp(parts) > OUTLINED)


@dataclass(frozen=True)
class CameraInfo:
    listing: ListedCamera
    # Width and height, in pixels.
    size: tuple[int, int]
    # As measured, which in dim light is often half of what the driver claims.
    fps: float
    # From 0 to 1.
    light: float
    is_colour: bool = True
    warning: str | None = None


@dataclass(frozen=True)
class Survey:
    working: list[CameraInfo]
    # A sentence for each camera that is there but does not work.
    troubles: list[str]


def survey_cameras(
    listed: list[ListedCamera] | None = None,
    open_capture: Callable[[int], Capture] | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Survey:
    """One at a time, since two cameras on one USB bus can starve each other."""
    survey = Survey([], [])
    listed = list_cameras() if listed is None else listed
    for listing in best_first(listed) or [ListedCamera(0)]:
        with Camera(listing.number, open_capture, clock, [listing]) as camera:
            if info := _measure(camera):
                survey.working.append(info)
            elif (trouble := camera.trouble) and (
                listed or camera.fault is not CameraFault.MISSING
            ):
                survey.troubles.append(trouble)
    return survey


def _measure(camera: Camera) -> CameraInfo | None:
    first = None
    while not camera.trouble:
        if frame := camera.read(0.1):
            count, t = camera.tally
            first = first or (count, t)
            if t - first[1] >= MEASURING and camera.is_judged:
                height, width = frame.pixels.shape[:2]
                fps = (count - first[0]) / (t - first[1])
                size, light = (width, height), light_of(frame.pixels)
                listing, warning = camera.listing, camera.warning
                return CameraInfo(listing, size, fps, light, camera.is_colour, warning)
    return None
