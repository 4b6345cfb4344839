"""Rebuild models/voice.npz. What it needs, and how long it takes, is in models/voice.md."""

import argparse
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from torch import Tensor
from torch.nn import functional

from handmorra.devices.media.sounds import read_sound
from handmorra.resources import data_path
from handmorra.ui.audio import call_path
from handmorra.voice.network import NOISE, RIVAL, SCALE, WEIGHTS, pools_over
from models.voice import speech
from models.voice.clips import Clip, cut_out, in_other_voices
from models.voice.encoder import Encoder
from models.voice.recordings import commands, listed, part_of
from models.voice.scenes import Material, Scenes
from models.voice.vocabulary import NUMBERS

CACHE = Path(__file__).parents[1] / "cache" / "voice"
SEED = 0
BATCH, STEPS, HEAD_EXAMPLES, HEAD_STEPS = 32, 2000, 4000, 400
# Of the additive-margin softmax.
MARGIN = 0.1
# By source: how many other voices each number is also said in, and each other word; then the
# shares of the examples that are its English numbers, its Italian ones, and its other words.
SOURCES = {
    "real": ((10, 1), (18, 0, 11)),
    "by_kokoro": ((5, 3), (8, 15, 3)),
    "by_piper": ((2, 1), (3, 4, 4)),
    "by_rule": ((1, 0), (8, 7, 12)),
}
# Takes of each of Speech Commands' ten common words: more would drown its rarer words.
MOST_TAKES = 50


def cached(name: str, make: Callable[[], Iterable]) -> list:
    path = CACHE / f"{name}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(list(make())))
    return pickle.loads(path.read_bytes())


def gather(args: argparse.Namespace) -> Material:
    rng = np.random.default_rng
    common = list(commands(args.commands))
    rng(SEED).shuffle(common)
    people = [it for it in listed(args.data) if it.word is not None]
    people = [it for it in people if part_of(it.speaker) == "training"]
    for word in sorted({it.word for it in common} - {None}):
        takes = [it for it in common if it.word == word and part_of(it.speaker) == "training"]
        people += takes[:MOST_TAKES]
    makers = {
        "real": lambda: ((f"en {it.word}", read_sound(it.path)) for it in people),
        "by_rule": lambda: speech.by_rule(rng(SEED)),
        "by_piper": lambda: speech.by_piper(rng(SEED + 1)),
        "by_kokoro": lambda: speech.by_kokoro(rng(SEED + 2), args.kokoro_voices),
    }
    groups = []
    for source, (_, shares) in SOURCES.items():
        clips = varied(source, cached(source, makers[source]))
        for kind, share in zip(("en", "it", "other"), shares, strict=True):
            groups.append((share, [clip for clip in clips if kind_of(clip) == kind]))
    rivals = {it: [read_sound(call_path(number, it)) for number in range(11)] for it in NUMBERS}
    noises = [read_sound(it.path) for it in common if it.word is None]
    return Material(groups, rivals, [noise for noise in noises if noise.any()])


def kind_of(clip: Clip) -> str:
    language, word = clip.word.split()
    return language if word.isdecimal() else "other"


def varied(source: str, said: list) -> list[Clip]:
    def make() -> Iterable[Clip]:
        rng = np.random.default_rng(SEED)
        for clip in cut_out(said):
            count = SOURCES[source][0][kind_of(clip) == "other"]
            # A quarter or more of the examples keep the voice that they had.
            yield from [clip] * (1 + count // 3)
            yield from in_other_voices(clip, count, rng) if count else ()

    return cached(f"{source}_varied", make)


def batch_of(scenes: Scenes, words: list[str]) -> tuple[Tensor, Tensor, Tensor]:
    pictures, lengths, said = zip(*(scenes.example() for _ in range(BATCH)), strict=True)
    pools = np.stack([pools_over(length) for length in lengths])
    labels = torch.tensor([words.index(word) for word in said])
    return torch.from_numpy(np.stack(pictures)), torch.from_numpy(pools), labels


def loss_of(encoder: Encoder, pooled: Tensor, labels: Tensor) -> Tensor:
    cosines = encoder.cosines(pooled)
    return functional.cross_entropy(
        SCALE * (cosines - MARGIN * functional.one_hot(labels, cosines.shape[1])), labels
    )


def head_of(encoder: Encoder) -> list[Tensor]:
    return [*encoder.embed.parameters(), *encoder.centres.parameters()]


def fit_head(encoder: Encoder, scenes: Scenes) -> None:
    """On the frozen encoder, so that a random head's gradients do not wreck it."""
    with torch.no_grad():
        batches = [batch_of(scenes, encoder.words) for _ in range(HEAD_EXAMPLES // BATCH)]
        pooled = torch.cat([encoder.pooled(pictures, pools) for pictures, pools, _ in batches])
    labels = torch.cat([labels for *_, labels in batches])
    optimiser = torch.optim.AdamW(head_of(encoder), 2e-3)
    for _ in range(HEAD_STEPS):
        chosen = torch.randint(len(labels), (64,))
        optimiser.zero_grad()
        loss_of(encoder, pooled[chosen], labels[chosen]).backward()
        optimiser.step()


def fit(encoder: Encoder, material: Material) -> None:
    """A run that was stopped goes on from its last checkpoint."""
    head = head_of(encoder)
    body = [it for it in encoder.parameters() if not any(it is other for other in head)]
    optimiser = torch.optim.AdamW([{"params": body}, {"params": head}], fused=True)
    checkpoint, done, losses = CACHE / "checkpoint.pt", 0, []
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        encoder.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    else:
        fit_head(encoder, Scenes(material, np.random.default_rng(SEED)))
    for step in range(done + 1, STEPS + 1):
        torch.manual_seed(SEED + step)
        # A warm-up, a plateau, and a fall that is quick at first, to keep what Whisper knows.
        pace = min(step / 100, 1, (400 / step) ** 0.5 * (STEPS + 1 - step) / (STEPS - 400))
        for group, rate in zip(optimiser.param_groups, (2e-4, 1e-3), strict=True):
            group["lr"] = rate * pace
        scenes = Scenes(material, np.random.default_rng([SEED, step]))
        pictures, pools, labels = batch_of(scenes, encoder.words)
        loss = loss_of(encoder, encoder.pooled(pictures, pools), labels)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(encoder.parameters(), 5)
        optimiser.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"Step {step}: loss {np.mean(losses[-100:]):.2f}", flush=True)
            torch.save((step, encoder.state_dict(), optimiser.state_dict()), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("--data", "--commands", "--kokoro-voices"):
        parser.add_argument(folder, type=Path, required=True, metavar="DIR")
    args = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(SEED)
    onnxruntime.set_seed(SEED)
    material = gather(args)
    words = {clip.word for _, clips in material.groups for clip in clips}
    encoder = Encoder(sorted(words | {RIVAL, NOISE}))
    fit(encoder, material)
    encoder.save(data_path(WEIGHTS))


if __name__ == "__main__":
    main()
