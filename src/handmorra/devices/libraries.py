"""The native libraries: which release is installed, what a failed import lacks, and SDL itself."""

import ctypes
import re
import sys
from functools import cache
from importlib.metadata import distributions

from handmorra.errors import HandmorraError

PINNED_MEDIAPIPE = "0.10.32"
MEDIAPIPE_REMEDY = f"Run 'pip install mediapipe=={PINNED_MEDIAPIPE}'."
# The last release that is known to send nothing.
_LAST_SILENT_MEDIAPIPE = (0, 10, 33)
DOCTOR_KNOWS = "Run 'handmorra doctor' for the remedy."

# What the Linux wheels expect of the system, and its package on Debian and on Fedora.
_PACKAGES = {
    "libGL": ("libgl1", "mesa-libGL"),
    "libglib-2.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0": ("libglib2.0-0", "glib2"),
    "libxcb": ("libxcb1", "libxcb"),
}


def version_of(name: str) -> str | None:
    """The version that an import would find."""
    found = next(iter(distributions(name=name)), None)
    try:
        return None if found is None else found.metadata["Version"] or "unknown"
    except (KeyError, OSError, TypeError, ValueError):  # An install that was interrupted
        return "unknown"


def refuse_later_mediapipe() -> None:
    """Call before importing it: another package's install can override our pin."""
    version = version_of("mediapipe") or ""
    if tuple(map(int, re.findall(r"\d+", version)[:3])) > _LAST_SILENT_MEDIAPIPE:
        cause = f"mediapipe {version} may send usage metrics, so it is not loaded."
        raise HandmorraError(f"{cause} {MEDIAPIPE_REMEDY}")


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]


def system_remedy(failure: str) -> str | None:
    for library, (debian, fedora) in _PACKAGES.items():
        if f"{library}.so" in failure:
            return (
                f"Install {library}: 'sudo apt install {debian}' on Debian or Ubuntu, "
                f"'sudo dnf install {fedora}' on Fedora."
            )
    if "DLL load failed" in failure:
        return "Install the Visual C++ Redistributable and, on Windows N, the Media Feature Pack."
    return None


@cache
def load_sdl() -> ctypes.CDLL:
    """The SDL library that pygame has loaded, for the few calls that pygame does not offer."""
    import pygame.base

    # Windows finds a loaded library by name. Elsewhere, a module's handle reaches what it links.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
