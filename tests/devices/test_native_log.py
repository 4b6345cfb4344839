import os
import subprocess
import sys
import zipfile

import cv2
import numpy as np
import pytest
from PIL import Image

from handmorra.devices.native_log import without_paths

CHATTER = b"W0000 00:00:1.5    89 feedback.cc:114] Disabling.\nINFO: Created a delegate.\n"
ERROR = b"E0000 00:00:1.5    89 graph.cc:8] It broke.\n"


def python(*words, **options):
    return subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, text=True, **options
    )


def run(code, **options):
    prelude = "import os, sys\nfrom handmorra.devices.native_log import *\n"
    prelude += "from handmorra.storage import crash_report\n"
    prelude += "def divert(): divert_native_log(crash_report())\n"
    return python("-c", prelude + code, **options)


def test_native_lines_are_dropped_and_pythons_own_are_not():
    done = run(f"divert(); os.write(2, {CHATTER + ERROR}); print('INFO: mine', file=sys.stderr)")
    assert done.stderr == "INFO: mine\n"


def test_a_library_that_ends_the_process_has_its_last_words_shown_after_any_flood(home):
    done = run(f"divert(); os.write(2, {CHATTER} * 9999 + {ERROR}); os._exit(1)")
    assert done.stderr == ERROR.decode() and not home.exists()


def test_a_native_crash_is_shown_and_kept_without_paths(home):
    message = f"F0000 00:00:1.5 89 graph.cc:8] Check failed in '{home}'\n".encode()
    done = run(
        f"divert(); os.write(2, {CHATTER + message}); import faulthandler as f; f._sigsegv()"
    )
    said, summary = done.stderr.splitlines()
    assert "Check failed" in said and "The game crashed" in summary
    report = (home / "last-crash.txt").read_text("utf-8")
    assert "Check failed" in report and "line 5 in <module>" in report
    assert home.parent.name not in report and "INFO" not in report


def test_a_native_crash_in_a_bot_is_kept_without_its_name(home, tmp_path):
    (tmp_path / "ada.py").write_text("import faulthandler\nfaulthandler._sigsegv()")
    done = python("-m", "handmorra", "simulate", 1, 1, 1, 1, "--opponent", "ada.py", cwd=tmp_path)
    report = (home / "last-crash.txt").read_text("utf-8")
    assert "The game crashed" in done.stderr
    assert '"…", line 2' in report and '"bots.py"' in report and "ada" not in report


def test_a_bug_is_kept_without_its_words_and_a_clean_end_is_not_kept(home):
    run(f"divert(); os.write(2, {ERROR})")
    assert not home.exists()
    assert run("divert(); {}['A' + 'da']").stderr.count("KeyError") == 1
    report = (home / "last-crash.txt").read_text("utf-8")
    assert "KeyError" in report and "Ada" not in report


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('File "/Users/Ada L/game/app.py", line 3', 'File "app.py", line 3'),
        (r"No 'C:\Users\Ada Byron\x.dll' (126)", "No '…' (126)"),
        ("/mnt/Ada O'Brien/x.so: bad header", "…: bad header"),
        ("It failed (in /mnt/James' things). Run this.", "It failed (in …). Run this."),
        (r"""No "D:\O'Brien\Ada O'Brien".""", 'No "…'),
        ("/mnt/ada/libGL.so.1: not found", "…: not found"),
        ("run 'sudo usermod -aG video $USER' at 2/3 speed", None),
    ],
)
def test_paths_are_left_out(text, left):
    assert without_paths(text) == (left or text)


def test_the_log_can_be_asked_for():
    variables = os.environ | {"HANDMORRA_NATIVE_LOG": "1"}
    assert run(f"divert(); os.write(2, {CHATTER})", env=variables).stderr == CHATTER.decode()


def test_it_works_with_no_standard_error():
    done = run("os.close(2); sys.stderr = None; divert(); print('ran')")
    assert done.stdout == "ran\n"


def test_a_program_that_imports_the_game_keeps_its_standard_error():
    done = run(
        "from handmorra.tracking.tracker import Tracker\n"
        "before = sys.stderr\n"
        "with Tracker(): os.write(2, b'INFO: the host speaks')\n"
        "assert sys.stderr is before"
    )
    assert done.returncode == 0 and "the host speaks" in done.stderr


@pytest.fixture
def picture(tmp_path):
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((99, 99, 3), 128, np.uint8))
    return tmp_path / "grey.png"


def test_mediapipe_writes_neither_to_the_terminal_nor_into_a_file_opened_later(picture, tmp_path):
    done = run(
        "from handmorra.cli.main import main\n"
        "main()\n"
        "files = [open(f'{n}.kept', 'wb') for n in range(20)]\n"
        "main()".replace("main()", "sys.argv[1:] = ['recognize', 'grey.png']; main()"),
        cwd=tmp_path,
    )
    assert (done.stdout.count("no hand"), done.stderr) == (2, "")
    assert [it.stat().st_size for it in tmp_path.glob("*.kept")] == [0] * 20


def test_a_wrong_model_is_one_line(picture, tmp_path):
    with zipfile.ZipFile(tmp_path / "wrong.task", "w") as task:
        for name in ("hand_detector", "hand_landmarks_detector"):
            task.writestr(f"{name}.tflite", b"no network" * 99)
    done = python("-m", "handmorra", "recognize", picture, "--model", tmp_path / "wrong.task")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1


def test_a_damaged_tiff_is_one_line(tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (99, 99, 3), np.uint8)
    Image.fromarray(noise).save(path := tmp_path / "a.tif", compression="tiff_lzw")
    whole = path.read_bytes()
    path.write_bytes(whole[:99] + b"\xff" * 999 + whole[1098:])
    done = python("-m", "handmorra", "recognize", path)
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1
