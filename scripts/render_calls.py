"""Render the rival's calls into src/handmorra/ui/audio/calls/. The clips are committed.

It needs the tools of models/voice.md. The recogniser is trained against these very clips, so
rebuild it after any change to them.

    python -m scripts.render_calls KOKORO_VOICES
"""

import sys
from pathlib import Path

import numpy as np
import parselmouth
import soundfile

from handmorra.ui.audio import call_path
from handmorra.voice import LONGEST_CLIP
from models.voice.engines import KOKORO_RATE, Kokoro
from models.voice.speech import RIVALS
from models.voice.vocabulary import PHONEMES

# Samples, 10 ms: the step in which silence is trimmed, and a clip fades in.
STEP = KOKORO_RATE // 100
# A step under this share of the loudest one's amplitude is silence.
SILENT = 0.02
# Kokoro ends a lone word on a stray vowel. So it says this, and is cut in the silence of the t.
SENTENCES = {"en": "— {}! tˈɔ", "it": "{}! tˈɔ"}
# Steps before that last vowel within which the silence lies, and over which the word then fades.
CLOSURE, FADE = 16, 4
# The amplitude (RMS) of every clip's loudest step, unless that would pass the peak.
LOUDNESS, PEAK = 0.25, 0.8


def steps_of(sound: np.ndarray) -> np.ndarray:
    return sound[: len(sound) // STEP * STEP].reshape(-1, STEP).std(axis=1)


def word_of(sentence: np.ndarray) -> np.ndarray:
    steps = steps_of(sentence)
    vowels = np.flatnonzero(steps > 0.2 * steps.max())
    last = np.split(vowels, np.flatnonzero(np.diff(vowels) > 4) + 1)[-1][0]
    closure = last - CLOSURE + steps[last - CLOSURE : last].argmin()
    loud = np.flatnonzero(steps[:closure] > SILENT * steps.max())
    return sentence[max(0, loud[0] - 1) * STEP : (loud[-1] + 1) * STEP].astype(float)


def brisk(clip: np.ndarray) -> np.ndarray:
    if (share := LONGEST_CLIP * KOKORO_RATE / len(clip)) < 1:
        clip = parselmouth.Sound(clip, KOKORO_RATE).lengthen(factor=share).values[0]
    edge = np.arange(len(clip))
    fade = np.minimum(np.minimum(edge, edge[::-1] / FADE) / STEP, 1)
    return clip * fade * min(LOUDNESS / steps_of(clip).max(), PEAK / np.abs(clip).max())


def main() -> None:
    kokoro = Kokoro(Path(sys.argv[1]))
    for language, voice in RIVALS.items():
        for number, (phonemes, *_) in enumerate(PHONEMES[language]):
            sentence = kokoro.render(
                SENTENCES[language].format(phonemes), kokoro.styles[voice], 0.9
            )
            clip = brisk(word_of(sentence))
            soundfile.write(call_path(number, language), clip, KOKORO_RATE, "PCM_16")
            print(f"{language} {number}: {len(clip) / KOKORO_RATE:.2f} s")


if __name__ == "__main__":
    main()
