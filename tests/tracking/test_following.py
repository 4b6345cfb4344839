import math

import numpy as np
import pytest

from handmorra.tracking.tracker import Tracker
from tests.support.networks import ScriptedNetworks, picture, place_of

FPS = 30
WIDE = (1280, 720)


def watch(frames, wanted=1, beat=None, **script):
    """The hands of each frame, and the networks' running counts of passes and looks."""
    networks = ScriptedNetworks(**script)
    hands, passes, looks = [], [], []
    with Tracker(wanted=wanted, networks=networks) as tracker:
        for count, pixels in enumerate(frames):
            hands.append(tracker.track(pixels, count / FPS, beat))
            passes.append(networks.passes)
            looks.append(networks.looks)
    assert networks.is_closed
    return hands, passes, looks


def test_a_moving_hand_is_followed_with_few_passes():
    path = [(100 + 10 * count, 240) for count in range(45)]
    hands, passes, _ = watch(picture((*at, 100)) for at in path)
    assert np.array([place_of(hand) for (hand,) in hands]) == pytest.approx(np.array(path), abs=4)
    assert passes[-1] - passes[0] <= 7


def test_a_known_hand_does_not_end_the_search_while_another_arm_pumps():
    frames = [picture((500, 240, 100)) for _ in range(90)]
    for count, pixels in enumerate(frames):
        top = round(150 + 120 * math.sin(count / 3))
        pixels[top : top + 120, :220] = 20
    _, passes, _ = watch(frames)
    assert passes[-1] - passes[29] >= 50


def test_a_still_hand_is_looked_at_less_but_its_first_move_is_seen():
    hands, _, looks = watch([picture((300, 240, 100))] * 31 + [picture((315, 240, 100))])
    assert 5 <= looks[30] - looks[0] <= 12
    assert place_of(hands[-1][0]) == pytest.approx((315, 240), abs=3)


def test_with_no_hand_a_frame_gets_one_pass():
    frames = [picture() for _ in range(40)]
    for count, pixels in enumerate(frames):
        pixels[200:260, 12 * count : 12 * count + 60] = 20
    hands, passes, looks = watch(frames)
    assert not any(hands)
    assert set(np.diff(passes) + np.diff(looks)) == {1}


def test_after_a_hand_has_left_a_still_picture_is_left_alone_but_for_the_beat():
    _, passes, _ = watch([picture((300, 240, 100))] + [picture()] * 149, beat=4.0)
    each_frame = np.diff(passes)
    assert each_frame[70:100].sum() <= 2
    assert set(each_frame[102:128]) == {1}
    assert each_frame[130:].sum() <= 1


@pytest.mark.parametrize("first", [picture(), picture((300, 240, 100))], ids=["never", "long ago"])
def test_a_beat_brings_no_extra_passes_where_nobody_plays(first):
    _, passes, _ = watch([first] + [picture()] * 269, beat=8.0)
    assert passes[-1] - passes[210] <= 2


def test_a_beat_is_urgent_again_once_much_of_the_picture_has_changed():
    someone = picture()
    someone[100:400, 200:400] = 20
    _, passes, _ = watch([picture()] * 70 + [someone] * 30, beat=3.0)
    assert set(np.diff(passes)[72:98]) == {1}


def test_a_small_hand_that_rises_in_a_deserted_view_is_found_at_once():
    hands, _, _ = watch([picture()] * 85 + [picture((450, 300, 70))], beat=3.0)
    assert hands[-1]


@pytest.mark.parametrize(
    ("light", "others"),
    [(1, ()), (0.15, ()), (1, ((100, 400, 90),))],
    ids=["alone", "in the dark", "beside a resting hand"],
)
@pytest.mark.parametrize("before", [40, 47, 71])
def test_a_hand_that_comes_into_view_is_found_within_a_few_frames(light, others, before):
    up = [picture(*others, (450, 300 - count, 110), light=light) for count in range(12)]
    hands, _, _ = watch([picture(*others, light=light)] * before + up)
    assert len(hands[before - 1]) == len(others)
    assert len(hands[before + (2 if light == 1 else 11)]) == len(others) + 1


def test_a_hand_that_the_sign_network_comes_to_deny_is_dropped():
    networks, still = ScriptedNetworks(presence=0.9), picture((300, 240, 100))
    tracker = Tracker(networks=networks)
    assert all(tracker.track(still, count / FPS) for count in range(60))
    networks.belief = 0.02
    assert not any([tracker.track(still, count / FPS) for count in range(60, 120)][20:])


def test_a_hand_whose_landmarks_are_refused_is_followed_by_the_sign_network():
    path = [(100 + 10 * count, 240) for count in range(30)]
    hands, _, _ = watch((picture((*at, 100)) for at in path), presence=0.01)
    assert np.array([place_of(hand) for (hand,) in hands]) == pytest.approx(np.array(path), abs=4)


