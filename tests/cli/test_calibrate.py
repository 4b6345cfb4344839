import shutil
from functools import partial

import cv2
import numpy as np
import pytest
from PIL import Image

from handmorra.games import load_game
from handmorra.hands.calibrate.calibration import Calibration
from handmorra.hands.classify.reader import Reader
from handmorra.live.equipment import Equipment
from handmorra.storage.profiles import list_profiles, load_profile
from tests.support.hands import posed

HORNS = "01001"
# A picture's width says which pose the stand-in tracker finds in it, and its height seeds it.
POSE_OF_WIDTH = dict(enumerate([None, "paper", "stone", "well", HORNS, "10001"], 32))


class PosedTracker:
    def __init__(self, model=None):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def find(self, pixels):
        pose = POSE_OF_WIDTH[pixels.shape[1]]
        return (posed(pose, seed=len(pixels)),) if pose else ()

    def forget(self):
        pass

    def track(self, pixels, t):
        """A small fist, but only after the first half second."""
        return (posed("stone", size=0.05),) if t >= 0.5 else ()


@pytest.fixture
def posed_run(run):
    return partial(run, equipment=Equipment(load_tracker=PosedTracker))


@pytest.fixture
def photograph(tmp_path):
    def photograph(folder, pose, count=5, grey=128):
        width = next(width for width, each in POSE_OF_WIDTH.items() if each == pose)
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        for index in range(count):
            pixels = np.full((32 + index, width, 3), grey, np.uint8)
            Image.fromarray(pixels).save(tmp_path / folder / f"{pose} é{index}.png")
        return (tmp_path / folder).parent

    return photograph


def stored(home):
    return {path.name: path.read_bytes() for path in home.rglob("*.json")}


def test_photos_make_a_named_profile_and_a_table(posed_run, photograph):
    photograph("me/Rock", "stone")
    ran = posed_run("calibrate", "--from", photograph("me/well", HORNS), "--profile", "Ada")
    assert (ran.status, ran.err) == (0, "")
    assert [line.split() for line in ran.out.splitlines()[:3]] == [
        ["Sign", "Hands", "Before", "After"],
        ["stone", "5", "100%", "100%"],
        ["well", "5", "0%", "100%", "your", "own", "pose"],
    ]
    fit = load_profile("Ada", pytest.fail).fits["shapes"]
    assert Reader(load_game("well"), fit).read(posed(HORNS)).gesture == "well"


def test_a_new_sign_is_taught_from_a_folder_of_its_name_in_any_case(posed_run, photograph):
    ran = posed_run("calibrate", "--game", "lizard-spock", "--from", photograph("me/SPOCK", HORNS))
    assert ran.status == 0 and ran.err.endswith("can be played: lizard.\n")
    assert set(load_profile("default", pytest.fail).fits["shapes"].examples) == {"spock"}


def test_a_video_gives_its_hands_at_intervals(posed_run, tmp_path):
    (folder := tmp_path / "me" / "stone").mkdir(parents=True)
    writer = cv2.VideoWriter(str(folder / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for _ in range(45):
        writer.write(np.full((48, 64, 3), 128, np.uint8))
    writer.release()
    ran = posed_run("calibrate", "--from", folder.parent)
    assert ran.out.splitlines()[1].split()[:2] == ["stone", "15"]


def test_shapes_and_counts_share_a_profile(posed_run, photograph):
    posed_run("calibrate", "--from", photograph("shapes/paper", "paper"))
    posed_run("calibrate", "--game", "morra", "--from", photograph("counts/5", "paper"))
    assert set(load_profile("default", pytest.fail).fits) == {"shapes", "counts"}


def test_poor_light_no_hand_and_a_stray_folder_only_warn(posed_run, photograph):
    photograph("me/stone", None, 1)
    photograph("me/lizard", HORNS, 1)
    folder = photograph("me/stone", "stone", grey=10)
    (folder / "stone" / "notes.txt").write_text("taken at night")
    ran = posed_run("calibrate", "--from", folder)
    assert (ran.status, list_profiles()) == (0, ["default"])
    left_out, no_hand = ran.err.splitlines()
    assert "lizard" in left_out
    assert "No hand was found" in no_hand


def test_a_bad_file_is_reported_and_the_rest_are_learnt(posed_run, photograph):
    folder = photograph("me/stone", "stone")
    (folder / "stone" / "cut.jpg").write_bytes(b"")
    ran = posed_run("calibrate", "--from", folder)
    assert (ran.status, list_profiles()) == (2, ["default"])
    assert "cut.jpg" in ran.err


@pytest.mark.parametrize(
    ("pose", "message"), [("stone", "the well cannot be told from stone"), (None, "No hand")]
)
def test_a_run_that_fails_leaves_the_profile_whole(posed_run, photograph, home, pose, message):
    posed_run("calibrate", "--from", photograph("first/well", HORNS))
    before = stored(home)
    ran = posed_run("calibrate", "--from", photograph("second/well", pose))
    assert (ran.status, stored(home)) == (2, before)
    assert message in ran.err


def test_a_run_that_reads_worse_leaves_the_profile_whole(posed_run, photograph, home):
    posed_run("calibrate", "--from", photograph("first/well", HORNS))
    before = stored(home)
    ran = posed_run("calibrate", "--from", photograph("second/well", HORNS, 1))
    assert (ran.status, stored(home)) == (0, before)
    assert "unchanged" in ran.out


def test_a_new_profile_is_made_even_if_the_run_reads_worse(posed_run, photograph, monkeypatch):
    monkeypatch.setattr(Calibration, "is_worse", True)
    ran = posed_run("calibrate", "--from", photograph("me/stone", "stone"), "--profile", "Ada")
    assert (ran.status, load_profile("Ada", pytest.fail).fits) == (0, {})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--from", "missing"], "'missing' is not a folder"),
        (["--from", ""], "not a folder"),
        (["--from", "me/stone"], "a folder inside for any of paper, scissors, stone, well"),
        (["--from", "me/stone/stone é0.png"], "not a folder"),
        (["--from", "me", "--game", "morra"], "any of 0, 1, 2"),
        (["--from", "me", "--profile", "../up"], "cannot be called"),
        (["--from", "me", "--source", "0"], "--source"),
    ],
)
def test_bad_input_gets_one_plain_message(posed_run, photograph, monkeypatch, words, message):
    monkeypatch.chdir(photograph("me/stone", "stone").parent)
    ran = posed_run("calibrate", *words)
    assert (ran.status, ran.out, ran.err.count("\n"), list_profiles()) == (2, "", 1, [])
    assert message in ran.err


def test_real_photos_teach_a_substitute_that_other_photos_then_play(run, shared_data, tmp_path):
    photos = sorted((shared_data / "photos" / "hagrid" / "rock").iterdir())
    (tmp_path / "me" / "well").mkdir(parents=True)
    for photo in photos[:5]:
        shutil.copy(photo, tmp_path / "me" / "well")
    assert run("calibrate", "--from", tmp_path / "me").status == 0
    records = run("recognize", *photos[5:11], "--json").records
    assert [record["hands"][0]["gesture"] for record in records].count("well") >= 5
