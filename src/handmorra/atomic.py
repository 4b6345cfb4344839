"""Atomic writes: a temporary file is synced, then renamed over the old one."""

import contextlib
import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from handmorra.errors import HandmorraError, cause_of
from handmorra.locale import _

# Seconds between tries. Windows will not replace a file while a reader or virus scanner has it.
_REPLACE_WAITS = (0.01, 0.05, 0.2, 0.5) if os.name == "nt" else ()
# The random bytes in a temporary file's name.
_DRAFT_BYTES = 8


class StorageError(HandmorraError):
    """Something could not be saved. What was stored is whole, and play can go on."""


@contextlib.contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into a StorageError."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            message = _("{path} cannot be saved, as there is no space left. Free some space.")
        else:
            # Translators: the cause is the system's own words, such as "permission denied".
            message = _(
                "{path} cannot be saved: {cause}. Make its folder writable, or use another."
            )
        raise StorageError(message.format(path=path, cause=cause_of(error))) from error


def write_atomically(path: Path, data: bytes) -> None:
    """Replace or create `path`, and its folder. A link and a file's permissions are kept."""
    with saving(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise StorageError(f"{path} is not a file. Give the name of a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(_DRAFT_BYTES)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def clear_drafts(folder: Path) -> None:
    """Delete the temporary files of killed games. No other game may be saving there."""
    with contextlib.suppress(OSError):
        for draft in list(folder.glob(f".{'[0-9a-f]' * 2 * _DRAFT_BYTES}.tmp")):
            draft.unlink()


def _replace(source: Path, target: Path) -> None:
    for wait in _REPLACE_WAITS:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(wait)
    source.replace(target)
