"""Writing, reading, checking and rerunning recorded matches."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from handmorra.errors import cause_of

# The match that `handmorra demo` shows.
DEMO = Path(__file__).with_name("demo.jsonl.gz")


def is_recording_name(name: str) -> bool:
    return name.lower().endswith((".jsonl", ".jsonl.gz")) and not name.startswith(".")


def recordings_among(paths: Iterable[Path], report: Callable[[str], None]) -> list[Path]:
    """These files, and the recordings at any depth in these folders, each once and in order.

    `report` is told of a folder that cannot be entered.
    """

    def refuse(error: OSError) -> None:
        report(f"{error.filename} cannot be read: {cause_of(error)}.")

    found: dict[str, Path] = {}
    for path in paths:
        files = [path]
        if os.path.isdir(path):
            files = sorted(
                Path(folder, name)
                for folder, _, names in os.walk(path, onerror=refuse)
                for name in filter(is_recording_name, names)
            )
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())
