"""Keep the chatter of native libraries off the terminal, and keep what a crash says.

MediaPipe writes to file descriptor 2 whatever the environment says. The command line points that
descriptor at a pipe, once and for good, and a relay passes on all but the chatter. The relay is
this file, run as a small process, so it outlives a crash. The descriptor is never put back or
closed: on Windows a library keeps the handle that it found as it loaded, and would write into
whichever file got that handle next. A program that imports the game is left alone.
"""

import atexit
import faulthandler
import os
import re
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType

STDERR = 2
# Abseil's information and warning lines, and TensorFlow Lite's.
CHATTER = re.compile(rb"[IW]\d{4} [\d:.]+ +\d+ |INFO: |WARNING: (All log|Logging before)")
# What faulthandler writes. On Windows it also reports faults that a driver then handles.
_FAULT = re.compile(rb"(?:Fatal Python error|Windows fatal exception): (.*)")
_STACKS = re.compile(rb'Stack \(|Current thread|  File "|  <no Python|Extension modules|\s*$')
# Seconds that the end of the process waits for the last lines to be passed on.
DRAIN_LIMIT = 1.0
# The last lines that a crash report holds: a message, and the stack that it came from.
KEPT_LINES = 60
# Marks go through the pipe itself, so that they keep their place among the lines.
_HUSH, _UNHUSH, _FAILED, _ENDED = b"hush", b"unhush", b"failed", b"ended"
_diverted = threading.Event()


def divert_native_log(crash_report: Path) -> None:
    """Only the owner of the process may call this. Python's own standard error is not filtered."""
    if _diverted.is_set() or os.environ.get("HANDMORRA_NATIVE_LOG") or sys.stderr is None:
        return
    reading, writing = os.pipe()
    relay = subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, crash_report],
        stdin=reading,
        stdout=subprocess.DEVNULL,
        # Ctrl-C must not reach it.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    # On Windows, a console stream whose descriptor has become a pipe refuses to write.
    sys.stderr = os.fdopen(os.dup(STDERR), "w", 1, sys.stderr.encoding, "replace", closefd=False)
    os.dup2(writing, STDERR)
    os.close(writing)
    os.close(reading)
    _diverted.set()
    faulthandler.enable(STDERR, all_threads=False)
    sys.excepthook = _report_exception

    @atexit.register
    def drain() -> None:
        _mark(_ENDED)
        with suppress(subprocess.TimeoutExpired):
            relay.wait(DRAIN_LIMIT)


@contextmanager
def hushed() -> Iterator[None]:
    """Drop every native line, for a call whose failure the game words itself."""
    _mark(_HUSH)
    try:
        yield
    finally:
        _mark(_UNHUSH)


def without_paths(text: str) -> str:
    """Of a file in a stack only its name is left, and of any other path nothing."""
    text = re.sub(r'File "[^"]*[\\/]', 'File "', text)
    if len(home := os.path.expanduser("~")) > 1:  # noqa: PTH111 (Path's raises if there is none)
        text = text.replace(home, "/home")
    # A folder's name may hold spaces, so a path runs to the last slash before a quote or a colon.
    return re.sub(r"""(?<![\w.)])(?:[A-Za-z]:)?[\\/]\w(?:[^'":\n]*[\\/])?[^\s'":]*""", "…", text)


def _report_exception(
    kind: type[BaseException], error: BaseException, stack: TracebackType | None
) -> None:
    sys.__excepthook__(kind, error, stack)
    if issubclass(kind, Exception):
        # The error's own words are left out, as they may quote a player's name.
        with hushed():
            os.write(STDERR, "".join([*traceback.format_tb(stack), kind.__name__]).encode())
        _mark(_FAILED)


def _mark(mark: bytes) -> None:
    if _diverted.is_set():
        with suppress(OSError):  # The relay may have been killed.
            os.write(STDERR, b"\0%b\n" % mark)


def _show(text: bytes) -> None:
    with suppress(OSError):  # The pipe must be emptied even if nobody reads.
        os.write(STDERR, text)


def _relay(crash_report: Path) -> None:
    kept: deque[bytes] = deque(maxlen=KEPT_LINES)
    hushes, fault = 0, b""
    for line in sys.stdin.buffer:
        text, _, mark = line.partition(b"\0")
        if text.strip() and not (CHATTER.match(text) or text.startswith(b"Extension modules")):
            kept.append(text.rstrip())
        if found := _FAULT.search(text):
            fault = found[1].strip()
        elif not (hushes or CHATTER.match(text) or (fault and _STACKS.match(text))):
            _show(text)
        hushes += mark.startswith(_HUSH) - mark.startswith(_UNHUSH)
        if mark.startswith(_FAILED):
            _save(crash_report, kept)
        if mark.startswith(_ENDED):
            return
    if fault:
        _save(crash_report, kept)
        _show(b"handmorra: The game crashed (%b). 'handmorra doctor' has the report.\n" % fault)


def _save(crash_report: Path, lines: deque[bytes]) -> None:
    text = without_paths(b"\n".join(lines).decode(errors="replace"))
    with suppress(OSError):
        crash_report.parent.mkdir(parents=True, exist_ok=True)
        crash_report.write_text(f"{time.strftime('%Y-%m-%d %H:%M')}\n{text}\n", encoding="utf-8")


if __name__ == "__main__":
    _relay(Path(sys.argv[1]))
