import gzip
import os

import pytest

from handmorra.referee.inputs import Pick
from handmorra.storage.recordings import list_recordings, new_recording_path
from handmorra.ui.scenes.recordings import RecordingsScene, room_of
from handmorra.ui.scenes.replay.scene import ReplayScene
from tests.support.matches import record, setup_for
from tests.support.waiting import wait_for_words
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def store(count):
    """The newest has one round, the next two, and so on."""
    for rounds in range(1, count + 1):
        path = new_recording_path("well")
        record(path, [Pick(0, "paper")] * rounds, setup_for(input="mouse", points=99))
        os.utime(path, (10**9 - rounds,) * 2)
    return [stored.path for stored in list_recordings()]


@pytest.mark.parametrize(
    ("size", "words"), [(0, "0 kB"), (1, "1 kB"), (2_340_000, "2.3 MB"), (10**9, "1.0 GB")]
)
def test_room_in_words(size, words):
    assert room_of(size) == words


def test_with_none_the_demo_is_offered(window):
    window.show(RecordingsScene(window.app))
    window.press("return")
    assert isinstance(window.scene, ReplayScene)


def test_a_long_list_scrolls_to_the_chosen_one_and_opens_it(window):
    paths = store(12)
    window.show(RecordingsScene(window.app))
    assert window.shows(f"12 recordings, taking {room_of(sum(p.stat().st_size for p in paths))}")
    window.press("end", "up")
    assert window.shows(paths[10].name)
    window.press("return")
    wait_for_words(window, "Whole match checked")
    assert len(window.scene.timeline.recording.rounds) == 11


def test_deleting_is_confirmed(window):
    first, second, third = store(3)
    window.show(RecordingsScene(window.app))
    window.press("down", "delete", "return", "delete", "escape")
    assert len(list_recordings()) == 3 and isinstance(window.scene, RecordingsScene)
    window.click("delete")
    window.click("confirm")
    assert [path.exists() for path in (first, second, third)] == [True, False, True]
    window.click("delete-all")
    window.press("right", "return")
    assert list_recordings() == [] and window.shows("No recordings yet")


def test_a_damaged_file_is_named_and_can_only_be_deleted(window):
    new_recording_path("well").write_bytes(b"\x1f\x8bnonsense, and more of it")
    window.show(RecordingsScene(window.app))
    wait_for_words(window, "This file is a damaged gzip file")
    window.press("return")
    assert isinstance(window.scene, RecordingsScene) and "delete" in window.scene.ui.places


def test_a_shared_profile_is_named_once(window):
    setup = setup_for(input="mouse", players=4, computers=0)
    record(new_recording_path("well"), [Pick(0, "paper"), Pick(1, "well")], setup)
    window.show(RecordingsScene(window.app))
    wait_for_words(window, "default (4 people)")


def test_an_edited_file_is_listed_by_its_failure_and_not_by_its_result(window):
    (path,) = store(1)
    text = gzip.decompress(path.read_bytes())
    path.write_bytes(gzip.compress(text.replace(b'"paper"', b'"well"', 1)))
    window.show(RecordingsScene(window.app))
    wait_for_words(window, "fails in round 1")
    assert window.words.count("Fails its check") == 2 and not window.shows("Stopped at")
