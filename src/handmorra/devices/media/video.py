"""A video file as upright frames on its own clock, and as a source of frames for a match.

FFmpeg may open only the containers that `handmorra.devices` lists, so it follows no playlist.
"""

import contextlib
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from handmorra.devices import configure_opencv
from handmorra.devices.camera.faults import InfraredDetector
from handmorra.devices.frame import Frame, FrameSource, fit_picture, load_opencv
from handmorra.devices.media.pictures import is_picture
from handmorra.devices.media.sounds import is_sound
from handmorra.errors import HandmorraError
from handmorra.textfile import unreadable

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".3gp", ".3g2", ".mkv", ".webm", ".avi"}
    | {".mts", ".m2ts", ".ts", ".mpg", ".mpeg", ".wmv", ".flv", ".ogv", ".y4m"}
)
# 8K. Decoding keeps several whole frames in memory.
MAX_PIXELS = 8192 * 4320
# Frames a second, for a file that states no believable rate.
USUAL_FPS = 30.0
MAX_FPS = 1000.0
# Undecodable packets in a row that mean the end, rather than a damaged stretch.
MAX_BAD_PACKETS = 300
# Each decoding thread holds frames of its own, 12 MB apiece at 4K.
DECODING_THREADS = 2
# All in seconds. A smaller step is the same stamp again.
MIN_STEP = 1e-3
# A longer step is a broken stamp, which the match would otherwise wait out.
MAX_STEP = 600.0
# Around damage, frames come out of order by up to this much. Further back is a new start.
MAX_DISORDER = 1.0


class TimestampRepair:
    """Turns a video's stamps into times that start at 0 and always rise."""

    def __init__(self, fps: float) -> None:
        self._period = max(1 / fps, MIN_STEP)
        self._last = -self._period
        self._stamp = math.nan

    def place(self, stamp: float) -> float:
        """The time of the next frame. A stamp that says nothing gets one frame's step."""
        step = stamp - self._stamp
        if stamp and -MAX_DISORDER < step < 0:  # This frame is late, and the rest are right.
            step, stamp = MIN_STEP, self._stamp + MIN_STEP
        elif not MIN_STEP <= step < MAX_STEP:
            # OpenCV gives 0 for a frame with no stamp. Or two videos were joined here.
            is_missing = stamp == 0 and step > -MAX_DISORDER
            step, stamp = self._period, self._stamp + self._period if is_missing else stamp
        self._stamp, self._last = stamp, self._last + step
        return round(self._last, 6)


