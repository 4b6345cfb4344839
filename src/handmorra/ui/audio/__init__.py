"""The game's sounds and the rival's spoken calls. With no sound device, it plays on in silence.

Ticks and chimes are struck from a few decaying partials, each in two forms. The one for play by
voice lies wholly above the band that the recogniser hears, so that it can sound right over a call.
The calls are short clips, rendered once by `scripts/render_calls.py`.
"""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pygame
import soundfile

from handmorra.devices.microphone import open_mixer
from handmorra.voice.spectrum import HIGHEST, Samples

# A timbre: (frequency as a multiple of the note's, strength, speed of decay) for each partial.
Timbre = tuple[tuple[float, float, float], ...]
_WOOD: Timbre = ((1.0, 1.0, 1.0), (1.58, 0.35, 1.8), (2.7, 0.2, 3.0))
_DRUM: Timbre = ((1.0, 1.0, 1.0), (0.5, 0.6, 0.8), (2.3, 0.3, 3.0), (3.6, 0.15, 4.0))
_MARIMBA: Timbre = ((1.0, 1.0, 1.0), (2.0, 0.12, 1.6), (4.0, 0.22, 3.5))
_BELL: Timbre = ((1.0, 1.0, 1.0), (2.0, 0.3, 1.4), (3.0, 0.12, 2.2), (4.2, 0.05, 3.0))
_GLASS: Timbre = ((1.0, 1.0, 1.0),)
_CLAVE: Timbre = ((1.0, 1.0, 1.0), (1.13, 0.5, 1.5), (1.31, 0.3, 2.0))

# Seconds in which a note swells: quick enough to be a stroke, and slow enough not to crack.
_ATTACK = 0.002
# A note is cut after this many times its decay, when it is 60 dB down.
_RING = 7
# Hertz. The first is clear of the recogniser. Over the second, a microphone's resampler could
# fold a sound back down into its band.
_CLEAR_OF_CALLS, _UNDER_FOLDING = HIGHEST + 400, 7800.0
# Hertz over which that band's edges fade, and the seconds of ringing that this causes.
_EDGE, _EDGE_RING = 300.0, 0.005


class Sounds:
    def __init__(self, muted: bool = False) -> None:
        self._muted, self._is_open = muted, open_mixer()
        self._sound = cache(_sound)
        self._word: pygame.mixer.Sound | None = None

    @property
    def _is_heard(self) -> bool:
        return not self._muted and self._is_open and pygame.mixer.get_init() is not None

    def mute(self, muted: bool) -> None:
        if muted and self._is_heard:
            pygame.mixer.stop()
        self._muted = muted

    def play(self, name: str, listening: bool = False) -> None:
        """Play a sound. While `listening`, its high form is used, which cannot disturb a call."""
        if self._is_heard and (mixer := pygame.mixer.get_init()):
            # With every channel busy, the oldest sound gives way: a beat is never dropped.
            pygame.mixer.find_channel(True).play(self._sound(name, listening, rate=mixer[0]))

    def say(self, number: int, language: str) -> None:
        """Call aloud, as the rival."""
        if not self._is_heard:
            return
        if self._word:
            self._word.stop()
        self._word = pygame.mixer.Sound(io.BytesIO(call_path(number, language).read_bytes()))
        pygame.mixer.find_channel(True).play(self._word)

    def close(self) -> None:
        """The mixer stays open: quitting it would take an open microphone with it."""
        self.mute(True)
        self._sound.cache_clear()
        self._is_open, self._word = False, None


def _sound(name: str, listening: bool, rate: int) -> pygame.mixer.Sound:
    """Made at the mixer's own rate. As a WAV file, it suits any sample format and channels."""
    file = io.BytesIO()
    soundfile.write(file, synthesise(name, listening, rate), rate, format="WAV")
    return pygame.mixer.Sound(io.BytesIO(file.getvalue()))


def call_path(number: int, language: str) -> Path:
    return Path(__file__).parent / "calls" / language / f"{number}.wav"


@dataclass(frozen=True)
class _Tune:
    timbre: Timbre
    # MIDI numbers: 69 is the A at 440 Hz.
    notes: tuple[int, ...]
    # Seconds in which a note falls to 1/e, and from one note to the next.
    decay: float
    step: float
    # The highest sample, where 1 is full scale. Several sounds at once must not clip.
    peak: float


