"""Writing a recording as the match goes, so that a crash loses no finished round."""

import contextlib
import gzip
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from handmorra.atomic import write_atomically
from handmorra.errors import Warn, cause_of
from handmorra.locale import _
from handmorra.recording.lines import Header, TimedMove, header_to_json, line_to_json
from handmorra.recording.reader import text_lines
from handmorra.referee import End, Event
from handmorra.throws.reader import Observation

# Landmarks are mostly noise to gzip: higher levels cost twice the time for a few percent.
GZIP_LEVEL = 3


def encode(record: Mapping[str, object]) -> bytes:
    """One line. Events are spelled as `--json` prints them, and the bulky rest without spaces."""
    separators = (",", ":") if "hands" in record else None
    return f"{json.dumps(record, separators=separators)}\n".encode()


class Recorder:
    """If the disk fails it warns once and goes quiet, because play matters more than its record."""

    def __init__(self, path: Path, header: Header, warn: Warn) -> None:
        self._path, self._warn = path, warn
        self._opened = contextlib.ExitStack()
        # Where the match is going. None if it could not be written, or is closed.
        self.path: Path | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # A device or a pipe may be written to. A file is only ever created.
            mode = "wb" if path.exists() and not path.is_file() else "xb"
            self._file: Any = self._opened.enter_context(path.open(mode))
            self.path = path
            if path.name.lower().endswith(".gz"):
                packer = gzip.GzipFile("", "wb", GZIP_LEVEL, self._file, mtime=0)
                self._file = self._opened.enter_context(packer)
            self._file.write(encode(header_to_json(header)))
            self._file.flush()
        except OSError as error:
            self.discard()  # A file with no whole header is no recording.
            self._give_up(error)

    def write(self, observation: Observation | None, events: Sequence[Event]) -> None:
        # A path would tell whoever is given the file the name of the player's account.
        kept = [replace(it, recording=None) if isinstance(it, End) else it for it in events]
        lines = kept if observation is None else [observation, *kept]
        if not self.path:
            return
        try:
            self._file.write(b"".join(encode(line_to_json(line)) for line in lines))
            if events:
                self._file.flush()
        except OSError as error:
            self._give_up(error)

    def close(self) -> None:
        self.path = None
        try:
            self._opened.close()
        except OSError as error:
            self._give_up(error)

    def discard(self) -> None:
        """Remove the file of a match that never began."""
        ours, self.path = self.path, None
        with contextlib.suppress(OSError):
            self._opened.close()
        with contextlib.suppress(OSError):
            if ours and ours.is_file():
                ours.unlink()

    def _give_up(self, error: OSError) -> None:
        """The rounds that were written stay."""
        self.path = None
        with contextlib.suppress(OSError):
            self._opened.close()
        # Translators: the cause is the system's own words, such as "no space left on device".
        message = _("Cannot record to {path}: {cause}. Play goes on unrecorded.")
        self._warn(message.format(path=self._path, cause=cause_of(error)))


def accept(path: Path, expectations: Sequence[TimedMove]) -> None:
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