def test_what_only_the_sign_network_takes_for_a_hand_is_soon_dropped():
    networks, still = ScriptedNetworks(), picture((300, 240, 100))
    tracker = Tracker(networks=networks)
    assert tracker.track(still, 0)
    networks.presence, networks.sizes = 0.01, (0, 0)
    assert not any([tracker.track(still, count / FPS) for count in range(1, 45)][15:])


def test_a_first_answer_is_not_kept_until_a_second_agrees():
    networks, still = ScriptedNetworks(), picture((300, 240, 100))
    tracker = Tracker(networks=networks)
    tracker.track(still, 0)
    networks.logits = 30 * np.eye(13, dtype=np.float32)[2]
    (hand,) = tracker.track(still, 1 / FPS)
    assert np.argmax(hand.answer.poses) == 2


def test_a_held_pose_keeps_its_answer_and_is_seldom_judged_again():
    networks = ScriptedNetworks()
    tracker = Tracker(networks=networks)
    hands = [tracker.track(picture((100 + 4 * n, 240, 100)), n / FPS) for n in range(60)]
    assert all(hand.answer and hand.appearance for (hand,) in hands)
    assert networks.judgements <= 8


def test_two_hands_keep_their_ids_as_they_pass_each_other():
    frames = (picture((100 + 11 * n, 150, 90), (540 - 11 * n, 300, 90)) for n in range(40))
    hands, _, _ = watch(frames, wanted=2)
    assert len({(hand.id, place_of(hand)[1] > 225) for both in hands for hand in both}) == 2
    assert {len(it) for it in hands} == {2}


def test_a_fist_that_leaves_the_frame_is_back_at_once():
    heights = [300 - 500 * math.sin(math.pi * count / 15) ** 2 for count in range(46)]
    hands, _, _ = watch(picture((320, y, 100)) for y in heights)
    assert all(seen for seen, y in zip(hands, heights, strict=True) if y > 50)
    assert not any(seen for seen, y in zip(hands, heights, strict=True) if y < -60)


def test_a_hand_that_rises_beside_a_resting_one_is_reported_from_then_on():
    resting = (100, 400, 90)
    rising = [picture(resting, (450, 300 - 2 * count, 110)) for count in range(30)]
    hands, _, _ = watch([picture(resting)] * 60 + rising)
    assert {len(it) for it in hands[:60]} == {1}
    assert {len(it) for it in hands[72:]} == {2}


def test_two_small_hands_in_a_wide_frame_are_both_tracked():
    frames = (picture((200 + n, 400, 56), (1000 - n, 300, 56), size=WIDE) for n in range(60))
    hands, _, _ = watch(frames, wanted=2)
    assert {len(it) for it in hands[45:]} == {2}


def test_a_far_hand_is_found_quickly_where_it_was_before():
    up, down = picture((1100, 600, 48), size=WIDE), picture(size=WIDE)
    hands, _, _ = watch([up] * 30 + [down] * 40 + [up] * 4)
    assert hands[29]
    assert not hands[69]
    assert hands[-1]


def test_two_hands_that_merge_are_not_reported_twice():
    gaps = range(200, -1, -10)
    frames = (picture((320 - gap, 240, 90), (320 + gap, 240, 90)) for gap in gaps)
    hands, _, _ = watch(frames, wanted=2)
    assert (len(hands[0]), len(hands[-1])) == (2, 1)


def test_after_a_cut_the_new_hand_is_there_at_once():
    after = picture((320, 240, 300))
    hands, _, _ = watch([picture((80, 80, 80))] * 12 + [after])
    (hand,) = hands[-1]
    assert place_of(hand) == pytest.approx((320, 240), abs=8)


def test_frames_may_change_size_repeat_a_time_or_be_views():
    with Tracker(networks=ScriptedNetworks()) as tracker:
        for t, size in ((1, (640, 480)), (1, (640, 480)), (1.1, (320, 240)), (0, (320, 240))):
            (hand,) = tracker.track(picture((100, 100, 80), size=size)[:, ::-1], t)
            assert place_of(hand, size) == pytest.approx((size[0] - 100, 100), abs=4)


def test_a_still_hand_is_looked_at_least_in_the_lull_before_a_beat():
    hands, _, looks = watch([picture((300, 240, 100))] * 100, beat=3.0)
    assert all(hands)
    assert looks[70] - looks[43] <= 3
    assert looks[99] - looks[72] >= 6


def test_in_a_lull_a_restless_picture_gets_few_passes_and_a_new_hand_is_still_found():
    frames = [picture() for _ in range(40)] + [picture((450, 300 - n, 110)) for n in range(9)]
    for count, pixels in enumerate(frames[:40]):
        pixels[200:260, 12 * count : 12 * count + 60] = 20
    hands, passes, _ = watch(frames, beat=3.0)
    assert passes[39] - passes[0] <= 10
    assert hands[-1]
