import base64
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.games import GAME_NAMES, load_game
from handmorra.hands.classify.fit import HandFit, family_of, pack
from handmorra.hands.classify.reader import Reader
from handmorra.schema import from_json, to_json
from tests.support.hands import posed

STORED = json.loads(Path(__file__).with_name("fit_v1.json").read_bytes())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just("stone"),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["stone", "x"]), inner),
    max_leaves=5,
)


def test_a_fit_of_version_1_keeps_its_meaning():
    fit = from_json(HandFit, STORED)
    assert json.loads(json.dumps(to_json(fit))) == STORED | {"corrected": {}, "familiar": {}}
    assert Reader(load_game("well"), fit).read(posed("01001", seed=1)).gesture == "well"


def test_an_example_does_not_say_where_the_hand_was():
    here, there = pack(posed("paper", size=0.3)), pack(posed("paper", (0.2, 0.7), size=0.3))
    assert here == there


def test_games_share_a_fit_by_family():
    assert [family_of(load_game(name)) for name in GAME_NAMES] == 2 * ["shapes"] + 3 * ["counts"]


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 3},
        {"examples": {"well": []}},
        {"examples": {"well": ["AAAA"]}},
        {"examples": {"well": ["not base 64"]}},
        {"examples": {"well": 9 * STORED["examples"]["well"]}},
        {"familiar": {"well": [base64.b64encode(bytes(126) + 96 * b"?").decode()]}},
    ],
)
def test_a_damaged_fit_is_refused(damage):
    with pytest.raises(ValueError, match=r"sign|version|examples"):
        from_json(HandFit, STORED | damage)


def test_only_a_built_in_sign_with_examples_has_a_substitute():
    examples = dict.fromkeys(("well", "lizard"), STORED["examples"]["well"])
    stored = STORED | {"examples": examples, "substitutes": ["well", "lizard", "paper"]}
    assert from_json(HandFit, stored).substitutes == {"well"}


@given(st.sampled_from(sorted(STORED)), JSON)
def test_any_json_is_a_usable_fit_or_a_value_error(key, value):
    for stored in (value, STORED | {key: value}):
        fit = HandFit()
        with suppress(ValueError):
            fit = from_json(HandFit, stored)
        assert Reader(load_game("well"), fit).read(posed("paper")).gesture == "paper"
