import itertools
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from handmorra.devices.camera import webcam as camera_module
from handmorra.devices.camera.faults import CameraFault, fault_in
from handmorra.devices.camera.listing import ListedCamera
from handmorra.devices.camera.webcam import MAX_LINKS, Camera
from handmorra.errors import HandmorraError
from tests.support.camera import ScriptedDevice, grey
from tests.support.waiting import wait_until


@pytest.fixture
def started(monkeypatch):
    monkeypatch.setattr(camera_module, "BREATH", 0)
    devices = []

    def start(**script):
        devices.append(device := ScriptedDevice(**{"fps": 10, **script}))
        camera = device.camera()
        # Off the main thread, since on macOS that one would wait for the opening.
        starter = threading.Thread(target=camera.start)
        starter.start()
        starter.join()
        device.settle()
        return device, camera

    yield start
    for device in devices:
        device.end()
        assert device.held == 0


@pytest.mark.parametrize("fps", [5, 30])
def test_each_frame_comes_once_stamped_on_arrival(started, fps):
    device, camera = started(fps=fps)
    for k in range(1, 6 * fps):
        device.tick()
        assert camera.trouble is None
        assert camera.read(0).t == pytest.approx(k / fps)
        assert camera.read(0) is None
    assert device.tries == 1


def test_a_slow_reader_gets_the_newest_frame_and_never_falls_behind(started):
    device, camera = started(fps=120)
    for _ in range(20):
        for _ in range(7):
            device.tick()
        assert camera.read(0).t == device.now
        assert camera.read(0) is None


def test_a_waiting_reader_is_woken_by_a_frame(started):
    device, camera = started()
    threading.Timer(0.01, device.tick).start()
    assert camera.read(30).t == pytest.approx(0.1)


def test_a_missing_camera_is_trouble_at_once_and_is_found_later(started):
    device, camera = started(state="missing")
    assert "Camera 0 did not open" in camera.trouble
    assert not device.play(5)
    assert 3 <= device.tries <= 6
    assert not camera.is_moving
    device.state = "live"
    assert device.play(1.5)
    assert camera.trouble is None


def test_slow_opening_is_not_trouble(started):
    device, camera = started(opening=20, fps=5)
    assert not device.play(19)
    assert not camera.is_moving
    assert camera.trouble is None
    assert device.play(2)
    assert (camera.trouble, camera.is_moving, device.tries) == (None, True, 1)


def test_an_opening_that_hangs_is_given_up_for_another(started):
    device, camera = started(opening=40, fps=5)
    device.opening = 0
    device.play(30.6)
    assert "too long to open" in camera.trouble
    assert device.play(12)
    assert (camera.trouble, device.held) == (None, 1)


def test_black_frames_while_warming_up_are_not_trouble(started):
    device, camera = started(state="black")
    assert not device.play(3)
    assert camera.trouble is None
    device.state = "live"
    assert len(device.play(1)) == 10


def test_a_camera_that_is_black_for_long_after_each_opening_is_waited_for(started):
    device, camera = started(state="black", fps=5)
    opened_at = {}
    while device.state == "black" and device.now < 30:
        device.play(0.2)
        if device.now - opened_at.setdefault(device.tries, device.now) > 7:
            device.state = "live"
    assert device.play(1) and camera.trouble is None


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("busy", "blank"),
        ("black", "shutter"),
        ("silent", "no pictures"),
        ("blocked", "no pictures"),
    ],
)
def test_a_camera_that_opens_but_shows_nothing(started, state, words):
    device, camera = started(state=state)
    assert not device.play(4.5)
    assert words in camera.trouble
    assert not camera.is_moving
    device.state = "live"
    assert device.play(3)
    assert camera.trouble is None


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("unplugged", "has stopped"),
        ("frozen", "frozen"),
        ("busy", "blank"),
        ("black", "blank"),
        ("blocked", "has stopped"),
        ("raising", "has stopped"),
        ("garbled", "has stopped"),
    ],
)
def test_a_camera_that_fails_in_play_says_why_and_comes_back(started, state, words):
    device, camera = started()
    before = device.play(1)
    device.state = state
    assert not device.play(1)
    assert camera.trouble is None
    assert not device.play(1)
    assert words in camera.trouble
    device.play(8)
    assert words in camera.trouble
    device.state = "live"
    after = device.play(8)
    assert (camera.trouble, device.held) == (None, 1)
    assert after[-1].t == device.now
    assert all(a.t < b.t for a, b in itertools.pairwise(before + after))


