"""A command's output: JSON Lines, plain lines and tables, and warnings and progress on stderr."""

import contextlib
import errno
import io
import json
import os
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TextIO

from handmorra.errors import HandmorraError, cause_of
from handmorra.textfile import is_text

# Characters in a wrapped line.
_WIDTH = 88
# Whether the command goes on when its output cannot be written, as a match does.
is_optional = ContextVar("is_optional", default=False)
BAD_INPUT = 2


class Faults:
    """The bad files of a batch. Each is named as it is met, and the rest are still done."""

    status = 0

    def report(self, fault: str | HandmorraError) -> None:
        complain(str(fault))
        self.status = BAD_INPUT

    @contextmanager
    def caught(self) -> Iterator[None]:
        try:
            yield
        except OutputError:
            raise
        except HandmorraError as error:
            self.report(error)


class OutputError(HandmorraError):
    """Standard output cannot be written, which no other file would mend."""


def prepare_streams() -> None:
    """Make both streams safe to print to. One that was closed from the start discards its text."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # This takes the lowest free descriptor, which a recording might get otherwise.
            setattr(sys, name, open(os.devnull, "r+", errors="replace"))  # noqa: PTH123, SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console cannot show every character.


def print_json(record: Mapping[str, object]) -> None:
    write(f"{json.dumps(record, allow_nan=False)}\n")


def print_plain(line: str) -> None:
    write(f"{_printable(line)}\n")


def print_table(rows: Sequence[Sequence[str]], is_apart: bool = False) -> None:
    """The first column to the left, and the rest to the right. No cell is ever cut short."""
    from rich.cells import cell_len

    write("\n" * is_apart)
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        print_plain("  ".join([row[0] + gaps[0], *rest]).rstrip())


def print_wrapped(text: str) -> None:
    for line in textwrap.wrap(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False):
        print_plain(line)


def write(text: str) -> None:
    """Raises BrokenPipeError if the reader has gone, and OutputError for other failures."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        _discard(sys.stdout)
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError from error
        message = f"The output cannot be written: {cause_of(error)}."
        if not is_optional.get():
            raise OutputError(message) from error
        complain(f"{message} Play goes on without it.")


def complain(message: str) -> None:
    """One line on standard error, if that can be written."""
    try:
        print(f"handmorra: {_printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send the rest to the null device. Python would try the unwritten text again as it exits."""
    with contextlib.suppress(OSError), open(os.devnull, "wb") as null:  # noqa: PTH123
        os.dup2(null.fileno(), stream.fileno())


def _printable(text: str) -> str:
    """A file's name or contents cannot smuggle control codes to the terminal."""
    return "".join(c if is_text(c) else " " for c in text)
