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
        pytest.param((100, 100, 130), (200, 200), 1, id="tight"),
        pytest.param((1100, 600, 48), (1280, 720), 1, id="far"),
        pytest.param((16, 12, 12), (32, 24), 1, id="tiny"),
    ],
)
def test_a_hand_is_found_where_it_is(disc, size, light):
    (hand,) = find(picture(disc, size=size, light=light))
    assert place_of(hand, size) == pytest.approx(disc[:2], abs=1 + disc[2] / 20)
    assert hand.aspect == pytest.approx(size[0] / size[1], abs=1e-3)


def test_a_plain_hand_costs_one_pass_and_two_looks():
    networks = ScriptedNetworks()
    Tracker(networks=networks).find(picture((320, 240, 160)))
    assert (networks.passes, networks.looks) == (1, 2)


def test_the_largest_hand_comes_first():
    large, small = find(picture((120, 100, 70), (450, 300, 150)))
    assert place_of(large) == pytest.approx((450, 300), abs=5)
    assert place_of(small) == pytest.approx((120, 100), abs=5)


def test_a_hand_reported_twice_is_one():
    assert len(find(picture((300, 200, 120)), repeats=2)) == 1


@pytest.mark.parametrize(
    ("score", "presence", "hands"), [(0.9, 0.4, 1), (0.5, 0.99, 1), (0.5, 0.6, 0), (0.9, 0.001, 0)]
)
def test_one_network_may_doubt_a_hand_but_not_both(score, presence, hands):
    assert len(find(picture((300, 240, 160)), score=score, presence=presence)) == hands


def test_what_passes_for_a_hand_only_from_afar_is_not_one():
    face = picture((300, 240, 70))
    assert find(face, score=0.6, presence=0.9)
    assert not find(face, score=0.6, presence=0.9, sizes=(0.06, 0.25))


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (2000, 1), (1, 2000)])
def test_an_empty_picture_has_no_hand(size):
    assert find(picture(size=size)) == ()