def test_a_camera_that_stays_frozen_stays_in_trouble_when_it_is_opened_anew(started):
    device, camera = started()
    device.play(1)
    device.state = "frozen"
    device.play(2)
    for _ in range(100):
        assert not device.play(0.1)
        assert "frozen" in camera.trouble
    assert device.tries > 1


def test_our_own_stall_is_not_the_cameras(started):
    device, camera = started()
    device.play(1)
    device.now += 20
    assert camera.trouble is None
    assert (len(device.play(1)), device.tries) == (10, 1)


def test_a_hung_driver_holds_only_a_few_threads(started):
    device, _ = started(state="blocked", fps=1)
    device.play(300)
    assert device.tries == MAX_LINKS


@pytest.mark.parametrize("level", [0, 3, 255])
def test_a_dark_or_still_scene_is_no_fault(started, level):
    device, camera = started(pictures=grey(level))
    assert len(device.play(8)) == 80
    assert camera.trouble is None


def test_a_flat_green_picture_is_blank():
    assert fault_in(np.full((48, 64, 3), (0, 135, 0), np.uint8), None) is CameraFault.BLANK


@pytest.mark.parametrize(
    ("given", "shape"),
    [
        ((90, 160, 3), (90, 160, 3)),
        ((1080, 1920, 3), (720, 1280, 3)),
        ((48, 64), (48, 64, 3)),
        ((48, 64, 4), (48, 64, 3)),
    ],
)
def test_a_change_of_size_or_channels_is_followed(started, given, shape):
    device, camera = started()
    device.play(0.2)
    device.pictures = lambda t: np.full(given, 99, np.uint8)
    frames = device.play(0.2)
    assert [frame.pixels.shape for frame in frames] == [shape, shape]
    assert frames[0].pixels.flags.c_contiguous
    assert camera.trouble is None


def test_closing_returns_while_a_read_hangs_and_frees_the_camera_after(started, monkeypatch):
    monkeypatch.setattr(camera_module, "CLOSING_LIMIT", 0.01)
    device, camera = started(state="blocked")
    camera.close()
    assert device.held == 1
    device.state = "live"
    assert not device.play(3)
    assert (device.held, device.tries) == (0, 1)


def test_the_openers_own_message_is_the_trouble():
    def refuse(number):
        raise HandmorraError("OpenCV did not load.")

    with closing(Camera(0, refuse).start()) as camera:
        while not camera.trouble:
            camera.read(0.01)
        assert camera.trouble == "OpenCV did not load."


def test_on_macos_the_first_try_is_on_the_main_thread_and_retries_follow(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    device, threads = ScriptedDevice(state="missing", fps=10), []
    opener = device.open
    device.open = lambda number: threads.append(threading.current_thread()) or opener(number)
    camera = device.camera()
    camera.start()
    assert threads == [threading.main_thread()]
    device.state = "live"
    assert device.play(2)
    device.end()
    assert "Privacy & Security" in CameraFault.MISSING.advice(ListedCamera(0))


def test_an_account_that_may_not_use_the_camera_is_told_the_remedy():
    def forbid(number):
        raise PermissionError

    with closing(Camera(0, forbid).start()) as camera:
        assert "usermod -aG video" in wait_until(lambda: camera.trouble)
