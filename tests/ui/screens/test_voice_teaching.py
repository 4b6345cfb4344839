import sys
from collections import deque
from dataclasses import replace

import pygame
import pytest

from handmorra.devices.microphone import Microphone
from handmorra.errors import HandmorraError
from handmorra.games import load_game
from handmorra.live.equipment import Equipment
from handmorra.storage.profiles import list_profiles, load_profile, update_profile
from handmorra.ui.screens.voice_teaching import PERIOD, VoiceLesson, teach_voice
from handmorra.voice import RATE
from handmorra.voice.recognizer import WordRecognizer, learn_voice
from tests.support.speaker import Speaker
from tests.support.waiting import wait_for_words, wait_until
from tests.support.window import Driver
from tests.support.words import room, spoken, takes_of

MORRA3 = load_game("morra3")


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def taught(window, name):
    lesson = VoiceLesson(())
    speaker = Speaker(lambda: window.t, lambda: lesson.due, lambda: lesson.number)
    window.app.equipment = Equipment(open_microphone=lambda: speaker)
    window.show(teach_voice(window.app, MORRA3, name))
    lesson = window.screen.lesson
    window.click("number-2")
    window.wait(5.5, step=0.25)
    wait_for_words(window, "Try it")
    return speaker


def test_a_word_is_tried_out_and_saved_beside_the_old_ones(window):
    old = learn_voice(takes_of([9]))[0]
    update_profile("Zoë", lambda profile: replace(profile, voice=old), print)
    speaker = taught(window, "Zoë")
    assert window.shows("Say 1 and 3 in English")
    window.wait(1, step=0.25)
    speaker.say(9)
    window.wait(1, step=0.25)
    assert "9" in window.words
    window.click("go")
    assert load_profile("Zoë", print).voice.numbers == (2, 9)
    assert speaker.is_closed and not window.app.screens


def test_leaving_is_confirmed_and_stores_nothing(window):
    taught(window, "Zoë")
    window.press("escape", "escape")
    assert window.app.screens
    window.press("escape", "right", "return")
    assert not window.app.screens and list_profiles() == []


def test_no_microphone_is_said_plainly(window):
    def missing():
        raise HandmorraError("No microphone could be opened.")

    window.app.equipment = Equipment(open_microphone=missing)
    with pytest.raises(HandmorraError, match="No microphone"):
        window.show(teach_voice(window.app, MORRA3, "default"))


class UnhurriedMicrophone(Microphone):
    """Keeps the sound's own time, so that the disk driver may run as fast or slow as it can."""

    def __init__(self):
        super().__init__()
        self.now, self._waiting = 0.0, deque()

    def read(self):
        self._waiting.extend(samples for _, samples in super().read())
        pieces = []
        while self._waiting and len(pieces) < 8:
            pieces.append((self.now, self._waiting.popleft()))
            self.now += len(pieces[-1][1]) / RATE
        return pieces


@pytest.fixture
def fresh_audio():
    """SDL keeps the audio driver that it began with until it is quit."""
    pygame.quit()
    yield
    pygame.quit()


@pytest.mark.usefixtures("fresh_audio")
def test_words_are_learnt_through_the_microphone_from_the_disk_driver(tmp_path, monkeypatch):
    said = [((2 * number + 1) * PERIOD, spoken(number)) for number in MORRA3.calling.calls]
    (room(14, *said) * 32767).astype("<i2").tofile(tmp_path / "in.raw")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(tmp_path / "in.raw"))
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))
    # On Windows, SDL reads all variables into one buffer, and this would replace the file's name.
    if sys.platform != "win32":
        monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
    monkeypatch.setattr("handmorra.devices.microphone.BACKLOG", None)
    with Driver() as window, UnhurriedMicrophone() as microphone:
        window.app.equipment = Equipment(open_microphone=lambda: microphone)
        window.t = 0.0
        window.show(teach_voice(window.app, MORRA3, "default"))
        window.press("return")

        def listen():
            window.t = microphone.now
            window.frames(step=0)

        wait_until(lambda: window.shows("Try it") or window.shows("Nothing is heard"), listen)
        assert window.screen.lesson.misses == 0
        window.press("return")
    learnt = WordRecognizer("en", load_profile("default", print).voice)
    assert [learnt.recognize(spoken(number, 50)) for number in (1, 2, 3)] == [1, 2, 3]
