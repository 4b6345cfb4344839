"""Rebuild the weights that find and read hands: `python -m models.train [--data DIR] [PART ...]`.

Each part is written to models/, and the later ones use the earlier.
"""

import argparse
from contextlib import closing
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import torch

from handmorra.hands.classify.appearance import PROJECTION
from handmorra.hands.classify.network import WEIGHTS
from handmorra.hands.classify.pose_space import POSE_SPACE
from handmorra.resources import data_path
from handmorra.tracking.networks import (
    PALM_WEIGHTS,
    SHIPPED_MODEL,
    SIGN_HEAD,
    SIGN_WEIGHTS,
    MediaPipeNetworks,
    read_networks,
)
from models.crops import mine
from models.fitting import fit
from models.graph import Graph
from models.palm import detector_losses
from models.photos import photographed
from models.reader.fitting import Lessons, fit_network
from models.reader.tracked import all_examples, photo_examples, spoiled_examples
from models.renders.__main__ import renders
from models.scenes import Scenes
from models.signs import SignNetwork
from models.spaces import fit_pose_space, fit_projection
from models.subjects import CACHE, cached

PARTS = ("palm", "signs", "projection", "reader")
# Pictures that each network sees, and each tensor's rate as a share of its root mean square.
PALM_SAMPLES, PALM_RATE = 22_400, 1.5e-3
SIGN_SAMPLES, SIGN_RATE = 286_000, 3e-3
# Weight-space ensembling: the detector goes this share of the way back to Google's weights, which
# know far more rooms.
GOOGLE_SHARE = 0.2
# Squares with no hand that are mined from each detector, and crops that are tracked.
MINED, SPOILED = 10_000, 8000


def save_arrays(path: Path, arrays: dict[str, np.ndarray]) -> None:
    np.savez_compressed(path, **{name: it.astype(np.float16) for name, it in arrays.items()})


class Trainer:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._photos, self._renders = (
            cached(CACHE / "photos.pickle", lambda: photographed(data)),
            renders(),
        )
        self._palm, self._landmarks = read_networks(data_path(SHIPPED_MODEL))

    @cached_property
    def _scenes(self) -> Scenes:
        return Scenes(self._photos, self._renders, np.random.default_rng(0))

    def palm(self) -> None:
        graph = Graph(self._palm)
        google = graph.arrays()
        for _ in fit(graph, lambda: detector_losses(graph, self._scenes), PALM_SAMPLES, PALM_RATE):
            ours = graph.arrays()
            mixed = {it: ours[it] + GOOGLE_SHARE * (google[it] - ours[it]) for it in ours}
            save_arrays(data_path(PALM_WEIGHTS), mixed)

    def signs(self) -> None:
        mined = []
        for model in (data_path(SHIPPED_MODEL), None):
            with closing(MediaPipeNetworks(model)) as networks:
                mined += mine(self._scenes, networks, MINED)
        network = SignNetwork(self._landmarks, self._scenes)
        head = list(network.head.parameters())
        for _ in fit(
            network.graph,
            lambda: network.losses(self._scenes, mined),
            SIGN_SAMPLES,
            SIGN_RATE,
            head,
        ):
            save_arrays(data_path(SIGN_WEIGHTS), network.graph.arrays())
            save_arrays(data_path(SIGN_HEAD), network.head_arrays())

    def projection(self) -> None:
        with closing(MediaPipeNetworks()) as networks:
            save_arrays(data_path(PROJECTION), vars(fit_projection(self._scenes, networks)))

    def reader(self) -> None:
        with closing(MediaPipeNetworks()) as networks:
            spoiled = cached(
                CACHE / "spoiled.pickle", lambda: spoiled_examples(self._scenes, networks, SPOILED)
            )
        examples = all_examples(self._data, self._photos, self._renders, spoiled)
        network = fit_network(Lessons.from_examples(examples))
        arrays = {"centre": network.centre, "scale": network.scale}
        for layer, (weights, biases) in enumerate(
            zip(network.weights, network.biases, strict=True)
        ):
            arrays |= {f"weights{layer}": weights, f"biases{layer}": biases}
        save_arrays(data_path(WEIGHTS), arrays)
        save_arrays(data_path(POSE_SPACE), vars(fit_pose_space(photo_examples(self._photos))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="DIR")
    args = parser.parse_args()
    if not (args.data / "photos" / "manifest.csv").is_file():
        parser.error(f"{args.data} has no photos/manifest.csv. Name the data folder with --data.")
    if not set(args.parts) <= set(PARTS):
        parser.error(f"The parts are {', '.join(PARTS)}.")
    # One thread keeps the result the same on any number of cores.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    trainer = Trainer(args.data)
    for part in sorted(args.parts or PARTS, key=PARTS.index):
        getattr(trainer, part)()


if __name__ == "__main__":
    main()
