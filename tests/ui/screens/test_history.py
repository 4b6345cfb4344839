import gzip
import shutil
from dataclasses import replace

import pytest

from handmorra.storage.profiles import update_profile
from handmorra.storage.recordings import list_recordings, new_recording_path
from handmorra.ui.screens.history import History
from tests.support.pasts import recorded, results
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def opened(window, words):
    window.show(History(window.app))
    window.until(words)


def test_with_no_matches_the_demo_is_offered(window):
    opened(window, "No matches yet")
    window.press("return")
    window.until("1×", step=0, most=5000)


def test_the_coach_studies_the_players_own_matches_once_each_or_the_chosen_one(window):
    shutil.copy(recorded(*["paper"] * 6), new_recording_path("copy"))
    recorded(*["paper"] * 7)
    recorded(*["well"] * 5, profile="Gone")
    recorded(*["stone"] * 5, game="rps")
    opened(window, "You showed paper 13 times in 13.")
    assert not any(window.shows(it) for it in ("jsonl", "kB"))
    window.press("down", "down")
    window.until("You showed paper 7 times in 7.")
    window.click("game", across=0.9)
    window.screen.ui.focus = "matches"
    window.press("down")
    window.until("You showed well 5 times in 5.")
    window.click("game", across=0.9)
    window.until("You showed stone 5 times in 5.")


def test_a_guests_rounds_enter_nobodys_coach(window):
    recorded(*["paper", "well"] * 6, players=2, computers=0, names=("Player 1", "Player 2"))
    opened(window, "no rounds to go on")
    assert window.shows("Player 1")


def test_results_outlast_their_recordings_and_the_game_is_one_that_was_played(window):
    results("rocco", "LWW", game="morra")
    opened(window, "Morra")
    window.frames(2)
    figures = dict(zip(window.words[1:], window.words, strict=False))
    assert [figures[it] for it in ("Won", "Lost", "In a row", "Stars")] == ["2", "1", "2", "1"]


def test_a_match_opens_its_replay_and_comes_back(window):
    results("rocco", "WWL")
    recorded("paper", "well", opponent="rocco")
    opened(window, "Delete all")
    window.press("down", "return")
    window.until("1×", step=0, most=5000)
    window.press("escape")
    assert window.shows("Watch")


def test_deleting_is_confirmed_and_keeps_to_the_game_in_view(window):
    other, *paths = recorded("stone", game="rps"), *(recorded("paper") for _ in range(3))
    opened(window, "Delete all")
    window.press("down", "down", "delete", "return", "delete", "escape")
    assert len(list_recordings()) == 4
    window.click("delete")
    window.click("confirm")
    assert [path.exists() for path in paths] == [True, False, True]
    window.press("up", "up", "up")
    window.screen.ui.focus = "matches"
    window.press("home")
    window.click("delete-all")
    assert window.shows("these 2 replays")
    window.click("confirm")
    assert [it.path for it in list_recordings()] == [other]


def test_a_damaged_file_can_only_be_deleted(window):
    (junk := new_recording_path("well")).parent.mkdir(parents=True, exist_ok=True)
    junk.write_bytes(b"\x1f\x8bnonsense, and more of it")
    opened(window, "Cannot be read")
    window.press("down", "return")
    assert window.shows("is damaged") and "watch" not in window.screen.ui.places
    window.press("delete", "right", "return")
    assert window.shows("No matches yet")


def test_an_edited_file_is_listed_by_its_failure_and_is_not_coached(window):
    path = recorded(*["paper"] * 6)
    text = gzip.decompress(path.read_bytes())
    path.write_bytes(gzip.compress(text.replace(b'"paper"', b'"well"', 1)))
    opened(window, "no rounds to go on")
    assert window.shows("Damaged or changed")


def test_a_profile_sees_and_deletes_its_own_and_then_only_nobodys(window):
    update_profile("Zoë", lambda it: replace(it, delay=0.1), print)
    window.app.remember(profiles=("Zoë",))
    default, own, orphan = (recorded("paper", profile=it) for it in ("default", "Zoë", "Gone"))
    opened(window, "Delete all")
    for doomed, shelf in ((own, "All my matches"), (orphan, "Guests and others")):
        assert window.shows(shelf) and doomed.exists()
        window.click("delete-all")
        window.click("confirm")
        assert not doomed.exists()
        if doomed is own:
            window.click("game", across=0.9)
    assert default.exists() and window.shows("No matches yet")
