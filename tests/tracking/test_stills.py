import pytest

from handmorra.tracking.tracker import Tracker
from tests.support.networks import ScriptedNetworks, picture, place_of


def find(pixels, **script):
    with Tracker(networks=ScriptedNetworks(**script)) as tracker:
        return tracker.find(pixels)


@pytest.mark.parametrize(
    ("disc", "size", "light"),
    [
        pytest.param((200, 300, 120), (640, 480), 1, id="plain"),
        pytest.param((200, 300, 120), (640, 480), 0.15, id="dim"),
        pytest.param((100, 100, 180), (200, 200), 1, id="tight"),
        pytest.param((1100, 600, 36), (1280, 720), 1, id="far"),
        pytest.param((16, 12, 12), (32, 24), 1, id="tiny"),
    ],
)
def test_a_hand_is_found_where_it_is(disc, size, light):
    (hand,) = find(picture(disc, size=size, light=light))
    assert place_of(hand, size) == pytest.approx(disc[:2], abs=1 + disc[2] / 20)
    assert hand.aspect == pytest.approx(size[0] / size[1], abs=1e-3)


def test_a_hand_that_the_palm_detector_never_sees_is_found():
    assert len(find(picture((320, 240, 260)), sizes=(0, 0))) == 1


def test_the_largest_hand_comes_first():
    large, small = find(picture((120, 100, 70), (450, 300, 150)))
    assert place_of(large) == pytest.approx((450, 300), abs=5)
    assert place_of(small) == pytest.approx((120, 100), abs=5)


def test_a_hand_reported_twice_is_one():
    assert len(find(picture((300, 200, 120)), repeats=2)) == 1


@pytest.mark.parametrize(
    ("diameter", "presence", "hands"), [(200, 0.75, 1), (60, 0.75, 0), (200, 0.55, 0)]
)
def test_a_small_hand_needs_more_presence(diameter, presence, hands):
    assert len(find(picture((300, 240, diameter)), presence=presence)) == hands


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (2000, 1), (1, 2000)])
def test_an_empty_picture_has_no_hand(size):
    assert find(picture(size=size)) == ()
