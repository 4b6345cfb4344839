import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from handmorra.games import GAME_NAMES, load_game
from handmorra.hands.classify.appearance import shipped_projection
from handmorra.hands.classify.fit import HandFit, pack
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.hand import Appearance, Hand
from handmorra.schema import from_json
from tests.support.hands import answered, looking, posed

LETTERS = st.text("amnz", min_size=96, max_size=96)


def test_the_projection_is_the_one_that_recordings_and_profiles_were_made_with():
    arrays = vars(shipped_projection()).values()
    digest = hashlib.sha256(b"".join(array.astype("<f2").tobytes() for array in arrays))
    assert digest.hexdigest()[:16] == "d7d1054ba91b25ad"


@given(arrays(np.float32, 1152, elements=st.floats(-1e6, 1e6, width=32) | st.just(np.nan)))
def test_any_features_make_an_appearance_that_can_be_stored(features):
    appearance = shipped_projection().describe(features)
    assert from_json(Appearance, appearance) == appearance


@pytest.mark.parametrize("damaged", ["m" * 9, "m" * 95 + "M", "m" * 96 + "\n", "é" * 96])
def test_a_damaged_appearance_is_refused(damaged):
    with pytest.raises(ValueError, match="matching"):
        from_json(Appearance, damaged)


@given(
    arrays(np.float64, (2, 21, 3), elements=st.floats(-999, 999)),
    LETTERS,
    st.sampled_from(GAME_NAMES),
)
def test_any_hand_gives_probabilities_under_any_kind_of_example(points, appearance, name):
    game = load_game(name)
    first, second, third = ({it: (pack(looking(posed(it), 1)),)} for it in game.signs[:3])
    hand = Hand(*points, 0.5, 1.0, appearance=appearance)
    belief = Reader(game, HandFit(first, corrected=second, familiar=third)).read(hand).belief
    assert sum(belief.values()) == pytest.approx(1)
    assert min(belief.values()) >= 0


def test_examples_with_no_appearance_sway_a_hand_by_their_landmarks():
    game, hand = load_game("well"), looking(posed("tube", towards=("stone", 0.5)), 1)
    examples = tuple(pack(posed("tube", towards=("stone", 0.5), seed=seed)) for seed in range(5))
    taught = [Reader(game, HandFit({sign: examples})).read(hand) for sign in ("well", "stone")]
    assert [it.sign for it in taught] == ["well", "stone"]


@pytest.mark.parametrize(("name", "sign"), [("well", "scissors"), ("morra", "2")])
@pytest.mark.parametrize("trust", [0.0, 1.0])
def test_a_sure_answer_overrules_the_landmarks(name, sign, trust):
    hand = answered(posed("stone"), "scissors", 2, trust)
    assert played(Reader(load_game(name)).read(hand)) == sign
