"""The network in torch: the twin of `handmorra.voice.network`, which reads what this saves."""

from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from handmorra.voice.network import FRAMES, HEADS, LAYERS
from handmorra.voice.spectrum import WHISPER_BANDS

WIDTH, EMBEDDING = 384, 192
# The input's value for silence, which the bands that are left out would have had.
_SILENT = -0.25


def _gelu(x: Tensor) -> Tensor:
    return functional.gelu(x, approximate="tanh")


def _neighbours(x: Tensor) -> Tensor:
    padded = functional.pad(x, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], x, padded[:, 2:]], dim=2)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.fc1, self.fc2 = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        projected = self.qkv(self.norm1(x)).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(*projected)
        x = x + self.out(attended.transpose(1, 2).flatten(2))
        return x + self.fc2(_gelu(self.fc1(self.norm2(x))))


class Encoder(nn.Module):
    def __init__(self, words: list[str]) -> None:
        super().__init__()
        self.words = words
        bands = WHISPER_BANDS.stop - WHISPER_BANDS.start
        self.conv1, self.conv2 = nn.Linear(3 * bands, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.positions = nn.Parameter(torch.zeros(FRAMES // 2, WIDTH))
        self.layers = nn.Sequential(*(Layer() for _ in range(LAYERS)))
        self.norm = nn.LayerNorm(WIDTH)
        self.standardise = nn.BatchNorm1d(3 * WIDTH, affine=False, momentum=0.02)
        self.embed = nn.Linear(3 * WIDTH, EMBEDDING)
        self.centres = nn.Linear(EMBEDDING, len(words), bias=False)
        self.load_state_dict(_whisper(), strict=False)

    def pooled(self, pictures: Tensor, pools: Tensor) -> Tensor:
        x = _gelu(self.conv1(_neighbours(pictures)))
        x = _gelu(self.conv2(_neighbours(x)[:, ::2])) + self.positions
        return (pools @ self.norm(self.layers(x))).flatten(1)

    def cosines(self, pooled: Tensor) -> Tensor:
        embeddings = self.embed(functional.dropout(self.standardise(pooled), 0.1, self.training))
        return functional.normalize(embeddings) @ functional.normalize(self.centres.weight).T

    def save(self, path: Path) -> None:
        """With the batch norm folded into the next layer, and each matrix as bytes."""
        state = {name: it.numpy() for name, it in self.state_dict().items()}
        spread = np.sqrt(state["standardise.running_var"] + self.standardise.eps)
        state["embed.weight"] = state["embed.weight"] / spread
        shift = state["embed.weight"] @ state["standardise.running_mean"]
        state["embed.bias"] = state["embed.bias"] - shift
        state["centres.weight"] = functional.normalize(self.centres.weight).detach().numpy()
        arrays = {name: it for name, it in state.items() if not name.startswith("standardise")}
        for name, matrix in list(arrays.items()):
            if matrix.ndim == 2 and name.startswith(("layers", "conv2")):
                scale = abs(matrix).max(axis=1, keepdims=True) / 127
                arrays[name] = (matrix / scale).round().astype(np.int8)
                arrays[name.replace(".weight", ".scale")] = scale
        np.savez_compressed(path, words=self.words, **arrays)


def _whisper() -> dict[str, Tensor]:
    whole = load_file(hf_hub_download("openai/whisper-tiny", "model.safetensors"))
    theirs = {name.removeprefix("model.encoder."): it.float() for name, it in whole.items()}
    first, kept = theirs["conv1.weight"], theirs["conv1.weight"][:, WHISPER_BANDS]
    ours = {
        "conv1.weight": kept.transpose(1, 2).flatten(1),
        "conv1.bias": theirs["conv1.bias"] + _SILENT * (first.sum((1, 2)) - kept.sum((1, 2))),
        "conv2.weight": theirs["conv2.weight"].transpose(1, 2).flatten(1),
        "conv2.bias": theirs["conv2.bias"],
        "positions": theirs["embed_positions.weight"][: FRAMES // 2],
    }
    names = {"norm1": "self_attn_layer_norm", "norm2": "final_layer_norm"}
    names |= {"out": "self_attn.out_proj", "fc1": "fc1", "fc2": "fc2"}
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = theirs[f"layer_norm.{kind}"]
        for layer in (f"layers.{index}" for index in range(LAYERS)):
            for name, their_name in names.items():
                ours[f"{layer}.{name}.{kind}"] = theirs[f"{layer}.{their_name}.{kind}"]
            # Whisper's keys have no bias.
            parts = (f"{layer}.self_attn.{part}_proj.{kind}" for part in "qkv")
            ours[f"{layer}.qkv.{kind}"] = torch.cat(
                [theirs.get(part, torch.zeros(WIDTH)) for part in parts]
            )
    return ours
