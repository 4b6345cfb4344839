import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import ExifTags, Image

from handmorra import HandmorraError, HandReader

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "hand.jpg"


@pytest.fixture(scope="module")
def reader():
    with HandReader("well") as reader:
        yield reader


def bgr():
    return np.asarray(Image.open(PICTURE))[:, :, ::-1]


def facts(hands):
    return [{key: getattr(it, key) for key in ("gesture", "fingers", "confidence")} for it in hands]


def test_a_path_an_image_and_an_array_read_as_recognize_does(reader, run):
    (printed,) = run("recognize", PICTURE, "--json").records
    assert printed["hands"][0]["gesture"] == "paper"
    for picture in (PICTURE, str(PICTURE), Image.open(PICTURE), bgr()):
        assert facts(reader.read(picture)) == printed["hands"]


def test_readings_compare_by_value(reader):
    (first,), (again,) = reader.read(PICTURE), reader.read(PICTURE)
    assert first == again and len({first, again}) == 1
    assert first != replace(first, landmarks=first.landmarks + 1)
    assert first != replace(first, gesture="stone")


def test_landmarks_are_in_the_upright_pictures_own_pixels(reader, tmp_path):
    small, picture = reader.read(PICTURE)[0].landmarks, Image.open(PICTURE)
    assert small.shape == (21, 3)
    large = picture.resize((8 * picture.width, 8 * picture.height))
    tag = Image.Exif()
    tag[ExifTags.Base.Orientation] = 6
    large.rotate(90, expand=True).save(tmp_path / "turned.jpg", exif=tag)
    array = np.asarray(large)[:, :, ::-1]
    stills = (tmp_path / "turned.jpg", Image.open(tmp_path / "turned.jpg"), array)
    for hands in (*map(reader.read, stills), reader.track(array, 0)):
        assert np.abs(hands[0].landmarks[:, :2] / 8 - small[:, :2]).max() < 0.05 * picture.width


def test_a_hand_is_followed_and_an_earlier_time_starts_anew(reader):
    frames = [np.pad(bgr(), ((0, 0), (x, 60 - x), (0, 0)), "edge") for x in range(0, 60, 6)]
    first, second = (
        [reader.track(frame, n / 30)[0].landmarks[0, 0] for n, frame in enumerate(frames)]
        for _ in range(2)
    )
    assert first[-1] - first[0] == pytest.approx(54, abs=8)
    assert second == pytest.approx(first, abs=3)


@settings(max_examples=25)
@given(arrays(st.sampled_from(["u1", "f4"]), array_shapes(min_dims=0, max_dims=4, min_side=0)))
def test_any_array_is_read_or_refused(reader, array):
    try:
        assert reader.read(array) == reader.track(array, 0) == []
    except HandmorraError as error:
        assert str(array.shape) in str(error)


@pytest.mark.parametrize(
    "call",
    [
        *(
            lambda reader, it=it: reader.read(it)
            for it in (None, b"", "", "no.jpg", "\0", __file__)
        ),
        *(lambda reader, t=t: reader.track(bgr(), t) for t in (None, "1", np.nan, np.inf)),
        *(lambda _, name=name: HandReader("well", name) for name in ("nobody", "../x", 3)),
        lambda _: HandReader("chess"),
    ],
)
def test_a_bad_argument_raises_our_error(reader, call):
    with pytest.raises(HandmorraError):
        call(reader)


def test_a_closed_reader_says_so():
    with HandReader() as reader:
        reader.close()
    with pytest.raises(HandmorraError, match="closed"):
        reader.read(PICTURE)


HOST = """
import os, signal, sys, threading
import handmorra
assert "numpy" not in sys.modules

import cv2  # It changes the environment itself.
def state():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    streams = [(os.fstat(number).st_dev, os.fstat(number).st_ino) for number in (1, 2)]
    return dict(os.environ), handlers, streams, sys.stdout, sys.stderr

before = state()
with handmorra.HandReader() as reader:
    assert reader.read(sys.argv[1]) and reader.track(cv2.imread(sys.argv[1]), 0)
    assert state() == before
assert handmorra.play_match("well", "novice", "adaptive").check() == []
assert state() == before and "pygame" not in sys.modules
"""


def test_the_host_program_is_left_alone(home, monkeypatch):
    for name in [name for name in os.environ if name.startswith("OPENCV_")]:
        monkeypatch.delenv(name)
    ran = subprocess.run([sys.executable, "-c", HOST, PICTURE], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, ""), ran.stderr
    assert not home.exists()
