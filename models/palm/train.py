"""Rebuild models/palm_detector.npz: `python -m models.palm.train [--data DIR]`."""

import argparse
import math
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from handmorra.resources import data_path
from handmorra.tracking.networks import PALM_WEIGHTS, SHIPPED_MODEL, read_networks
from handmorra.tracking.tracker import Tracker
from models.palm.detector import detector_losses
from models.palm.fitting import DEVICE, fit
from models.palm.graph import Graph
from models.palm.scenes import Scenes
from models.palm.subjects import load_faces, load_subjects, manifest

ROOT = Path(__file__).resolve().parents[2]
# What the shipped weights saw.
SAMPLES = 44_000


def label(data: Path, labels: Path) -> None:
    """Save where the tracker, with Google's own weights, finds the hand in each photo."""
    print(f"Tracking the photos for {labels}. This takes some minutes.", flush=True)
    rows, points = [], []
    with Tracker(data_path(SHIPPED_MODEL)) as tracker:
        for row, photo in enumerate(manifest(data)):
            pixels = cv2.imread(str(data / "photos" / photo["path"]))
            if hands := tracker.find(pixels):
                rows.append(row)
                points.append(hands[0].points * len(pixels))
    labels.parent.mkdir(parents=True, exist_ok=True)
    np.savez(labels, row=rows, points=points)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, default=ROOT.parent / "shared" / "data", metavar="DIR")
    add("--cache", type=Path, default=ROOT / "models" / "cache", metavar="DIR")
    add("--out", type=Path, default=ROOT / PALM_WEIGHTS, metavar="FILE")
    add("--samples", type=int, default=SAMPLES, metavar="N", help="scenes to train on")
    add("--minutes", type=float, default=math.inf, metavar="N", help="the longest to train for")
    args = parser.parse_args()
    if not (args.data / "photos").is_dir():
        parser.error(f"{args.data} holds no photos folder")
    # One thread keeps the result the same on any number of cores.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    labels = args.cache / "labels.npz"
    if not labels.exists():
        label(args.data, labels)
    subjects, faces = load_subjects(args.data, labels), load_faces(args.data)
    graph = Graph(read_networks(data_path(SHIPPED_MODEL))[0]).to(DEVICE)
    scenes = Scenes(subjects, faces, np.random.default_rng(0))
    fit(graph, partial(detector_losses, graph, scenes), args.samples, args.minutes)
    np.savez_compressed(args.out, **graph.arrays())


if __name__ == "__main__":
    main()
