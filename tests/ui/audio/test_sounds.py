import numpy as np
import pygame
import pytest

from handmorra.devices.media.sounds import read_sound
from handmorra.referee.setup import LANGUAGES
from handmorra.ui.audio import TUNES, Sounds, call_path, synthesise
from handmorra.voice import LONGEST_CLIP, RATE
from handmorra.voice.spectrum import bands_of


@pytest.fixture
def sounds():
    sounds = Sounds()
    pygame.mixer.stop()
    yield sounds
    sounds.close()


@pytest.mark.parametrize("name", TUNES)
def test_while_listening_a_sound_is_outside_the_recognisers_band(name):
    def power_heard(listening):
        return bands_of(np.pad(synthesise(name, listening, RATE), 400)).sum(axis=1).max()

    assert power_heard(True) < 1e-8 < 1e-4 < power_heard(False)


@pytest.mark.parametrize("listening", [False, True])
@pytest.mark.parametrize("name", TUNES)
def test_a_sound_is_audible_and_starts_and_ends_without_a_crack(name, listening):
    sound = synthesise(name, listening, 48_000)
    assert 0.05 < np.abs(sound).max() <= 0.5
    assert np.abs(sound[[0, -1]]).max() < 0.001


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_call_has_a_brisk_clip(language):
    for number in range(11):
        clip = read_sound(call_path(number, language))
        assert 0.15 < len(clip) / RATE < LONGEST_CLIP + 0.001
        assert 0.3 < np.abs(clip).max() < 0.9


def test_it_plays_until_muted(sounds):
    sounds.play("victory")
    playing = pygame.mixer.Channel(0).get_sound()
    assert playing.get_length() == pytest.approx(len(synthesise("victory", False, RATE)) / RATE)
    sounds.mute(True)
    sounds.play("victory")
    sounds.say(7, "en")
    assert not pygame.mixer.get_busy()


def test_the_rival_calls_aloud(sounds):
    sounds.say(7, "it")
    seconds = len(read_sound(call_path(7, "it"))) / RATE
    assert pygame.mixer.Channel(0).get_sound().get_length() == pytest.approx(seconds, abs=0.01)


def test_with_no_device_it_is_silent(monkeypatch):
    def refuse(*_, **__):
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", refuse)
    sounds = Sounds()
    sounds.play("beat")
    assert not sounds._is_open
    sounds.say(3, "en")
    sounds.close()
