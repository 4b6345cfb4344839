"""Checks of what is installed. They read the packages' metadata, and import none of them."""

import platform
import sys
from collections.abc import Iterator

from handmorra.cli.checks.finding import Finding, Grade
from handmorra.devices.libraries import MEDIAPIPE_REMEDY, PINNED_MEDIAPIPE, version_of

OPENCV = "opencv-contrib-python"
PYGAME = "pygame-ce"

# Each of these writes to the same `cv2` or `pygame` folder.
_OPENCVS = (OPENCV, "opencv-contrib-python-headless", "opencv-python", "opencv-python-headless")
_PYGAMES = (PYGAME, "pygame")
# On macOS these builds bring an SDL of their own, beside pygame's.
_OPENCVS_WITH_SDL = ("4.13.0.92", "5.0.0.93")
# The systems and processors that the pinned MediaPipe has no wheel for.
_UNSUPPORTED = {("darwin", "x86_64"): "Intel Macs", ("linux", "aarch64"): "Linux on Arm"}


def reinstall(requirement: str) -> str:
    return f"Run 'pip install --force-reinstall {requirement}'."


def check_install(system: str = sys.platform) -> Iterator[Finding]:
    yield check_system(system, platform.machine())
    yield check_mediapipe()
    yield _check_opencv(system)
    yield _check_alone("pygame", _PYGAMES)


def check_system(system: str, machine: str) -> Finding:
    text = f"Python {platform.python_version()} on {system} {machine}"
    if kind := _UNSUPPORTED.get((system, machine)):
        remedy = "On Apple silicon, use an arm64 Python." if system == "darwin" else ""
        text = f"{text}. MediaPipe is not built for {kind}, so no hand can be read. {remedy}"
        return Finding(Grade.PROBLEM, "System", text.strip())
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
    version = version_of(OPENCV)
    if finding.grade is Grade.OK and system == "darwin" and version in _OPENCVS_WITH_SDL:
        others = ",".join(f"!={bad}" for bad in _OPENCVS_WITH_SDL)
        text = f"{OPENCV} {version} has an SDL that clashes with pygame's."
        return Finding(Grade.PROBLEM, "OpenCV", f"{text} Run: pip install '{OPENCV}{others}'")
    return finding


def _check_alone(topic: str, rivals: tuple[str, ...]) -> Finding:
    """The first of the rivals should be installed, and no other."""
    wanted = rivals[0]
    found = {name: version for name in rivals if (version := version_of(name))}
    listed = " and ".join(f"{name} {version}" for name, version in found.items())
    if list(found) == [wanted]:
        return Finding(Grade.OK, topic, f"{listed} is installed")
    if not found:
        return Finding(Grade.PROBLEM, topic, f"It is not installed. Run 'pip install {wanted}'.")
    # Removing only the intruder would take the shared files with it.
    remedy = f"Run 'pip uninstall {' '.join(found)}', then 'pip install {wanted}'."
    if len(found) > 1:
        return Finding(Grade.PROBLEM, topic, f"{listed} clash: they share their files. {remedy}")
    return Finding(Grade.WARNING, topic, f"{listed} stands in for {wanted}. {remedy}")
