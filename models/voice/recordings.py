"""The real speech and noise, and who may be used for what."""

import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Part = Literal["training", "tuning", "test"]


@dataclass(frozen=True)
class Recording:
    path: Path
    speaker: str
    # A digit's number, another word's spelling, or None for a room's noise.
    word: int | str | None


def part_of(speaker: str) -> Part:
    """Thresholds are chosen on the tuning speakers, and figures are measured on the test ones."""
    if speaker in ("george", "jackson", "lucas"):
        # The Free Spoken Digit Dataset is share-alike, so it stays out of the weights.
        return "tuning" if speaker == "george" else "test"
    lot = zlib.crc32(speaker.encode()) % 100
    return "training" if lot < 62 else "tuning" if lot < 76 else "test"


def listed(data: Path) -> Iterator[Recording]:
    """Those of `data/voice/manifest.csv`."""
    with (data / "voice" / "manifest.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            path = data / "voice" / row["path"]
            word = int(row["number"]) if row["number"] else path.name.split("_")[0]
            yield Recording(path, row["speaker"], None if word == "noise" else word)


def commands(folder: Path) -> Iterator[Recording]:
    """Speech Commands' test files: a folder for each of ten words, and one of noises."""
    for path in sorted(folder.glob("*/*.wav")):
        if path.parent.name == "_silence_":
            yield Recording(path, "noise", None)
        elif path.parent.name != "_unknown_":
            yield Recording(path, path.name.split("_")[0], path.parent.name)
