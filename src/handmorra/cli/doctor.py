"""`handmorra doctor`: what works, what does not, and the remedy.

The checks here read the packages' files and import none of them, as any may be broken.
"""

import argparse
import platform
import sys
import sysconfig
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from handmorra.cli.output import print_plain
from handmorra.devices.libraries import MEDIAPIPE_REMEDY, PINNED_MEDIAPIPE, version_of
from handmorra.devices.native_log import without_paths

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
    from handmorra.cli.probes import PROBES, run_apart

    install = check_install()
    yield from install.items()
    for topic in PROBES:
        # Merely loading another release could open a connection.
        if topic == "Model" and install["MediaPipe"][0] != OK:
            yield topic, (SKIPPED, "It needs the right MediaPipe.")
        else:
            yield from ((topic, finding) for finding in run_apart(topic))
