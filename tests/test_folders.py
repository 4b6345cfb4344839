import sys

import pytest

from handmorra.folders import list_files


def test_a_folder_is_listed_in_order_without_litter(tmp_path):
    kept = ["a/z.jpg", "b.MOV", "notes.txt", "é.wav"]
    for name in [*kept, ".DS_Store", "._b.MOV", "a/Thumbs.db", ".git/x.png", "__MACOSX/y.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list_files(tmp_path) == [tmp_path / name for name in kept]


def test_a_file_stands_for_itself_even_if_hidden_or_missing(tmp_path):
    assert list_files(tmp_path / ".a.jpg") == [tmp_path / ".a.jpg"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_loop_of_links_is_entered_once(tmp_path):
    (tmp_path / "a.jpg").touch()
    (tmp_path / "again").symlink_to(tmp_path)
    assert list_files(tmp_path) == [tmp_path / "a.jpg"]
