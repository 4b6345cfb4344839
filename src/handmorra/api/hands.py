"""Reading hands in pictures and videos, outside any match: for the commands, and from Python."""

import math
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, fromarray

from handmorra.devices.frame import Pixels, fit_picture, light_of
from handmorra.devices.media import kind_of, pictures
from handmorra.devices.media.pictures import read_picture
from handmorra.devices.media.video import Video
from handmorra.errors import HandmorraError, Warn
from handmorra.games import Game, load_game
from handmorra.hands import NONE, Hand, Reading
from handmorra.hands.classify.fit import family_of
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.identity import PlayingHands
from handmorra.storage.profiles import chosen_profile
from handmorra.tracking.tracker import Tracker

# Decimals of a confidence, and of a time in seconds.
DECIMALS = 3

Picture: TypeAlias = str | os.PathLike[str] | Image | NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class View:
    # All that were found, with the playing hand first if that is among them.
    hands: tuple[Hand, ...]
    playing: Hand | None
    light: float


def facts_of(reading: Reading) -> dict[str, Any]:
    """What `recognize --json` and the Python interface say of a hand."""
    return {
        "gesture": reading.gesture if reading.confidence >= CLEAR else NONE,
        "fingers": reading.fingers,
        "confidence": round(reading.confidence, DECIMALS),
    }


class VideoHands:
    """Follows one person's hands through one video, from its start."""

    def __init__(self, tracker: Tracker) -> None:
        tracker.forget()
        self._tracker = tracker
        self._playing = PlayingHands(1)

    def view(self, pixels: Pixels, t: float) -> View:
        hands = self._tracker.track(pixels, t)
        (first,) = self._playing.follow(t, hands, False)
        return View(tuple(sorted(hands, key=lambda it: it is not first)), first, light_of(pixels))


def views_in(
    path: Path, tracker: Tracker, warn: Warn, gap: float = 0.0
) -> Iterator[tuple[float | None, View]]:
    """A picture's one view, or a view for each frame of a video, with its time.

    A frame that is unlit, or within `gap` seconds of the last one tracked, has that one's view.
    """
    if kind_of(path) != "video":
        hands = tracker.find(pixels := read_picture(path))
        yield None, View(hands, hands[0] if hands else None, light_of(pixels))
        return
    follower, view, due = VideoHands(tracker), None, 0.0
    with Video(path) as video:
        for frame in video:
            if (video.is_lit(frame) and frame.t >= due) or view is None:
                view, due = follower.view(frame.pixels, frame.t), frame.t + gap
            yield round(frame.t, DECIMALS), view
    if video.warning:
        warn(video.warning)


@dataclass(frozen=True)
class HandReading:
    """One hand. The first three fields are as `recognize --json` gives them."""

    # A shape of the game, or "none" if the hand shows none or is unclear.
    gesture: str
    fingers: int
    confidence: float
    # 21 by 3, in MediaPipe's order and the picture's pixels: x right, y down, z away from the lens.
    landmarks: NDArray[np.float64] = field(repr=False, compare=False)

    def __eq__(self, other: object) -> bool:
        """By value. A dataclass's own comparison cannot take an array."""
        is_reading = isinstance(other, HandReading)
        return is_reading and all(map(np.array_equal, vars(self).values(), vars(other).values()))


class HandReader(AbstractContextManager["HandReader"]):
    """Finds hands and reads their signs. Use it from one thread at a time, and close it."""

    def __init__(
        self, game: Game | str | os.PathLike[str] = "well", profile: str | None = None
    ) -> None:
        """`profile` names a calibrated player. None is the default profile, as for `recognize`."""
        game = load_game(game)
        if not isinstance(profile, str | None):
            raise HandmorraError(f"{profile!r:.80} is not a profile's name.")
        fits = chosen_profile(profile, warnings.warn).fits
        self._reader = Reader(game, fits.get(family_of(game)))
        self._tracker: Tracker | None = Tracker()
        self._follower = VideoHands(self._tracker)
        self._t = -math.inf

    def read(self, picture: Picture) -> list[HandReading]:
        """The hands in a path, a PIL image or OpenCV's BGR array, the playing hand first."""
        tracker = self._open_tracker()
        pixels, size = _pixels_of(picture, is_frame=False)
        return self._readings(tracker.find(pixels), size)

    def track(self, frame: Picture, t: float) -> list[HandReading]:
        """As `read`, for a video's next frame, at `t` seconds. An earlier `t` starts anew."""
        tracker = self._open_tracker()
        if isinstance(t, bool) or not isinstance(t, Real) or not abs(t) < 2**53:
            raise HandmorraError(f"t must be a time in seconds, not {t!r:.40}.")
        pixels, size = _pixels_of(frame, is_frame=True)
        if float(t) < self._t:
            self._follower = VideoHands(tracker)
        self._t = float(t)
        return self._readings(self._follower.view(pixels, self._t).hands, size)

    def close(self) -> None:
        """Free the hand model. Closing twice does no harm."""
        if self._tracker:
            self._tracker.close()
        self._tracker = None

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_tracker(self) -> Tracker:
        if self._tracker is None:
            raise HandmorraError("This HandReader is closed. Make a new one.")
        return self._tracker

    def _readings(self, hands: Sequence[Hand], size: tuple[int, int]) -> list[HandReading]:
        scale, read = np.array([*size, size[0]]), self._reader.read
        return [HandReading(**facts_of(read(it)), landmarks=it.image * scale) for it in hands]


def _pixels_of(picture: object, is_frame: bool) -> tuple[Pixels, tuple[int, int]]:
    """BGR, shrunk as `recognize` would shrink it, and the picture's own width and height."""
    if isinstance(picture, str | os.PathLike) and "\0" not in os.fsdecode(picture):
        with pictures.opened(Path(os.fsdecode(picture))) as opened:
            size, pixels = opened.size, pictures.upright_bgr(opened)
    elif isinstance(picture, Image):
        try:
            size, pixels = picture.size, pictures.upright_bgr(picture.copy())
        except Exception as error:  # It may be closed, or its file damaged.
            raise HandmorraError(f"The PIL image cannot be read: {error}.") from error
    else:
        pixels = _checked_array(picture)
        size = pixels.shape[1], pixels.shape[0]
        if not is_frame and max(size) > pictures.LONGEST_SIDE:
            pixels = pictures.upright_bgr(fromarray(pixels[:, :, ::-1]))
    if (size[0] > size[1]) != (pixels.shape[1] > pixels.shape[0]):  # It was turned upright.
        size = size[::-1]
    return fit_picture(pixels) if is_frame else pixels, size


def _checked_array(picture: object) -> Pixels:
    """Three channels, from grey, BGR or BGRA."""
    if not isinstance(picture, np.ndarray):
        kind = type(picture).__name__
        raise HandmorraError(f"A picture is a path, a PIL image or a BGR array, not {kind}.")
    is_picture = picture.ndim == 2 or (picture.ndim == 3 and picture.shape[2] in (1, 3, 4))
    if picture.dtype != np.uint8 or not is_picture or not picture.size:
        wanted = "A picture's array must be uint8, of height by width by 1, 3 or 4 channels."
        raise HandmorraError(f"{wanted} This one is {picture.dtype} of shape {picture.shape}.")
    channels = np.atleast_3d(picture)
    return channels.repeat(3, axis=2) if channels.shape[2] == 1 else channels[:, :, :3]
