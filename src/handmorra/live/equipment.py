"""The devices of a match, and the thread that tracks their frames so that drawing never stalls."""

import math
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from threading import Condition, Thread
from weakref import WeakSet

from handmorra.devices.camera.choice import open_camera
from handmorra.devices.camera.listing import ListedCamera, list_cameras
from handmorra.devices.frame import Frame, FrameSource, Pixels, light_of
from handmorra.devices.media.video import Playback
from handmorra.devices.microphone import Microphone
from handmorra.hands import Hand, Movement
from handmorra.tracking.tracker import Tracker

# Seconds that `join` waits for the thread, which may still be loading the model.
CLOSING_LIMIT = 10.0
# Frames that are tracked ahead of their time, where a source can wait, to ride out a slow one.
LOOKAHEAD = 6
# Frames of a live source that are kept for a scene that is not polling: two seconds' worth.
BACKLOG = 60


@dataclass(frozen=True)
class TrackedFrame:
    t: float
    hands: tuple[Hand, ...]
    light: float
    movements: tuple[Movement, ...] | None = None


def track(tracker: Tracker, frame: Frame, beat: float | None = None) -> TrackedFrame:
    hands = tracker.track(frame.pixels, frame.t, beat)
    return TrackedFrame(frame.t, hands, round(light_of(frame.pixels), 2), tracker.movements)


class HandSource:
    """A producer and a consumer: a thread tracks frames, and `poll` takes those that are due.

    A live source drops the frames that the tracker has no time for, so the delay never grows.
    Any other loses none, and falls behind instead. It is tracked by the beat that was expected
    exactly LOOKAHEAD frames earlier, so that its hands do not depend on how the threads run.
    """

    def __init__(
        self, source: FrameSource, load_tracker: Callable[[], Tracker], wanted: int = 1
    ) -> None:
        self.source = source
        # How many hands to seek, 1 or 2. It may be changed at any time.
        self.wanted = wanted
        # The last frame that was polled, and its picture.
        self.latest: TrackedFrame | None = None
        self.picture: Pixels | None = None
        # How often it was polled, by which the app sees that it is still in use.
        self.polls = 0
        self._tracked: deque[TrackedFrame] = deque(maxlen=BACKLOG)
        self._pictures: deque[Frame] = deque(maxlen=LOOKAHEAD)
        # The beats for the next frames to be tracked, and how many polled frames still owe one.
        self._beats: deque[float | None] = deque([None] * LOOKAHEAD, maxlen=LOOKAHEAD)
        self._unanswered = 0
        self._changed = Condition()
        self._is_closed = self._is_done = False
        self._failure: Exception | None = None
        self._thread = Thread(target=self._run, args=(load_tracker,), name="tracker", daemon=True)
        self._thread.start()

    @property
    def now(self) -> float:
        return self.source.now

    @property
    def trouble(self) -> str | None:
        return self.source.trouble

    @property
    def newest(self) -> TrackedFrame | None:
        """A working camera's last frame, polled or not. It takes no frame from a match."""
        if self.trouble or not self.source.is_live:
            return None
        with self._changed:
            return self._tracked[-1] if self._tracked else self.latest

    @property
    def has_ended(self) -> bool:
        """Whether the source has run out, and its last frame has been polled."""
        return self._is_done and not (self._tracked or self._is_closed)

    def wait(self, timeout: float) -> bool:
        """Whether a frame is tracked within so many seconds. Raises as `poll` does."""
        with self._changed:
            while self._unanswered:
                self.expect(None)
            self._changed.wait_for(lambda: self._tracked or self._failure, timeout)
            if self._failure:
                raise self._failure
            return bool(self._tracked)

    def poll(self, is_held: bool = False) -> list[TrackedFrame]:
        """The frames that have come due. Raises HandmorraError if the model did not load.

        `is_held` asks the source to wait. Its clock starts with its first frame in any case.
        """
        self.polls += 1
        self.wait(0)
        self.source.hold(is_held or self.latest is None)
        due = []
        with self._changed:
            until = -math.inf if self.source.is_held else self.source.now
            while self._tracked and (self.latest is None or self._tracked[0].t <= until):
                self.latest = self._tracked.popleft()
                due.append(self.latest)
            if due:
                self.picture = next(it.pixels for it in self._pictures if it.t >= due[-1].t)
            self._unanswered = len(due)
        return due

    def expect(self, beat: float | None) -> None:
        """After each polled frame, a match says when its next beat is, on the frames' clock."""
        with self._changed:
            self._beats.append(beat)
            self._unanswered -= 1
            self._changed.notify_all()

    def close(self) -> None:
        """Stop without waiting. The thread frees the model, even one that is still loading."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self.source.close()

    def join(self) -> None:
        """After `close`, wait for the model and the device to be free."""
        self._thread.join(CLOSING_LIMIT)

    def _run(self, load_tracker: Callable[[], Tracker]) -> None:
        try:
            with closing(load_tracker()) as tracker:
                for frame in self.source.frames():
                    with self._changed:
                        self._changed.wait_for(lambda: self._beats or self._is_closed)
                        if self._is_closed:
                            return
                        beat = self._beats[-1] if self.source.is_live else self._beats.popleft()
                    tracker.wanted = self.wanted
                    tracked = track(tracker, frame, beat)
                    with self._changed:
                        self._tracked.append(tracked)
                        self._pictures.append(frame)
                        self._changed.notify_all()
            self._is_done = True
        except Exception as error:  # It is raised again on the thread that polls.
            self._failure = error
        self.source.join()


@dataclass(frozen=True, kw_only=True)
class Equipment:
    # Takes a number, or None for the best camera that works.
    open_camera: Callable[[int | None], FrameSource] = open_camera
    list_cameras: Callable[[], list[ListedCamera]] = list_cameras
    open_video: Callable[[Path], FrameSource] = Playback
    open_microphone: Callable[..., Microphone] = Microphone
    # Takes a model's file, or None for the bundled one.
    load_tracker: Callable[[Path | None], Tracker] = Tracker
    _opened: WeakSet[HandSource] = field(default_factory=WeakSet, init=False)

    def open_hands(
        self, source: int | Path | None, model: Path | None, wanted: int = 1
    ) -> HandSource:
        """Returns before the model loads. Raises HandmorraError for a video that will not play."""
        frames = self.open_video(source) if isinstance(source, Path) else self.open_camera(source)
        hands = HandSource(frames, lambda: self.load_tracker(model), wanted)
        self._opened.add(hands)
        return hands

    def join(self) -> None:
        """Wait for all that has been closed. A process must not end inside a native library."""
        for hands in list(self._opened):
            hands.join()


# This machine's own devices.
OWN = Equipment()
