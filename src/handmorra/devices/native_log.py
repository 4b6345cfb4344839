"""Keep the chatter of native libraries off the terminal, and keep what a crash says.

MediaPipe, ALSA and libtiff write to file descriptor 2 whatever the environment says, also of
failures that the game words itself. The command line points that descriptor at a pipe, once and
for good. A relay keeps the last lines, and shows them only if the game dies. The relay
is this file, run as a small process, so it outlives a crash. The descriptor is never put back or
closed: on Windows a library keeps the handle that it found as it loaded, and would write into
whichever file got that handle next. A program that imports the game is left alone.
"""

import atexit
import faulthandler
import os
import re
import subprocess
import sys
import time
import traceback
from collections import deque
from contextlib import suppress
from pathlib import Path
from types import TracebackType

STDERR = 2
# Abseil's information and warning lines, and TensorFlow Lite's.
CHATTER = re.compile(rb"[IW]\d{4} [\d:.]+ +\d+ |INFO: |WARNING: (All log|Logging before)")
# What faulthandler writes. On Windows it also reports faults that a driver then handles.
_FAULT = re.compile(rb"(?:Fatal Python error|Windows fatal exception): (.*)")
_STACKS = re.compile(rb'Stack \(|Current thread|Fatal Python|Windows fatal|  File "|  <no Python')
# A name may hold spaces and quotes, so a path runs past its last slash, and then to a quoted
# suffix, a colon, the end of a bracketed cause or the end of the line.
_PATH = re.compile(
    r"(?m)(?<![\w.)])(?:[A-Za-z]:)?[\\/]\w(?:(?:(?!: ).)*[\\/])?"
    r""".*?(?:\.\w+(?=['"](?!\w))|(?=['"]?(?:: |\)\. |$)))"""
)
# The last lines that a crash report holds: a message, and the stack that it came from.
KEPT_LINES = 60
# Tells the relay that the game has ended well, and the seconds for which it then waits for that.
_ENDED, ENDING_LIMIT = b"\0ended\n", 1.0


def divert_native_log(crash_report: Path) -> None:
    """Only the owner of the process may call this. Python's own standard error is not filtered."""
    if os.environ.get("HANDMORRA_NATIVE_LOG") or sys.stderr is not sys.__stderr__ or not sys.stderr:
        return
    relay = subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, crash_report],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        # Ctrl-C must not reach it.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert relay.stdin
    # On Windows, a console stream whose descriptor has become a pipe refuses to write.
    sys.stderr = os.fdopen(os.dup(STDERR), "w", 1, sys.stderr.encoding, "replace", closefd=False)
    os.dup2(relay.stdin.fileno(), STDERR)
    relay.stdin.close()
    # A descriptor of its own, as standard error goes to the terminal while a bot runs.
    faulthandler.enable(os.dup(STDERR), all_threads=False)

    def report(kind: type[BaseException], error: BaseException, at: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, at)
        if issubclass(kind, Exception):
            # The error's own words are left out, as they may quote a player's name.
            _save(crash_report, "".join([*traceback.format_tb(at), kind.__name__]))

    sys.excepthook = report

    @atexit.register
    def dismiss() -> None:
        with suppress(OSError, subprocess.TimeoutExpired):  # The relay may have been killed.
            os.write(STDERR, _ENDED)
            relay.wait(ENDING_LIMIT)


def without_paths(text: str) -> str:
    """Of a file in a stack only its name is left, and of any other path nothing."""
    text = re.sub(r'File "[^"]*[\\/]', 'File "', text)
    if len(home := os.path.expanduser("~")) > 1:  # noqa: PTH111 (Path's raises if there is none)
        text = text.replace(home, "/home")
    return _PATH.sub("…", text)


def _relay(crash_report: Path) -> None:
    kept: deque[bytes] = deque(maxlen=KEPT_LINES)
    for line in sys.stdin.buffer:
        if line.endswith(_ENDED):
            return
        if line.strip() and not (CHATTER.match(line) or line.startswith(b"Extension modules")):
            kept.append(line)
    said = b"".join(line for line in kept if not _STACKS.match(line))
    if faults := _FAULT.findall(b"".join(kept)):
        _save(crash_report, b"".join(kept).decode(errors="replace"))
        summary = b"handmorra: The game crashed (%b). 'handmorra doctor' has the report.\n"
        said += summary % faults[-1].strip()
    with suppress(OSError):
        os.write(STDERR, said)


def _save(crash_report: Path, text: str) -> None:
    # A file that is not ours, Python's or a library's, such as a bot, may bear its author's name.
    known = "|".join(
        map(re.escape, map(str, [Path(__file__).parents[1], Path(os.__file__).parent]))
    )
    text = re.sub(f'File "(?!{known}|<|.*-packages).*(", line \\d+).*', r'File "…\1', text)
    report = f"{time.strftime('%Y-%m-%d %H:%M')}\n{without_paths(text).rstrip()}\n"
    with suppress(OSError):
        crash_report.parent.mkdir(parents=True, exist_ok=True)
        crash_report.write_text(report, encoding="utf-8")


if __name__ == "__main__":
    _relay(Path(sys.argv[1]))
