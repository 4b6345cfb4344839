"""Writing a recording as the match goes, so that a crash loses no finished round."""

import contextlib
import gzip
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from handmorra.atomic import write_atomically
from handmorra.errors import HandmorraError, Warn, cause_of
from handmorra.recording.lines import Expectation, Header, header_to_json, line_to_json
from handmorra.recording.reader import text_lines
from handmorra.referee.events import End, Event
from handmorra.throws.reader import Observation

# Landmarks are mostly noise to gzip: higher levels cost twice the time for a few percent.
GZIP_LEVEL = 3


def encode(record: Mapping[str, object]) -> bytes:
    """One line. Events are spelled as `--json` prints them, and the bulky rest without spaces."""
    separators = (",", ":") if "hands" in record else None
    return f"{json.dumps(record, separators=separators)}\n".encode()


def packer(file: io.BufferedIOBase, name: str) -> io.BufferedIOBase:
    """What to write through for a file of this name: gzip, or the file itself."""
    if name.lower().endswith(".gz"):
        return gzip.GzipFile("", "wb", GZIP_LEVEL, file, mtime=0)
    return file


def refuse_to_replace(path: Path) -> None:
    if path.is_dir():
        raise HandmorraError(f"{path} is a folder. Give --record the name of a new file.")
    if path.is_file():
        raise HandmorraError(f"{path} already exists. Give --record a new name, or delete it.")


class Recorder:
    """If the disk fails it warns once and goes quiet, because play matters more than its record."""

    def __init__(self, path: Path, header: Header, warn: Warn) -> None:
        self._path = path
        self._warn = warn
        self._open: list[io.BufferedIOBase] = []
        self._has_header = False
        try:
            refuse_to_replace(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            # A device or a pipe may be written to. A file is only ever created.
            file = path.open("wb") if path.exists() else path.open("xb")
            self._open = [packer(file, path.name), file]
        except OSError as error:
            self._give_up(error)
        self._put([header_to_json(header)], flush=True)
        self._has_header = True

    @property
    def path(self) -> Path | None:
        """Where the match is going, or None if it could not be written or is closed."""
        return self._path if self._open else None

    def write(self, observation: Observation | None, events: Sequence[Event]) -> None:
        # A path would tell whoever is given the file the name of the player's account.
        kept = [replace(it, recording=None) if isinstance(it, End) else it for it in events]
        lines = kept if observation is None else [observation, *kept]
        self._put([line_to_json(line) for line in lines], flush=bool(events))

    def close(self) -> None:
        try:
            while self._open:
                self._open.pop(0).close()
        except OSError as error:
            self._give_up(error)

    def discard(self) -> None:
        """Remove the file of a match that never began."""
        is_ours = bool(self._open)
        self.close()
        if is_ours:
            self._remove()

    def _put(self, records: Sequence[Mapping[str, object]], flush: bool) -> None:
        if not self._open:
            return
        try:
            self._open[0].write(b"".join(map(encode, records)))
            if flush:
                self._open[0].flush()
        except OSError as error:
            self._give_up(error)

    def _remove(self) -> None:
        with contextlib.suppress(OSError):
            if self._path.is_file():
                self._path.unlink()

    def _give_up(self, error: OSError) -> None:
        """The rounds that were written stay. A file with no whole header is no recording."""
        is_useless = bool(self._open) and not self._has_header
        while self._open:
            with contextlib.suppress(OSError):
                self._open.pop(0).close()
        if is_useless:
            self._remove()
        self._warn(f"Cannot record to {self._path}: {cause_of(error)}. Play goes on unrecorded.")


def accept(path: Path, expectations: Sequence[Expectation]) -> None:
    """Replace a recording's `expect` lines. They follow the header, where an editor finds them."""
    header, *lines = (text for text in text_lines(path) if text.strip())
    new = (encode(line_to_json(line)) for line in expectations)
    kept = (text.encode() for text in lines if not _is_expectation(text))
    data = b"".join([f"{header.rstrip()}\n".encode(), *new, *kept])
    is_packed = path.resolve().name.lower().endswith(".gz")
    write_atomically(path, gzip.compress(data, GZIP_LEVEL, mtime=0) if is_packed else data)


def _is_expectation(text: str) -> bool:
    try:
        return '"expect"' in text and "expect" in json.loads(text)
    except ValueError:
        return False  # The last line of a recording that was cut off.
