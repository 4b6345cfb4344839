"""`handmorra doctor`: what works, what does not, and the remedy.

The checks here read the packages' files and import none of them, as any may be broken.
"""

import argparse
import platform
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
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


class Grade(StrEnum):
    OK = "ok"
    # The game can be played, with something missing.
    WARNING = "warning"
    PROBLEM = "problem"
    # Another finding stood in the way.
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report."""

    grade: Grade
    topic: str
    # What was found and, if it is wrong, the remedy.
    text: str


def reinstall(requirement: str) -> str:
    return f"Run '{_PIP} --force-reinstall {requirement}'."


def check_install(system: str = sys.platform) -> Iterator[Finding]:
    # On Windows, `machine` names the processor even under emulation. Wheels go by Python's build.
    build = sysconfig.get_platform().removeprefix("win-")
    machine = build if sys.platform == "win32" else platform.machine()
    versions = (f"{name} {version_of(name) or 'missing'}" for name in _REPORTED)
    yield Finding(Grade.OK, "Versions", ", ".join(versions))
    yield check_system(system, machine, platform.mac_ver()[0])
    yield check_mediapipe()
    yield _check_opencv(system)
    yield _check_alone("pygame", _PYGAMES)


def check_system(system: str, machine: str, macos: str = "") -> Finding:
    text = f"Python {platform.python_version()} on {system} {macos or platform.release()} {machine}"
    if (system, machine) in _UNSUPPORTED:
        kind, remedy = _UNSUPPORTED[system, machine]
        text = f"{text}. MediaPipe is not built for {kind}, so no hand can be read. {remedy}"
        return Finding(Grade.PROBLEM, "System", text.strip())
    if macos and tuple(map(int, macos.split(".")[:2])) < OLDEST_MACOS:
        cause = f"MediaPipe is built for macOS 15.5 or later, and may not load on {macos}."
        return Finding(Grade.WARNING, "System", f"{text}. {cause} If Model fails, update macOS.")
    return Finding(Grade.OK, "System", text)


def check_mediapipe() -> Finding:
    version = version_of("mediapipe")
    if version == PINNED_MEDIAPIPE:
        return Finding(Grade.OK, "MediaPipe", f"mediapipe {version}")
    cause = (
        "mediapipe is not installed."
        if version is None
        else f"mediapipe {version} is installed, not {PINNED_MEDIAPIPE}. "
        "Later releases send usage metrics to Google, and earlier ones may not work."
    )
    return Finding(Grade.PROBLEM, "MediaPipe", f"{cause} {MEDIAPIPE_REMEDY}")


def _check_opencv(system: str) -> Finding:
    finding = _check_alone("OpenCV", _OPENCVS)
    if finding.grade is Grade.OK and system == "darwin" and (library := _sdl_in_opencv()):
        text = f"{OPENCV} {version_of(OPENCV)} brings {library}, which clashes with pygame's SDL."
        return Finding(Grade.PROBLEM, "OpenCV", f"{text} Run: {_PIP} '{_OPENCV_WITHOUT_SDL}'")
    return finding


def _sdl_in_opencv() -> str | None:
    spec = PathFinder.find_spec("cv2")
    folders = spec.submodule_search_locations if spec else None
    return next((it.name for folder in folders or () for it in Path(folder).rglob("libSDL*")), None)


def _check_alone(topic: str, rivals: tuple[str, ...]) -> Finding:
    """The first of the rivals should be installed, and no other."""
    wanted = rivals[0]
    found = {name: version for name in rivals if (version := version_of(name))}
    listed = " and ".join(f"{name} {version}" for name, version in found.items())
    if list(found) == [wanted]:
        return Finding(Grade.OK, topic, f"{listed} is installed")
    if not found:
        return Finding(Grade.PROBLEM, topic, f"It is not installed. Run '{_PIP} {wanted}'.")
    # Removing only the intruder would take the shared files with it.
    remedy = f"Run 'pip uninstall {' '.join(found)}', then '{_PIP} {wanted}'."
    if len(found) > 1:
        return Finding(Grade.PROBLEM, topic, f"{listed} clash: they share their files. {remedy}")
    return Finding(Grade.WARNING, topic, f"{listed} stands in for {wanted}. {remedy}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and exits with 0 whatever it finds."


def run(args: argparse.Namespace) -> int:
    grades = []
    for finding in _findings():
        # Lines are not wrapped, so that a remedy can be copied.
        first, *rest = without_paths(finding.text).splitlines()
        print_plain(f"{finding.grade:<8} {finding.topic:<11} {first}")
        for line in rest:
            print_plain(f"    {line}")
        grades.append(finding.grade)
    counts = [
        f"{count} {grade}{'s' * (count > 1)}"
        for grade in (Grade.PROBLEM, Grade.WARNING)
        if (count := grades.count(grade))
    ]
    print_plain("")
    print_plain(f"Found {' and '.join(counts)}." if counts else "All is well.")
    print_plain("You can paste this report as it is: it holds no name or path of yours.")
    return 0


def _findings() -> Iterator[Finding]:
    from handmorra.cli.probes import PROBES, run_apart

    yield from check_install()
    for topic in PROBES:
        # Merely loading another release could open a connection.
        if topic == "Model" and check_mediapipe().grade is not Grade.OK:
            yield Finding(Grade.SKIPPED, topic, "It needs the right MediaPipe.")
        else:
            yield from run_apart(topic)
