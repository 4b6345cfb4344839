from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest
import soundfile

from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.reading import Reading
from handmorra.live.equipment import Equipment
from handmorra.storage.profiles import update_profile
from handmorra.voice import RATE
from tests.support.hands import posed
from tests.support.videos import empty_room
from tests.support.words import called, spoken, taught_voice


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "photos" / "a.png"
    path.parent.mkdir()
    cv2.imwrite(str(path), np.full((40, 40, 3), 10, np.uint8))
    return path


@pytest.fixture
def scripted(run):
    """Stills show scissors and a smaller stone. In videos a paper waves beside a resting stone."""

    class Tracker:
        def __init__(self, model):
            self.forget = self.close = lambda: None

        def find(self, pixels):
            return posed("scissors"), posed("stone", size=0.1)

        def track(self, pixels, t):
            waving = posed("paper", (0.7, 0.8 - 0.4 * t), size=0.15)
            return replace(posed("stone", (0.2, 0.8), size=0.16), id=0), replace(waving, id=1)

    return partial(run, equipment=Equipment(load_tracker=Tracker))


def test_a_picture_gives_one_line(scripted, photo):
    ran = scripted("recognize", photo, "--json")
    (record,) = ran.records
    assert (ran.status, ran.err, record["path"], record["t"]) == (0, "", str(photo), None)
    assert [(it["gesture"], it["fingers"]) for it in record["hands"]] == [
        ("scissors", 2),
        ("stone", 0),
    ]
    assert CLEAR <= record["hands"][0]["confidence"] <= 1
    assert scripted("recognize", photo).out.startswith(f"{photo}: scissors, 2 fingers, ")


def test_morra_counts_and_has_no_shapes(scripted, photo):
    first = scripted("recognize", photo, "--game", "morra", "--json").records[0]["hands"][0]
    assert (first["gesture"], first["fingers"]) == ("none", 2)


def test_a_video_gives_a_line_a_frame_with_the_playing_hand_first(scripted, tmp_path):
    records = scripted("recognize", empty_room(tmp_path / "a.avi", 1), "--json").records
    assert records[0]["t"] == 0
    assert (np.diff([it["t"] for it in records]) > 0).all()
    assert [it["gesture"] for it in records[-1]["hands"]] == ["paper", "stone"]


def test_bad_files_are_reported_and_the_rest_are_done(scripted, photo, tmp_path):
    for name in ("0.jpg", "b.heic", "c.mp4", "notes.txt", ".hidden.jpg"):
        (photo.parent / name).write_text("nothing")
    (tmp_path / "empty").mkdir()
    others = tmp_path / "gone.jpg", tmp_path / "empty", photo.parent / "notes.txt"
    ran = scripted("recognize", *others, photo.parent, "--json")
    assert (ran.status, [it["path"] for it in ran.records]) == (2, [str(photo)])
    blamed = ["gone.jpg", "empty", "notes.txt", "0.jpg", "HEIC", "c.mp4"]
    assert all(name in line for name, line in zip(blamed, ran.err.splitlines(), strict=True))


def test_a_pattern_is_expanded(scripted, photo):
    assert len(scripted("recognize", photo.parent / "*.png", "--json").records) == 1


def test_a_wrong_model_is_reported_once(run, photo):
    ran = run("recognize", photo, photo, "--model", photo)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_the_real_tracker_finds_no_hand_and_asks_for_light(run, photo):
    ran = run("recognize", photo)
    assert (ran.status, ran.out, ran.err) == (0, f"{photo}: no hand (more light)\n", "")


@pytest.mark.parametrize(("language", "flags"), [("en", []), ("it", ["--language", "IT"])])
def test_a_sound_needs_no_profile(run, tmp_path, language, flags):
    soundfile.write(tmp_path / "a.wav", called(5, language), RATE)
    soundfile.write(tmp_path / "b.wav", np.zeros(8000), 8000)
    ran = run("recognize", tmp_path, "--json", *flags)
    assert (ran.status, [record["call"] for record in ran.records]) == (0, [5, None])


def test_a_sound_is_heard_with_the_profiles_voice(run, tmp_path):
    update_profile("ada", lambda profile: replace(profile, voice=taught_voice()), print)
    path = tmp_path / "a.wav"
    soundfile.write(path, spoken(7, seed=99), RATE)
    ran = run("recognize", path, "--profile", "ada", "--json")
    assert ran.records == [{"path": str(path), "call": 7}]


def test_a_doubtful_shape_is_none(scripted, photo, monkeypatch):
    doubtful = Reading("well", 2, {"well": 0.4, "stone": 0.35, "none": 0.25})
    monkeypatch.setattr(Reader, "read", lambda *_: doubtful)
    hand = scripted("recognize", photo, "--json").records[0]["hands"][0]
    assert hand == {"gesture": "none", "fingers": 2, "confidence": 0.4}
    assert f"{photo}: unclear, perhaps 2 fingers" in scripted("recognize", photo).out


def test_silence_is_no_clear_call(run, tmp_path):
    soundfile.write(path := tmp_path / "a.wav", np.zeros(8000), 8000)
    assert run("recognize", path).out == f"{path}: no clear call\n"
