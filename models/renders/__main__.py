"""Render hands and people: `python -m models.renders [--seed N] [--sheet FILE]`."""

import argparse
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from models.renders.hands import rendered_hands
from models.renders.mesh import Mesh
from models.renders.people import rendered_people
from models.renders.studio import Studio
from models.subjects import CACHE, Subject, cached

# What the shipped weights saw.
HANDS, HANDS_A_PERSON = 34_000, 17
COLUMNS = 10


def render(count: int = HANDS, seed: int = 0) -> list[Subject]:
    """That many hands, and then some people."""
    tools = Mesh(), Studio(), np.random.default_rng(seed)
    people = islice(rendered_people(*tools), count // HANDS_A_PERSON)
    return [*islice(rendered_hands(*tools), count), *people]


def renders(seed: int = 0) -> list[Subject]:
    return cached(CACHE / f"renders-{seed}.pickle", lambda: render(seed=seed))


def contact_sheet(subjects: list[Subject]) -> np.ndarray:
    tiles = []
    for subject in subjects[: len(subjects) // COLUMNS * COLUMNS]:
        pixels = subject.pixels
        mask = pixels[..., 3:] / 255
        tile = (pixels[..., :3] * mask + 150 * (1 - mask)).astype(np.uint8)
        label = f"{'/'.join(subject.poses)} {'' if subject.count is None else subject.count}"
        tiles.append(cv2.putText(tile, label, (4, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2))
    return np.vstack([np.hstack(tiles[at : at + COLUMNS]) for at in range(0, len(tiles), COLUMNS)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="only draw a contact sheet")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.sheet:
        cv2.imwrite(str(args.sheet), contact_sheet(render(270, args.seed)[::4]))
    else:
        renders(args.seed)


if __name__ == "__main__":
    main()
