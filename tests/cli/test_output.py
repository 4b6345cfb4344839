import errno
import io
import os
import subprocess
import sys

import pytest

from handmorra.cli.main import main
from handmorra.cli.output import print_plain
from handmorra.recording.reader import read_recording

HANDMORRA = [sys.executable, "-m", "handmorra"]


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self._error = OSError(number, os.strerror(number))

    def flush(self):
        # The real stream is then pointed at the null device, and fails no more.
        if error := self._error:
            self._error = None
            raise error


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status"), [("solve well >&-", 0), ("--help >&-", 0), ("solve chess 2>&-", 2)]
)
def test_a_stream_that_is_closed_from_the_start_is_quiet(line, status):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *HANDMORRA], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")


@pytest.mark.parametrize("words", [["solve", "well"], ["--help"]])
def test_a_pipe_with_no_reader_gives_141_in_silence(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*HANDMORRA, *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_windows_name_for_a_closed_pipe_gives_141_too(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdout", Failing(errno.EINVAL))
    assert main(["demo", "--headless"]) == 141
    assert capsys.readouterr().err == ""


def test_a_full_disk_fails_a_command_whose_output_is_all_it_gives(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdout", Failing(errno.ENOSPC))
    assert main(["solve", "well"]) == 2
    assert "output cannot be written: no space" in capsys.readouterr().err


@pytest.mark.parametrize("streams", [["stdout"], ["stdout", "stderr"]])
def test_a_match_goes_on_when_its_output_fills_the_disk(monkeypatch, tmp_path, streams):
    for name in streams:
        monkeypatch.setattr(sys, name, Failing(errno.ENOSPC))
    words = ["play", "--players", "0", "--computers", "2", "--points", "2", "--headless"]
    assert main([*words, "--record", str(tmp_path / "match.jsonl")]) == 0
    assert max(read_recording(tmp_path / "match.jsonl").end.score) == 2


def test_names_are_printed_as_spelt_but_control_codes_are_not(capsys):
    print_plain("山田\u3000太郎\x1b[2J")
    assert capsys.readouterr().out == "山田\u3000太郎 [2J\n"
