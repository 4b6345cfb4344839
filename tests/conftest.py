import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# A window in another process follows these. The `Driver` is given its language.
os.environ.update(LANG="C.UTF-8", LANGUAGE="en")

from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from handmorra.devices import configure_opencv
from handmorra.devices.native_log import CHATTER
from tests.support.chance import seed_system_chance

configure_opencv()  # Some tests import OpenCV themselves.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real photos, clips, traces and voices, which is not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data in ../shared/data is absent")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own profiles, settings or recordings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("HANDMORRA_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seed_system_chance(monkeypatch)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def records(self):
        import json

        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capfd):
    """Run `handmorra` in this process: `run("solve", "well", "--json").records`."""
    from handmorra.cli.main import main

    def run(*words, equipment=None):
        capfd.readouterr()
        status = main([str(word) for word in words], equipment)
        out, err = capfd.readouterr()
        # A real command diverts MediaPipe's log. Inside pytest's process it must not.
        lines = [line for line in err.splitlines(True) if not CHATTER.match(line.encode())]
        return Ran(status, out, "".join(lines))

    return run
