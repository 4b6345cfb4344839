import json

import pytest

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, load_game
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE
from handmorra.schema import to_json
from tests.support.hands import posed

WELL, RPS, MORRA, MURRA, MORRA3 = map(load_game, GAME_NAMES)
HORNS = "01001"


def shown(pose, count=5, first=0, **how):
    return [posed(pose, yaw=80 * i / count - 40, seed=first + i, **how) for i in range(count)]


def ordinary(game):
    return {sign: shown(sign) for sign in game.signs}


def played(game, fit, hands):
    readings = map(Reader(game, fit).read, hands)
    return {reading.sign if reading.confidence >= CLEAR else NONE for reading in readings}


@pytest.mark.parametrize("game", [WELL, MORRA])
def test_ordinary_signs_are_learnt_without_remark_or_harm(game):
    result = calibrate(game, ordinary(game))
    assert result.rows == tuple((sign, 1, 1) for sign in game.signs)
    assert (result.warnings, result.substitutes, result.is_worse) == ((), (), False)
    for sign in game.signs:
        assert played(game, result.fit, shown(sign, first=50, pitch=40)) == {sign}


@pytest.mark.parametrize("taught", WELL.signs)
def test_teaching_one_shape_harms_no_other_pose(taught):
    fit = calibrate(WELL, {taught: shown(taught)}).fit
    for pose in (*WELL.signs, "tube", "1", "3", "4", HORNS):
        hands = shown(pose, first=50)
        assert played(WELL, fit, hands) == played(WELL, None, hands), pose


def test_a_habit_that_was_misread_is_learnt_for_both_hands():
    tight = {"towards": ("stone", 0.45)}
    fit = calibrate(WELL, {"stone": shown("stone"), "well": shown("tube", **tight)}).fit
    fresh = shown("tube", 20, first=50, left=True, **tight)
    before, after = (sum(played(WELL, it, [h]) != {"well"} for h in fresh) for it in (None, fit))
    assert after < before / 2
    assert played(WELL, fit, shown("stone", first=50)) == {"stone"}


def test_one_mistracked_photo_of_two_makes_no_substitute():
    result = calibrate(WELL, {"stone": [posed("paper"), posed("stone")]})
    assert result.substitutes == ()
    assert played(WELL, result.fit, shown("paper")) == {"paper"}


def test_a_substitute_plays_for_its_sign_in_either_hand_and_other_views():
    result = calibrate(WELL, ordinary(WELL) | {"well": shown(HORNS)})
    assert (result.substitutes, result.rows[-1]) == (("well",), ("well", 0, 1))
    assert played(WELL, result.fit, shown(HORNS, first=50, left=True, pitch=30)) == {"well"}
    assert played(WELL, result.fit, shown("1", first=50)) == {NONE}
    assert played(RPS, result.fit, shown(HORNS)) == {NONE}


def test_a_substitute_for_a_count_changes_the_count():
    fit = calibrate(MORRA, {"4": shown(HORNS)}).fit
    assert Reader(MORRA, fit).read(posed(HORNS)).fingers == 4
    assert played(MORRA, fit, shown("2")) == {"2"}


@pytest.mark.parametrize(
    ("game", "poses", "names"),
    [
        (WELL, {"well": "stone"}, "the well cannot be told from stone"),
        (WELL, {"well": "stone", "stone": "stone"}, "the well cannot be told from stone"),
        (WELL, {"paper": "stone", "stone": "paper"}, "paper cannot be told from stone"),
        (WELL, {"paper": HORNS, "well": HORNS}, "paper cannot be told from the well"),
        (WELL, {"scissors": "well"}, "scissors cannot be told from the well"),
        (MORRA, {"4": "2"}, "count of 4 cannot be told from the count of 2"),
        (MORRA, {"4": HORNS, "2": HORNS}, "count of 4 cannot be told from the count of 2"),
    ],
)
def test_a_substitute_that_looks_like_another_move_is_refused(game, poses, names):
    samples = {sign: shown(pose, first=9 * i) for i, (sign, pose) in enumerate(poses.items())}
    with pytest.raises(HandmorraError, match=names):
        calibrate(game, samples)


def test_a_substitute_is_checked_against_what_was_taught_earlier():
    old = calibrate(WELL, {"well": shown(HORNS)}).fit
    with pytest.raises(HandmorraError, match="paper cannot be told from the well"):
        calibrate(WELL, {"paper": shown(HORNS, first=9)}, old)


def test_a_substitute_is_used_only_in_the_games_that_can_tell_it_apart():
    result = calibrate(RPS, {"scissors": shown("well")})
    assert played(RPS, result.fit, shown("well", first=50)) == {"scissors"}
    assert played(WELL, result.fit, shown("well", first=50)) == {"well"}
    assert "In well your pose for scissors looks like the well" in result.warnings[0]


def test_a_fist_may_stand_for_one_where_the_two_make_the_same_move():
    assert calibrate(MURRA, {"1": shown("0")}).rows == (("1", 1, 1),)


def test_shapes_that_lie_close_only_warn():
    samples = {"stone": shown("stone"), "well": [*shown("tube", 3), *shown("stone", 2, first=9)]}
    result = calibrate(WELL, samples)
    assert result.warnings == ("Your well is sometimes read as stone. Make the two more distinct.",)


def test_a_stray_hand_among_the_samples_is_not_learnt():
    fit = calibrate(WELL, {"stone": [*shown("stone"), posed("paper")]}).fit
    assert played(WELL, fit, [posed("paper")]) == {"paper"}


def test_a_later_run_keeps_the_signs_that_it_does_not_show():
    old = calibrate(WELL, {"well": shown(HORNS)}).fit
    fit = calibrate(WELL, {"stone": shown("stone")}, old).fit
    assert (fit.examples["well"], fit.substitutes) == (old.examples["well"], {"well"})
    assert calibrate(WELL, {"well": shown("well")}, fit).fit.substitutes == set()


def test_a_run_that_reads_its_own_hands_worse_says_so():
    old = calibrate(WELL, {"well": shown(HORNS)}).fit
    result = calibrate(WELL, {"well": shown(HORNS, 1, first=50)}, old)
    assert (result.rows, result.is_worse) == ((("well", 1, 0),), True)


def test_a_hand_is_never_checked_by_a_fit_that_learnt_from_it():
    result = calibrate(WELL, {"well": shown(HORNS, 1)})
    assert result.rows == (("well", 0, 0),)
    assert "Few hands show your well" in result.warnings[0]


def test_a_long_video_makes_a_small_fit():
    samples = {sign: 20 * shown(sign, 30) for sign in MORRA.signs}
    assert len(json.dumps(to_json(calibrate(MORRA, samples).fit))) < 18_000


def test_a_run_without_a_hand_fails():
    samples: dict[str, list[Hand]] = {"stone": []}
    with pytest.raises(HandmorraError, match="No hand"):
        calibrate(WELL, samples)
