"""A recording's lines of text, gzipped or not, in any Unicode encoding, whole or cut off."""

import codecs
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
CHUNK = 2**18
GZIP_MARK = b"\x1f\x8b"


def not_a_recording(path: Path) -> HandmorraError:
    return HandmorraError(
        f"{path} is not a handmorra recording. Give a .jsonl or .jsonl.gz file made by "
        "'handmorra play'."
    )


def check_size(path: Path) -> None:
    """Refuse a file past the limits before any of it is parsed, which is the slow part."""
    size = lines = open_line = 0
    for chunk in _chunks(path):
        size += len(chunk)
        lines += max(chunk.count(b"\n"), chunk.count(b"\r"))
        last_break = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
        open_line = open_line + len(chunk) if last_break < 0 else len(chunk) - last_break
        for is_past, limit in (
            (size > MAX_BYTES, f"{MAX_BYTES >> 20} MB unpacked"),
            (lines > MAX_LINES, f"{MAX_LINES:,} lines"),
            (open_line > MAX_LINE_BYTES, f"{MAX_LINE_BYTES >> 20} MB in one line"),
        ):
            if is_past:
                raise HandmorraError(f"{path} is past a recording's limit of {limit}.")


def text_lines(path: Path) -> Iterator[str]:
    """Each line with its newline. Only the last may lack one."""
    decoder = None
    rest = ""
    for chunk in _chunks(path):
        if decoder is None:
            characters = codecs.getincrementaldecoder(json.detect_encoding(chunk))(errors="replace")
            decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        *whole, rest = (rest + decoder.decode(chunk)).split("\n")
        yield from (f"{line}\n".removeprefix("\ufeff") for line in whole)
    if rest:
        yield rest.removeprefix("\ufeff")


def _chunks(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            source = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == GZIP_MARK else file
            while chunk := source.read1(CHUNK):
                yield chunk
    except EOFError:
        return  # The game was killed. All that it had flushed has been read.
    except (gzip.BadGzipFile, zlib.error) as error:
        raise HandmorraError(f"{path} is a damaged gzip file. Use another copy.") from error
    except OSError as error:
        raise unreadable(path, error) from error
