"""Opening the camera that was asked for or, if none was, the best one that works."""

import time
from collections.abc import Callable, Iterator, Sequence
from threading import Lock

from handmorra.devices.camera.appraisal import Appraisal
from handmorra.devices.camera.listing import ListedCamera, best_first, list_cameras
from handmorra.devices.camera.webcam import TENDING, Camera
from handmorra.devices.frame import Frame, FrameSource

# Seconds between two looks for a newly plugged camera, while none works.
RELIST_AFTER = 2.0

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
            self._search()
            if self._works_before_a_change():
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

    def _search(self) -> None:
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

    def _works_before_a_change(self) -> bool:
        """Wait until the camera gives moving pictures, or another is plugged in or out."""
        listed_at = time.monotonic()
        while not (self._is_closed or self.camera.is_moving):
            self.camera.read(TENDING)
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
