import errno
import os
import sys

import pytest

from handmorra import atomic
from handmorra.atomic import StorageError, write_atomically


def test_it_makes_the_folder_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "a" / "b.json"
    write_atomically(path, b"old")
    write_atomically(path, b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"new", [path])


@pytest.mark.parametrize(
    ("number", "remedy"), [(errno.ENOSPC, "Free some space"), (errno.EROFS, "writable")]
)
def test_a_failure_is_one_clear_error_and_keeps_the_old_file(tmp_path, monkeypatch, number, remedy):
    def fail(descriptor):
        raise OSError(number, os.strerror(number))

    (path := tmp_path / "a.json").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(StorageError, match=rf"a\.json cannot be saved.*{remedy}"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_file_that_windows_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, type(tmp_path).replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(atomic, "_REPLACE_WAITS", (0, 0))
    monkeypatch.setattr(type(tmp_path), "replace", held)
    write_atomically(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_and_permissions_are_kept(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(StorageError, match="not a file"):
        write_atomically(tmp_path, b"")
