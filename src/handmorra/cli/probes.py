"""The doctor's checks that load libraries and open devices.

Each runs in a process of its own, so that a library's crash or hang is only a finding.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import astuple
from typing import TYPE_CHECKING

from handmorra.cli.doctor import OPENCV, PYGAME, Finding, Grade, reinstall
from handmorra.devices.libraries import DOCTOR_KNOWS, PINNED_MEDIAPIPE, first_line, system_remedy
from handmorra.devices.native_log import CHATTER
from handmorra.errors import HandmorraError, cause_of

if TYPE_CHECKING:
    from handmorra.devices.camera.choice import Survey
    from handmorra.devices.microphone import Microphone

# Frames a second. Below this a shape that forms in 0.15 s gets two frames at most.
SLOW_FPS = 15.0
# Mean brightness, 0 to 1, above which fingers are lost in the glare.
GLARE = 0.9
TIMED_FRAMES = 15
# Seconds of sound to listen to.
LISTENING = 0.7
# Bytes: room for some hours of recordings.
LOW_SPACE = 100 * 2**20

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


def probe_cameras(survey: "Survey | None" = None) -> Iterator[Finding]:
    from handmorra.devices.camera.choice import survey_cameras
    from handmorra.devices.camera.faults import permission_advice
    from handmorra.devices.camera.listing import list_cameras
    from handmorra.devices.opencv import load_opencv

    load_opencv()
    survey = survey or survey_cameras([it.without_owner() for it in list_cameras()])
    for camera in survey.working:
        width, height = camera.size
        text = f"Camera {camera.listing} gives {width} x {height} at {camera.fps:.0f} fps"
        if camera.warning or not camera.is_colour:
            flaw = camera.warning or "It sees no colour. Prefer a colour camera."
            yield Finding(Grade.WARNING, "Camera", f"{text}. {flaw}")
            continue
        if round(camera.fps) < SLOW_FPS:
            remedy = "Add light, which shortens the exposure, or play with --trigger hold."
            yield Finding(Grade.WARNING, "Camera", f"{text}, too slow for quick throws. {remedy}")
        else:
            yield Finding(Grade.OK, "Camera", text)
        yield _judge_light(camera.listing.number, camera.light)
    for trouble in survey.troubles:
        yield Finding(Grade.WARNING, "Camera", trouble)
    if not survey.working:
        remedy = "Plug one in, close other programs that use it, or play with --input mouse."
        text = f"No camera gives frames. {remedy}{permission_advice()}"
        yield Finding(Grade.PROBLEM, "Camera", text)
        yield Finding(Grade.SKIPPED, "Light", "It needs a camera.")


def _judge_light(number: int, light: float) -> Finding:
    from handmorra.hands.advice import DIM

    text = f"Camera {number} sees {light:.0%} brightness"
    if light < DIM:
        return Finding(Grade.WARNING, "Light", f"{text}: too dark. Light your hand from the front.")
    if light > GLARE:
        remedy = "Turn it away from the window or lamp."
        return Finding(Grade.WARNING, "Light", f"{text}: too bright. {remedy}")
    return Finding(Grade.OK, "Light", text)


def probe_model() -> Iterator[Finding]:
    from handmorra.devices.opencv import load_opencv

    load_opencv()
    import numpy as np

    from handmorra.games import load_game
    from handmorra.hands.classify.reader import Reader
    from handmorra.tracking.tracker import Tracker

    with Tracker() as tracker:
        tracker.find(picture := np.full((480, 640, 3), 128, np.uint8))
        began = time.perf_counter()
        for frame in range(TIMED_FRAMES):
            tracker.track(picture, frame / 30)
        fps = TIMED_FRAMES / (time.perf_counter() - began)
    Reader(load_game("well"))
    yield Finding(Grade.OK, "Model", f"The hand model searches an empty picture at {fps:.0f} fps")


def probe_display() -> Iterator[Finding]:
    from handmorra.ui.display import describe_display

    try:
        yield Finding(Grade.OK, "Display", describe_display())
    except HandmorraError as error:
        yield Finding(Grade.PROBLEM, "Display", f"{error} Run it on a desktop, or use --headless.")


def probe_sound() -> Iterator[Finding]:
    from handmorra.ui.display import describe_sound

    try:
        yield Finding(Grade.OK, "Sound", describe_sound())
    except HandmorraError as error:
        remedy = "Plug in speakers or headphones, or follow the beat on the screen."
        yield Finding(Grade.WARNING, "Sound", f"{error} {remedy}")


def probe_microphone(
    open_microphone: "Callable[[], Microphone] | None" = None,
) -> Iterator[Finding]:
    from handmorra.devices.microphone import Microphone

    try:
        microphone = (open_microphone or Microphone)()
    except HandmorraError as error:
        yield Finding(Grade.WARNING, "Microphone", str(error))
        return
    with closing(microphone):
        time.sleep(LISTENING)
        chunks = microphone.read()
    # Exact zeros come from a microphone that is muted or forbidden, or that suppresses noise.
    if any(samples.any() for _, samples in chunks):
        yield Finding(Grade.OK, "Microphone", "It gives sound")
    else:
        remedy = (
            "Run this again, and speak meanwhile. If it stays silent, unmute it, allow it in "
            "the system's privacy settings, or call by key."
        )
        yield Finding(Grade.WARNING, "Microphone", f"It gave only silence. {remedy}")


def probe_folder() -> Iterator[Finding]:
    from handmorra.storage import home

    folder = home()
    try:
        # Looking must not create the folder.
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"handmorra")
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        remedy = "Mend that, or set HANDMORRA_HOME to another folder."
        text = f"Your folder cannot be written ({cause_of(error)}), so nothing is saved. {remedy}"
        yield Finding(Grade.PROBLEM, "Folder", text)
    else:
        if free < LOW_SPACE:
            text = f"Your folder has only {free // 2**20} MB free. Free some space on the disk."
            yield Finding(Grade.WARNING, "Folder", text)
        else:
            yield Finding(Grade.OK, "Folder", "Your folder can be written")

    from handmorra.storage.profiles import profile_problems
    from handmorra.storage.settings import settings_problem

    # A profile's file bears its player's name.
    path = re.compile(rf"(?i){re.escape(str(folder))}.*?\.json")
    if problem := settings_problem():
        yield Finding(Grade.WARNING, "Folder", path.sub("settings.json", problem))
    for problem in profile_problems():
        yield Finding(Grade.WARNING, "Folder", path.sub("a profile", problem))


def probe_crash() -> Iterator[Finding]:
    from handmorra.storage import crash_report

    try:
        report = crash_report().read_text(encoding="utf-8", errors="replace")
    except OSError:
        yield Finding(Grade.OK, "Crash", "None is on record")
    else:
        yield Finding(Grade.WARNING, "Crash", f"The last was on {report}")


# By topic, in the report's order.
PROBES: dict[str, Callable[[], Iterator[Finding]]] = {
    "Model": probe_model,
    "Camera": probe_cameras,
    "Display": probe_display,
    "Sound": probe_sound,
    "Microphone": probe_microphone,
    "Folder": probe_folder,
    "Crash": probe_crash,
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
