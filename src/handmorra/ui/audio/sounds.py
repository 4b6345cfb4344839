"""All of the game's sounds. Where there is no device, it plays on in silence."""

import io
import wave

import numpy as np
import pygame

from handmorra.devices.microphone import open_mixer
from handmorra.ui.audio.spoken_calls import call_path
from handmorra.ui.audio.synthesis import synthesise


class Sounds:
    def __init__(self, muted: bool = False) -> None:
        self._muted = muted
        self._is_open = open_mixer()
        self._made: dict[tuple[str, bool], pygame.mixer.Sound] = {}
        self._word: pygame.mixer.Sound | None = None

    @property
    def has_device(self) -> bool:
        return self._is_open and pygame.mixer.get_init() is not None

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if muted and self.has_device:
            pygame.mixer.stop()

    def play(self, name: str, listening: bool = False) -> None:
        """While `listening`, the form of the sound that cannot disturb a call."""
        mixer = pygame.mixer.get_init()
        if self._muted or not self._is_open or mixer is None:
            return
        if (name, listening) not in self._made:
            self._made[name, listening] = _sound(name, listening, rate=mixer[0])
        # With every channel busy, the oldest sound gives way: a beat is never dropped.
        pygame.mixer.find_channel(True).play(self._made[name, listening])

    def say(self, number: int, language: str) -> None:
        """Call aloud, as the rival."""
        if self._muted or not self.has_device:
            return
        if self._word:
            self._word.stop()
        self._word = pygame.mixer.Sound(io.BytesIO(call_path(number, language).read_bytes()))
        pygame.mixer.find_channel(True).play(self._word)

    def close(self) -> None:
        """The mixer stays open: quitting it would take an open microphone with it."""
        if self.has_device:
            pygame.mixer.stop()
        self._is_open = False
        self._made.clear()
        self._word = None


def _sound(name: str, listening: bool, rate: int) -> pygame.mixer.Sound:
    """Made at the mixer's own rate. As a WAV file, it suits any sample format and channels."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        samples = np.round(32767 * synthesise(name, listening, rate))
        writer.writeframes(samples.astype(np.int16).tobytes())
    file.seek(0)
    return pygame.mixer.Sound(file)
