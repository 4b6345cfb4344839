from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from handmorra.devices.frame import load_opencv
from handmorra.devices.media import kind_of


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.JPG", "picture"),
        ("a.heic", "picture"),
        ("a.MOV", "video"),
        ("a.wav", "sound"),
        ("a.txt", None),
    ],
)
def test_kinds_by_suffix(name, kind):
    assert kind_of(Path(name)) == kind


def write_video(path):
    cv2 = load_opencv()
    named = path.with_suffix(".avi")
    writer = cv2.VideoWriter(str(named), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    named.rename(path)


@pytest.mark.parametrize(
    ("write", "kind"),
    [
        (lambda path: Image.new("RGB", (4, 4)).save(path, "PNG"), "picture"),
        (write_video, "video"),
        (lambda path: Image.new("RGB", (16, 16)).save(path, "GIF"), "video"),
        (lambda path: soundfile.write(path, np.zeros(99), 8000, format="FLAC"), "sound"),
        (lambda path: path.write_text("BMW and GGG are words"), None),
        (lambda path: path.write_text("G" * 600), None),
        (Path.touch, None),
    ],
)
def test_kinds_by_content_where_the_suffix_says_nothing(tmp_path, capfd, write, kind):
    write(tmp_path / "download")
    assert kind_of(tmp_path / "download") == kind
    assert tuple(capfd.readouterr()) == ("", "")
