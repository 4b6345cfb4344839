import gzip
import json
from itertools import product
from statistics import mode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, load_game
from handmorra.hands.classify import network
from handmorra.hands.classify.reader import CLEAR, Reader, played
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE
from tests.support.hands import POSES, posed

WELL, RPS, MORRA = (Reader(load_game(name)) for name in ("well", "rps", "morra"))
VIEWS = [{"yaw": yaw, "pitch": pitch} for yaw in range(0, 360, 45) for pitch in (-50, 0, 50)]


@pytest.mark.parametrize(
    ("pose", "shape"),
    [
        ("paper", "paper"),
        ("flat", "paper"),
        ("scissors", "scissors"),
        ("11100", "scissors"),
        ("stone", "stone"),
        ("well", "well"),
        ("tube", "well"),
        *((pose, NONE) for pose in ("1", "3", "4", "10000", "01001")),
    ],
)
def test_a_shape_is_read_from_any_side(pose, shape):
    for view in VIEWS:
        reading = WELL.read(posed(pose, **view))
        assert (reading.gesture, reading.confidence >= CLEAR) == (shape, True), view


@pytest.mark.parametrize("flags", ["".join(flags) for flags in product("01", repeat=5)])
def test_any_set_of_fingers_counts(flags):
    for yaw in (0, 60, 180):
        reading = MORRA.read(posed(flags, yaw=yaw))
        assert (reading.fingers, reading.sign) == (flags.count("1"), str(flags.count("1")))
        assert reading.gesture == NONE


def test_the_well_does_not_compete_in_rps():
    assert RPS.read(posed("tube")).gesture == "stone"
    assert RPS.read(posed("well")).gesture == NONE


def test_a_count_that_the_game_lacks_is_no_sign_but_is_still_counted():
    reading = Reader(load_game("morra3")).read(posed("5"))
    assert (reading.sign, reading.fingers) == (NONE, 5)


def test_an_opening_fist_passes_through_doubt():
    on_the_way = [posed("stone", towards=("paper", share)) for share in np.linspace(0, 1, 51)]
    assert min(WELL.read(hand).confidence for hand in on_the_way) < CLEAR


@given(st.sampled_from(sorted(POSES)), st.floats(0, 360), st.floats(0, 360), st.floats(0.1, 0.4))
def test_side_roll_place_size_and_aspect_change_nothing(pose, yaw, roll, size):
    doubtful = {"yaw": yaw, "towards": ("stone", 0.45)}
    plain = WELL.read(posed(pose, **doubtful))
    moved = posed(pose, (0.3, 0.6), roll=roll, size=size, left=True, aspect=0.6, **doubtful)
    assert WELL.read(moved).belief == pytest.approx(plain.belief, abs=0.03)


@given(arrays(np.float64, (2, 21, 3), elements=st.floats(-999, 999)), st.sampled_from(GAME_NAMES))
def test_any_landmarks_give_probabilities_over_the_games_signs(points, name):
    game = load_game(name)
    reading = Reader(game).read(Hand.from_landmarks(*points, 0.5, 1.0))
    assert list(reading.belief) == [*game.signs, NONE]
    assert sum(reading.belief.values()) == pytest.approx(1)
    assert min(reading.belief.values()) >= 0


def test_damaged_weights_give_a_plain_message(tmp_path):
    (tmp_path / "reader.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(HandmorraError, match="Install handmorra again"):
        network.Network.load(tmp_path / "reader.npz")


def test_the_held_poses_of_real_videos_read_right(shared_data):
    poses = []
    for name, about in json.loads((shared_data / "traces" / "traces.json").read_bytes()).items():
        lines = gzip.decompress((shared_data / "traces" / name).read_bytes()).splitlines()
        frames = [it for it in map(json.loads, lines) if len(it["hands"]) == 1]
        aspect = about["size"][0] / about["size"][1]
        for held in about["segments"]:
            seen = [it["hands"][0] for it in frames if held["start_s"] <= it["t"] <= held["end_s"]]
            hands = [Hand.from_landmarks(it["image"], it["world"], 0.5, aspect) for it in seen]
            if hands and "hand" not in held:
                readings = WELL.read_all(hands)
                shape, fingers = mode(map(played, readings)), mode(it.fingers for it in readings)
                is_right = held["gesture"] in (None, "", shape) and held["fingers"] in (
                    None,
                    fingers,
                )
                poses.append((name, held["start_s"], is_right))
    assert len(poses) > 25
    assert [it for it in poses if not it[-1]] == []
