"""Rebuild models/reader.npz: `python -m models.reader.train [--data DIR] [--cache DIR]`."""

import argparse
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from handmorra.hands.classify.geometry import straightness
from handmorra.hands.classify.network import Network
from models.reader.examples import Examples
from models.reader.fitting import Lessons, fit_network
from models.reader.grafting import CLOSED, grafted_examples
from models.reader.photos import Photos
from models.reader.synthetic import posed_examples, turned_examples

ROOT = Path(__file__).resolve().parents[2]
TURNED_COPIES = 2
# Sources that no weight of the game is fitted on.
MEASURED_ON = ("nayak_counting", "moroney_cgi")


class Trainer:
    def __init__(self, data: Path, cache: Path) -> None:
        self.photos = Photos(data, cache)
        self._cache = cache
        # One thread keeps the result the same on any number of cores.
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)

    def network(self) -> Network:
        return fit_network(self._lessons, np.ones(len(self._lessons.examples), dtype=bool))

    def network_without(self, source: str) -> Network:
        """A network that saw nothing of one source, not even spoiled or turned. It is cached."""
        path = self._cache / f"without_{source}.npz"
        if not path.exists():
            fit_network(self._lessons, self._lessons.examples.source != source).save(path)
        return Network.load(path)

    @cached_property
    def _lessons(self) -> Lessons:
        photos, chance = self.photos, np.random.default_rng(0)
        real = Examples.joined([photos.found(), photos.landmarks_only(), photos.spoiled()])
        real = real[~_lost_a_blade(real) & ~np.isin(real.source, MEASURED_ON)]
        turned = [turned_examples(real, chance) for _ in range(TURNED_COPIES)]
        made = [*turned, grafted_examples(real), posed_examples(chance)]
        return Lessons.from_examples(Examples.joined([real, *made]))


def _lost_a_blade(real: Examples) -> NDArray[np.bool_]:
    """Scissors in which MediaPipe folded the middle finger. They would teach that one is two."""
    is_scissors = (real.gesture == "scissors") | ((real.gesture == "") & (real.fingers == "2"))
    return is_scissors & (straightness(real.landmarks)[:, 1] < CLOSED)


def parse_folders(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data", metavar="DIR")
    parser.add_argument(
        "--cache",
        type=Path,
        default=ROOT / "models" / "cache",
        metavar="DIR",
        help="keeps landmarks and held-out networks; empty it when tracker or training change",
    )
    args = parser.parse_args()
    if not (args.data / "photos" / "manifest.csv").is_file():
        parser.error(f"{args.data} has no photos/manifest.csv. Name the data folder with --data.")
    return args


def main() -> None:
    args = parse_folders(__doc__)
    path = ROOT / "models" / "reader.npz"
    Trainer(args.data, args.cache).network().save(path)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
