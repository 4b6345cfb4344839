"""Set up a private environment in `.venv`, then play or test.

python3 run.py            the menu (on Windows, `py run.py`)
python3 run.py play ...   any handmorra command
python3 run.py test ...   the tests, with any pytest arguments
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NO_MEDIAPIPE = {
    ("Darwin", "x86_64"): "Intel Macs",
    ("Linux", "aarch64"): "Linux on Arm",
    ("Windows", "win-arm64"): "Windows on Arm (an x86-64 Python may work there)",
    ("Windows", "win32"): "32-bit Python",
}
# What MediaPipe's library says it is built for, although its wheel says 11.
OLDEST_MACOS = (15, 5)


def refuse(message: str) -> None:
    print(f"handmorra: {message}", file=sys.stderr)
    sys.exit(2)


def check_system() -> None:
    # On Windows, `machine` names the processor even under emulation. Wheels go by Python's build.
    machine = sysconfig.get_platform() if platform.system() == "Windows" else platform.machine()
    if system := NO_MEDIAPIPE.get((platform.system(), machine)):
        refuse(f"MediaPipe has no build for {system}, so the game cannot be installed here.")
    macos = platform.mac_ver()[0]
    if macos and tuple(map(int, macos.split(".")[:2])) < OLDEST_MACOS:
        warning = f"MediaPipe is built for macOS 15.5 or later, and may not load on {macos}."
        print(f"handmorra: {warning} 'python3 run.py doctor' will tell.", file=sys.stderr)


def suitable_python() -> str:
    """This one, or else a newer one: `python3` is 3.9 on a stock Mac, whatever else is there."""
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    newer = (shutil.which(f"python3.{minor}") for minor in range(OLDEST_PYTHON[1], 20))
    found = next(filter(None, newer), "")
    if not found:
        refuse(
            f"This is Python {platform.python_version()}, and the game needs 3.11 or later. Get it "
            "from https://www.python.org/downloads/ or, on Ubuntu 22.04, by 'sudo apt install "
            "python3.11-venv'. Then run this again."
        )
    return found


def set_up(target: str) -> None:
    """Install `target`, unless this pyproject.toml has been installed from this folder before."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{target}"
    has_model = (ROOT / "models" / "hand_landmarker.task").exists()
    if PYTHON.exists() and has_model and stamp.exists() and stamp.read_text() == wanted:
        return
    python = suitable_python()
    check_system()
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
    if subprocess.call([python, "-m", "venv", str(ENVIRONMENT)], stdout=sys.stderr):
        remedy = f"sudo apt install {Path(python).resolve().name}-venv"
        refuse(f"Python could not make an environment. On Debian or Ubuntu, run '{remedy}'.")
    # On macOS 13 and 14, pip would otherwise build the newest OpenCV from source, in silence.
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--prefer-binary", "-e", target]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        refuse("The install failed, for the reason above. It needs to reach your package index.")
    stamp.write_text(wanted)


def main(words: list) -> int:  # A bare `list`, so that an old Python gets as far as a newer one.
    if words[:1] == ["test"]:
        set_up(".[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *words[1:]]
    else:
        set_up(".")
        command = [str(PYTHON), "-m", "handmorra", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the game too, which tidies up and exits.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
