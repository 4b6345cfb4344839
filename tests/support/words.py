"""Synthetic words: the numbers in English and Italian, and a made-up language to teach."""

from functools import cache
from pathlib import Path

import numpy as np

from handmorra.devices.media.sounds import read_sound
from handmorra.voice import RATE
from handmorra.voice.recognizer import learn_voice

SAMPLES = Path(__file__).parents[1] / "voice" / "samples"
# The made-up words glide between these vowels, a little differently at every take.
FORMANTS = {
    "a": (750, 1250, 2600),
    "e": (480, 1950, 2600),
    "i": (290, 2300, 3100),
    "o": (480, 820, 2500),
    "u": (310, 700, 2300),
    "r": (450, 1350, 1700),
}
# A space is a pause of 0.2 s. As in Italian, 7 begins as 6 does, and goes on after a pause.
WORDS = ("iro", "uo", "oi", "ri", "au", "ia", "ee", "ee a", "o o", "oae", "eu")
SYLLABLE, PAUSE = 0.26, 0.2


@cache
def called(number, language="en"):
    """With no silence around it. Piper's ljspeech speaks English, and Kokoro's if_sara Italian."""
    return read_sound(SAMPLES / language / f"{number}.flac")


def _syllable(vowels, rng):
    count = round(RATE * SYLLABLE * rng.uniform(0.88, 1.12))
    along = np.linspace(0, 1, count)
    pitch = 125 * rng.uniform(0.92, 1.08) * (1.1 - 0.2 * along)
    targets = np.array([FORMANTS[vowel] for vowel in vowels]) * rng.uniform(0.98, 1.02, 3)
    knots = np.linspace(0.2, 0.8, len(vowels))
    formants = np.array([np.interp(along, knots, column) for column in targets.T])
    harmonics = np.arange(1, 29)[:, None]
    peaks = 1 / (1 + ((harmonics * pitch - formants[:, None]) / 110) ** 2)
    strengths = np.tensordot([1, 0.6, 0.3], peaks, 1)
    sound = (strengths * np.sin(harmonics * 2 * np.pi * np.cumsum(pitch) / RATE)).sum(axis=0)
    return sound * np.minimum(np.minimum(along / 0.15, (1 - along) / 0.2), 1)


def said(word, seed=0):
    """Any word spelt from the vowels above, with no silence around it."""
    rng = np.random.default_rng([seed, *word.encode()])
    first, *rest = (_syllable(vowels, rng) for vowels in word.split())
    sound = np.concatenate([first, *(np.pad(it, (round(PAUSE * RATE), 0)) for it in rest)])
    return (0.3 * sound / np.abs(sound).max()).astype(np.float32)


def spoken(number, seed=0):
    """Seed 100 is what `taught_voice` learns from."""
    return said(WORDS[number], seed)


def takes_of(numbers):
    return {number: [spoken(number, 100)] for number in numbers}


@cache
def taught_voice():
    return learn_voice(takes_of(range(11)))[0]


def nearly_all_right(heard, said=range(11)):
    """None is wrong, and at most one is unclear: the network is not meant to be perfect."""
    return [a if b is None else b for a, b in zip(said, heard, strict=True)] == [*said] and (
        heard.count(None) <= 1
    )


def room(seconds, *sounds, hiss=0.0005):
    """A hiss with each (time, sound) mixed in."""
    mix = np.random.default_rng(0).normal(0, hiss, round(seconds * RATE)).astype(np.float32)
    for t, sound in sounds:
        mix[round(t * RATE) :][: len(sound)] += sound
    return mix
