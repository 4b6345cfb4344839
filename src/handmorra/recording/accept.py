"""Rewriting a recording's `expect` lines. All else in it stays as it was recorded."""

import contextlib
import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from handmorra.errors import HandmorraError, cause_of
from handmorra.recording.lines import Expectation, line_to_json
from handmorra.recording.stream import text_lines
from handmorra.recording.writer import encode, packer


def accept(path: Path, expectations: Sequence[Expectation]) -> None:
    """Put the new lines after the header, where an editor finds them, and swap the file whole."""
    real = path.resolve()
    # Always the same name, so that what a killed run left is cleared by the next.
    draft = real.with_name(f".{real.name}.tmp")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file, packer(file, real.name) as out:
            lines = (text for text in text_lines(real) if text.strip())
            out.write(next(lines).rstrip("\n").encode() + b"\n")
            out.write(b"".join(encode(line_to_json(line)) for line in expectations))
            for text in lines:
                if not _is_expectation(text):
                    out.write(text.encode())
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise HandmorraError(
            f"Cannot rewrite {path}: {cause_of(error)}. It is unchanged."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _is_expectation(text: str) -> bool:
    try:
        return '"expect"' in text and "expect" in json.loads(text)
    except ValueError:
        return False  # The last line of a recording that was cut off.