class Video(FrameSource, contextlib.AbstractContextManager["Video"]):
    """Iterate it once. A file whose end is missing plays as far as it goes.

    As a source of frames, each is due as soon as it is decoded.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._infrared = InfraredDetector()
        self._decoded = 0.0
        # Decoded at once, so that a file with no picture is refused before anything starts.
        self._first: Frame | None = None
        # FFmpeg may crash if a file is closed while another thread decodes it.
        self._decoding = threading.Lock()
        # Opening a named pipe would wait for ever.
        if self.path.exists() and not (self.path.is_file() or self.path.is_dir()):
            raise HandmorraError(f"{path} is not a file. Give a video file, or a camera's number.")
        with contextlib.ExitStack() as opened:
            try:
                file = opened.enter_context(self.path.open("rb"))
            except OSError as error:
                raise unreadable(self.path, error) from error
            configure_opencv()
            self._cv2 = cv2 = load_opencv()
            name = _name_for_ffmpeg(self.path, file)
            # Naming the backend keeps GStreamer and the picture-sequence reader from the name.
            threads = [cv2.CAP_PROP_N_THREADS, DECODING_THREADS]
            self._capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, threads)
            opened.callback(self._capture.release)
            self._start()
            self._opened = opened.pop_all()

    @property
    def now(self) -> float:
        return self._decoded

    @property
    def warning(self) -> str | None:
        if not self._infrared.is_strobing:
            return None
        return (
            f"{self.path} flashes like a video from an infrared camera, so its dark frames are "
            "passed over. Film with a colour camera: 'handmorra doctor' lists them."
        )

    def __iter__(self) -> Iterator[Frame]:
        while frame := self._first or self._decode():
            self._first, self._decoded = None, frame.t
            yield frame

    def frames(self) -> Iterator[Frame]:
        return filter(self.is_lit, self)

    def is_lit(self, frame: Frame) -> bool:
        """Whether the next frame is worth looking for a hand in."""
        return self._infrared.is_lit(frame.pixels)

    def close(self) -> None:
        with self._decoding:
            self._first = None
            self._opened.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> None:
        cv2, get = self._cv2, self._capture.get
        if not self._capture.isOpened():
            raise self._no_picture()
        if get(cv2.CAP_PROP_FRAME_WIDTH) * get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise HandmorraError(f"{self.path} is larger than the limit of 8K. Scale it down.")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = get(cv2.CAP_PROP_FPS)
        self.fps: float = fps if 0 < fps < MAX_FPS else USUAL_FPS
        self._timeline = TimestampRepair(self.fps)
        self._stretch = self._pixel_shape()
        self._first = self._decode()
        if self._first is None:
            raise self._no_picture()

    def _pixel_shape(self) -> float:
        """Camcorders and DVDs store pixels that are not square, which would bend a hand."""
        cv2, get = self._cv2, self._capture.get
        wide, high = get(cv2.CAP_PROP_SAR_NUM), get(cv2.CAP_PROP_SAR_DEN)
        if wide <= 0 or high <= 0:
            return 1.0
        return high / wide if get(cv2.CAP_PROP_ORIENTATION_META) % 180 == 90 else wide / high

    def _decode(self) -> Frame | None:
        for _ in range(MAX_BAD_PACKETS):
            with self._decoding, contextlib.suppress(self._cv2.error):
                is_read, pixels = self._capture.read()
                if is_read:
                    stamp = self._capture.get(self._cv2.CAP_PROP_POS_MSEC) / 1000
                    return Frame(self._timeline.place(stamp), fit_picture(pixels, self._stretch))
        return None

    def _no_picture(self) -> HandmorraError:
        if not self.path.stat().st_size:
            return HandmorraError(f"{self.path} is empty. Copy the video again.")
        if (is_still := is_picture(self.path)) or is_sound(self.path):
            cause = f"is a {'picture' if is_still else 'sound'}, not a video"
            return HandmorraError(f"{self.path} {cause}. Give an MP4, MOV, MKV, WebM or AVI file.")
        code = int(self._capture.get(self._cv2.CAP_PROP_FOURCC)) % 2**32
        if (codec := code.to_bytes(4, "little")).isalnum():
            cause = f"is damaged, or its codec ({codec.decode()}) is not supported"
        else:
            cause = "is not a video, holds only sound, or is damaged or cut short"
        return HandmorraError(f"{self.path} {cause}. Save it again as an MP4 with H.264.")


def _name_for_ffmpeg(path: Path, file: BinaryIO) -> str:
    """An absolute path, which no protocol's name can begin."""
    # On Linux a name need not be UTF-8, as OpenCV requires, but the open file has a plain one.
    plain = Path(f"/proc/self/fd/{file.fileno()}")
    return str(plain if sys.platform == "linux" and plain.exists() else path.absolute())


class Playback(Video):
    """A video played against a stopwatch, which starts held at zero."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(path)
        self._clock = clock
        self.is_held = True
        self.set_clock(0.0)

    @property
    def now(self) -> float:
        return self._t if self.is_held else self._t + self._clock() - self._set_at

    def hold(self, is_held: bool) -> None:
        self.set_clock(self.now)
        self.is_held = is_held

    def set_clock(self, t: float) -> None:
        self._t, self._set_at = t, self._clock()
