"""With calls by hand, a player's two hands are followed as two people's are."""

from dataclasses import replace

from handmorra.hands.identity import PlayingHands
from handmorra.tracking.ids import IdAssigner
from tests.support.arm import State, hand_in


def hand(x, palm=0.12):
    return hand_in(State("5", at=(x, 0.5), palm=palm))


def places(*frames, is_followed=False):
    """Where the right and the left hand are in each frame, a tenth of a second apart.

    A hand that `is_followed` by the tracker keeps its id, and its place in the list.
    """
    pair, ids, found = PlayingHands(2), IdAssigner(), []
    for index, xs in enumerate(frames):
        hands = [hand(*x) if isinstance(x, tuple) else hand(x) for x in xs]
        followed = [replace(it, id=at) for at, it in enumerate(hands)]
        hands = followed if is_followed else ids.assign(index / 10, hands)
        place = dict(zip(hands, xs, strict=True))
        left, right = pair.follow(index / 10, hands, locked=False)
        found.append((place.get(right), place.get(left)))
    return found


def test_the_right_hand_is_on_the_left_of_the_frame_whatever_mediapipe_says():
    hands = replace(hand(0.7), right=1.0, id=0), replace(hand(0.3), right=0.0, id=1)
    assert PlayingHands(2).follow(0.0, hands, locked=False) == hands


def test_a_lone_hand_goes_by_its_half_until_the_other_comes():
    assert places([0.6], [0.6, 0.85]) == [(None, 0.6), (0.6, 0.85)]


def test_off_centre_hands_keep_their_roles_through_long_gaps():
    found = places(*[[0.6, 0.85]] * 30, *[[]] * 30, [0.62], *[[0.84]] * 30, [0.58, 0.84])
    assert (found[60], found[90], found[91]) == ((0.62, None), (None, 0.84), (0.58, 0.84))


def test_a_hand_keeps_its_role_as_it_moves_over_to_the_other_side():
    assert places([0.3, 0.7], *([x / 100] for x in range(30, 75, 5)), is_followed=True)[-1] == (
        0.7,
        None,
    )


def test_hands_keep_their_roles_as_they_cross_but_not_for_good():
    crossing = [[(0.3 + step / 25, 0.12), (0.7 - step / 25, 0.18)] for step in range(9)]
    found = places(*crossing, *[crossing[-1]] * 52, is_followed=True)
    assert (found[8], found[-1]) == (tuple(crossing[-1]), tuple(crossing[-1][::-1]))


def test_somebody_elses_hand_takes_no_role():
    found = places([0.4, 0.7], [0.4, 0.7, (0.1, 0.2)], [0.4, 0.1], [0.4, 0.7])
    assert found[1:] == [(0.4, 0.7), (0.4, None), (0.4, 0.7)]
