"""Brockbank and Vul's recorded rock-paper-scissors matches (CC0), one for each person."""

import csv
from collections import defaultdict
from pathlib import Path

# Rounds in order: the person's move, and the bot's.
Match = list[tuple[str, str]]


def read_people(data: Path, bots: str) -> list[Match]:
    """The matches against the "adaptive" or the "fixed" bots."""
    path = data / "human" / f"brockbank_{bots}_bots.csv"
    if not path.is_file():
        raise SystemExit(f"{path} does not exist. Give the data folder with --data.")
    matches: dict[str, Match] = defaultdict(list)
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            matches[row["match"]].append((row["player"], row["opponent"]))
    return list(matches.values())
