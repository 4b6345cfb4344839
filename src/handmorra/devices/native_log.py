"""Keep the chatter of native libraries off the terminal, and nothing else.

MediaPipe writes to file descriptor 2 whatever the environment says. The command line points that
descriptor at a pipe, once and for good, and a thread passes on all but the chatter. It is never
put back or closed: on Windows a library keeps the handle that it found as it loaded, and would
write into whichever file got that handle next. A program that imports the game is left alone.
"""

import atexit
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STDERR = 2
# Abseil's information and warning lines, and TensorFlow Lite's.
CHATTER = re.compile(rb"[IW]\d{4} [\d:.]+ +\d+ |INFO: |WARNING: (All log|Logging before)")
# Seconds that the end of the process waits for the last lines to be passed on.
DRAIN_LIMIT = 1.0
# Marks go through the pipe itself, so that they keep their place among the lines.
_HUSH, _UNHUSH, _DRAINED = b"hush", b"unhush", b"drained"
_diverted = threading.Event()


def divert_native_log() -> None:
    """Only the owner of the process may call this. Python's own standard error is not filtered."""
    if _diverted.is_set() or os.environ.get("HANDMORRA_NATIVE_LOG") or sys.stderr is None:
        return
    terminal = os.dup(STDERR)
    reading, writing = os.pipe()
    # On Windows, a console stream whose descriptor has become a pipe refuses to write.
    sys.stderr = os.fdopen(terminal, "w", 1, sys.stderr.encoding, "replace", closefd=False)
    os.dup2(writing, STDERR)
    os.close(writing)
    _diverted.set()
    drained = threading.Event()
    threading.Thread(
        target=_pass_on, args=(reading, terminal, drained), name="native log", daemon=True
    ).start()

    @atexit.register
    def drain() -> None:
        _mark(_DRAINED)
        drained.wait(DRAIN_LIMIT)


@contextmanager
def hushed() -> Iterator[None]:
    """Drop every native line, for a call whose failure the game words itself."""
    _mark(_HUSH)
    try:
        yield
    finally:
        _mark(_UNHUSH)


def _mark(mark: bytes) -> None:
    if _diverted.is_set():
        os.write(STDERR, b"\0%b\n" % mark)


def _pass_on(reading: int, terminal: int, drained: threading.Event) -> None:
    hushes = 0
    with os.fdopen(reading, "rb", closefd=False) as pipe:
        for line in pipe:
            text, _, mark = line.partition(b"\0")
            if not (hushes or CHATTER.match(text)):
                with suppress(OSError):  # The pipe must be emptied even if nobody reads.
                    os.write(terminal, text)
            hushes += mark.startswith(_HUSH) - mark.startswith(_UNHUSH)
            if mark.startswith(_DRAINED):
                drained.set()
