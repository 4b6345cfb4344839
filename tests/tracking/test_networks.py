"""The real MediaPipe."""

import subprocess
import sys
import zipfile
from contextlib import closing
from itertools import islice

import numpy as np
import pytest

from handmorra.devices.media.pictures import read_picture
from handmorra.devices.media.video import Video
from handmorra.errors import HandmorraError
from handmorra.resources import data_path
from handmorra.tracking.networks import (
    DETECTOR_SIZE,
    LANDMARK_NETWORK,
    PALM_NETWORK,
    SHIPPED_MODEL,
    MediaPipeNetworks,
)
from handmorra.tracking.regions import Region
from handmorra.tracking.tracker import Tracker
from tests.support import videos


@pytest.fixture(scope="module")
def tracker():
    with Tracker() as tracker:
        yield tracker


def test_blank_pictures_have_no_hand_and_print_nothing(capfd):
    with Tracker() as tracker:
        assert tracker.find(np.full((48, 64, 3), 128, np.uint8)) == ()
        assert tracker.track(np.zeros((480, 640, 3), np.uint8), 0) == ()
    assert capfd.readouterr().out == ""


def repack(path, palm, landmarks):
    with zipfile.ZipFile(data_path(SHIPPED_MODEL)) as real, zipfile.ZipFile(path, "w") as bundle:
        for name, source in ((PALM_NETWORK, palm), (LANDMARK_NETWORK, landmarks)):
            bundle.writestr(name, real.read(source) if source else b"not a network")


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda path: None, id="missing"),
        pytest.param(lambda path: path.mkdir(), id="folder"),
        pytest.param(lambda path: path.write_text("<html>Not found</html>"), id="text"),
        pytest.param(lambda path: zipfile.ZipFile(path, "w").close(), id="another zip"),
        pytest.param(lambda path: repack(path, PALM_NETWORK, None), id="bad landmarks"),
        pytest.param(lambda path: repack(path, None, LANDMARK_NETWORK), id="bad palm"),
        pytest.param(lambda path: repack(path, LANDMARK_NETWORK, PALM_NETWORK), id="swapped"),
    ],
)
def test_a_wrong_model_gives_one_plain_message(tmp_path, capfd, make):
    make(tmp_path / "wrong.task")
    with pytest.raises(HandmorraError, match=r"wrong\.task.*leave --model out"):
        Tracker(tmp_path / "wrong.task")
    assert capfd.readouterr().out == ""


def test_importing_the_tracker_loads_no_heavy_library():
    code = "import sys, handmorra.tracking.tracker; print({'cv2', 'mediapipe'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_real_hands_print_nothing_and_repeat_exactly(tracker, shared_data, capfd):
    runs = []
    for _ in range(2):
        tracker.forget()
        with Video(shared_data / "clips" / "poses_dex.mp4") as video:
            runs.append([tracker.track(it.pixels, it.t)[0].image for it in islice(video, 20)])
    assert np.array_equal(*runs)
    assert capfd.readouterr().out == ""


def test_a_real_hand_is_found_in_the_dark_and_in_a_mirror(tracker, shared_data):
    pixels = read_picture(min((shared_data / "photos" / "hagrid" / "palm").iterdir()))
    (hand,) = tracker.find(pixels)
    (spoiled,) = tracker.find((pixels[:, ::-1] * (0.15, 0.1, 0.05)).astype(np.uint8))
    assert 1 - spoiled.image[:, 0] == pytest.approx(hand.image[:, 0], abs=0.05)


@pytest.mark.parametrize("name", ["nohand_intel_man.mp4", "nohand_intel_pair.mp4"])
def test_faces_are_not_hands(tracker, shared_data, name):
    tracker.forget()
    with Video(shared_data / "clips" / name) as video:
        assert not any(tracker.track(frame.pixels, frame.t) for frame in video)


def test_after_a_cut_a_forearm_is_not_taken_for_the_hand(tracker, shared_data):
    scissors, stone = (videos.held(shared_data, shape, 1) for shape in ("scissors", "stone"))
    (fist,) = tracker.find(stone[2])
    tracker.forget()
    seen = [tracker.track(it, count / videos.FPS) for count, it in enumerate(scissors + stone[:3])]
    assert [hand.span for hand in seen[-1]] == pytest.approx([fist.span], rel=0.2)


def test_a_named_model_runs_as_it_is_and_ours_sees_more_in_the_dark(tracker, shared_data):
    photos = sorted((shared_data / "photos" / "karaage_janken").rglob("*.jpg"))[::20]
    with Tracker(data_path(SHIPPED_MODEL)) as stock:
        (hand,) = stock.find(read_picture(photos[0]))
    assert hand.appearance is not None
    assert hand.centre == pytest.approx(tracker.find(read_picture(photos[0]))[0].centre, abs=0.05)
    dark = [(read_picture(path) * (0.2, 0.1, 0.04)).astype(np.uint8) for path in photos]
    squares = [Region.whole(it).cut(it, DETECTOR_SIZE) for it in dark]
    found = []
    for model in (data_path(SHIPPED_MODEL), None):
        with closing(MediaPipeNetworks(model)) as networks:
            found.append(sum(any(it.score > 0.5 for it in networks.detect(sq)) for sq in squares))
    assert found[0] < found[1] == len(photos)


def test_two_fists_that_touch_are_two_hands(tracker, shared_data):
    frame = videos.held(shared_data, "stone", 1)[0]
    (fist,) = tracker.find(frame)
    half = frame[:, int(fist.image[:, 0].min() * frame.shape[1]) - 8 :]
    assert len(tracker.find(np.hstack([half[:, ::-1], half]))) == 2
