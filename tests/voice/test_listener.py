import gc
import tracemalloc

import numpy as np
import pytest

from handmorra.devices.media.sounds import read_sound
from handmorra.referee.attempt import COMMITTED_AFTER, REACTION, call_window
from handmorra.referee.inputs import Speaking
from handmorra.referee.setup import LANGUAGES
from handmorra.ui.audio import call_path
from handmorra.voice import NUMBERS, RATE
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.recognizer import WordRecognizer, learn_voice
from tests.support.words import called, nearly_all_right, room, said, spoken, taught_voice


def hear(sound, beats=(), period=1.0, chunk=256, start=0.0, listener=None):
    """All that is reported, with the time at which it was known."""
    listener = listener or Listener(WordRecognizer())
    for due in beats:
        listener.expect(due, period)
    return [
        (word, start + (at + chunk) / RATE)
        for at in range(0, len(sound), chunk)
        for word in listener.feed(sound[at : at + chunk], start + at / RATE)
    ]


def numbers(heard):
    return [word.number for word, _ in heard if isinstance(word, Heard)]


def play(calls, tempo, language, word, voice=None):
    """The numbers heard. The rival is revealed 0.15 s after each beat, and calls nearly as loud."""
    period, listener = 60 / tempo, Listener(WordRecognizer(language, voice))
    dues = period * np.arange(2, len(calls) + 2)
    his = [(due + 0.21, read_sound(call_path(n % 11, language)) / 4) for n, due in enumerate(dues)]
    hers = [(due, word(n)) for due, n in zip(dues, calls, strict=True) if n is not None]
    sound, heard, fed = room(dues[-1] + 1, *his, *hers), [], 0
    for due in dues:
        reveal = round((due + 0.15) * RATE)
        heard += hear(sound[fed:reveal], [due], period, start=fed / RATE, listener=listener)
        listener.cut_at(due + 0.15 + REACTION)
        listener.rival_calls(due + 0.15)
        fed = reveal
    return numbers(heard + hear(sound[fed:], start=fed / RATE, listener=listener))


@pytest.mark.parametrize("hiss", [0, 0.0005, 0.005])
def test_every_word_is_announced_and_then_heard_once(hiss):
    heard = hear(room(12, *((n + 0.5, called(n)) for n in NUMBERS), hiss=hiss), start=100)
    assert [type(word) for word, _ in heard] == [Speaking, Heard] * 11
    assert numbers(heard) == [*NUMBERS]
    began, known = np.array([(word.began, t) for word, t in heard[::2]]).T - np.arange(100.5, 111)
    assert np.median(abs(began)) < 0.03
    assert np.median(known) < COMMITTED_AFTER + 0.02


@pytest.mark.parametrize("chunk", [37, 1000, 10**6])
def test_the_size_of_the_chunks_changes_nothing(chunk):
    sound = room(2.7, (0.4, called(7)), (1.6, called(2)))
    found, usual = ([word.began for word, _ in hear(sound, chunk=it)] for it in (chunk, 256))
    assert len(usual) == 4 and found == pytest.approx(usual)


def test_with_no_recognizer_it_cuts_out_whole_words_to_learn_from():
    _, (word, _) = hear(room(2, (0.5, spoken(8)), hiss=0.005), listener=Listener(None))
    voice, _ = learn_voice({8: [word.samples]})
    assert word.number is None
    assert WordRecognizer("en", voice).recognize(spoken(8, 9)) == 8


@pytest.mark.parametrize("period", [1.0, 3.0])
@pytest.mark.parametrize(("offset", "counts"), [(-0.9, 0), (-0.33, 1), (0.33, 1), (0.6, 0)])
def test_it_listens_only_around_the_beat(period, offset, counts):
    heard = hear(room(4.5, (3 + offset, called(9))), beats=[3], period=period)
    assert numbers(heard) == [9] * counts


def test_a_new_tempo_replaces_the_beats_to_come():
    listener = Listener(WordRecognizer())
    for due, period in ((1, 1), (2, 1), (3, 1), (2, 3), (5, 3)):
        listener.expect(due, period)
    sound = room(6, *((due, called(due)) for due in (1, 2, 3, 5)))
    assert numbers(hear(sound, listener=listener)) == [1, 2, 5]


def test_a_word_after_the_call_is_not_a_second_call():
    assert numbers(hear(room(2.5, (0.62, called(2)), (1.45, called(9))), beats=[1])) == [2]


def test_a_late_call_is_known_by_the_deadline():
    _, (word, known) = hear(room(3, (1.35, called(0))), beats=[1, 2])
    assert word.number == 0
    assert known < call_window(1, 1).deadline


def test_nothing_after_the_cut_changes_a_call():
    for ending in (called(7)[round(0.4 * RATE) :], 3 * called(2), np.zeros(0)):
        listener = Listener(WordRecognizer())
        listener.cut_at(1.4)
        sound = room(3, (1, called(7)[: round(0.4 * RATE)]), (1.4, ending))
        _, (word, _) = hear(sound, beats=[1], listener=listener)
        assert word.number == 7 and word.ended <= 1.4


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tempo", [60, 85])
def test_calls_are_heard_under_the_rivals(tempo, language):
    assert nearly_all_right(play(NUMBERS, tempo, language, lambda n: called(n, language)))


def test_taught_words_are_heard_under_the_rivals():
    calls = (0, 1, 2, 3, 4, 5, 9, 10)
    assert play(calls, 60, "en", spoken, taught_voice()) == [*calls]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rival_alone_makes_no_call(language):
    assert set(play([None] * 11, 85, language, called)) <= {None}


def test_a_voice_that_calls_nothing_is_unclear_and_a_noise_commits_to_nothing():
    clap = np.random.default_rng(3).normal(0, 0.2, 3000)
    heard = hear(room(4, (0.5, said("rar")), (2, np.ones(30)), (3, clap)))
    assert len(heard) == 2 and numbers(heard) == [None]


@pytest.mark.parametrize("t", [0.5, 0.8, 1.1])
def test_a_fan_that_comes_on_does_not_hide_the_call(t):
    fan = np.random.default_rng(3).normal(0, 0.01, 3 * RATE)
    assert numbers(hear(room(4.5, (t, fan), (1, called(9))), beats=[1, 2, 3])) == [9]


def test_a_knock_beside_the_call_is_passed_over():
    knock = np.random.default_rng(3).normal(0, 0.1, 900)
    assert numbers(hear(room(2, (0.35, knock), (0.6, called(1))))) == [1]


def test_talk_across_the_room_commits_the_player_to_nothing():
    sound = room(3, (0.3, called(4)), (1.5, 0.03 * said("rar")), hiss=1e-5)
    assert [type(word) for word, _ in hear(sound)] == [Speaking, Heard]


def test_the_meter_follows_the_voice_and_not_the_ticks():
    def level(sound):
        listener = Listener(None)
        listener.feed(sound, 0)
        return listener.level

    tick = np.sin(np.arange(2000) * 2.0) * np.hanning(2000) / 3
    assert level(np.zeros(2000)) == level(tick) == 0
    assert 0.1 < level(spoken(4)[:2000] / 20) < level(spoken(4)[:2000]) < 1


def test_memory_does_not_grow_under_endless_talk():
    listener, talk = Listener(None), np.tile(spoken(4), 12)
    tracemalloc.start()
    sizes = []
    for turn in range(3):
        listener.feed(talk, turn * len(talk) / RATE)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] - sizes[0] < talk.nbytes / 4
