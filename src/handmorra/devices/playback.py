"""A video file as a frame source: as fast as it decodes, or at its own speed."""

import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from handmorra.devices.camera.infrared import InfraredDetector, infrared_video_warning
from handmorra.devices.frame import Frame, FrameSource
from handmorra.devices.media.video import Video


class VideoFile(FrameSource):
    """Every frame is due as soon as it is decoded. Raises HandmorraError if it will not play."""

    def __init__(self, path: Path) -> None:
        self._video = Video(path)
        self._infrared = InfraredDetector()
        self._decoded = 0.0
        # FFmpeg may crash if a file is closed while another thread decodes it.
        self._decoding = threading.Lock()

    @property
    def now(self) -> float:
        return self._decoded

    @property
    def warning(self) -> str | None:
        return infrared_video_warning(self._video.path) if self._infrared.is_strobing else None

    def frames(self) -> Iterator[Frame]:
        frames = iter(self._video)
        while True:
            with self._decoding:
                frame = next(frames, None)
            if frame is None:
                return
            self._decoded = frame.t
            if self._infrared.is_lit(frame.pixels):
                yield frame

    def close(self) -> None:
        with self._decoding:
            self._video.close()


class Playback(VideoFile):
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
