import time

import pytest

from handmorra.devices.media.video import Video
from handmorra.live.equipment import LOOKAHEAD, Equipment
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from tests.support import videos
from tests.support.hand_source import ScriptedTracker
from tests.support.matches import hands_showing, setup_for


class Listener(ScriptedTracker):
    def __init__(self):
        super().__init__(*hands_showing("paper"))
        self.beats = []

    def track(self, pixels, t, beat=None):
        self.beats.append(beat)
        return self.hands


def beats_told(video, frames_a_pump):
    """What the tracker hears of the beat, when so many frames come due between two pumps."""

    class Stepped(Video):
        now = 0.0

    tracker = Listener()
    equipment = Equipment(load_tracker=lambda model: tracker, open_video=Stepped)
    session = Session.open(
        Plan(setup=setup_for(points=99, tempo=60), source=video), pytest.fail, equipment
    )
    deadline = time.monotonic() + 20
    while session.match.end is None:
        assert time.monotonic() < deadline
        session.hand_source.wait(0.01)
        session.hand_source.source.now = session.match.t + (frames_a_pump + 0.5) / videos.FPS
        list(session.pump().events)
    session.close()
    return tracker.beats


def test_the_tracker_hears_of_each_beat_at_the_same_frame_at_any_pace(tmp_path):
    video = videos.empty_room(tmp_path / "room.avi", seconds=3.5)
    slow, fast = beats_told(video, 1), beats_told(video, 100)
    assert slow == fast
    assert list(dict.fromkeys(slow[LOOKAHEAD:]))[:3] == [1, 2, 3]
