"""A command's output: JSON Lines or plain lines, and warnings on standard error."""

import json
import sys
from collections.abc import Mapping


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, allow_nan=False), flush=True)


def print_plain(line: str) -> None:
    print(_printable(line), flush=True)


def complain(message: str) -> None:
    """One line on standard error."""
    print(f"handmorra: {_printable(message)}", file=sys.stderr, flush=True)


def _printable(text: str) -> str:
    """A file's name or contents cannot smuggle control codes to the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)
