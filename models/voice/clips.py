"""Words cut out of their sounds, and said again in other voices by Praat's PSOLA."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import parselmouth
from parselmouth.praat import call, run

from handmorra.voice import RATE
from handmorra.voice.detector import word_in
from handmorra.voice.spectrum import FRAME, HOP, Samples

# Samples kept on either side of a word, which fade.
MARGIN = RATE // 10


@dataclass(frozen=True, eq=False)
class Clip:
    word: str
    sound: Samples


def cut_out(said: Iterable[tuple[str, Samples]]) -> Iterator[Clip]:
    fade = np.linspace(0, 1, MARGIN // 2, dtype=np.float32)
    for word, sound in said:
        if cut := word_in(sound):
            start, stop = (at * HOP + FRAME // 2 for at in (cut.span.start, cut.span.stop))
            kept = np.pad(sound, MARGIN)[start : stop + 2 * MARGIN]
            kept[: len(fade)] *= fade
            kept[-len(fade) :] *= fade[::-1]
            yield Clip(word, kept / abs(kept).max())


def in_other_voices(clip: Clip, count: int, rng: np.random.Generator) -> Iterator[Clip]:
    """With other formants, pitch, melody and pace. Half are pitched as a shout is."""
    sound = parselmouth.Sound(clip.sound.astype(float), RATE)
    pitch = sound.to_pitch(pitch_floor=70, pitch_ceiling=500)
    if pitch.count_voiced_frames() < 4:
        return
    median = call(pitch, "Get quantile", 0, 0, 0.5, "Hertz")
    run(f"random_initializeWithSeedUnsafelyButPredictably({rng.integers(2**31)})")
    for _ in range(count):
        octaves = rng.uniform(0.3, 1.0) if rng.random() < 0.5 else rng.uniform(-0.6, 0.3)
        hertz = np.clip(median * 2**octaves, 80, 450)
        formants = rng.uniform(0.9, 1.1) * (hertz / median) ** 0.15
        melody, pace = rng.uniform(0.3, 1.2), rng.uniform(0.75, 1.2)
        try:
            changed = call([sound, pitch], "Change gender", formants, hertz, melody, pace)
        except parselmouth.PraatError:
            continue  # A wide melody at a low pitch falls under zero.
        samples, excess = changed.values[0].astype(np.float32), round(MARGIN * (pace - 1))
        samples = samples[excess:-excess] if excess > 0 else np.pad(samples, -excess)
        yield Clip(clip.word, samples / abs(samples).max())
