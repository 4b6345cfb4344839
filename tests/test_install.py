import platform
import runpy
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def check_system(monkeypatch):
    def check(system, machine, build="", macos=""):
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setattr(platform, "machine", lambda: machine)
        monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
        monkeypatch.setattr(sysconfig, "get_platform", lambda: build)
        runpy.run_path(str(ROOT / "run.py"))["check_system"]()

    return check


def test_windows_on_arm_is_refused_unless_python_is_emulated(check_system, capsys):
    check_system("Windows", "ARM64", "win-amd64")
    with pytest.raises(SystemExit):
        check_system("Windows", "ARM64", "win-arm64")
    assert "Windows on Arm" in capsys.readouterr().err


@pytest.mark.parametrize(("macos", "is_told"), [("13.6", True), ("15.5", False)])
def test_an_old_macos_is_told(check_system, capsys, macos, is_told):
    check_system("Darwin", "arm64", macos=macos)
    assert ("15.5 or later" in capsys.readouterr().err) == is_told


def test_an_old_python_finds_a_newer_one_or_says_where_to_get_it(monkeypatch, capsys):
    suitable_python = runpy.run_path(str(ROOT / "run.py"))["suitable_python"]
    monkeypatch.setitem(suitable_python.__globals__, "OLDEST_PYTHON", (4, 11))
    monkeypatch.setattr(shutil, "which", {"python3.13": "newer"}.get)
    assert suitable_python() == "newer"
    monkeypatch.setattr(shutil, "which", {}.get)
    with pytest.raises(SystemExit):
        suitable_python()
    assert "python.org/downloads" in capsys.readouterr().err


def test_the_install_builds_no_library_from_source(tmp_path, monkeypatch):
    set_up, commands = runpy.run_path(str(ROOT / "run.py"))["set_up"], []
    monkeypatch.setitem(set_up.__globals__, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command))
    set_up(".")
    assert "--prefer-binary" in commands[-1]


def test_macos_gets_no_opencv_that_holds_an_sdl():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (opencv,) = (
        it.specifier
        for it in map(Requirement, project["dependencies"])
        if it.name.startswith("opencv") and it.marker.evaluate({"sys_platform": "darwin"})
    )
    builds = ["4.12.0.88", "4.13.0.90", "4.13.0.92", "4.14.0.94", "5.0.0.93", "5.1.0.95"]
    assert list(opencv.filter(builds)) == ["4.12.0.88", "5.1.0.95"]


def test_the_build_hook_uses_the_index_that_uv_was_given():
    with_uv_index = runpy.run_path(str(ROOT / "hatch_build.py"))["with_uv_index"]
    given = {"UV_DEFAULT_INDEX": "ours=file:///a?b=c", "UV_INDEX": "x=file:///x file:///y"}
    passed = with_uv_index(given)
    assert passed["PIP_INDEX_URL"] == "file:///a?b=c"
    assert passed["PIP_EXTRA_INDEX_URL"] == "file:///x file:///y"
    assert with_uv_index(given | {"PIP_INDEX_URL": "file:///p"})["PIP_INDEX_URL"] == "file:///p"
    assert with_uv_index({}) == {}
