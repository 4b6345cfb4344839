"""What frames, hands and sound come from. It is handed in, so that a test can hand in its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakSet

from handmorra.devices.camera.choice import open_camera
from handmorra.devices.camera.listing import ListedCamera, list_cameras
from handmorra.devices.frame import FrameSource
from handmorra.devices.media.video import Playback
from handmorra.devices.microphone import Microphone
from handmorra.live.hand_source import HandSource
from handmorra.tracking.tracker import Tracker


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
