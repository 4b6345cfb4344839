"""A camera that gives only its newest frame, says what is wrong, and keeps trying to mend it."""

import contextlib
import math
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from handmorra.devices.camera import listing
from handmorra.devices.camera.faults import REACTIONS, CameraFault, InfraredDetector, fault_in
from handmorra.devices.camera.listing import Capture, CaptureOpener, ListedCamera
from handmorra.devices.frame import Frame, FrameSource, Pixels, fit_picture
from handmorra.errors import HandmorraError
from handmorra.locale import _

# All in seconds. Without a good frame for this long, a camera is in trouble: 7 frames at 5 fps.
LOST_AFTER = 1.5
# A camera that has just opened may give black frames or none while it sets its exposure.
WARM_UP = 4.0
# Windows has been seen to take 20 s over a camera that then works.
OPENING_LIMIT = 30.0
# A capture that gives nothing good for this long is opened anew: a busy one never mends by itself.
# Every second try has twice as long, in case the camera is only slow to wake.
REOPEN_AFTER = 5.0
RETRY_AFTER = 1.0
# How long the driver is given to let go of a camera that has been closed.
CLOSING_LIMIT = 1.0
# A failing read can return at once, and must not spin.
BREATH = 0.005
# How often a waiting reader looks whether a retry is due.
TENDING = 0.05
# If no thread of ours ran for this long, the stall was ours, as in dragging a window on Windows.
STALL = 1.2
# Threads that a hung driver may hold before we stop giving it more.
MAX_LINKS = 4
# Different frames that show a camera to be running. A placeholder may follow a logo or two.
MOVING = 3
# Frames over which its rate is measured.
TIMED = 30
# More cameras than this would not fit the card that offers them.
MOST_OFFERED = 3

# An error is that of loading OpenCV.
Fault = CameraFault | HandmorraError
# By number, the release of each camera that was closed last. It must end before another opening.
_releases: dict[int, threading.Event] = {}


@dataclass
class _Link:
    """One try at the camera, from opening to release, on a thread of its own.

    A capture cannot safely be released while another thread is inside it. So a link whose
    driver hangs is dropped, and releases its capture itself if the driver ever returns.
    """

    began: float
    opened: float | None = None
    # When it last gave a good frame.
    fed: float | None = None
    # What was wrong with its last picture.
    fault: CameraFault | None = None
    dropped: float | None = None
    released: threading.Event = field(default_factory=threading.Event)


