"""Speech synthesisers. Each returns float32 mono sound at the recogniser's rate."""

import io
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
from huggingface_hub import hf_hub_download
from scipy import signal

from handmorra.voice import RATE
from handmorra.voice.spectrum import Samples

KOKORO, KOKORO_RATE = "onnx-community/Kokoro-82M-v1.0-ONNX", 24_000
# Kokoro writes each diphthong and affricate as one letter.
_KOKORO_LETTERS = {"eɪ": "A", "aɪ": "I", "oʊ": "O", "aʊ": "W", "ɔɪ": "Y", "tʃ": "ʧ", "dʒ": "ʤ"}


def at_rate(sound: np.ndarray, rate: int) -> Samples:
    return signal.resample_poly(sound, RATE, rate).astype(np.float32)


def phonemes_of(word: str, language: str) -> str:
    voice = {"en": "en-us"}.get(language, language)
    command = ["espeak-ng", "-q", "--ipa", "-v", voice, word]
    return subprocess.check_output(command, encoding="utf-8").strip()


def espeak(text: str, voice: str, speed: int, pitch: int) -> Samples:
    command = ["espeak-ng", "-v", voice, "-s", str(speed), "-p", str(pitch), "--stdout", text]
    return at_rate(*soundfile.read(io.BytesIO(subprocess.check_output(command))))


def flite(text: str, voice: str, stretch: float) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "word.wav"
        options = ["-voice", voice, "--setf", f"duration_stretch={stretch}"]
        subprocess.run(["flite", *options, "-t", text, "-o", path], check=True)
        return at_rate(*soundfile.read(path))


def festival(texts: list[str], voice: str) -> list[Samples]:
    """Many at once, since it is slow to start."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{index}.wav" for index in range(len(texts))]
        script = f"(voice_{voice})" + "".join(
            f'(utt.save.wave (SynthText "{text}") "{path}" \'riff)\n'
            for text, path in zip(texts, paths, strict=True)
        )
        subprocess.run(["festival", "--pipe"], input=script.encode("latin-1"), check=True)
        return [at_rate(*soundfile.read(path)) for path in paths]


def _session(model: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


class Piper:
    def __init__(self, name: str) -> None:
        path = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        self._session = _session(hf_hub_download("rhasspy/piper-voices", path))
        settings = Path(hf_hub_download("rhasspy/piper-voices", f"{path}.json"))
        self._ids = json.loads(settings.read_text("utf-8"))["phoneme_id_map"]

    def say(self, phonemes: str, stretch: float) -> Samples:
        letters = "^_" + "_".join(it for it in phonemes if it in self._ids) + "_$"
        ids = [self._ids[letter][0] for letter in letters]
        scales = np.array([0.667, stretch, 0.8], np.float32)
        inputs = {"input": [ids], "input_lengths": [len(ids)], "scales": scales}
        return at_rate(self._session.run(None, inputs)[0].ravel(), 22_050)


class Kokoro:
    def __init__(self, voices: Path) -> None:
        """`voices` is that folder of the npm package kokoro-js."""
        self.styles = {
            path.stem: np.fromfile(path, np.float32).reshape(-1, 1, 256)
            for path in sorted(voices.glob("*.bin"))
        }
        tokens = Path(hf_hub_download(KOKORO, "tokenizer.json"))
        self._ids = json.loads(tokens.read_text("utf-8"))["model"]["vocab"]
        self._session = _session(hf_hub_download(KOKORO, "onnx/model.onnx"))

    def say(self, phonemes: str, style: np.ndarray, speed: float) -> Samples:
        return at_rate(self.render(phonemes, style, speed), KOKORO_RATE)

    def render(self, phonemes: str, style: np.ndarray, speed: float) -> Samples:
        """At Kokoro's own rate."""
        for pair, letter in _KOKORO_LETTERS.items():
            phonemes = phonemes.replace(pair, letter)
        ids = [self._ids[letter] for letter in phonemes if letter in self._ids]
        inputs = {
            "input_ids": [[0, *ids, 0]],
            "style": style[len(ids) - 1],
            "speed": np.array([speed], np.float32),
        }
        return self._session.run(None, inputs)[0][0]
