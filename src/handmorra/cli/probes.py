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
from typing import TYPE_CHECKING

from handmorra.cli.doctor import OK, OPENCV, PROBLEM, PYGAME, WARNING, Finding, reinstall
from handmorra.devices.libraries import DOCTOR_KNOWS, PINNED_MEDIAPIPE, first_line, system_remedy
from handmorra.devices.native_log import CHATTER
from handmorra.errors import HandmorraError, cause_of
from handmorra.storage import crash_report, home

if TYPE_CHECKING:
    from handmorra.devices.camera.webcam import Camera

# Frames a second. Below this a shape that forms in 0.15 s gets two frames at most.
SLOW_FPS = 15.0
# Mean brightness, 0 to 1, above which fingers are lost in the glare.
GLARE = 0.9
TIMED_FRAMES = 15
# Seconds for which a camera is timed, and a microphone listened to.
WATCHING, LISTENING = 1.5, 0.7
# Bytes: room for some hours of recordings.
LOW_SPACE = 100 * 2**20

# Seconds: enough for a few cameras that each take half a minute to open.
PROBE_LIMIT = 120.0

# Lines of a crashed probe's output that the report quotes.
_LAST_WORDS = 10
# Libraries print to standard output too. This marks the lines that are ours.
_MARK = "finding:"


def probe_model() -> Iterator[Finding]:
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
    yield OK, f"The hand model searches an empty picture at {fps:.0f} fps"


def probe_cameras() -> Iterator[Finding]:
    """One at a time, since two cameras on one USB bus can starve each other."""
    from handmorra.devices.camera.listing import ListedCamera, best_first, list_cameras
    from handmorra.devices.camera.webcam import Camera
    from handmorra.devices.opencv import load_opencv

    load_opencv()
    works = False
    for listing in best_first([it.without_owner() for it in list_cameras()]) or [ListedCamera(0)]:
        with closing(Camera(listing.number, listed=[listing]).start()) as camera:
            yield judge_camera(camera)
            works |= not camera.trouble
        camera.join()
    if not works:
        yield PROBLEM, "No camera gives frames. Mend one, or play with --input mouse."


def judge_camera(camera: "Camera") -> Finding:
    from handmorra.devices.camera.choice import appraise
    from handmorra.devices.frame import light_of
    from handmorra.hands.advice import DIM

    if not (appraisal := appraise(camera, WATCHING)):
        return WARNING, str(camera.trouble)
    _, pixels = appraisal
    (height, width), light = pixels.shape[:2], light_of(pixels)
    rate = f"{width} x {height} at {camera.fps:.0f} fps"
    text = f"Camera {camera.listing} gives {rate}, and sees {light:.0%} brightness"
    flaws = {
        camera.warning or "It sees no colour.": camera.warning or not camera.is_colour,
        "That is too slow for quick throws. Add light, or play with --trigger hold.": (
            round(camera.fps) < SLOW_FPS
        ),
        "That is too dark. Light your hand from the front.": light < DIM,
        "That is too bright. Turn it away from the window or lamp.": light > GLARE,
    }
    found = " ".join(flaw for flaw, holds in flaws.items() if holds)
    return (WARNING, f"{text}. {found}") if found else (OK, text)


def probe_display() -> Iterator[Finding]:
    from handmorra.ui.display import describe_display

    try:
        yield OK, describe_display()
    except HandmorraError as error:
        yield PROBLEM, f"{error} Run it on a desktop, or use --headless."


def probe_sound() -> Iterator[Finding]:
    from handmorra.ui.display import describe_sound

    try:
        yield OK, describe_sound()
    except HandmorraError as error:
        yield WARNING, f"{error} Plug in speakers or headphones, or follow the beat on the screen."


def probe_microphone() -> Iterator[Finding]:
    from handmorra.devices.microphone import Microphone

    try:
        with Microphone() as microphone:
            time.sleep(LISTENING)
            chunks = microphone.read()
    except HandmorraError as error:
        yield WARNING, str(error)
        return
    # Exact zeros come from a microphone that is muted or forbidden, or that suppresses noise.
    silent = (
        "It gave only silence. Run this again, and speak meanwhile. If it stays silent, unmute "
        "it, allow it in the system's privacy settings, or call by key."
    )
    yield (OK, "It gives sound") if any(it.any() for _, it in chunks) else (WARNING, silent)


def probe_folder() -> Iterator[Finding]:
    try:
        # Looking must not create the folder.
        nearest = next(path for path in (home(), *home().parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"handmorra")
        if (free := shutil.disk_usage(nearest).free) < LOW_SPACE:
            yield WARNING, f"Your folder has only {free >> 20} MB free. Free some space."
        else:
            yield OK, "Your folder can be written"
    except OSError as error:
        remedy = "Mend that, or set HANDMORRA_HOME to another folder."
        yield PROBLEM, f"Your folder cannot be written ({cause_of(error)}). {remedy}"

    from handmorra.storage.profiles import profile_problems
    from handmorra.storage.settings import settings_problem

    # A profile's file bears its player's name.
    path = re.compile(rf"(?i){re.escape(str(home()))}.*?\.json")
    if problem := settings_problem():
        yield WARNING, path.sub("settings.json", problem)
    for problem in profile_problems():
        yield WARNING, path.sub("a profile", problem)


def probe_crash() -> Iterator[Finding]:
    try:
        yield WARNING, f"The last was on {crash_report().read_text('utf-8', 'replace')}"
    except OSError:
        yield OK, "None is on record"


# By topic, in the report's order: the probe, and what to install again if it fails for no reason
# that it can name.
PROBES: dict[str, tuple[Callable[[], Iterator[Finding]], str]] = {
    "Model": (probe_model, f"mediapipe=={PINNED_MEDIAPIPE} {OPENCV}"),
    "Camera": (probe_cameras, OPENCV),
    "Display": (probe_display, PYGAME),
    "Sound": (probe_sound, PYGAME),
    "Microphone": (probe_microphone, PYGAME),
    "Folder": (probe_folder, "numpy platformdirs"),
    "Crash": (probe_crash, "platformdirs"),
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
            failure = f"The check crashed (status {done.returncode}). {reinstall(PROBES[topic][1])}"
            failure = b"\n".join([failure.encode(), *said[-_LAST_WORDS:]]).decode(errors="replace")
    except subprocess.TimeoutExpired as error:
        output = error.stdout or b""
        failure = f"The check hung for {limit:g} s. Plug the device in again, or restart."
    yield from map(json.loads, re.findall(f"(?m)^{_MARK}(.*)", output.decode(errors="replace")))
    if failure:
        yield PROBLEM, failure


def run_here(topic: str) -> Iterator[Finding]:
    probe, suspect = PROBES[topic]
    try:
        yield from probe()
    except HandmorraError as error:
        yield PROBLEM, str(error).replace(DOCTOR_KNOWS, reinstall(OPENCV))
    except Exception as error:  # A broken install can raise anything.
        cause = first_line(error)
        # Every other library loads numpy, and fails with it.
        suspect = "numpy" if "numpy" in str(error).lower() else suspect
        yield PROBLEM, f"A library failed ({cause}). {system_remedy(cause) or reinstall(suspect)}"


if __name__ == "__main__":
    for finding in run_here(sys.argv[1]):
        print(f"\n{_MARK}{json.dumps(finding)}", flush=True)
