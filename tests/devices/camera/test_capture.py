import os
import subprocess
import sys

import pytest

from handmorra.devices.camera.listing import CaptureOpener
from handmorra.devices.frame import load_opencv
from handmorra.errors import HandmorraError

cv2 = load_opencv()


@pytest.fixture
def driver(monkeypatch):
    class Driver:
        opens = (cv2.CAP_MSMF, cv2.CAP_DSHOW, cv2.CAP_V4L2)
        width = 640

        def __init__(self, number, backend):
            self.backend, self.asked = backend, []

        def isOpened(self):
            return self.backend in self.opens

        def get(self, prop):
            return self.width

        def set(self, prop, value):
            self.asked.append(value)

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Driver)
    return Driver


def test_windows_falls_back_to_directshow(driver):
    driver.opens = (cv2.CAP_DSHOW,)
    assert CaptureOpener("win32")(0).backend == cv2.CAP_DSHOW


def test_windows_takes_turns_until_one_gives_frames_and_then_keeps_it(driver):
    opener = CaptureOpener("win32")
    assert [opener(0).backend for _ in range(3)] == [cv2.CAP_MSMF, cv2.CAP_DSHOW, cv2.CAP_MSMF]
    opener.keep_backend()
    driver.opens = (cv2.CAP_DSHOW,)
    assert not opener(0).isOpened()


@pytest.mark.parametrize(("width", "asked"), [(640, []), (1280, [640, 480])])
def test_the_size_is_set_only_if_it_differs(driver, width, asked):
    driver.width = width
    assert CaptureOpener("linux")(0).asked == asked


def test_linux_names_a_missing_permission(driver, tmp_path, monkeypatch):
    driver.opens = ()
    (tmp_path / "video0").touch()
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError):
        CaptureOpener("linux", tmp_path)(0)


def test_a_missing_libgl_is_a_plain_message(tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cv2")
    with pytest.raises(HandmorraError, match=r"libGL\.so\.1.*apt install libgl1"):
        load_opencv()


def test_opencv_is_set_up_before_it_loads_and_logs_nothing(tmp_path):
    (tmp_path / "bad.mp4").write_bytes(b"\0\0\0\x10ftypisom\0\0\0\0" + bytes(999))
    script = """
import os, sys, handmorra.devices
handmorra.devices.configure_opencv()
assert "cv2" not in sys.modules
assert os.environ["OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"] == "0"
import cv2
assert not cv2.VideoCapture("bad.mp4").isOpened()
assert not cv2.VideoCapture(63).isOpened()
"""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV")}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=clean, capture_output=True
    )
    assert (done.returncode, done.stdout) == (0, b"")
    assert done.stderr == b"" or sys.platform == "darwin"
