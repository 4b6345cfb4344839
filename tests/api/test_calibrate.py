import cv2
import numpy as np

from handmorra.api.calibrate import gather_hands
from tests.support.hands import posed


class FarTracker:
    """It sees a small fist, but only after the first half second."""

    def forget(self):
        pass

    def track(self, pixels, t):
        return (posed("stone", size=0.05),) if t >= 0.5 else ()


def test_a_video_gives_its_hands_at_intervals(tmp_path):
    path = tmp_path / "fist.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for _ in range(45):
        writer.write(np.full((48, 64, 3), 128, np.uint8))
    writer.release()
    warnings, errors = [], []
    hands = gather_hands({"stone": [path]}, FarTracker(), warnings.append, errors.append)
    assert (len(hands["stone"]), errors) == (15, [])
    assert warnings == ["The hand in stone/ is small. A closer one would read better."]
