"""Finding the pictures, videos and sounds that a path stands for."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from handmorra.devices.media.pictures import PICTURE_SUFFIXES, STILLS, picture_format
from handmorra.devices.media.sounds import SOUND_SUFFIXES, is_sound
from handmorra.devices.media.video import VIDEO_SUFFIXES, Video
from handmorra.errors import HandmorraError, cause_of

Kind = Literal["picture", "video", "sound"]

# What Windows, macOS and Synology leave in folders, besides names that begin with a dot.
_LITTER = frozenset(
    {"thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"}
    | {"__macosx", "icon\r", "@eadir"}
)


def list_files(path: Path) -> list[Path]:
    """The files in a folder and below it, sorted. Any other path stands for itself."""
    return sorted(_walk(path)) if path.is_dir() else [path]


def kind_of(path: Path) -> Kind | None:
    """By the file's suffix or, failing that, by which library opens it."""
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return "picture"
    if suffix in VIDEO_SUFFIXES:
        return "video"
    if suffix in SOUND_SUFFIXES:
        return "sound"
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises if it may not look)
        return None
    if picture_format(path) in STILLS:
        return "picture"
    with contextlib.suppress(HandmorraError), Video(path):
        return "video"
    return "sound" if is_sound(path) else None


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
            yield folder  # Whoever reads it reports it, and the rest of the batch is done.
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name.lower() in _LITTER:
                continue
            if os.path.isdir(entry):  # noqa: PTH112 (Path's raises if it may not look)
                waiting.append(entry)
            elif os.path.isfile(entry):  # noqa: PTH113
                yield entry
