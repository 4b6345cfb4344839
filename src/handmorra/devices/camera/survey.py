"""Finding the cameras that really give frames, and measuring them."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from handmorra.devices.camera.capture import Capture
from handmorra.devices.camera.faults import CameraFault
from handmorra.devices.camera.listing import ListedCamera, best_first, list_cameras
from handmorra.devices.camera.webcam import Camera
from handmorra.devices.frame import light_of

# Seconds of frames to time. By their end the exposure has mostly settled too.
MEASURING = 1.5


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
                return CameraInfo(
                    camera.listing,
                    (width, height),
                    fps,
                    light_of(frame.pixels),
                    camera.is_colour,
                    camera.warning,
                )
    return None
