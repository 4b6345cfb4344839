"""Each test runs pytest in a project of its own, outside this one."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import handmorra

GOOD = Path(__file__).parents[1] / "recordings" / "poses-hold.jsonl.gz"
PLUGIN = "handmorra.api.pytest_plugin"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "build" / "deep").mkdir(parents=True)
    (tmp_path / "build" / "deep" / GOOD.name).write_bytes(GOOD.read_bytes())
    (tmp_path / "data.jsonl").write_text('{"not": "ours"}\n')
    return tmp_path


def pytest_in(folder, *words):
    source = str(Path(handmorra.__file__).parents[1])
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": source}
    command = [sys.executable, "-m", "pytest", "-q", "-p", PLUGIN, *words]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_each_recording_is_a_test_and_a_failure_says_what_was_read(project):
    first = handmorra.load_recording(GOOD).rounds[0]
    wrong = json.dumps({"expect": "scissors", "t": first.t}).encode()
    (project / "build" / "wrong.jsonl").write_bytes(gzip.decompress(GOOD.read_bytes()) + wrong)
    (project / "build" / "empty.jsonl").touch()
    ran = pytest_in(project, "--handmorra", "build")
    assert ran.returncode == 1 and "2 failed, 1 passed" in ran.stdout
    assert f"at {first.t:.2f} s, seat 0: expected scissors, read {first.moves[0]}." in ran.stdout
    assert "empty.jsonl is empty" in ran.stdout


def test_without_the_option_it_collects_nothing_and_loads_nothing_heavy(project):
    (project / "test_light.py").write_text(
        f"import sys\ndef test():\n    assert '{PLUGIN}' in sys.modules\n"
        "    assert not {'numpy', 'cv2', 'pygame', 'msgspec'} & set(sys.modules)"
    )
    ran = pytest_in(project, ".", "build")
    assert ran.returncode == 0 and "1 passed" in ran.stdout


def test_a_misspelt_folder_is_an_error(project):
    ran = pytest_in(project, "--handmorra", "biuld")
    assert ran.returncode == pytest.ExitCode.USAGE_ERROR and "biuld does not exist" in ran.stderr


def test_a_folder_with_no_recording_is_an_error(project):
    (project / "bare").mkdir()
    ran = pytest_in(project, "--handmorra", "bare")
    assert ran.returncode == pytest.ExitCode.USAGE_ERROR and "bare holds no" in ran.stderr
