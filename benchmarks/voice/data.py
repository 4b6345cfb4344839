"""The real voices and noises of the data folder, and rooms to play them in."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import signal

from handmorra.devices.media.sounds import read_sound
from handmorra.voice import RATE
from handmorra.voice.spectrum import Samples

# A speaker's takes by digit, in the order in which they were recorded.
Takes = dict[int, list[Samples]]
# Decibels under a take's loudest 10 ms at which its word is over.
WORD_RANGE = 30


@dataclass(frozen=True)
class Voices:
    # Free Spoken Digit Dataset: 15 takes of each digit.
    regulars: dict[str, Takes]
    # Speech Commands: a take or two of some digits.
    passers: dict[str, Takes]
    other_words: list[Samples]
    noises: list[Samples]


def load_voices(data: Path) -> Voices:
    folder = data / "voice"
    with (folder / "manifest.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    voices = Voices(defaultdict(dict), defaultdict(dict), [], [])
    for row in sorted(rows, key=lambda row: int(Path(row["path"]).stem.rsplit("_", 1)[1])):
        sound = read_sound(folder / row["path"])
        if row["number"]:
            speakers = voices.regulars if row["source"] == "fsdd" else voices.passers
            speakers[row["speaker"]].setdefault(int(row["number"]), []).append(sound)
        else:
            (voices.noises if row["speaker"] == "noise" else voices.other_words).append(sound)
    return voices


def word_in(take: Samples) -> tuple[float, float]:
    """The seconds at which the word begins and ends, by its energy alone."""
    step = RATE // 100
    power = take[: len(take) // step * step].reshape(-1, step).var(axis=1)
    loud = np.flatnonzero(power > power.max() / 10 ** (WORD_RANGE / 10))
    return loud[0] / 100, (loud[-1] + 1) / 100


def noise_under(take: Samples, noise: Samples, decibels: float, length: int) -> Samples:
    """The noise, looped, that many decibels under the take's mean power."""
    return np.resize(noise, length) * (take.std() / noise.std() / 10 ** (decibels / 20))


def elsewhere(take: Samples, rng: np.random.Generator) -> Samples:
    """Through a thin, a dull or a bright microphone, in a room that rings for 0.4 s."""
    filters = (
        signal.butter(2, 350, "high", fs=RATE),
        signal.butter(1, 900, "low", fs=RATE),
        ([1, -0.9], [1]),
    )
    coloured = signal.lfilter(*filters[rng.integers(len(filters))], take)
    return (echoed(coloured, rng) * 10 ** rng.uniform(-1, 0.2)).astype(np.float32)


def echoed(sound: Samples, rng: np.random.Generator) -> Samples:
    """With an echo 8 dB under the direct sound, which dies by 60 dB in 0.4 s."""
    t = np.arange(round(0.3 * RATE)) / RATE
    response = rng.normal(size=len(t)) * 10 ** (-3 * t / 0.4) * (t > 0.005)
    response *= 0.4 / np.linalg.norm(response)
    response[0] = 1
    return signal.fftconvolve(sound, response).astype(np.float32)


def cough(rng: np.random.Generator) -> Samples:
    """A synthetic one: a burst of noise through three resonances."""
    t = np.arange(round(rng.uniform(0.15, 0.45) * RATE)) / RATE
    burst = rng.normal(size=len(t)) * np.minimum(t / 0.01, 1) * np.exp(-4 * t / t[-1])
    resonances = zip(rng.uniform((300, 1200, 2200), (800, 1900, 3200)), (1, 0.5, 0.3), strict=True)
    parts = [g * signal.lfilter(*signal.iirpeak(f, 3, fs=RATE), burst) for f, g in resonances]
    return (0.2 * np.sum(parts, axis=0)).astype(np.float32)
