"""A camera or a video joined to the tracker, on a thread, so that tracking never stalls drawing."""

import contextlib
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from handmorra.devices.camera.webcam import Camera
from handmorra.devices.frame import Frame, Pixels
from handmorra.devices.media.pictures import light_of
from handmorra.devices.media.video import Video
from handmorra.hands.hand import Hand
from handmorra.tracking.tracker import Tracker

# Seconds that the thread waits at most before it looks whether it should stop.
PATIENCE = 0.05
# Seconds that closing waits for the thread, which may still be loading the model.
CLOSING_LIMIT = 10.0
# Frames of a video that are tracked ahead of their time, to ride out a slow one.
LOOKAHEAD = 6
# Frames of a camera that are kept for a scene that is not polling: two seconds' worth.
BACKLOG = 60


@dataclass(frozen=True)
class TrackedFrame:
    t: float
    hands: tuple[Hand, ...]
    light: float


def see(tracker: Tracker, frame: Frame) -> TrackedFrame:
    return TrackedFrame(
        frame.t, tracker.track(frame.pixels, frame.t), round(light_of(frame.pixels), 2)
    )


class HandSource(ABC):
    """Call `poll` once a drawn frame. `picture` and `latest` are then the newest, and match."""

    def __init__(self, model: Path | None, people: int) -> None:
        # How many people's hands to track, 1 or 2. It may be changed at any time.
        self.people = people
        self.picture: Pixels | None = None
        self.latest: TrackedFrame | None = None
        self.is_loading = True
        self._model = model
        self._failure: Exception | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="tracker", daemon=True)
        self._thread.start()

    @property
    @abstractmethod
    def now(self) -> float:
        """The present, on the clock of the frames."""

    @property
    def trouble(self) -> str | None:
        """What is wrong with the camera, and the remedy."""
        return None

    @property
    def has_ended(self) -> bool:
        """Whether a video's last frame has been polled."""
        return False

    def poll(self) -> list[TrackedFrame]:
        """What was seen since the last poll. Raises HandmorraError if the model did not load."""
        if self._failure:
            raise self._failure
        found = self._collect()
        if found:
            self.latest = found[-1]
        return found

    def close(self) -> None:
        self._closing.set()
        self._thread.join(CLOSING_LIMIT)

    @abstractmethod
    def _frames(self) -> Iterator[Frame]: ...

    @abstractmethod
    def _offer(self, seen: TrackedFrame, pixels: Pixels) -> None: ...

    @abstractmethod
    def _collect(self) -> list[TrackedFrame]: ...

    def _run(self) -> None:
        try:
            with Tracker(self._model, self.people) as tracker:
                self.is_loading = False
                for frame in self._frames():
                    if self._closing.is_set():
                        break
                    tracker.people = self.people
                    self._offer(see(tracker, frame), frame.pixels)
        except Exception as error:  # It is raised again on the thread that polls.
            self._failure = error


class CameraHands(HandSource):
    """Tracks the newest frame and drops the rest, so that the delay never grows."""

    def __init__(
        self,
        camera: Camera,
        model: Path | None = None,
        people: int = 1,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.camera = camera
        self._clock = clock
        self._backlog: deque[TrackedFrame] = deque(maxlen=BACKLOG)
        self._newest: Pixels | None = None
        self._lock = threading.Lock()
        camera.start()
        super().__init__(model, people)

    @property
    def now(self) -> float:
        return self._clock()

    @property
    def trouble(self) -> str | None:
        return self.camera.trouble

    def close(self) -> None:
        self._closing.set()
        self.camera.close()
        super().close()

    def _frames(self) -> Iterator[Frame]:
        while not self._closing.is_set():
            if frame := self.camera.read(PATIENCE):
                yield frame

    def _offer(self, seen: TrackedFrame, pixels: Pixels) -> None:
        with self._lock:
            self._backlog.append(seen)
            self._newest = pixels

    def _collect(self) -> list[TrackedFrame]:
        with self._lock:
            found, self.picture = list(self._backlog), self._newest
            self._backlog.clear()
        return found


class VideoHands(HandSource):
    """Plays a video at its own speed. It skips no frame, so a slow machine falls behind instead."""

    def __init__(self, video: Video, model: Path | None = None, people: int = 1) -> None:
        self.video = video
        # While it is held, the video's clock stands still.
        self.is_held = False
        self._ahead: queue.Queue[tuple[TrackedFrame, Pixels]] = queue.Queue(LOOKAHEAD)
        self._next: tuple[TrackedFrame, Pixels] | None = None
        # The video's time and the system's at the last poll.
        self._polled: tuple[float, float] | None = None
        super().__init__(model, people)

    @property
    def now(self) -> float:
        if self._polled is None:
            return 0.0
        t, polled_at = self._polled
        return t if self.is_held else t + time.monotonic() - polled_at

    @property
    def has_ended(self) -> bool:
        is_done = not self._thread.is_alive() and not self._failure
        return is_done and self._next is None and self._ahead.empty()

    def set_clock(self, t: float) -> None:
        self._polled = (t, time.monotonic())

    def close(self) -> None:
        super().close()
        if not self._thread.is_alive():
            self.video.close()

    def _frames(self) -> Iterator[Frame]:
        return iter(self.video)

    def _offer(self, seen: TrackedFrame, pixels: Pixels) -> None:
        while not self._closing.is_set():
            with contextlib.suppress(queue.Full):
                self._ahead.put((seen, pixels), timeout=PATIENCE)
                return

    def _collect(self) -> list[TrackedFrame]:
        if self._polled is None and self._ahead.empty():
            return []
        now = self.now
        self.set_clock(now)
        found: list[TrackedFrame] = []
        while self._next or not self._ahead.empty():
            self._next = self._next or self._ahead.get()
            seen, pixels = self._next
            # A held video still shows its first frame.
            if seen.t > now or (self.is_held and self.latest):
                break
            found.append(seen)
            self.picture, self._next = pixels, None
        return found


def open_hand_source(source: int | Path, model: Path | None = None, people: int = 1) -> HandSource:
    """Returns before the model has loaded. Raises HandmorraError for a video that will not play."""
    if isinstance(source, Path):
        return VideoHands(Video(source), model, people)
    return CameraHands(Camera(source), model, people)
