"""Whisper-tiny's encoder, fine-tuned on calls, in plain numpy. Its card is models/voice.md."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from handmorra.resources import data_path
from handmorra.theory.mixes import softmax
from handmorra.voice.spectrum import Bands

Floats = NDArray[np.float32]

WEIGHTS = "models/voice.npz"
LAYERS, HEADS = 4, 6
# From the cosine of an embedding and a word's centre to that word's logit.
SCALE = 20
# Two of its words are no words.
RIVAL, NOISE = "none rival", "none noise"
# Frames that the network takes. A shorter sound is padded, and a longer one squeezed.
FRAMES = 56
# Frames heard of any sound, with its margins. The rest of a longer one adds nothing.
MOST_FRAMES = 78
# Frames kept before and after a word: its softest sounds lie outside what the detector finds.
LEAD, TRAIL = 7, 8
# Factors of ten under a sound's peak at which it counts as silence.
_DECADES = 6
# The word's beginning, middle and end are pooled around these shares of its length, this widely.
_POOLS, _POOL_WIDTH = (0.2, 0.5, 0.8), 0.2


@dataclass(frozen=True, eq=False)
class Encoded:
    """What the network makes of a sound."""

    # A row of unit length for each 20 ms or so.
    steps: Floats
    # One such row for the whole word.
    embedding: Floats


def picture_of(fine_bands: Bands) -> tuple[Floats, int]:
    """The network's input for a sound at any loudness, and how many steps the sound fills."""
    power = fine_bands[:MOST_FRAMES]
    levels = np.log10(np.maximum(power / (power.max() + 1e-20), 10.0**-_DECADES))
    picture = np.full((FRAMES, levels.shape[1]), -_DECADES, np.float32)
    if len(levels) > FRAMES:
        at = np.linspace(0, len(levels) - 1, FRAMES)[:, None]
        levels = np.maximum(1 - abs(at - np.arange(len(levels))), 0) @ levels
    picture[: len(levels)] = levels
    # Whisper's own scale, for speech at an ordinary loudness.
    return (picture / 4 + 1.25).astype(np.float32), (len(levels) + 1) // 2


def pools_over(steps: int) -> Floats:
    """For each pool, the weights of the network's steps."""
    shares = (np.arange(FRAMES // 2) + 0.5) / steps
    weights = np.exp(-0.5 * ((shares - np.array(_POOLS)[:, None]) / _POOL_WIDTH) ** 2)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


class Network:
    def __init__(self) -> None:
        with np.load(data_path(WEIGHTS)) as stored:
            self._weights = {name: stored[name] for name in stored.files}
        # Matrices are stored as bytes, with a scale for each row.
        for name in [name for name in self._weights if name.endswith(".scale")]:
            matrix = name.replace(".scale", ".weight")
            self._weights[matrix] = self._weights[matrix] * self._weights.pop(name)
        # The words that it knows, as "en 7" or "it ciao", and the embedding of each.
        self.words: list[str] = self._weights.pop("words").tolist()
        self.centres: Floats = self._weights.pop("centres.weight")
        # With so few steps, BLAS is a third quicker on matrices that are laid out this way round.
        for name in [name for name in self._weights if name.endswith(".weight")]:
            self._weights[name] = np.ascontiguousarray(self._weights[name].T)

    def encode(self, fine_bands: Bands) -> Encoded:
        picture, length = picture_of(fine_bands)
        x = _gelu(self._linear("conv1", _neighbours(picture)))
        x = _gelu(self._linear("conv2", _neighbours(x)[::2])) + self._weights["positions"]
        for layer in (f"layers.{index}" for index in range(LAYERS)):
            x = x + self._attend(layer, self._norm(f"{layer}.norm1", x))
            hidden = _gelu(self._linear(f"{layer}.fc1", self._norm(f"{layer}.norm2", x)))
            x = x + self._linear(f"{layer}.fc2", hidden)
        x = self._norm("norm", x)
        embedding = self._linear("embed", (pools_over(length) @ x).reshape(1, -1))[0]
        return Encoded(_unit(x[:length]), _unit(embedding))

    def _attend(self, layer: str, x: Floats) -> Floats:
        projected = self._linear(f"{layer}.qkv", x).reshape(len(x), 3, HEADS, -1)
        queries, keys, values = np.ascontiguousarray(projected.transpose(1, 2, 0, 3))
        shares = softmax(queries @ keys.transpose(0, 2, 1) / keys.shape[-1] ** 0.5)
        return self._linear(f"{layer}.out", (shares @ values).transpose(1, 0, 2).reshape(x.shape))

    def _linear(self, name: str, x: Floats) -> Floats:
        return x @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _norm(self, name: str, x: Floats) -> Floats:
        x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-5)
        return x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


@cache
def load_network() -> Network:
    return Network()


def _neighbours(x: Floats) -> Floats:
    """Each row between the two beside it, so that a convolution becomes a product."""
    padded = np.pad(x, ((1, 1), (0, 0)))
    return np.hstack([padded[:-2], x, padded[2:]])


def _gelu(x: Floats) -> Floats:
    return 0.5 * x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x)))


def _unit(x: Floats) -> Floats:
    return x / np.linalg.norm(x, axis=-1, keepdims=True)
