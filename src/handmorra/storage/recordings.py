"""The recordings in the user's folder."""

import contextlib
import re
import secrets
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from handmorra.atomic import StorageError
from handmorra.errors import cause_of
from handmorra.locale import _
from handmorra.recording import is_recording_name
from handmorra.recording.reader import Recording
from handmorra.storage import home
from handmorra.storage.profiles import DEFAULT_NAME, name_key


class StoredRecording(NamedTuple):
    # Seconds since 1970.
    modified: float
    path: Path


def new_recording_path(game_name: str) -> Path:
    """A path that no other game will take."""
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game_name}-{secrets.token_hex(4)}.jsonl.gz"
    return _folder() / name


def list_recordings() -> list[StoredRecording]:
    """The stored recordings, newest first."""
    found = []
    for path in _folder().glob("*"):
        with contextlib.suppress(OSError):  # Another game may just have deleted it.
            if is_recording_name(path.name) and path.is_file():
                found.append(StoredRecording(path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def delete_recording(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        message = _("{path} cannot be deleted: {cause}.")
        raise StorageError(message.format(path=path, cause=cause_of(error))) from error


def _folder() -> Path:
    return home() / "recordings"


def coached_seats(recording: Recording) -> dict[str, int]:
    """By profile, the seat whose rounds are that player's own. An unnamed guest's are nobody's."""
    setup, coached = recording.setup, {}
    names = [*recording.header.profiles, *[DEFAULT_NAME] * setup.players][: setup.players]
    keys = list(map(name_key, names))
    for seat in sorted(set(map(keys.index, keys))):
        # Among friends, anyone may have sat as "Player 1". The default profile fills later seats.
        is_unnamed = seat < len(setup.names) and re.fullmatch(r"Player \d+", setup.names[seat])
        if not (is_unnamed or (seat > 0 and keys[seat] == DEFAULT_NAME)):
            coached[names[seat]] = seat
    return coached
