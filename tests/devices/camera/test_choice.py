import itertools
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from handmorra.devices.camera.listing import ListedCamera, best_first, list_cameras, number_of
from handmorra.devices.frame import light_of
from tests.support.camera import Webcams
from tests.support.waiting import PATIENCE, wait_until


@contextmanager
def watching(webcams, number=None):
    """The source, and its first frames to come."""
    source = webcams.open(number)
    with ThreadPoolExecutor(1) as pool:
        try:
            yield source, pool.submit(lambda: list(itertools.islice(source.frames(), 20)))
        finally:
            source.close()
    wait_until(lambda: not webcams.held)


@pytest.mark.parametrize(
    "first",
    ["infrared", "placeholder", "spinner", "clock", "black", "shuttered", "missing", "grey"],
)
def test_a_working_colour_camera_is_found_whatever_the_names(first):
    webcams = Webcams(A=first, B="infrared", C="colour", D="colour")
    with watching(webcams) as (source, frames):
        assert all(it.pixels[0, 0].tolist() == [90, 120, 160] for it in frames.result(PATIENCE))
        assert (source.camera.listing.number, source.trouble, source.warning) == (2, None, None)
    assert 3 not in webcams.tried


@pytest.mark.parametrize(
    ("kinds", "best"),
    [
        ({"A": "infrared", "B": "grey"}, 1),
        ({"A": "infrared", "B": "waking"}, 1),
        ({"A": "waking", "B": "colour"}, 0),
        ({"A": "infrared", "B": "shuttered"}, 1),
        ({"OBS Virtual Camera": "spinner", "B": "grey"}, 1),
        ({"A": "shuttered", "OBS Virtual Camera": "colour"}, 1),
        ({"A": "missing", "B": "spinner"}, 1),
    ],
)
def test_the_best_of_doubtful_cameras_is_taken(kinds, best):
    with watching(Webcams(**kinds)) as (source, frames):
        frames.result(PATIENCE)
        assert source.listing.number == best


@pytest.mark.parametrize("other", ["grey", "infrared", "shuttered", "amplified", "spinner"])
@pytest.mark.parametrize("kind", ["colour", "dim"])
def test_a_room_in_colour_wins_however_dim_and_in_either_order(kind, other):
    for kinds in ((kind, other), (other, kind)):
        webcams = Webcams(A=kinds[0], B=kinds[1])
        with watching(webcams) as (source, frames):
            frames.result(PATIENCE)
        assert webcams.tried == list(range(kinds.index(kind) + 1))
        assert kinds[source.camera.listing.number] == kind


def test_a_camera_whose_name_gives_it_away_is_not_even_opened():
    webcams = Webcams(
        **{"OBS Virtual Camera": "colour", "HP IR Camera": "infrared", "C920": "colour"}
    )
    with watching(webcams) as (_, frames):
        frames.result(PATIENCE)
    assert webcams.tried == [2]


@pytest.mark.parametrize(("number", "other"), [(0, "colour"), (None, "black")])
def test_an_infrared_camera_that_was_asked_for_or_is_all_there_is_gives_its_lit_frames(
    number, other
):
    with watching(Webcams(Hello="infrared", Desk=other), number) as (source, frames):
        assert min(light_of(it.pixels) for it in frames.result(PATIENCE)) > 0.5
        assert "0 (Hello) is an infrared" in source.warning and "1 (Desk)" in source.warning


def test_with_none_working_the_first_tells_its_trouble_until_another_is_plugged_in():
    webcams = Webcams(Lid="black", Studio="placeholder")
    with watching(webcams) as (source, frames):
        trouble = wait_until(lambda: source.trouble)
        assert "0 (Lid) shows a blank" in trouble and "camera 1 (Studio)" in trouble
        webcams.kinds = webcams.kinds | {"Desk": "colour"}
        assert frames.result(PATIENCE) and source.camera.listing.number == 2


