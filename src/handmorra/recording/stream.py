"""A recording's lines of text, gzipped or not, within the limits of size."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.textfile import unreadable

# Unpacked. An hour of two hands at 30 frames a second takes under half of this.
MAX_BYTES = 512 * 2**20
MAX_LINES = 2_000_000
# The longest line is a header with four calibrated profiles.
MAX_LINE_BYTES = 4 * 2**20
GZIP_MARK = b"\x1f\x8b"


def text_lines(path: Path) -> Iterator[str]:
    """Each line with its newline. Only the last may lack one."""
    try:
        with path.open("rb") as file:
            source = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == GZIP_MARK else file
            encoding = json.detect_encoding(source.peek(4)[:4])
            with io.TextIOWrapper(source, encoding, errors="replace") as text:
                yield from _within_limits(path, text)
    except EOFError:
        return  # The game was killed. All that it had flushed has been read.
    except (gzip.BadGzipFile, zlib.error) as error:
        raise HandmorraError(f"{path} is a damaged gzip file. Use another copy.") from error
    except OSError as error:
        raise unreadable(path, error) from error


def _within_limits(path: Path, text: io.TextIOBase) -> Iterator[str]:
    size = count = 0
    while line := text.readline(MAX_LINE_BYTES + 1):
        size, count = size + len(line), count + 1
        if len(line) > MAX_LINE_BYTES:
            raise _past(path, f"{MAX_LINE_BYTES >> 20} MB in one line")
        if size > MAX_BYTES:
            raise _past(path, f"{MAX_BYTES >> 20} MB unpacked")
        if count > MAX_LINES:
            raise _past(path, f"{MAX_LINES:,} lines")
        yield line


def _past(path: Path, limit: str) -> HandmorraError:
    return HandmorraError(f"{path} is past a recording's limit of {limit}.")