# By name: the full form, then the one for play by voice.
TUNES = {
    "tick": (_Tune(_WOOD, (81,), 0.018, 0, 0.3), _Tune(_CLAVE, (113,), 0.006, 0, 0.2)),
    "beat": (_Tune(_DRUM, (69,), 0.04, 0, 0.5), _Tune(_CLAVE, (110,), 0.016, 0, 0.35)),
    "click": (_Tune(_WOOD, (88,), 0.007, 0, 0.15), _Tune(_GLASS, (115,), 0.004, 0, 0.1)),
    "win": (
        _Tune(_BELL, (76, 79, 84), 0.09, 0.06, 0.35),
        _Tune(_GLASS, (110, 114, 117), 0.025, 0.055, 0.16),
    ),
    "lose": (
        _Tune(_MARIMBA, (64, 60), 0.09, 0.11, 0.35),
        _Tune(_GLASS, (113, 110), 0.025, 0.1, 0.14),
    ),
    "streak": (
        _Tune(_BELL, (76, 79, 84, 88, 91), 0.08, 0.05, 0.38),
        _Tune(_GLASS, (110, 112, 114, 116, 117), 0.02, 0.04, 0.16),
    ),
    "streak against": (
        _Tune(_MARIMBA, (64, 60, 57, 52), 0.08, 0.08, 0.38),
        _Tune(_GLASS, (116, 114, 112, 110), 0.02, 0.06, 0.14),
    ),
    # Both end on a leading note, which is left unresolved.
    "match point": (
        _Tune(_BELL, (79, 79, 79, 83), 0.11, 0.09, 0.42),
        _Tune(_GLASS, (114, 114, 114, 117), 0.025, 0.08, 0.16),
    ),
    "match point against": (
        _Tune(_DRUM, (60, 61, 60, 61), 0.08, 0.13, 0.45),
        _Tune(_GLASS, (110, 111, 110, 111), 0.025, 0.1, 0.16),
    ),
    # A whole-tone scale, the sound of a spell.
    "read": (
        _Tune(_GLASS, (90, 88, 86, 84, 82, 78), 0.1, 0.045, 0.3),
        _Tune(_GLASS, (117, 115, 113, 111, 117), 0.02, 0.04, 0.14),
    ),
    "tie": (_Tune(_MARIMBA, (72,), 0.06, 0, 0.2), _Tune(_GLASS, (115,), 0.02, 0, 0.08)),
    "void": (
        _Tune(_DRUM, (57, 57), 0.025, 0.09, 0.28),
        _Tune(_GLASS, (111, 111, 111), 0.005, 0.035, 0.12),
    ),
    "victory": (
        _Tune(_BELL, (72, 76, 79, 84, 79, 84, 88), 0.2, 0.11, 0.45),
        _Tune(_GLASS, (110, 114, 117, 114, 117), 0.06, 0.1, 0.16),
    ),
    "defeat": (
        _Tune(_MARIMBA, (67, 63, 62, 60), 0.18, 0.2, 0.38),
        _Tune(_GLASS, (117, 113, 112, 110), 0.06, 0.16, 0.14),
    ),
}


def synthesise(name: str, listening: bool, rate: int) -> Samples:
    tune = TUNES[name][listening]
    step = round(tune.step * rate)
    notes = [_struck(tune, note, rate) for note in tune.notes]
    sound = np.zeros(step * (len(notes) - 1) + len(notes[0]), np.float32)
    for place, note in enumerate(notes):
        sound[place * step :][: len(note)] += note
    sound *= tune.peak / max(float(np.abs(sound).max()), tune.peak)
    return _above_calls(sound, rate) if listening else sound


def _struck(tune: _Tune, note: int, rate: int) -> Samples:
    t = np.arange(round(_RING * tune.decay * rate)) / rate
    pitch = 440 * 2 ** ((note - 69) / 12)
    sound = np.zeros(len(t))
    for multiple, strength, speed in tune.timbre:
        if pitch * multiple < rate / 2:
            wave = np.sin(2 * np.pi * pitch * multiple * t)
            sound += strength * wave / np.exp(t * speed / tune.decay)
    return (sound * np.sin(np.pi / 2 * np.minimum(t / _ATTACK, 1)) ** 2).astype(np.float32)


def _above_calls(sound: Samples, rate: int) -> Samples:
    """Band-pass the sound, since even a high note's attack spills into the band of speech."""
    ring = round(_EDGE_RING * rate)
    padded = np.pad(sound, ring)
    hertz = np.fft.rfftfreq(len(padded), 1 / rate)
    inside = np.minimum(hertz - _CLEAR_OF_CALLS, _UNDER_FOLDING - hertz) / _EDGE
    kept = np.sin(np.pi / 2 * inside.clip(0, 1)) ** 2
    filtered = np.fft.irfft(np.fft.rfft(padded) * kept, len(padded))
    fade = np.hanning(2 * ring)[:ring]
    filtered[:ring] *= fade
    filtered[-ring:] *= fade[::-1]
    return filtered.astype(np.float32)
