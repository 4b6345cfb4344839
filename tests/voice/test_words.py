import base64
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handmorra.errors import HandmorraError
from handmorra.schema import from_json, to_json
from handmorra.voice.recognizer import Voice, WordRecognizer, learn_voice
from tests.support.words import called, room, said, spoken, taught_voice

SAMPLE = Path(__file__).parent / "samples" / "voice-1.json"


def recognize_sound(voice, sound):
    return WordRecognizer("en", voice).recognize(sound)


def test_teaching_replaces_some_words_and_keeps_the_rest():
    voice, warnings = learn_voice({3: [said("ura")]}, taught_voice())
    assert warnings == []
    assert voice.numbers == tuple(range(11))
    assert recognize_sound(voice, said("ura", 9)) == 3
    assert voice.takes[3] != taught_voice().takes[3]
    assert to_json(voice)["words"]["5"] == to_json(taught_voice())["words"]["5"]


def test_words_that_sound_alike_are_named():
    _, warnings = learn_voice({3: [spoken(5)]}, taught_voice())
    assert len(warnings) == 1
    assert "3 and 5 sound alike" in warnings[0]


@pytest.mark.parametrize(("count", "kept"), [(1, 1), (8, 6)])
def test_one_take_is_enough_and_six_are_the_most(count, kept):
    voice, warnings = learn_voice({2: [spoken(2, seed) for seed in range(count)]})
    assert (len(voice.takes[2]), len(warnings)) == (kept, count > kept)
    assert recognize_sound(voice, spoken(2, 50)) == 2


@pytest.mark.parametrize(
    ("takes", "message"),
    [
        ({}, "no word"),
        ({4: [room(1)]}, "heard for 4"),
    ],
)
def test_nothing_to_learn(takes, message):
    with pytest.raises(HandmorraError, match=message):
        learn_voice(takes)


def test_a_voice_is_stored_exactly_and_small():
    text = json.dumps(to_json(taught_voice()))
    assert from_json(Voice, json.loads(text)) == taught_voice()
    assert len(text) < 40_000


def test_version_1_still_hears():
    stored = json.loads(SAMPLE.read_text("utf-8"))
    voice = from_json(Voice, stored)
    assert [recognize_sound(voice, spoken(n)) for n in (2, 7)] == [2, 7]
    assert recognize_sound(voice, called(4)) == 4
    assert to_json(voice) == stored


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
ROWS = st.binary(min_size=24, max_size=24).flatmap(
    lambda row: st.sampled_from([base64.b64encode(row * n).decode() for n in (0, 1, 3, 20, 200)])
)
PLACES = [("version",), ("words",), ("words", "2"), ("words", "11"), ("words", "2", 0)]
PLACES += [("words", "2", 0, key) for key in ("bands", "noise", "voicing")] * 2


@settings(deadline=None, max_examples=50)
@given(st.sampled_from(PLACES), JSON | ROWS)
def test_a_damaged_voice_is_refused_or_still_safe_to_use(place, value):
    stored = holder = json.loads(SAMPLE.read_text("utf-8"))
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    try:
        voice = from_json(Voice, stored)
    except ValueError:
        return
    with np.errstate(all="raise", under="ignore"):
        assert recognize_sound(voice, spoken(7)) in (2, 7, None)


@pytest.mark.parametrize("stored", [None, [], {}, {"version": 2}, {"version": 1, "words": {}}])
def test_what_is_no_voice(stored):
    with pytest.raises(ValueError):
        from_json(Voice, stored)
