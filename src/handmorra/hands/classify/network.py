"""The network on landmarks: an ensemble of small perceptrons, whose log odds are averaged."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from handmorra.hands.classify.features import Floats
from handmorra.hands.classify.weights import load_arrays

WEIGHTS = "models/reader.npz"


@dataclass(frozen=True, eq=False)
class Network:
    # What is taken from the features, and what they are then divided by.
    centre: Floats
    scale: Floats
    # For each layer: members by inputs by outputs, and members by 1 by outputs.
    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def logits(self, features: Floats) -> tuple[Floats, Floats]:
        """For each hand: the log odds of POSES and of each finger being out, and its embedding.

        The embedding is the last hidden layers side by side, scaled to a length of 1.
        """
        values: Floats = (features - self.centre) / self.scale
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            values = np.maximum(values @ weights + biases, 0)
        embedding = values.swapaxes(0, 1).reshape(len(features), -1)
        length: Floats = np.linalg.norm(embedding, axis=1, keepdims=True) + 1e-9
        logits: Floats = values @ self.weights[-1] + self.biases[-1]
        return logits.sum(axis=0) / np.float32(len(logits)), embedding / length

    @classmethod
    def load(cls, path: str | Path) -> Self:
        arrays = load_arrays(path)
        layers = range(sum(name.startswith("weights") for name in arrays))
        return cls(
            arrays["centre"],
            arrays["scale"],
            tuple(arrays[f"weights{layer}"] for layer in layers),
            tuple(arrays[f"biases{layer}"] for layer in layers),
        )


@cache
def shipped_network() -> Network:
    return Network.load(WEIGHTS)
