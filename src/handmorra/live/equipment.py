"""What frames, hands and sound come from. It is handed in, so that a test can hand in its own."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from handmorra.devices.camera.webcam import Camera
from handmorra.devices.frame import FrameSource
from handmorra.devices.microphone import Microphone
from handmorra.devices.playback import Playback
from handmorra.live.hand_source import HandSource
from handmorra.tracking.tracker import Tracker


@dataclass(frozen=True, kw_only=True)
class Equipment:
    open_camera: Callable[[int], FrameSource] = lambda number: Camera(number).start()
    open_video: Callable[[Path], FrameSource] = Playback
    open_microphone: Callable[..., Microphone] = Microphone
    # Takes a model's file, or None for the bundled one.
    load_tracker: Callable[[Path | None], Tracker] = Tracker

    def open_hands(self, source: int | Path, model: Path | None, people: int = 1) -> HandSource:
        """Returns before the model loads. Raises HandmorraError for a video that will not play."""
        frames = self.open_video(source) if isinstance(source, Path) else self.open_camera(source)
        return HandSource(frames, lambda: self.load_tracker(model), people)
