"""A video file as upright frames on its own clock.

FFmpeg may open only the containers that `handmorra.devices` lists, so it follows no playlist.
"""

import contextlib
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self

from handmorra.devices import configure_opencv
from handmorra.devices.frame import Frame
from handmorra.devices.media.pictures import STILLS, picture_format
from handmorra.devices.media.sounds import is_sound
from handmorra.devices.media.timestamps import TimestampRepair
from handmorra.devices.opencv import fit_picture, load_opencv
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
# These state their number of frames. For others FFmpeg estimates it from the file's length in time,
# which takes in a late start and any sound that outlasts the picture.
COUNTED_SUFFIXES = frozenset({".mp4", ".m4v", ".mov", ".3gp", ".3g2", ".avi"})
# A fragmented MP4's count is such an estimate too: allow this share, and this many seconds at most.
SLACK_SHARE, MAX_SLACK = 0.05, 1.0

# Matroska and WebM state their size in bytes, after this element's id and within so many bytes.
_SEGMENT_ID, _MATROSKA_HEAD = b"\x18\x53\x80\x67", 128
_SAVE_AGAIN = "Save it again as an MP4 with H.264."


class Video:
    """Iterate it once. `warning` tells of a file that plays, but whose end is missing."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        # Decoded at once, so that a file with no picture is refused before anything starts.
        self._first: Frame | None = None
        with contextlib.ExitStack() as opened:
            try:
                file = opened.enter_context(_open_file(self.path))
            except OSError as error:
                raise unreadable(self.path, error) from error
            configure_opencv()
            self._cv2 = cv2 = load_opencv()
            self._name = _name_for_ffmpeg(self.path, file)
            # Naming the backend keeps GStreamer and the picture-sequence reader from the name.
            self._capture = cv2.VideoCapture(
                self._name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, DECODING_THREADS]
            )
            opened.callback(self._capture.release)
            self._start()
            self._opened = opened.pop_all()

    @cached_property
    def warning(self) -> str | None:
        """Ask while the video is open."""
        is_counted = self.path.suffix.lower() in COUNTED_SUFFIXES
        if not (self._lacks_frames() if is_counted else _lacks_bytes(self.path)):
            return None
        return f"{self.path} seems cut short, so only its first part is used. Copy it again."

    def __iter__(self) -> Iterator[Frame]:
        while frame := self._first or self._decode():
            self._first = None
            yield frame

    def close(self) -> None:
        self._first = None
        self._opened.close()

    def __enter__(self) -> Self:
        return self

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

    def _lacks_frames(self) -> bool:
        """Whether its packets end before its stated length, both in number and in time."""
        cv2 = self._cv2
        stated = self._capture.get(cv2.CAP_PROP_FRAME_COUNT) / self.fps
        # A format of -1 hands over the packets undecoded, as fast as the disk reads.
        packets = cv2.VideoCapture(self._name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        count, last = 0, 0.0
        with contextlib.suppress(cv2.error):
            while packets.grab():
                count, last = count + 1, max(last, packets.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        packets.release()
        missing = stated - max(count / self.fps, last + 1 / self.fps)
        return bool(count and missing > max(1.5 / self.fps, min(stated * SLACK_SHARE, MAX_SLACK)))

    def _pixel_shape(self) -> float:
        """Camcorders and DVDs store pixels that are not square, which would bend a hand."""
        cv2, get = self._cv2, self._capture.get
        wide, high = get(cv2.CAP_PROP_SAR_NUM), get(cv2.CAP_PROP_SAR_DEN)
        if wide <= 0 or high <= 0:
            return 1.0
        return high / wide if get(cv2.CAP_PROP_ORIENTATION_META) % 180 == 90 else wide / high

    def _decode(self) -> Frame | None:
        for _ in range(MAX_BAD_PACKETS):
            with contextlib.suppress(self._cv2.error):
                is_read, pixels = self._capture.read()
                if is_read:
                    stamp = self._capture.get(self._cv2.CAP_PROP_POS_MSEC) / 1000
                    return Frame(self._timeline.place(stamp), fit_picture(pixels, self._stretch))
        return None

    def _no_picture(self) -> HandmorraError:
        if not self.path.stat().st_size:
            return HandmorraError(f"{self.path} is empty. Copy the video again.")
        is_picture = picture_format(self.path) in STILLS
        if is_picture or is_sound(self.path):
            return HandmorraError(
                f"{self.path} is a {'picture' if is_picture else 'sound'}, not a video. "
                "Give an MP4, MOV, MKV, WebM or AVI file."
            )
        code = int(self._capture.get(self._cv2.CAP_PROP_FOURCC)) % 2**32
        if (codec := code.to_bytes(4, "little")).isalnum():
            cause = f"is damaged, or its codec ({codec.decode()}) is not supported"
        else:
            cause = "is not a video, holds only sound, or is damaged or cut short"
        return HandmorraError(f"{self.path} {cause}. {_SAVE_AGAIN}")


def _lacks_bytes(path: Path) -> bool:
    """Whether a Matroska file is smaller than it states, which OpenCV does not pass on."""
    with path.open("rb") as file:
        head = file.read(_MATROSKA_HEAD)
    rest = head.partition(_SEGMENT_ID)[2]
    if not rest or not rest[0]:
        return False
    # EBML's variable-length integer. All ones is "unknown", as a browser writes while it records.
    width = 9 - rest[0].bit_length()
    unknown = (1 << 7 * width) - 1
    stated = int.from_bytes(rest[:width]) & unknown
    return stated != unknown and len(head) - len(rest) + width + stated > path.stat().st_size


def _open_file(path: Path) -> BinaryIO:
    # Opening a named pipe would wait for ever.
    if path.exists() and not path.is_file() and not path.is_dir():
        raise HandmorraError(f"{path} is not a file. Give a video file, or a camera's number.")
    return path.open("rb")


def _name_for_ffmpeg(path: Path, file: BinaryIO) -> str:
    """An absolute path, which no protocol's name can begin."""
    # On Linux a name need not be UTF-8, as OpenCV requires, but the open file has a plain one.
    plain = Path(f"/proc/self/fd/{file.fileno()}")
    return str(plain if sys.platform == "linux" and plain.exists() else path.absolute())