@pytest.mark.parametrize("first", ["grey", "black"])
def test_once_permission_is_given_the_cameras_are_compared_again(first):
    webcams = Webcams(A="missing", B="missing")
    with watching(webcams) as (source, frames):
        wait_until(lambda: source.trouble)
        webcams.kinds = {"A": first, "B": "colour"}
        while len(webcams.tried) < 99 and source.trouble and not webcams.held:
            webcams.now += 0.05  # Only a camera that has opened moves the clock.
            time.sleep(0.005)
        assert frames.result(PATIENCE) and source.camera.listing.number == 1


def test_dozens_of_dead_nodes_do_not_hold_up_the_search():
    webcams = Webcams(**{f"Bridge {n}": "missing" for n in range(48)}, Desk="colour")
    with watching(webcams) as (_, frames):
        frames.result(PATIENCE)
    assert webcams.tried == [0, 1, 48]


def pretend_listed(monkeypatch, models, has_reactions=False):
    """Cameras with these names and model ids, as macOS would list them."""
    found = [SimpleNamespace(index=n, name=name, path=name) for n, name in enumerate(models)]
    device = SimpleNamespace(
        deviceWithUniqueID_=lambda name: SimpleNamespace(modelID=lambda: models[name]),
        reactionEffectGesturesEnabled=lambda: has_reactions,
    )
    library = SimpleNamespace(enumerate_cameras=lambda _: found)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", library)
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device))


def test_a_macs_own_camera_comes_first_and_a_phone_last_whatever_its_name(monkeypatch):
    models = {"Blue Camera": "iPhone14,2", "C920": "UVC Camera", "Fotocamera": "MacBook Air Camera"}
    pretend_listed(monkeypatch, models)
    assert [it.number for it in best_first(list_cameras())] == [2, 1, 0]


def test_a_phone_does_not_win_by_its_better_picture():
    with watching(Webcams(**{"Ada's iPhone Camera": "colour", "Lid": "grey"})) as (source, frames):
        frames.result(PATIENCE)
        assert source.camera.listing.number == 1


def test_intels_raw_nodes_are_not_listed(monkeypatch):
    names = [*(f"Intel IPU6 ISYS Capture {n}" for n in range(48)), "Intel MIPI Camera"]
    pretend_listed(monkeypatch, dict.fromkeys(names, ""))
    assert list_cameras() == [ListedCamera(48, "Intel MIPI Camera")]


def test_the_player_is_told_how_to_turn_off_reactions(monkeypatch):
    pretend_listed(monkeypatch, {}, has_reactions=True)
    with watching(webcams := Webcams(A="colour", B="colour")) as (source, frames):
        frames.result(PATIENCE)
        assert "turn off Reactions" in source.warning
    assert webcams.tried == [0]


@pytest.mark.parametrize(
    ("name", "remedy"), [("HD Webcam", "Open its shutter"), ("OBS Camera", "Start its program")]
)
def test_a_still_picture_is_a_shutter_unless_the_camera_is_virtual(name, remedy):
    with watching(Webcams(**{name: "placeholder"})) as (source, _):
        assert remedy in wait_until(lambda: source.trouble)


def test_names_rank_real_colour_cameras_first():
    names = ["Integrated Camera: Integrated I", "Dummy video device (0x0000)", "USB2.0 IR UVC"]
    names += ["MacBook Air Camera", "OBSBOT Tiny 2", "Integrated Camera: Integrated C"]
    ranked = best_first([ListedCamera(*it) for it in enumerate(names)])
    assert [it.number for it in ranked] == [3, 4, 5, 1, 0, 2]


@pytest.mark.parametrize(
    ("name", "was", "now"), [("A", 2, 0), ("B", 2, 2), ("Gone", 5, 5), ("", 1, 1)]
)
def test_a_chosen_camera_is_found_again_by_its_name(name, was, now):
    assert number_of(name, was, [ListedCamera(*it) for it in enumerate("ABB")]) == now


def test_a_camera_that_ran_while_the_model_loaded_is_not_left_for_its_twin():
    webcams = Webcams(A="colour", B="colour")
    with closing(webcams.open(None)) as source:
        wait_until(lambda: source.camera.is_judged)
        next(source.frames())
    wait_until(lambda: not webcams.held)
    assert webcams.tried == [0]
