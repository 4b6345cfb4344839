"""Render the computer's calls into src/handmorra/ui/audio/calls/. The clips are committed.

It needs espeak-ng, and a Python of its own with piper-tts, huggingface_hub and soundfile:

    python scripts/render_calls.py
"""

import io
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

CALLS = Path(__file__).resolve().parents[1] / "src" / "handmorra" / "ui" / "audio" / "calls"
ENGLISH = "zero one two three four five six seven eight nine ten"
ITALIAN = "zero uno due tre quattro cinque sei sette otto nove dieci"
ENGLISH_VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"
# Hertz: what both engines give.
RATE = 22_050
# Samples, 10 ms: the step in which silence is trimmed, and the fade at either end.
STEP = RATE // 100
# A step under this share of the loudest one's amplitude is silence.
SILENT = 0.02
# Steps of silence after which the rest is the engine's breath, and not the word.
LONGEST_GAP = 18
# The amplitude (RMS) of every clip's loudest step, unless that would pass the peak.
LOUDNESS, PEAK = 0.25, 0.8


def english() -> Callable[[str], np.ndarray]:
    hf_hub_download("rhasspy/piper-voices", f"{ENGLISH_VOICE}.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", ENGLISH_VOICE))
    # With no noise, it renders the same clips every time.
    brisk = SynthesisConfig(length_scale=0.75, noise_scale=0.0, noise_w_scale=0.0)
    return lambda word: next(iter(voice.synthesize(word, brisk))).audio_float_array


def italian(word: str) -> np.ndarray:
    command = ["espeak-ng", "-v", "it", "-s", "185", "--stdout", f"{word}!"]
    return soundfile.read(io.BytesIO(subprocess.check_output(command)))[0]


def trimmed(sound: np.ndarray) -> np.ndarray:
    steps = sound[: len(sound) // STEP * STEP].reshape(-1, STEP).std(axis=1)
    loud = np.flatnonzero(steps > SILENT * steps.max())
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > LONGEST_GAP) + 1)
    word = next(run for run in runs if run[-1] >= steps.argmax())
    clip = sound[max(0, word[0] - 1) * STEP : (word[-1] + 2) * STEP]
    edge = np.arange(len(clip))
    fade = np.minimum(np.minimum(edge, edge[::-1]) / STEP, 1)
    return clip * fade * min(LOUDNESS / steps.max(), PEAK / np.abs(clip).max())


def main() -> None:
    for language, words, say in (("en", ENGLISH, english()), ("it", ITALIAN, italian)):
        (CALLS / language).mkdir(parents=True, exist_ok=True)
        for number, word in enumerate(words.split()):
            clip = trimmed(say(word))
            soundfile.write(CALLS / language / f"{number}.wav", clip, RATE, "PCM_16")
            print(f"{language} {word}: {len(clip) / RATE:.2f} s")


if __name__ == "__main__":
    main()
