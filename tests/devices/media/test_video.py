import io
import itertools
import os
import shutil
import socket
import struct
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from handmorra.devices.frame import load_opencv
from handmorra.devices.media import video as video_module
from handmorra.devices.media.video import TimestampRepair, Video
from handmorra.errors import HandmorraError

cv2 = load_opencv()
FRAMES, FPS = 20, 10


def picture(number):
    """Blue at the top left, and brighter with each frame."""
    pixels = np.full((48, 64, 3), 20 + 10 * number, np.uint8)
    pixels[:16, :16] = (255, 0, 0)
    return pixels


def write(path, codec="mp4v"):
    writer = cv2.VideoWriter(
        str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), FPS, (64, 48)
    )
    for number in range(FRAMES):
        writer.write(picture(number))
    writer.release()
    return path


def read(path):
    with Video(path) as video:
        return list(video)


def assert_clean(frames, numbers=range(FRAMES)):
    assert [frame.t for frame in frames] == pytest.approx([n / FPS for n in numbers], abs=0.002)
    for frame, number in zip(frames, numbers, strict=True):
        assert np.abs(frame.pixels.astype(int) - picture(number)).mean() < 7


@pytest.fixture
def clip(tmp_path):
    return write(tmp_path / "clip.mp4")


@pytest.fixture
def convert(clip):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")

    def convert(name, options):
        target = clip.with_name(name)
        done = subprocess.run(
            ["ffmpeg", "-v", "error", "-i", clip, *options.split(), target], capture_output=True
        )
        if b"Unknown encoder" in done.stderr:
            pytest.skip("this ffmpeg lacks the encoder")
        done.check_returncode()
        return target

    return convert


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "mp4v"), ("a.avi", "MJPG"), ("a.mkv", "mp4v")]
)
def test_frames_come_on_the_files_clock(tmp_path, name, codec):
    with Video(write(tmp_path / name, codec)) as video:
        assert video.fps == FPS
        assert_clean(list(video))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hevc.MOV", "-c:v libx265 -preset ultrafast -pix_fmt yuv420p10le -tag:v hvc1"),
        ("reordered.mp4", "-c:v libx264 -bf 3"),
        ("late.m2ts", "-c:v libx264 -output_ts_offset 500"),
        ("streamed.mp4", "-f lavfi -i sine=d=5 -c:a alac -movflags frag_keyframe+empty_moov -bf 0"),
        ("browser.webm", "-c:v libvpx -live 1"),
    ],
)
def test_phones_and_browsers_give_the_clean_result(convert, name, options):
    assert_clean(read(convert(name, options)))


def test_a_variable_rate_keeps_its_times(convert):
    path = convert("vfr.mp4", r"-vf select=lt(n\,10)+not(mod(n\,3)) -vsync vfr")
    assert_clean(read(path), [*range(10), 12, 15, 18])


def test_4k_is_scaled_down(convert):
    (frame,) = read(convert("4k.avi", "-frames:v 1 -vf scale=3840:2160,setsar=1 -c:v mjpeg"))
    assert frame.pixels.shape == (720, 1280, 3)


def test_pixels_are_made_square(convert):
    assert_clean(read(convert("narrow.mp4", "-vf scale=32:48,setsar=2 -q:v 1")))


@pytest.mark.parametrize(
    ("matrix", "turns"), [((0, 1, -1, 0), -1), ((-1, 0, 0, -1), 2), ((0, -1, 1, 0), 1)]
)
def test_a_rotated_video_is_upright(clip, matrix, turns):
    data = bytearray(clip.read_bytes())
    a, b, c, d = (65536 * entry for entry in matrix)
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a, b, 0, c, d)
    clip.write_bytes(data)
    assert np.abs(read(clip)[0].pixels.astype(int) - np.rot90(picture(0), turns)).mean() < 7


NAMES = ["mano è 手.MP4", "take%03d.mp4", "no suffix", "videotestsrc ! appsink"]
if sys.platform == "linux":
    NAMES += ["concat:a|b", "subfile:a.mp4", "take%d.png", os.fsdecode(b"caf\xe9.mp4")]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_is_only_a_name(clip, name, monkeypatch):
    monkeypatch.chdir(clip.parent)
    clip.rename(name)
    assert_clean(read(name))


