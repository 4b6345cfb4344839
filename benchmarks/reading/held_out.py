"""The reader's confusion tables, each source scored by a network that never saw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from benchmarks.reading.curl_rules import curl_rules
from handmorra.games import load_game
from handmorra.games.shapes import SHAPES
from handmorra.hands.classify.fit import COUNTS
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.reading import NONE
from models.reader.examples import Examples
from models.reader.train import Trainer, parse_folders

Names = NDArray[np.str_]

REAL_PLAY = "pairs_rps"
# Mirrored photos go through the tracker again, so only one in this many is taken.
MIRROR_EVERY = 8
CONFIDENCES = (0.0, CLEAR, 0.8, 0.9, 0.99, 1.01)


@dataclass(frozen=True)
class Read:
    """What was read in some examples. A shape below CLEAR is NONE, as `recognize` prints it."""

    examples: Examples
    shapes: Names
    counts: Names
    # Whether the likeliest shape was right, however unsure, and how sure it was.
    is_likeliest: NDArray[np.bool_]
    confidence: NDArray[np.float64]

    def scores(self, which: NDArray[np.bool_]) -> tuple[float, float, float]:
        """The shares with the right shape, with another legal shape, and with the right count."""
        shaped, counted = (which & (each != "") for each in self.labels)
        right = self.shapes == self.examples.gesture
        wrong = ~right & (self.shapes != NONE)
        same_count = self.counts == self.examples.fingers
        return _share(right[shaped]), _share(wrong[shaped]), _share(same_count[counted])

    @property
    def labels(self) -> tuple[Names, Names]:
        return self.examples.gesture, self.examples.fingers


def by_reader(trainer: Trainer, examples: Examples, game: str = "well") -> Read:
    readings = np.empty(len(examples), dtype=object)
    for source in np.unique(examples.source):
        reader = Reader(load_game(game), network=trainer.network_without(source))
        which = examples.source == source
        readings[which] = reader.read_all(examples.landmarks[which])
    shapes = np.array([reading.gesture for reading in readings])
    confidence = np.array([reading.confidence for reading in readings])
    counts = np.array([str(reading.fingers) for reading in readings])
    played = np.where(confidence >= CLEAR, shapes, NONE)
    return Read(examples, played, counts, shapes == examples.gesture, confidence)


def by_rules(examples: Examples, game: str = "well") -> Read:
    shapes, counts = np.array([curl_rules(hand, game == "well") for hand in examples.landmarks]).T
    return Read(examples, shapes, counts, shapes == examples.gesture, np.ones(len(examples)))


def _share(flags: NDArray[np.bool_]) -> float:
    return float(flags.mean()) if len(flags) else float("nan")


def _print_table(title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        cells = (f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells).replace("nan%", "") + " |")


def _print_scores(title: str, cases: Sequence[tuple[str, Read, Read, NDArray[np.bool_]]]) -> None:
    measures = ("Shape right", "Wrong shape", "Count right")
    head = ["", "Hands", *(name for measure in measures for name in (measure, "rules"))]
    rows = [
        [name, which.sum(), *np.transpose([ours.scores(which), rules.scores(which)]).ravel()]
        for name, ours, rules, which in cases
    ]
    _print_table(title, head, rows)


def _print_confusion(title: str, names: Sequence[str], truth: Names, both: Sequence[Names]) -> None:
    def cell(shown: str, read: str) -> str:
        ours, rules = (((truth == shown) & (each == read)).sum() for each in both)
        return f"{ours} ({rules})"

    rows = [[shown, *(cell(shown, read) for read in names)] for shown in names]
    _print_table(f"{title}, with the rules in brackets", ["Shown \\ read", *names], rows)


def _print_confidence(read: Read) -> None:
    rows = []
    for low, high in pairwise(CONFIDENCES):
        which = (read.examples.gesture != "") & (read.confidence >= low) & (read.confidence < high)
        span = f"{low:.2f} to {min(high, 1):.2f}"
        rows.append(
            [span, which.sum(), read.confidence[which].mean(), _share(read.is_likeliest[which])]
        )
    _print_table("Confidence", ["Confidence", "Hands", "Mean", "Right"], rows)


def _case(
    trainer: Trainer, name: str, examples: Examples, game: str = "well"
) -> tuple[str, Read, Read, NDArray[np.bool_]]:
    everything = np.ones(len(examples), dtype=bool)
    return name, by_reader(trainer, examples, game), by_rules(examples, game), everything


def main() -> None:
    args = parse_folders(__doc__)
    trainer = Trainer(args.data, args.cache)
    photos = trainer.photos
    found, mirrored, more = photos.found(), photos.mirrored(MIRROR_EVERY), photos.landmarks_only()
    print(f"A hand was found in {len(found)} of {len(photos.manifest)} photos.")
    whole = _, ours, rules, _ = _case(trainer, "**all**", found)
    sources = [(name, ours, rules, found.source == name) for name in np.unique(found.source)]
    _print_scores("By source", [*sources, whole])
    _print_confusion("Shapes", (*SHAPES, NONE), found.gesture, (ours.shapes, rules.shapes))
    _print_confusion("Counts", COUNTS, found.fingers, (ours.counts, rules.counts))
    views = [
        (f"{REAL_PLAY} in `rps`", found[found.source == REAL_PLAY], "rps"),
        (f"{REAL_PLAY}, stock landmarks only", more[more.source == REAL_PLAY], "well"),
        ("spoiled", photos.spoiled(), "well"),
        ("every eighth photo", found[found.row % MIRROR_EVERY == 0], "well"),
        ("the same, mirrored", mirrored, "well"),
    ]
    _print_scores("Other views", [_case(trainer, *view) for view in views])
    _print_confidence(ours)


if __name__ == "__main__":
    main()
