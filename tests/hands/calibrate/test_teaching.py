from collections import Counter

import pytest

from handmorra.games import load_game
from handmorra.hands.calibrate.calibration import LookalikeError, learnt_signs, teach, with_sign_of
from handmorra.hands.classify.fit import HandFit, pack
from handmorra.hands.classify.reader import Reader, played
from handmorra.storage.games import find_game
from tests.support.hands import answered, looking, posed

WELL, MORRA, MURRA = map(load_game, ("well", "morra", "murra"))
HORNS = "01001"


def shown(pose, count=8, first=0, **how):
    return [posed(pose, yaw=60 * i / count - 30, seed=first + i, **how) for i in range(count)]


def read(fit, hands):
    return Counter(map(played, Reader(WELL, fit).read_all(hands)))


def test_one_sign_alone_mends_its_misreading_and_takes_no_other_pose():
    def tight(share, first):
        return shown("tube", 12, first, towards=("stone", share))

    # The tightest well that the networks misread, and still think possible.
    share = next(it / 20 for it in range(20) if read(None, tight(it / 20, 50))["well"] <= 8)
    fit = teach(WELL, "well", tight(share, 0), HandFit())
    assert read(fit, tight(share, 50))["well"] > max(read(None, tight(share, 50))["well"], 9)
    for pose in ("paper", "scissors", "stone", "1", HORNS):
        assert read(fit, shown(pose, first=50))["well"] == 0, pose


@pytest.mark.parametrize(
    ("game", "sign", "pose"),
    [(WELL, "well", "paper"), (WELL, "stone", "scissors"), (MORRA, "4", "1")],
)
def test_hands_that_plainly_show_another_move_are_refused(game, sign, pose):
    with pytest.raises(LookalikeError) as refusal:
        teach(game, sign, shown(pose), HandFit())
    assert (refusal.value.sign, refusal.value.rival) == (sign, pose)


def test_a_fist_may_be_taught_as_one_where_the_two_make_the_same_move():
    assert teach(MURRA, "1", shown("0"), HandFit()).examples.keys() == {"1"}


@pytest.mark.parametrize(("game", "sign"), [("well", "scissors"), ("lizard-spock", "lizard")])
def test_a_fist_that_opened_late_is_no_example(game, sign):
    fists = [answered(it, "stone", 0) for it in shown("stone", 3)]
    fit = teach(find_game(game), sign, [*fists, *shown(HORNS)], HandFit())
    assert set(fit.examples[sign]) == set(map(pack, shown(HORNS)))


def test_a_hand_that_is_still_changing_is_no_example():
    formed = [looking(it, 1) for it in shown("paper")]
    fit = teach(WELL, "paper", [*shown("paper", 3, 20, towards=("stone", 0.3)), *formed], HandFit())
    assert set(fit.examples["paper"]) == set(map(pack, formed))


def test_a_sign_is_forgotten_whole_and_alone():
    one = (pack(posed(HORNS)),)
    both = {"paper": one, "well": one}
    fit = HandFit(both, frozenset(both), both, {**both, "stone": one})
    rest = with_sign_of(fit, HandFit(), "well")
    assert learnt_signs(WELL, rest) == ["paper", "stone"] and rest.substitutes == {"paper"}
    assert with_sign_of(rest, fit, "well") == fit
