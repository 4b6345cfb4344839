"""Writing, reading, checking and rerunning recorded matches."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from handmorra.folders import list_files

# The match that `handmorra demo` shows.
DEMO = Path(__file__).with_name("demo.jsonl.gz")


def is_recording_name(name: str) -> bool:
    return name.lower().endswith((".jsonl", ".jsonl.gz")) and not name.startswith(".")


def recordings_among(paths: Iterable[Path], report: Callable[[str], None]) -> list[Path]:
    """These files, and the recordings at any depth in these folders, each once and in order.

    `report` is told of a folder that cannot be entered.
    """
    found: dict[str, Path] = {}
    for path in paths:
        for file in list_files(path):
            if os.path.isdir(file):
                report(f"{file} cannot be read. Check its permissions.")
            elif file == path or is_recording_name(file.name):
                found.setdefault(os.path.realpath(file), file)
    return list(found.values())
