import gc
import tracemalloc

import numpy as np
import pytest

from benchmarks.voice.calls import NOISY, QUIET, Bench, Tally, lessons, listen
from benchmarks.voice.data import load_voices
from benchmarks.voice.match import play_match
from handmorra.voice import RATE
from handmorra.voice.listener import Listener
from handmorra.voice.timing import call_window
from handmorra.voice.words import learn_voice, recognize_sound
from tests.support.words import room, said, spoken, taught_voice


def hear(sound, beats=(), period=1.0, chunk=256, start=0.0, listener=None):
    """Each word, with the time at which it was known."""
    listener = listener or Listener(taught_voice())
    for due in beats:
        listener.expect(due, period)
    return [
        (word, start + (at + chunk) / RATE)
        for at in range(0, len(sound), chunk)
        for word in listener.feed(sound[at : at + chunk], start + at / RATE)
    ]


def numbers(heard):
    return [word.number for word, _ in heard]


@pytest.mark.parametrize("hiss", [0, 0.0005, 0.025])
def test_every_word_is_heard_once_with_its_time(hiss):
    heard = hear(room(12, *((n + 0.5, spoken(n)) for n in range(11)), hiss=hiss), start=100)
    assert numbers(heard) == list(range(11))
    for n, (word, _) in enumerate(heard):
        assert word.began == pytest.approx(100.5 + n, abs=0.04)
        assert word.ended == pytest.approx(100.5 + n + len(spoken(n)) / RATE, abs=0.05)


@pytest.mark.parametrize(("number", "wait"), [(4, 0.17), (7, 0.17), (6, 0.33)])
def test_only_a_word_that_may_go_on_is_waited_for(number, wait):
    ((word, known),) = hear(room(2, (0.5, spoken(number))))
    assert word.number == number
    assert wait - 0.07 < known - 0.5 - len(spoken(number)) / RATE < wait


@pytest.mark.parametrize("chunk", [37, 1000, 10**6])
def test_the_size_of_the_chunks_changes_nothing(chunk):
    sound = room(2.5, (0.4, spoken(7)), (1.6, spoken(2)))
    found, usual = ([(w.number, w.began) for w, _ in hear(sound, chunk=c)] for c in (chunk, 256))
    assert np.array(found) == pytest.approx(np.array(usual))


def test_with_no_voice_it_cuts_out_whole_words_to_learn_from():
    sound = room(5, *((0.5 + 1.4 * k, spoken(8, k)) for k in range(3)), hiss=0.005)
    heard = hear(sound, listener=Listener(None))
    assert numbers(heard) == [None] * 3
    voice, warnings = learn_voice({8: [word.samples for word, _ in heard]})
    assert warnings == []
    assert recognize_sound(voice, spoken(8, 9)) == 8


@pytest.mark.parametrize("period", [1.0, 1.5, 3.0])
@pytest.mark.parametrize(("offset", "counts"), [(-0.6, 0), (-0.33, 1), (0.33, 1), (0.6, 0)])
def test_it_listens_only_around_the_beat(period, offset, counts):
    heard = hear(room(4.5, (3 + offset, spoken(5))), beats=[3], period=period)
    assert numbers(heard) == [5] * counts


def test_a_word_after_the_call_is_not_a_second_call():
    assert numbers(hear(room(2.5, (0.7, spoken(5)), (1.3, spoken(2))), beats=[1, 2])) == [5]


def test_a_late_call_and_an_early_one_are_kept_apart():
    sound = room(3, (1.35, spoken(5)), (1.42 + len(spoken(5)) / RATE, spoken(2)))
    assert numbers(hear(sound, beats=[1, 2])) == [5, 2]


def test_a_late_long_call_is_known_by_the_deadline():
    ((word, known),) = hear(room(3, (1.25, spoken(7))), beats=[1, 2])
    assert word.number == 7
    assert known < call_window(1, 1).deadline


def test_a_loud_word_just_before_the_window_does_not_spoil_the_call():
    sound = room(3, (1.3, 3 * said("ra")), (1.72, spoken(3)))
    assert numbers(hear(sound, beats=[2])) == [3]


def test_an_unknown_word_is_reported_as_unclear_and_a_click_not_at_all():
    assert numbers(hear(room(3, (0.5, said("rar")), (2.2, np.ones(30))))) == [None]


@pytest.mark.parametrize("t", [0.5, 0.8, 1.1])
def test_a_fan_that_comes_on_does_not_hide_the_call(t):
    fan = np.random.default_rng(3).normal(0, 0.02, 3 * RATE)
    assert numbers(hear(room(4.5, (t, fan), (1, spoken(9))), beats=[1, 2, 3])) == [9]


def test_a_knock_beside_the_call_is_passed_over():
    knock = np.random.default_rng(3).normal(0, 0.1, 900)
    assert numbers(hear(room(2, (0.35, knock), (0.6, spoken(1))))) == [1]


def test_a_poor_likeness_counts_from_the_player_but_not_from_across_the_room():
    poor = said("ra ui")
    for loudness, number in ((1, 2), (0.03, None)):
        sound = room(3, (0.3, spoken(4)), (1.5, loudness * poor), hiss=1e-5)
        assert numbers(hear(sound)) == [4, number]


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


@pytest.mark.parametrize("tempo", [30, 60])
def test_the_games_own_sounds_are_never_a_call(tempo):
    calls = [None if beat % 3 == 0 else (0, 1, 2, 3, 4, 5, 9, 10)[beat % 8] for beat in range(18)]
    takes = [None if call is None else spoken(call) / 10 for call in calls]
    played = play_match(taught_voice(), takes, tempo, hiss=1e-4, seed=1)
    assert played.calls == calls
    assert played.stirred == [call is not None for call in calls]
    assert tempo == 60 or played.computer_words == 12


def test_real_speakers(shared_data):
    bench = Bench(load_voices(shared_data), [])
    tallies = {QUIET: Tally(), NOISY: Tally()}
    for takes in bench.voices.regulars.values():
        lesson = next(lessons(takes))
        voice, _ = learn_voice(lesson.taught)
        for digit, take in lesson.tests[::4]:
            for decibels, tally in tallies.items():
                tally.add(digit, listen(voice, bench.in_room(take, decibels))[0])
    assert tallies[QUIET].right >= 0.97 * 90
    assert tallies[NOISY].right >= 0.93 * 90
    assert tallies[QUIET].wrong + tallies[NOISY].wrong <= 0.015 * 180
