import numpy as np
import pytest

from handmorra.devices.camera.faults import InfraredDetector
from handmorra.live.equipment import Equipment
from tests.support import videos
from tests.support.hand_source import ScriptedTracker
from tests.support.matches import hands_showing


def pictures(levels, tint=(1, 1, 1)):
    return [np.full((48, 64, 3), np.multiply(level, tint), np.uint8) for level in levels]


@pytest.mark.parametrize("tint", [(1, 1, 1), (1, 0.7, 1)])
@pytest.mark.parametrize("cycle", [(170, 4), (0, 90), (150, 60), (200, 190, 9), (5, 5, 120)])
def test_a_flashing_lamp_is_found_and_its_unlit_frames_are_known(cycle, tint):
    detector, levels = InfraredDetector(), cycle * 12
    lit = [detector.is_lit(it) for it in pictures(levels, tint)]
    assert detector.is_strobing
    assert lit[12:] == [level > max(cycle) / 2 for level in levels[12:]]


@pytest.mark.parametrize(
    "levels",
    [
        [150] * 9 + [10] * 9 + [150] * 9,
        [150, 125] * 12,
        [9, 3] * 12,
        [200, 40, 120, 20, 160, 70, 220, 30, 110, 50] * 2,
    ],
    ids=["a light switch", "mains flicker", "noise in the dark", "a run of photos"],
)
def test_ordinary_changes_of_light_lose_no_frame(levels):
    detector = InfraredDetector()
    assert all(detector.is_lit(it) for it in pictures(levels, (0.6, 0.8, 1)))
    assert not detector.is_strobing


@pytest.mark.parametrize(("cycle", "is_infrared"), [((160, 110), True), ((150, 125), False)])
def test_in_daylight_a_flashing_lamp_is_told_from_flicker_and_no_frame_is_lost(cycle, is_infrared):
    detector = InfraredDetector()
    assert all(detector.is_lit(it) for it in pictures(cycle * 12))
    assert detector.is_strobing == is_infrared


class BlindInTheDark(ScriptedTracker):
    def track(self, pixels, *_, **__):
        return self.hands if pixels.mean() > 50 else ()

    def forget(self):
        pass


def test_an_infrared_video_is_named_and_read_by_its_lit_frames(run, tmp_path):
    video = videos.save(tmp_path / "hello.avi", pictures((160, 6) * 25))
    equipment = Equipment(load_tracker=lambda model: BlindInTheDark(*hands_showing("paper")))
    ran = run("recognize", video, "--json", equipment=equipment)
    assert [it["hands"][0]["gesture"] for it in ran.records] == ["paper"] * 50
    assert ran.status == 0 and ran.err.count("infrared camera") == 1
    ran = run("play", "--source", video, "--headless", "--json", equipment=equipment)
    assert ran.err.count("infrared camera") == 1 and "round" in {it["event"] for it in ran.records}
