"""Training examples: a word in a room, with noise and the rival's shout, cut as in play."""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from handmorra.voice import RATE
from handmorra.voice.detector import room_noise
from handmorra.voice.network import LEAD, NOISE, RIVAL, TRAIL, Floats, picture_of
from handmorra.voice.recognizer import Take
from handmorra.voice.spectrum import FRAME, HOP, Samples, bands_of, fine_bands_of
from models.voice.clips import MARGIN, Clip

# Samples in a scene, and the one at which its word begins.
LENGTH, ONSET = 24_576, 6_400
_HERTZ = fft.rfftfreq(LENGTH, 1 / RATE).astype(np.float32)
_OCTAVES = np.log2(np.maximum(_HERTZ, 60) / 1000)


@dataclass(frozen=True)
class Material:
    # Sets of clips, each with its share of the examples.
    groups: list[tuple[float, list[Clip]]]
    # The rival's clips, by language.
    rivals: dict[str, list[Samples]]
    noises: list[Samples]


class Scenes:
    def __init__(self, material: Material, rng: np.random.Generator) -> None:
        self._material, self._rng = material, rng
        shares = np.array([share for share, _ in material.groups])
        self._shares = shares / shares.sum()

    def example(self) -> tuple[Floats, int, str]:
        """The network's input, the steps that it fills, and its word."""
        rng = self._rng
        word, dry = self._subject()
        end = ONSET + len(dry) - 2 * MARGIN
        has_rival = word != RIVAL and rng.random() < 0.45
        is_taught = not has_rival and rng.random() < 0.2
        scene = self._through_speaker(dry) if word == RIVAL else self._through_room(dry)
        level = scene[ONSET:end].std() + 1e-6
        start, stop = ONSET, end
        if has_rival:
            rival = self._rival(word[:2])
            delay = rng.uniform(0.1, 0.4) if rng.random() < 0.8 else rng.uniform(-0.3, 0.1)
            at, length = ONSET + int(delay * RATE), len(rival) - 2 * MARGIN
            shout = self._through_speaker(rival, at)
            scene += shout * (level / shout[at : at + length].std() * self._gain(-14, 6))
            start, stop = min(start, max(at, ONSET - RATE // 5)), max(stop, at + length)
        if word not in (RIVAL, NOISE) and not is_taught and rng.random() < 0.06:
            # The end of the last call, or a knock, runs into this one.
            before = self._clip().sound[:-MARGIN] if rng.random() < 0.5 else self._burst()[:-MARGIN]
            before = before[-int(rng.uniform(0.03, 0.12) * RATE) :]
            start = ONSET - len(before) - int(rng.uniform(0.02, 0.1) * RATE)
            scene[start:][: len(before)] += before / before.std() * level * self._gain(-22, -4)
        scene += (
            self._noise() * level * (self._gain(-18, -4) if self._half() else self._gain(-55, -18))
        )
        if rng.random() < 0.25:
            # A tightly trimmed file, or a noise gate.
            scene[: start + int(rng.uniform(-0.04, 0.03) * RATE)] = 0
            scene[stop + int(rng.uniform(-0.04, 0.05) * RATE) :] = 0
        if rng.random() < 0.1:
            scene = np.clip(scene / abs(scene).max(), *np.array([-1, 1]) * self._gain(-14, -2))
        return *picture_of(self._cut(scene.astype(np.float32), start, stop, is_taught)), word

    def _subject(self) -> tuple[str, Samples]:
        lot = self._rng.random()
        if lot < 0.05:
            return RIVAL, self._rival("")
        if lot < 0.08:
            return NOISE, self._burst()
        clip = self._clip()
        speed = self._rng.uniform(0.92, 1.1)
        at = np.arange(MARGIN * (1 - speed), len(clip.sound) - MARGIN * (1 - speed), speed)
        sound = np.interp(at, np.arange(len(clip.sound)), clip.sound)
        # No two people stress a word alike.
        swell = np.interp(at, np.linspace(0, at[-1], 6), self._rng.normal(0, 0.3, 6))
        return clip.word, (sound * np.exp(swell)).astype(np.float32)[: LENGTH - ONSET]

    def _cut(self, scene: Samples, start: int, stop: int, is_taught: bool) -> Floats:
        rng = self._rng
        # In noise the detector is late for a soft beginning, and a breath makes it early.
        slip = rng.normal(0, 0.02) if rng.random() < 0.8 else rng.uniform(-0.12, 0.08)
        first = max(0, start + int(slip * RATE) - LEAD * HOP - FRAME // 2)
        last = stop + int(rng.uniform(-0.06, 0.12) * RATE) + TRAIL * HOP
        if rng.random() < 0.4:
            # Play stops listening soon after the rival has shown his hand.
            last = min(last, ONSET + int(rng.uniform(0.34, 0.55) * RATE))
        sound = scene[first : max(last, first + RATE // 5)]
        if not is_taught:
            return fine_bands_of(sound)
        return Take.of(bands_of(sound), room_noise(bands_of(scene), 20)).fine_bands

    def _clip(self) -> Clip:
        _, clips = self._material.groups[self._rng.choice(len(self._shares), p=self._shares)]
        return clips[self._rng.integers(len(clips))]

    def _rival(self, language: str) -> Samples:
        rivals = self._material.rivals
        clips = rivals.get(language) or rivals[self._rng.choice(list(rivals))]
        return np.pad(clips[self._rng.integers(len(clips))], MARGIN + self._rng.integers(HOP))

    def _burst(self) -> Samples:
        """A cough, a clap, a knock or a clatter."""
        rng = self._rng
        t = np.arange(int(rng.uniform(0.08, 0.5) * RATE)) / RATE
        source = self._noise()[: len(t)]
        if rng.random() < 0.3:
            source = source * 0.2 + np.sin(2 * np.pi * rng.uniform(100, 2500) * t)
        shape = np.minimum(t / rng.uniform(0.002, 0.05), 1) * np.exp(-rng.uniform(0, 6) * t / t[-1])
        coloured = fft.irfft(fft.rfft(source * shape, LENGTH) * self._tone(10))
        return np.pad(coloured[: len(t)], MARGIN).astype(np.float32)

    def _noise(self) -> Samples:
        """Of power 1: a recorded room, a coloured hiss, or people talking."""
        rng, lot = self._rng, self._rng.random()
        if lot < 0.6:
            noise = self._material.noises[rng.integers(len(self._material.noises))]
            noise = np.roll(np.resize(noise, LENGTH), rng.integers(LENGTH))
        elif lot < 0.88:
            hiss = fft.rfft(rng.standard_normal(LENGTH, np.float32))
            noise = fft.irfft(hiss * self._tone(4) * 2 ** (-rng.uniform(0, 1) * _OCTAVES))
        else:
            talkers = (np.resize(self._clip().sound, LENGTH) for _ in range(8))
            noise = sum(np.roll(talker, rng.integers(LENGTH)) for talker in talkers)
        return noise / (noise.std() + 1e-9)

    def _through_room(self, dry: Samples) -> Samples:
        rng, tone = self._rng, self._tone(3.5)
        if rng.random() < 0.35:
            # A shout is brighter, has a weaker fundamental, and overloads the microphone.
            tone = tone * 10 ** (rng.uniform(2, 7) * np.minimum(_OCTAVES, 1.3) / 20)
            bright = fft.irfft(fft.rfft(dry, LENGTH) * tone)[: len(dry)]
            dry, tone = np.tanh(bright / abs(bright).max() * rng.uniform(0.5, 5)), self._tone(2)
        if rng.random() < 0.2:
            tone = tone / np.sqrt(1 + (_HERTZ / rng.uniform(2800, 3900)) ** 24)
        return self._played(dry, ONSET, tone, self._gain(-18, 2) if self._half() else 0)

    def _through_speaker(self, dry: Samples, at: int = ONSET) -> Samples:
        rng = self._rng
        if rng.random() < 0.3:
            dry = np.tanh(dry * rng.uniform(1, 4))
        thin = 1 / np.sqrt(1 + (rng.uniform(40, 600) / (_HERTZ + 1)) ** 4)
        echo = self._gain(-16, 3) if rng.random() < 0.85 else 0
        return self._played(dry, at, thin * self._tone(4), echo)

    def _played(self, dry: Samples, at: int, tone: Floats, echo: float) -> Samples:
        placed = np.zeros(LENGTH, np.float32)
        dry = dry[: LENGTH - at + MARGIN]
        placed[at - MARGIN :][: len(dry)] = dry
        spectrum = fft.rfft(placed) * tone
        if echo:
            t = np.arange(RATE * 0.35, dtype=np.float32) / RATE
            ring = self._rng.standard_normal(len(t), np.float32) * (t > 0.003)
            ring *= 10 ** (-3 * t / self._rng.uniform(0.15, 0.7))
            spectrum *= 1 + fft.rfft(ring * (echo / np.linalg.norm(ring)), LENGTH)
        return fft.irfft(spectrum).astype(np.float32)

    def _tone(self, decibels: float) -> Floats:
        """A microphone's or a speaker's: gains that wander by about this much, and a tilt."""
        knots = np.linspace(-3.5, 2, 9)
        levels = self._rng.normal(0, decibels, 9) + self._rng.normal(0, 2) * knots
        return np.interp(_OCTAVES, knots, 10 ** (levels / 20)).astype(np.float32)

    def _gain(self, lowest: float, highest: float) -> float:
        return 10 ** (self._rng.uniform(lowest, highest) / 20)

    def _half(self) -> bool:
        return self._rng.random() < 0.5
