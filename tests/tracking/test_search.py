import pytest

from handmorra.hands.hand import POSES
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


def test_a_plain_hand_costs_one_pass_one_look_and_two_judgements():
    networks = ScriptedNetworks()
    Tracker(networks=networks).find(picture((320, 240, 160)))
    assert (networks.passes, networks.looks, networks.judgements) == (1, 1, 2)


def test_the_largest_hand_comes_first():
    large, small = find(picture((120, 100, 70), (450, 300, 150)))
    assert place_of(large) == pytest.approx((450, 300), abs=5)
    assert place_of(small) == pytest.approx((120, 100), abs=5)


def test_a_hand_reported_twice_is_one():
    assert len(find(picture((300, 200, 120)), repeats=2)) == 1


def test_a_hand_that_the_sign_network_is_sure_of_is_kept_with_untrusted_landmarks():
    (hand,) = find(picture((300, 240, 160)), presence=0.01)
    assert hand.answer.trust == 0.01
    assert place_of(hand) == pytest.approx((300, 240), abs=5)


def test_a_face_that_fools_googles_networks_is_refused_by_the_sign_network_and_costs_no_look():
    networks = ScriptedNetworks(belief=0.02)
    assert Tracker(networks=networks).find(picture((300, 240, 160))) == ()
    assert (networks.looks, networks.judgements) == (0, 1)


def test_a_hand_that_every_network_doubts_is_none():
    assert find(picture((300, 240, 160)), score=0.3, presence=0.5, belief=0.8) == ()


def test_the_answer_travels_on_the_hand_as_log_probabilities():
    networks = ScriptedNetworks()
    networks.logits[[POSES.index("tube"), len(POSES) + 3]] = 30
    (hand,) = Tracker(networks=networks).find(picture((300, 240, 160)))
    assert hand.answer.poses == (-7, -7, -7, -7, 0, -7, -7)
    assert hand.answer.counts == (-7, -7, -7, 0, -7, -7)


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (2000, 1), (1, 2000)])
def test_an_empty_picture_has_no_hand(size):
    assert find(picture(size=size)) == ()
