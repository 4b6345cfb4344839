"""Walking a folder for the files that a user put there."""

import os
from pathlib import Path

# What Windows, macOS and Synology leave in folders, besides names that begin with a dot.
_LITTER = frozenset(
    {"thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"}
    | {"__macosx", "icon\r", "@eadir"}
)


def list_files(path: Path) -> list[Path]:
    """The files in a folder and below it, sorted. Any other path stands for itself.

    A folder that cannot be entered is listed too. Whoever reads it then reports it, and the rest
    of the batch is done. Links to folders are followed, but no folder is entered twice.
    """
    found: list[Path] = []
    seen = set()
    walk = os.walk(path, onerror=lambda it: found.append(Path(it.filename)), followlinks=True)
    for folder, inner, names in walk:
        is_new = (real := os.path.realpath(folder)) not in seen
        seen.add(real)
        inner[:] = sorted(filter(_is_users, inner)) if is_new else []
        files = (Path(folder, name) for name in names if is_new and _is_users(name))
        found += filter(os.path.isfile, files)
    return sorted(found)


def _is_users(name: str) -> bool:
    return not (name.startswith(".") or name.lower() in _LITTER)
