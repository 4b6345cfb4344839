import os
import subprocess
import sys
import tomllib
from contextlib import AbstractContextManager, closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from handmorra.cli import doctor
from handmorra.cli.doctor import run_apart, run_here
from handmorra.devices.camera.listing import ListedCamera
from handmorra.devices.camera.webcam import Camera
from handmorra.devices.libraries import PINNED_MEDIAPIPE, refuse_later_mediapipe
from handmorra.errors import HandmorraError


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder that comes first on the path, for make-believe packages."""
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    return folder


def pretend(site, name, version):
    (folder := site / f"{name.replace('-', '_')}-{version}.dist-info").mkdir()
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")


def complaints(findings):
    return [text for grade, text in findings if grade != "ok"]


def test_it_runs_with_every_library_broken(site):
    failures = {
        "cv2": "raise ImportError('libGL.so.1: cannot open shared object file')",
        "pygame": "import os; os.write(2, b'illegal instruction'); os._exit(139)",
        "mediapipe": "raise RuntimeError('broken')",
        "rich": "raise ImportError('gone')",
    }
    for name, source in failures.items():
        (site / f"{name}.py").write_text(source)
    done = subprocess.run(
        [sys.executable, "-m", "handmorra", "doctor"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    lines = {line.split()[1]: line for line in done.stdout.splitlines() if line}
    assert "apt install libgl1" in lines["Camera"]
    assert "apt install libgl1" in lines["Model"]
    assert "crashed (status 139). Run 'pip install --prefer-binary --force" in lines["Sound"]
    assert "can be written" in done.stdout and "    illegal instruction" in done.stdout


def test_the_report_has_versions_and_the_last_crash_but_no_name_or_path(site, home, run):
    for name in ("cv2", "pygame"):
        (site / f"{name}.py").write_text("raise ImportError(f'{__file__}: bad header')")
    (home / "profiles").mkdir(parents=True)
    (home / "profiles" / "Ada Byron.json").write_text('{"version": 2, "delay": 9}')
    (home / "profiles" / "a.json Ada.json").write_text('{"version": 2, "fits": {"Ada\'s": 1}}')
    (home / "settings.json").write_text('{"version": 2, "profiles": ["Ada/"]}')
    (home / "last-crash.txt").write_text("2026-01-02 10:00\nFatal Python error: Aborted\n")
    report = run("doctor").out
    for words in (
        "handmorra 1.",
        "bad header",
        "In a profile, a wrong value was replaced: 'delay'",
        "    Fatal Python error",
    ):
        assert words in report
    assert "Ada" not in report and home.parent.name not in report


@pytest.mark.parametrize(
    ("name", "model"),
    [("Ada Camera", "iPhone14,2"), ("Adas' Pixel", ""), ("Pixel di Ada (virtuale)", "Ada")],
)
def test_a_camera_is_reported_without_its_owner(name, model):
    camera = ListedCamera(0, name, model)
    told = camera.without_owner()
    assert "Ada" not in repr(told)
    assert (told.is_phone, told.is_virtual) == (camera.is_phone, camera.is_virtual)


def test_a_broken_numpy_is_not_blamed_on_opencv(site):
    (site / "numpy.py").write_text("raise ImportError('numpy failed to load')")
    assert "--force-reinstall numpy'" in complaints(run_apart("Camera"))[0]


def test_a_probe_that_hangs_is_a_finding(site):
    (site / "pygame.py").write_text("import time; time.sleep(60)")
    assert "hung" in complaints(run_apart("Sound", limit=0.2))[0]


def test_another_mediapipe_is_named_and_never_loaded(site, run):
    pretend(site, "mediapipe", "0.10.99")
    (site / "mediapipe.py").write_text(f"open({str(site / 'loaded')!r}, 'w')")
    ran = run("doctor")
    assert ran.status == 0
    assert "mediapipe 0.10.99 is installed" in ran.out
    assert "pip install mediapipe==0.10.32" in ran.out
    assert "can be written" in ran.out and not (site / "loaded").exists()


@pytest.mark.parametrize("version", ["0.10.35", "0.11.0rc1", "1.0"])
def test_the_game_refuses_a_later_mediapipe(site, version):
    refuse_later_mediapipe()
    pretend(site, "mediapipe", version)
    with pytest.raises(HandmorraError, match="usage metrics"):
        refuse_later_mediapipe()


def test_it_agrees_with_the_projects_requirements():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert f"mediapipe=={PINNED_MEDIAPIPE}" in project["project"]["dependencies"]
    assert complaints(doctor.check_install().values()) == []


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("opencv-python-headless", "opencv-contrib-python"), ("pygame", "pygame-ce")],
)
def test_clashing_installs(site, name, wanted):
    pretend(site, name, "1.0")
    (text,) = complaints(doctor.check_install().values())
    assert f"'pip uninstall {wanted} {name}', then 'pip install --prefer-binary {wanted}'" in text


def test_opencvs_own_sdl_matters_only_on_macos(site):
    (libraries := site / "cv2" / ".dylibs").mkdir(parents=True)
    (site / "cv2" / "__init__.py").touch()
    assert not any("SDL" in text for text in complaints(doctor.check_install("darwin").values()))
    (libraries / "libSDL2-2.0.0.dylib").touch()
    assert any("SDL" in text for text in complaints(doctor.check_install("darwin").values()))
    assert not any("SDL" in text for text in complaints(doctor.check_install("win32").values()))


def test_a_system_without_mediapipe():
    assert "Intel Macs" in doctor.check_system("darwin", "x86_64")[1]
    assert "Windows on Arm" in doctor.check_system("win32", "arm64")[1]


@pytest.mark.parametrize(
    ("macos", "grade"), [("14.7.1", "warning"), ("15.4", "warning"), ("15.5", "ok"), ("26.0", "ok")]
)
def test_a_macos_older_than_mediapipes_library(macos, grade):
    assert doctor.check_system("darwin", "arm64", macos)[0] == grade


@pytest.mark.parametrize(
    ("fps", "light", "words"),
    [(30, 0.5, ""), (5, 0.5, "too slow"), (30, 0.05, "too dark"), (30, 0.97, "too bright")],
)
def test_a_camera_is_reported_with_its_rate_and_light(fps, light, words):
    """It gives frames far faster than they are read, so the rate must not depend on the reader."""
    now, noise = [0.0], np.random.default_rng(1)

    def read():
        now[0] += 1 / fps
        pixels = np.array([-4, 0, 4]) + 255 * light + noise.integers(-1, 2, (48, 64, 3))
        return True, pixels.astype(np.uint8)

    capture = SimpleNamespace(isOpened=lambda: True, read=read, release=lambda: None)
    camera = Camera(2, lambda _: capture, lambda: now[0], [ListedCamera(2, "Desk")])
    with closing(camera.start()):
        grade, text = doctor.judge_camera(camera)
    assert f"Camera 2 (Desk) gives 64 x 48 at {fps} fps, and sees {light:.0%}" in text
    assert words in text and (grade == "ok") == (not words)


def test_a_broken_camera_is_not_listed_as_working(monkeypatch):
    closed = SimpleNamespace(isOpened=lambda: False, release=lambda: None)
    monkeypatch.setattr(
        "handmorra.devices.camera.listing.CaptureOpener.__call__", lambda *_: closed
    )
    *broken, none = complaints(doctor.probe_cameras())
    assert "did not open" in broken[0] and "--input mouse" in none


def test_the_model_runs():
    assert [grade for grade, _ in run_here("Model")] == ["ok"]


@pytest.mark.parametrize("topic", ["Display", "Sound"])
def test_sdls_stand_ins_do_not_pass_for_devices(topic):
    (text,) = complaints(run_apart(topic))
    assert "dummy" in text


@pytest.mark.parametrize(("level", "grade"), [(0.0, "warning"), (0.001, "ok")])
def test_a_muted_microphone(monkeypatch, level, grade):
    class Microphone(AbstractContextManager):
        def read(self):
            return [(0.0, np.full(99, level))]

        def __exit__(self, *_):
            pass

    monkeypatch.setattr(doctor, "LISTENING", 0)
    monkeypatch.setattr("handmorra.devices.microphone.Microphone", Microphone)
    assert [found for found, _ in doctor.probe_microphone()] == [grade]


def test_the_folder_is_checked_and_left_as_it_is(home):
    assert complaints(run_here("Folder")) == []
    assert not home.exists()
    (home / "profiles").mkdir(parents=True)
    (home / "profiles" / "ann.json").write_text("{")
    (home / "settings.json").write_text('{"version": 99}')
    newer, damaged = complaints(run_here("Folder"))
    assert "Upgrade" in newer
    assert "a profile is damaged" in damaged
    assert (home / "profiles" / "ann.json").read_text() == "{"


def test_a_folder_that_cannot_be_written(home):
    home.touch()
    assert "HANDMORRA_HOME" in complaints(run_here("Folder"))[0]
