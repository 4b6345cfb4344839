from dataclasses import replace

import pytest

from handmorra.hands.classify.reader import played
from handmorra.hands.reading import NONE, Reading
from handmorra.throws.reader import Match, Observation
from handmorra.throws.seats import AT_REST, NO_MOVE, Evidence
from tests.support.hands import answered, posed
from tests.support.matches import feed, setup_for, thrown

FIST, OPEN = (posed(sign) for sign in ("stone", "paper"))


def believing(**belief):
    belief = {"paper": 0.0, "stone": 0.0, NONE: 0.0} | belief
    return Reading(max(belief, key=belief.get), 0, belief)


def pooled(frames, no_move=NO_MOVE):
    evidence = Evidence(no_move)
    return [played(evidence.pool(n / 15, *frame)) for n, frame in enumerate(frames)]


def test_one_misread_frame_of_a_held_pose_is_outvoted():
    stone, slip = (FIST, believing(stone=1.0)), (FIST, believing(paper=1.0))
    assert pooled([stone] * 3 + [slip, stone]) == ["stone"] * 5


def test_fingers_that_move_are_read_afresh_at_once():
    frames = [(FIST, believing(stone=1.0))] * 5 + [(OPEN, believing(paper=1.0))]
    assert pooled(frames)[-1] == "paper"


def test_two_sure_frames_change_the_sign_though_no_fingertip_went_far():
    frames = [(FIST, believing(stone=1.0))] * 9 + [(FIST, believing(paper=1.0))] * 2
    assert pooled(frames)[-2:] == ["stone", "paper"]


def test_a_doubtful_pose_becomes_a_move_only_once_it_is_held_and_one_is_due():
    frames = [(OPEN, believing(paper=0.4, none=0.6))] * 4
    assert pooled(frames) == [NONE, NONE, "paper", "paper"]
    assert pooled(frames, AT_REST) == [NONE] * 4


def test_where_no_move_is_due_only_a_plain_sign_is_one():
    assert pooled([(OPEN, believing(paper=0.9, none=0.1))] * 4, AT_REST) == [NONE] * 4
    assert pooled([(OPEN, believing(paper=0.99, none=0.01))] * 4, AT_REST) == ["paper"] * 4


@pytest.mark.parametrize(("pose", "expected"), [("relaxed", []), ("tube", ["well"])])
@pytest.mark.parametrize("yaw", range(0, 360, 45))
def test_a_relaxed_hand_with_its_thumb_near_the_index_is_not_held_as_a_well(pose, expected, yaw):
    match = Match(setup_for(trigger="hold"))
    match.start()
    hands = (replace(posed(pose, yaw=yaw, seed=yaw), id=0),)
    assert thrown(feed(match, [Observation(step / 20, hands) for step in range(40)])) == expected


def test_a_pose_that_is_plainly_no_move_stays_none():
    assert pooled([(OPEN, believing(paper=0.05, none=0.95))] * 20) == [NONE] * 20


def test_frames_that_the_sign_network_did_not_see_do_not_outvote_it():
    frames = [(FIST, believing(paper=1.0))] * 5 + [
        (answered(FIST, "stone", 0), believing(stone=0.8, none=0.2))
    ]
    assert pooled(frames)[-1] == "stone"


def test_a_count_follows_the_pooled_belief():
    evidence = Evidence(1)
    for t, four in enumerate((0.1, 0.1, 0.9)):
        reading = Reading(NONE, 4 if four > 0.5 else 5, {"4": four, "5": 1 - four, NONE: 0.0})
        last = evidence.pool(t / 15, OPEN, reading)
    assert (last.gesture, last.fingers, last.sign) == (NONE, 5, "5")
