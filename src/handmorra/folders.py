"""Walking a folder for the files that a user put there."""

import os
from collections.abc import Iterator
from pathlib import Path

from handmorra.errors import HandmorraError, cause_of

# What Windows, macOS and Synology leave in folders, besides names that begin with a dot.
_LITTER = frozenset(
    {"thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"}
    | {"__macosx", "icon\r", "@eadir"}
)


def list_files(path: Path) -> list[Path]:
    """The files in a folder and below it, sorted. Any other path stands for itself.

    An inner folder that cannot be entered is listed too. Whoever reads it then reports it, and
    the rest of the batch is done.
    """
    return sorted(_walk(path)) if os.path.isdir(path) else [path]


def _walk(top: Path) -> Iterator[Path]:
    """Links to folders are followed, but no folder is entered twice."""
    waiting, seen = [top], set()
    while waiting:
        folder = waiting.pop()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        try:
            entries = sorted(folder.iterdir(), reverse=True)
        except OSError as error:
            if folder == top:
                raise HandmorraError(f"{top} cannot be read: {cause_of(error)}.") from error
            yield folder
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name.lower() in _LITTER:
                continue
            if os.path.isdir(entry):
                waiting.append(entry)
            elif os.path.isfile(entry):
                yield entry