class Camera(FrameSource):
    """Any thread may use it. Retries happen while it is being read or asked for its trouble."""

    is_live = True
    # Several frames' time, and less than a player would notice in the beat.
    max_lag = 0.15

    def __init__(
        self,
        number: int,
        open_capture: Callable[[int], Capture] | None = None,
        clock: Callable[[], float] = time.monotonic,
        listed: Sequence[ListedCamera] = (),
    ) -> None:
        """`listed` gives it a name, and others to offer in its place."""
        named = (it for it in listed if it.number == number)
        self.listing: ListedCamera = next(named, ListedCamera(number))
        self._others = listing.best_first([it for it in listed if it.number != number])
        self._infrared = InfraredDetector()
        self._has_reactions = listing.draws_reactions()
        self._opener = CaptureOpener()
        self._open_capture = open_capture or self._opener
        self._clock = clock
        self._changed = threading.Condition()
        # The current link is the last. Those before it are still held by the driver.
        self._links: list[_Link] = []
        self._retries = 0
        # When any of our threads last ran, and when the game last woke from a stall.
        self._last_ran, self._woken = math.inf, -math.inf
        self._newest: Frame | None = None
        # When the last good frames came, read or not.
        self._times: deque[float] = deque(maxlen=TIMED)
        self._previous: Pixels | None = None
        # What is wrong, until a good frame comes.
        self.fault: Fault | None = None
        self.is_closed = False

    def start(self) -> Self:
        """Begin to open. Call it on the main thread: only there can macOS ask for permission."""
        self._links = [link := _Link(self._clock())]
        if sys.platform != "darwin" or threading.current_thread() is not threading.main_thread():
            self._spawn(link)
        elif (capture := self._open(link)) is not None:
            self._spawn(link, capture)
        return self

    @property
    def now(self) -> float:
        return self._clock()

    def frames(self) -> Iterator[Frame]:
        while not self.is_closed:
            if (frame := self.read(TENDING)) and self.is_moving:
                yield frame

    def read(self, timeout: float = 0.0) -> Frame | None:
        """The newest frame not yet read, waiting up to `timeout` seconds for one."""
        with self._changed:
            self._tend()
            self._changed.wait_for(lambda: self._newest or self.is_closed, timeout)
            frame, self._newest = self._newest, None
            return frame

    @property
    def trouble(self) -> str | None:
        with self._changed:
            self._tend()
            if isinstance(self.fault, CameraFault):
                return self.fault.advice(self.listing, self.alternatives)
            return str(self.fault) if self.fault else None

    @property
    def warning(self) -> str | None:
        if self.is_infrared:
            return CameraFault.INFRARED.advice(self.listing, self.alternatives)
        return _(REACTIONS) if self._has_reactions and self.is_moving else None

    @property
    def is_infrared(self) -> bool:
        is_grey = self.is_judged and not self._infrared.has_colour
        return self._infrared.is_strobing or (self.listing.is_infrared and is_grey)

    @property
    def alternatives(self) -> Sequence[ListedCamera]:
        return self._others[:MOST_OFFERED]

    @property
    def is_moving(self) -> bool:
        return len(self._times) >= MOVING

    @property
    def is_judged(self) -> bool:
        """Whether enough frames have come to tell if it `is_colour`."""
        return self.is_moving and self._infrared.has_judged

    @property
    def is_colour(self) -> bool:
        return self._infrared.has_colour and not self._infrared.is_strobing

    @property
    def fps(self) -> float:
        """As measured, which in dim light is often half of what the driver claims."""
        with self._changed:
            return (len(self._times) - 1) / (self._times[-1] - self._times[0])

    def close(self) -> None:
        with self._changed:
            if self._links and not self.is_closed:
                self._drop(self._links[-1])
                _releases[self.listing.number] = self._links[-1].released
            self.is_closed, self._newest = True, None
            self._changed.notify_all()

    def join(self) -> None:
        if self.is_closed and self._links:
            self._links[-1].released.wait(CLOSING_LIMIT)

    def _tend(self) -> None:
        if self.is_closed or not self._links:
            return
        link, now = self._links[-1], self._clock()
        self._note_running(now)
        if link.dropped is None:
            self._watch(link, now)
        elif now - link.dropped >= RETRY_AFTER:
            held = [old for old in self._links if not old.released.is_set()]
            if len(held) < MAX_LINKS:
                self._links = [*held, _Link(now)]
                self._retries += 1
                self._spawn(self._links[-1])

    def _note_running(self, now: float) -> None:
        if now - self._last_ran > STALL:
            self._woken = now
        self._last_ran = now

    def _watch(self, link: _Link, now: float) -> None:
        if link.opened is None:
            if now - max(link.began, self._woken) > OPENING_LIMIT:
                self._blame(CameraFault.STUCK)
                self._drop(link)
            return
        idle = now - max(link.opened if link.fed is None else link.fed, self._woken)
        if idle > (WARM_UP if link.fed is None else LOST_AFTER):
            self._blame(link.fault or (CameraFault.LOST if self._times else CameraFault.SILENT))
        # A first read that is still under way is part of a slow opening.
        is_starting = link.fed is None and link.fault is None
        patience = REOPEN_AFTER * (2 if self._retries % 2 and link.fed is None else 1)
        if idle > (OPENING_LIMIT if is_starting else patience):
            self._drop(link)

    def _blame(self, fault: Fault) -> None:
        if fault is CameraFault.FROZEN and not self.is_moving:
            fault = CameraFault.IDLE if self.listing.is_virtual else CameraFault.STILL
        self.fault, self._newest = fault, None

    def _drop(self, link: _Link) -> None:
        if link.dropped is None:
            link.dropped = self._clock()

    def _spawn(self, link: _Link, capture: Capture | None = None) -> None:
        threading.Thread(target=self._run, args=(link, capture), name="camera", daemon=True).start()

    def _open(self, link: _Link) -> Capture | None:
        fault: Fault = CameraFault.LOST if self._times else CameraFault.MISSING
        if (release := _releases.pop(self.listing.number, None)) and release is not link.released:
            release.wait(CLOSING_LIMIT)
        try:
            capture = self._open_capture(self.listing.number)
            if capture.isOpened():
                link.opened = self._clock()
                return capture
            capture.release()
        except HandmorraError as error:
            fault = error
        except PermissionError:
            fault = CameraFault.FORBIDDEN
        except Exception:  # A driver's failure comes as cv2.error, or as anything else.
            pass
        with self._changed:
            if link.dropped is None:
                self._blame(fault)
                self._drop(link)
        link.released.set()
        return None

    def _run(self, link: _Link, capture: Capture | None) -> None:
        if capture is None and (capture := self._open(link)) is None:
            return
        try:
            while link.dropped is None:
                if not self._take(link, capture):
                    time.sleep(BREATH)
        finally:
            with contextlib.suppress(Exception):
                capture.release()
            link.released.set()

    def _take(self, link: _Link, capture: Capture) -> bool:
        """Read once, and offer the picture if it is good."""
        try:
            is_read, pixels = capture.read()
            t = self._clock()
            fault = fault_in(pixels, self._previous) if is_read else None
            # An unlit frame may be all black, so the flashes are counted before any is dropped.
            is_new = is_read and fault is not CameraFault.FROZEN
            if is_new and not self._infrared.is_lit(pixels):
                return True
            picture = fit_picture(pixels) if is_read and not fault else None
        except Exception:  # Drivers also hand over empty and misshapen buffers.
            fault, picture = None, None
        with self._changed:
            self._note_running(self._clock())
            if link.dropped is not None:
                return True
            if picture is None:
                link.fault = fault or (CameraFault.LOST if self._times else CameraFault.SILENT)
                return False
            # Windows' clock moves in steps of 16 ms, so two frames can arrive at one time.
            self._times.append(max(t, self._times[-1] + 1e-4) if self._times else t)
            # A copy, because the reader may draw on its frame.
            self._previous = pixels.copy()
            self._newest = Frame(self._times[-1], picture)
            self._opener.keep_backend()
            link.fed, link.fault, self.fault = t, None, None
            self._changed.notify_all()
        return True
