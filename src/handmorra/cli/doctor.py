"""`handmorra doctor`: what works, what does not, and the remedy.

A *check* reads the packages' files and imports none of them, as any may be broken. A *probe* loads
libraries or opens devices in a process of its own, so that a crash or a hang is only a finding.
"""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TYPE_CHECKING

from handmorra.cli.output import print_plain
from handmorra.devices import libraries
from handmorra.devices.libraries import DOCTOR_KNOWS, MEDIAPIPE_REMEDY, PINNED_MEDIAPIPE, version_of
from handmorra.devices.native_log import CHATTER, without_paths
from handmorra.errors import HandmorraError, cause_of
from handmorra.storage import crash_report, home

if TYPE_CHECKING:
    from handmorra.devices.camera.webcam import Camera

OPENCV = "opencv-contrib-python"
PYGAME = "pygame-ce"

# On an older macOS, pip would otherwise build OpenCV from source.
_PIP = "pip install --prefer-binary"
_REPORTED = ("handmorra", "numpy", "scipy", "pillow", "cv2-enumerate-cameras")
# Each of these writes to the same `cv2` or `pygame` folder.
_OPENCVS = (OPENCV, "opencv-contrib-python-headless", "opencv-python", "opencv-python-headless")
_PYGAMES = (PYGAME, "pygame")
# On macOS, the builds from 4.13 to 5.0 bring an SDL of their own, beside pygame's.
_OPENCV_WITHOUT_SDL = f"{OPENCV}!=4.13.*,!=4.14.*,!=5.0.*"
# The systems and processors that the pinned MediaPipe has no wheel for, and the way round.
_UNSUPPORTED = {
    ("darwin", "x86_64"): ("Intel Macs", "On Apple silicon, use an arm64 Python."),
    ("linux", "aarch64"): ("Linux on Arm", ""),
    ("win32", "arm64"): ("Windows on Arm", "An x86-64 Python may work, under emulation."),
    ("win32", "win32"): ("32-bit Python", "Install a 64-bit Python."),
}
# The oldest macOS that MediaPipe's library says it is built for, although its wheel says 11.
OLDEST_MACOS = (15, 5)


# With a warning the game can be played, with something missing. A check is skipped if another
# finding stood in its way.
OK, WARNING, PROBLEM, SKIPPED = "ok", "warning", "problem", "skipped"
# One of those grades, and what was found. If that is wrong, the remedy follows.
Finding = tuple[str, str]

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


def reinstall(requirement: str) -> str:
    return f"Run '{_PIP} --force-reinstall {requirement}'."


def check_install(system: str = sys.platform) -> dict[str, Finding]:
    # On Windows, `machine` names the processor even under emulation. Wheels go by Python's build.
    build = sysconfig.get_platform().removeprefix("win-")
    machine = build if sys.platform == "win32" else platform.machine()
    versions = (f"{name} {version_of(name) or 'missing'}" for name in _REPORTED)
    return {
        "Versions": (OK, ", ".join(versions)),
        "System": check_system(system, machine, platform.mac_ver()[0]),
        "MediaPipe": _check_mediapipe(),
        "OpenCV": _check_opencv(system),
        "pygame": _check_alone(_PYGAMES),
    }


def check_system(system: str, machine: str, macos: str = "") -> Finding:
    text = f"Python {platform.python_version()} on {system} {macos or platform.release()} {machine}"
    if (system, machine) in _UNSUPPORTED:
        kind, remedy = _UNSUPPORTED[system, machine]
        cause = f"MediaPipe is not built for {kind}, so no hand can be read."
        return PROBLEM, f"{text}. {cause} {remedy}".strip()
    if macos and tuple(map(int, macos.split(".")[:2])) < OLDEST_MACOS:
        cause = f"MediaPipe is built for macOS 15.5 or later, and may not load on {macos}."
        return WARNING, f"{text}. {cause} If Model fails, update macOS."
    return OK, text


