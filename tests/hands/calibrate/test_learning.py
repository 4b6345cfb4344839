import pytest

from handmorra.games import load_game
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.calibrate.learning import MOST_LEARNT, Learner, with_changes
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.reading import NONE
from tests.support.hands import looking, posed

WELL = load_game("well")
STOCK = Reader(WELL)


def first_read_as(sign, pose, towards, least=0.0, look=1):
    """The first hand on the way between two poses that the reader as it comes plays as `sign`."""
    hands = (looking(posed(pose, towards=(towards, step / 100)), look) for step in range(100))
    readings = ((hand, STOCK.read(hand)) for hand in hands)
    return next(hand for hand, it in readings if it.sign == sign and it.confidence > least)


LOOSE_FIST = first_read_as("well", "stone", "tube", least=0.85)
LAZY_SCISSORS = first_read_as(NONE, "scissors", "1", least=0.6)


def after(*throws, fit=None):
    learner = Learner(WELL, fit)
    for hand in throws:
        learner.learn(played(learner.reader.read(hand)), [hand])
    return learner


def test_sure_throws_rescue_a_like_hand_that_was_void_but_no_other_pose():
    learner = after(*(looking(posed("scissors", seed=seed), 1) for seed in range(3)))
    assert played(learner.reader.read(LAZY_SCISSORS)) == "scissors"
    assert played(learner.reader.read(looking(posed("01001"), 1))) == NONE


def test_a_finger_that_no_throw_had_out_keeps_a_pose_no_move():
    almost_a_fist = first_read_as(NONE, "stone", "1", least=0.7)
    learner = after(*(looking(posed("stone", seed=seed), 1) for seed in range(3)))
    assert learner.reader.read(almost_a_fist).belief[NONE] > 0.65


def test_another_persons_throws_leave_a_hand_as_it_was():
    learner = after(*(looking(posed("scissors", seed=seed), 2) for seed in range(3)))
    assert played(learner.reader.read(LAZY_SCISSORS)) == NONE


def test_a_misreading_that_is_never_corrected_does_not_spread():
    learner = after(*[LOOSE_FIST] * 30)
    tighter = first_read_as("well", "stone", "tube")
    before, now = (reader.read(tighter).belief for reader in (STOCK, learner.reader))
    assert learner.fit.throws_learnt == MOST_LEARNT
    assert now["well"] / now["stone"] == pytest.approx(before["well"] / before["stone"])


def test_a_throw_that_only_learning_made_sure_is_not_learnt():
    learner = after(looking(posed("scissors"), 1), LAZY_SCISSORS)
    assert learner.fit.throws_learnt == 1


def test_a_correction_replaces_the_throw_and_mends_the_next():
    learner = after(LOOSE_FIST)
    learner.correct("stone")
    assert (set(learner.fit.corrected), learner.fit.familiar) == ({"stone"}, {})
    assert played(learner.reader.read(LOOSE_FIST)) == "stone"
    assert played(learner.reader.read(looking(posed("tube"), 3))) == "well"


@pytest.mark.parametrize("meant", [None, "stone"])
def test_a_correction_to_no_throw_or_to_an_absurd_one_only_unlearns(meant):
    learner = after(looking(posed("paper"), 1))
    learner.correct(meant)
    assert learner.fit == HandFit()


def test_a_hand_with_no_appearance_teaches_nothing():
    assert after(posed("paper")).fit == HandFit()


def test_teaching_a_sign_anew_drops_what_play_added_to_it():
    old = after(looking(posed("paper"), 1), looking(posed("stone"), 2)).fit
    fit = calibrate(WELL, {"paper": [looking(posed("paper"), 1)]}, old).fit
    assert set(fit.familiar) == {"stone"}


def test_only_a_matchs_own_changes_are_carried_into_a_fit_that_has_forgotten():
    before = after(looking(posed("paper"), 1)).fit
    grown = after(looking(posed("stone"), 2), fit=before).fit
    assert set(with_changes(HandFit(), before, grown).familiar) == {"stone"}
    assert with_changes(grown, grown, before) == before


def test_five_examples_mend_a_habit_and_spare_a_sign_that_was_left_out():
    fit = calibrate(WELL, {"stone": [LOOSE_FIST] * 5}).fit
    assert played(Reader(WELL, fit).read(LOOSE_FIST)) == "stone"
    assert played(Reader(WELL, fit).read(looking(posed("tube"), 1, likeness=0))) == "well"
