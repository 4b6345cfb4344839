import csv

import numpy as np
import pytest
from scipy import signal

from handmorra.devices.media.sounds import read_sound
from handmorra.referee.setup import LANGUAGES
from handmorra.ui.audio import call_path
from handmorra.voice import NUMBERS, RATE
from handmorra.voice.recognizer import WordRecognizer, learn_voice
from tests.support.words import called, nearly_all_right, room, said, spoken, takes_of, taught_voice

CHANGES = {
    "trimmed": lambda word: word,
    "in a room": lambda word: room(3, (1.2, word)),
    "between zeros": lambda word: np.pad(word, RATE),
    "in a room between zeros": lambda word: np.pad(room(3, (1.2, word), hiss=0.01), RATE),
    "faint": lambda word: word / 100,
    "clipped": lambda word: np.clip(4 * word, -1, 1),
    "off centre": lambda word: room(2, (0.5, word)) + 0.2,
    "in noise": lambda word: room(2, (0.5, word), hiss=word.std() / 3.2),
    "trimmed, in noise": lambda word: room(len(word) / RATE, (0, word), hiss=word.std() / 4),
    "over mains hum": lambda word: room(2, (0.5, word), (0, np.sin(np.arange(2 * RATE) / 51) / 9)),
    "thin microphone": lambda word: signal.lfilter([1, -0.9], 1, word),
}


def heard(sounds, language="en", voice=None):
    return list(map(WordRecognizer(language, voice).recognize, sounds))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("change", CHANGES)
def test_every_number_is_known_untaught(change, language):
    sounds = (CHANGES[change](called(n, language)) for n in NUMBERS)
    assert nearly_all_right(heard(sounds, language))


@pytest.mark.parametrize("change", ["trimmed", "in a room", "faint", "thin microphone"])
def test_one_take_teaches_a_word(change):
    sounds = (CHANGES[change](spoken(n)) for n in NUMBERS)
    assert nearly_all_right(heard(sounds, voice=taught_voice()))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_taught", [False, True])
def test_the_rival_never_calls_for_the_player(language, is_taught):
    voice = learn_voice({n: [called(n, language)] for n in NUMBERS})[0] if is_taught else None
    his = [read_sound(call_path(number, language)) for number in NUMBERS]
    assert heard((room(1, (0.3, clip)) for clip in his), language, voice) == [None] * 11
    both = (room(2, (0.3, called(n, language)), (0.5, his[n - 4] / 8)) for n in NUMBERS)
    assert heard(both, language, voice) == [*NUMBERS]


@pytest.mark.parametrize("word", [spoken, called])
def test_an_untaught_number_is_still_itself(word):
    voice, _ = learn_voice({number: [word(number)] for number in (1, 2, 3)})
    assert heard(map(called, range(4, 11)), voice=voice) == [*range(4, 11)]


def test_a_taught_word_that_sounds_like_another_number_means_what_it_was_taught_to():
    voice, _ = learn_voice({6: [called(9)]})
    assert heard([room(2, (0.5, called(9)))], voice=voice) == [6]


def test_a_lone_word_does_not_answer_to_everything():
    voice, _ = learn_voice(takes_of([4]))
    first, *others = heard(map(spoken, (4, 2, 3, 6)), voice=voice)
    assert first == 4 and 4 not in others


def burst():
    return np.random.default_rng(1).normal(0, 0.2, RATE // 3) * np.linspace(1, 0, RATE // 3)


NO_CALLS = {
    "nothing": np.zeros(0),
    "one sample": np.ones(1),
    "silence": np.zeros(RATE),
    "not numbers": np.full(RATE, np.nan),
    "hiss": room(1, hiss=0.1),
    "a click": room(1, (0.5, np.ones(20))),
    "a cough": room(1, (0.3, burst())),
    "a whistle": room(1, (0.3, np.sin(np.arange(5000) * 0.7) / 4)),
    "a hum": room(1, (0.3, np.sin(np.arange(6000) / np.array([[20], [10]])).sum(axis=0) / 9)),
    "another word": room(2, (0.3, said("rar"))),
    "a sentence": room(4, (0.3, said("ia oi au ri eu"))),
}


@pytest.mark.parametrize("is_taught", [False, True])
@pytest.mark.parametrize("name", NO_CALLS)
def test_other_sounds_are_no_call(name, is_taught):
    assert heard([NO_CALLS[name]], voice=taught_voice() if is_taught else None) == [None]


def test_real_speakers_outside_the_training(shared_data):
    with (shared_data / "voice" / "manifest.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["source"] == "fsdd"][::3]
    calls = heard(read_sound(shared_data / "voice" / row["path"]) for row in rows)
    right = sum(call == int(row["number"]) for call, row in zip(calls, rows, strict=True))
    assert right >= 0.9 * len(rows)
    assert len(rows) - right - calls.count(None) <= 0.02 * len(rows)
