"""The hands in a picture or through a video, outside any match."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from handmorra.devices.frame import Pixels, light_of
from handmorra.devices.media.files import kind_of
from handmorra.devices.media.pictures import read_picture
from handmorra.devices.media.video import Video
from handmorra.errors import Warn
from handmorra.hands.classify.reader import CLEAR
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.hands.reading import NONE, Reading
from handmorra.tracking.tracker import Tracker

# Decimals of a confidence, and of a time in seconds.
DECIMALS = 3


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
