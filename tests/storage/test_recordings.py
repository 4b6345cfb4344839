import os

from handmorra.storage.recordings import delete_recording, list_recordings, new_recording_path


def test_matches_begun_together_get_their_own_names(home):
    paths = {new_recording_path("well") for _ in range(200)}
    assert len(paths) == 200
    assert all(p.parent == home / "recordings" and p.name.endswith(".jsonl.gz") for p in paths)


def test_they_are_listed_newest_first_and_deleted():
    assert list_recordings() == []
    old, new = new_recording_path("well"), new_recording_path("morra")
    for path, modified in ((old, 1e9), (new, 2e9), (old.with_name("notes.txt"), 2e9)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"abc")
        os.utime(path, (modified, modified))
    assert [stored.path for stored in list_recordings()] == [new, old]
    delete_recording(new)
    delete_recording(new)
    assert [stored.path for stored in list_recordings()] == [old]


def test_a_name_is_given_even_where_nothing_can_be_saved(home):
    home.touch()
    assert new_recording_path("well").parent == home / "recordings"
    assert list_recordings() == []