def test_no_address_or_playlist_is_followed(clip, monkeypatch):
    monkeypatch.chdir(clip.parent)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        playlists = {
            "list.m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{url}\n#EXT-X-ENDLIST\n",
            "list.mp4": "ffconcat version 1.0\nfile clip.mp4\n",
        }
        for name, text in playlists.items():
            clip.with_name(name).write_text(text)
        for source in (url, *playlists):
            with pytest.raises(HandmorraError):
                Video(source)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def a_wav():
    soundfile.write(file := io.BytesIO(), np.zeros(99), 8000, format="WAV")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"Some notes\n" * 200, "not a video"),
        (cv2.imencode(".jpg", picture(0))[1].tobytes(), "is a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "not a video"),
        (a_wav(), "is a sound"),
        (b"\0\0\0\x10ftypisom" + bytes(400), "damaged"),
    ],
    ids=["empty", "text", "jpeg", "heic", "wav", "hollow"],
)
def test_a_wrong_file_is_named_for_what_it_is(tmp_path, capfd, content, words):
    (path := tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(HandmorraError, match=words):
        Video(path)
    assert tuple(capfd.readouterr()) == ("", "")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(HandmorraError, match="does not exist"):
        Video(tmp_path / "a.mp4")
    with pytest.raises(HandmorraError, match="is a folder"):
        Video(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "a.mp4")
    with pytest.raises(HandmorraError, match="not a file"):
        Video(tmp_path / "a.mp4")


def test_sound_alone_has_no_picture(convert):
    with pytest.raises(HandmorraError, match="only sound"):
        Video(convert("sound.mp4", "-f lavfi -i sine=d=0.2 -map 1"))


def test_a_picture_past_the_limit_is_refused(clip, monkeypatch):
    monkeypatch.setattr(video_module, "MAX_PIXELS", 64 * 48 - 1)
    with pytest.raises(HandmorraError, match="larger than the limit"):
        Video(clip)


def test_an_mp4_that_lost_its_index_cannot_be_played(clip):
    data = clip.read_bytes()
    clip.write_bytes(data[: data.index(b"moov") - 50])
    with pytest.raises(HandmorraError, match="cut short"):
        Video(clip)


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_video_cut_short_plays_its_first_part(tmp_path, capfd, name):
    path = write(tmp_path / name, "MJPG")
    path.write_bytes(path.read_bytes()[:-2000])
    frames = read(path)
    assert 5 < len(frames) < FRAMES
    assert_clean(frames[:-1], range(len(frames) - 1))
    assert tuple(capfd.readouterr()) == ("", "")


def test_data_that_a_phone_appends_is_no_damage(clip):
    clip.write_bytes(clip.read_bytes() + b"\0\0\x01\x0a\x0e\0\0\0Image_UTC_Data")
    assert_clean(read(clip))


@pytest.mark.parametrize(
    ("stamps", "times"),
    [
        ([5, 5.1, 5.4], [0, 0.1, 0.4]),
        ([0, 0, 0], [0, 0.1, 0.2]),
        ([0, 0.1, 0.2, 0, 0], [0, 0.1, 0.2, 0.3, 0.4]),
        ([0, 0.5, 0.1, 0.6, 0.2, 0.7], [0, 0.5, 0.501, 0.6, 0.601, 0.7]),
        ([0, 9, 0, 0.2, 0.5], [0, 9, 9.1, 9.3, 9.6]),
        ([0, 0.1, 9e9, 0.3], [0, 0.1, 0.2, 0.3]),
    ],
    ids=["late start", "no stamps", "none at the end", "out of order", "joined", "spike"],
)
def test_stamps_are_repaired(stamps, times):
    assert list(map(TimestampRepair(10).place, stamps)) == pytest.approx(times)


@given(st.lists(st.floats() | st.floats(0, 3), min_size=1), st.floats(0.1, 999))
def test_times_always_start_at_zero_and_rise(stamps, fps):
    times = list(map(TimestampRepair(fps).place, stamps))
    assert times[0] == 0
    assert all(a < b < 1e6 for a, b in itertools.pairwise(times))