def _check_mediapipe() -> Finding:
    version = version_of("mediapipe")
    if version == PINNED_MEDIAPIPE:
        return OK, f"mediapipe {version}"
    if version is None:
        return PROBLEM, f"mediapipe is not installed. {MEDIAPIPE_REMEDY}"
    risk = "Later releases send usage metrics to Google, and earlier ones may not work."
    return PROBLEM, f"mediapipe {version} is installed. {risk} {MEDIAPIPE_REMEDY}"


def _check_opencv(system: str) -> Finding:
    grade, text = _check_alone(_OPENCVS)
    spec = PathFinder.find_spec("cv2")
    if grade == OK and system == "darwin" and spec and spec.origin:
        for library in Path(spec.origin).parent.rglob("libSDL*"):
            clash = f"It brings {library.name}, which clashes with pygame's SDL."
            return PROBLEM, f"{text}. {clash} Run: {_PIP} '{_OPENCV_WITHOUT_SDL}'"
    return grade, text


def _check_alone(rivals: tuple[str, ...]) -> Finding:
    """The first of the rivals should be installed, and no other."""
    wanted = rivals[0]
    found = {name: version for name in rivals if (version := version_of(name))}
    listed = " and ".join(f"{name} {version}" for name, version in found.items())
    if list(found) == [wanted]:
        return OK, f"{listed} is installed"
    if not found:
        return PROBLEM, f"It is not installed. Run '{_PIP} {wanted}'."
    # Removing only the intruder would take the shared files with it.
    remedy = f"Run 'pip uninstall {' '.join(found)}', then '{_PIP} {wanted}'."
    if len(found) > 1:
        return PROBLEM, f"{listed} clash: they share their files. {remedy}"
    return WARNING, f"{listed} stands in for {wanted}. {remedy}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and exits with 0 whatever it finds."


def run(args: argparse.Namespace) -> int:
    grades = []
    for topic, (grade, text) in _findings():
        # Lines are not wrapped, so that a remedy can be copied.
        first, *rest = without_paths(text).splitlines()
        print_plain(f"{grade:<8} {topic:<11} {first}")
        for line in rest:
            print_plain(f"    {line}")
        grades.append(grade)
    counts = f"Problems: {grades.count(PROBLEM)}. Warnings: {grades.count(WARNING)}."
    print_plain("")
    print_plain("All is well." if set(grades) == {OK} else counts)
    print_plain("You can paste this report as it is: it holds no name or path of yours.")
    return 0


def _findings() -> Iterator[tuple[str, Finding]]:
    from handmorra.cli.doctor import PROBES, run_apart

    install = check_install()
    yield from install.items()
    for topic in PROBES:
        # Merely loading another release could open a connection.
        if topic == "Model" and install["MediaPipe"][0] != OK:
            yield topic, (SKIPPED, "It needs the right MediaPipe.")
        else:
            yield from ((topic, finding) for finding in run_apart(topic))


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
    from handmorra.devices.frame import load_opencv

    load_opencv()
    works = False
    for listing in [it.without_owner() for it in best_first(list_cameras())] or [ListedCamera(0)]:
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
    too_slow = "That is too slow for quick throws. Add light, or play with --trigger hold."
    flaws = {
        camera.warning or "It sees no colour.": camera.warning or not camera.is_colour,
        too_slow: round(camera.fps) < SLOW_FPS,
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

    # A profile's file bears its player's name, and an inner key may be their game's or sign's.
    path = re.compile(rf"(?i){re.escape(str(home()))}.*\.json")
    for name, problems in (
        ("settings.json", [settings_problem()]),
        ("a profile", profile_problems()),
    ):
        for problem in filter(None, problems):
            yield WARNING, path.sub(name, re.sub(r"(replaced: ).(\w+).*", r"\1'\2'…", problem))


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
        cause = libraries.first_line(error)
        # Every other library loads numpy, and fails with it.
        suspect = "numpy" if "numpy" in str(error).lower() else suspect
        remedy = libraries.system_remedy(cause) or reinstall(suspect)
        yield PROBLEM, f"A library failed ({cause}). {remedy}"


if __name__ == "__main__":
    for finding in run_here(sys.argv[1]):
        print(f"\n{_MARK}{json.dumps(finding)}", flush=True)
