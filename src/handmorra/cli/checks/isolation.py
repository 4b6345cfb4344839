"""Running a probe in another process, so that a library's crash or hang is only a finding."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import astuple

from handmorra.cli.checks import Finding, Grade
from handmorra.cli.checks.install import OPENCV, PYGAME, reinstall
from handmorra.cli.checks.probes import PROBES
from handmorra.devices.libraries import DOCTOR_KNOWS, PINNED_MEDIAPIPE, first_line, system_remedy
from handmorra.devices.native_log import CHATTER
from handmorra.errors import HandmorraError

# Seconds: enough for a few cameras that each take half a minute to open.
PROBE_LIMIT = 120.0

# Lines of a crashed probe's output that the report quotes.
_LAST_WORDS = 10
# Libraries print to standard output too. This marks the lines that are ours.
_MARK = "finding:"
# What to install again when a probe fails for no reason that it can name.
_SUSPECTS = {
    "Model": f"mediapipe=={PINNED_MEDIAPIPE} {OPENCV}",
    "Camera": OPENCV,
    "Display": PYGAME,
    "Sound": PYGAME,
    "Microphone": PYGAME,
    "Folder": "numpy platformdirs",
    "Crash": "platformdirs",
}


def run_apart(topic: str, limit: float = PROBE_LIMIT) -> Iterator[Finding]:
    """The probe's findings and, if it did not end well, one that says so."""
    failure = None
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, topic],
            # It must find the very libraries that this process would.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=limit,
        )
        output = done.stdout
        if done.returncode:
            said = [line for line in done.stderr.splitlines() if not CHATTER.match(line)]
            failure = f"The check crashed (status {done.returncode}). {reinstall(_SUSPECTS[topic])}"
            failure = b"\n".join([failure.encode(), *said[-_LAST_WORDS:]]).decode(errors="replace")
    except subprocess.TimeoutExpired as error:
        output = error.stdout or b""
        failure = f"The check hung for {limit:g} s. Plug the device in again, or restart."
    for line in output.decode(errors="replace").splitlines():
        if line.startswith(_MARK):
            grade, subject, text = json.loads(line.removeprefix(_MARK))
            yield Finding(Grade(grade), subject, text)
    if failure:
        yield Finding(Grade.PROBLEM, topic, failure)


def run_here(topic: str) -> Iterator[Finding]:
    try:
        yield from PROBES[topic]()
    except Exception as error:  # A broken install can raise anything.
        yield Finding(Grade.PROBLEM, topic, _explain(topic, error))


def _explain(topic: str, error: Exception) -> str:
    if isinstance(error, HandmorraError):
        return str(error).replace(DOCTOR_KNOWS, reinstall(OPENCV))
    cause = first_line(error)
    # Every other library loads numpy, and fails with it.
    suspect = "numpy" if "numpy" in str(error).lower() else _SUSPECTS[topic]
    return f"A library failed ({cause}). {system_remedy(cause) or reinstall(suspect)}"


if __name__ == "__main__":
    for finding in run_here(sys.argv[1]):
        print(f"\n{_MARK}{json.dumps(astuple(finding))}", flush=True)
