import json

import pytest

from handmorra.games.custom import custom_game
from handmorra.live.feed import Feed
from handmorra.live.hand_source import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.referee.observation import Pick, Strike
from handmorra.storage.profiles import chosen_profile
from tests.support.matches import on_the_beat, setup_for


def window(warn=pytest.fail, **changes):
    setup = setup_for(**{"input": "mouse", "opponent": "adaptive", "points": 999, **changes})
    profiles = (chosen_profile(None, warn),)
    feed = Feed(Plan(setup=setup, profiles=profiles, remembers=True, is_recorded=False), None, warn)
    feed.start()
    return feed


def click(feed, *signs):
    for sign in signs:
        feed.tick(feed.match.t, Pick(0, sign))


def remembered():
    memory = chosen_profile(None, pytest.fail).memories.get("well", {"other": ""})
    return memory["other"].split()


def test_two_windows_add_to_one_memory_and_need_not_close():
    one, two = window(), window()
    click(one, *["paper"] * 6)
    click(two, "well", "stone")
    click(one, *["paper"] * 4)
    expected = [*["paper"] * 6, "well", "stone", *["paper"] * 4]
    assert remembered() == expected
    one.close()
    two.close()
    assert remembered() == expected


def test_an_open_match_does_not_undo_forgetting(run):
    feed = window()
    click(feed, "paper", "paper")
    assert run("stats", "--forget").status == 0
    click(feed, "well")
    feed.close()
    assert remembered() == ["well"]


def test_a_struck_round_is_forgotten_and_another_windows_is_not():
    feed = window(input="camera")
    for frame in on_the_beat("paper", "stone"):
        feed.frame(TrackedFrame(frame.t, frame.hands, frame.light))
    click(window(), "scissors")
    assert remembered() == ["paper", "stone", "scissors"]
    feed.tick(feed.match.t, Strike(0, "well"))
    assert remembered() == ["paper", "scissors"]


def test_an_opponent_that_learns_nothing_stores_nothing(home):
    click(window(opponent="novice"), "paper")
    assert not home.exists()


@pytest.mark.parametrize(
    "damaged", [{"version": 1, "game": "well", "own": "papr", "other": "well"}, "words", None]
)
def test_a_damaged_memory_is_set_aside_and_the_rest_is_kept(home, damaged):
    (home / "profiles").mkdir(parents=True)
    stored = {"version": 1, "delay": 0.1, "memories": {"well": damaged}}
    (home / "profiles/default.json").write_text(json.dumps(stored))
    warnings = []
    click(window(warnings.append), "stone")
    (warning,) = warnings
    assert "set aside as default.memory.damaged-1" in warning
    aside = home / "profiles/default.memory.damaged-1"
    assert json.loads(aside.read_text()) == {"well": damaged}
    assert (remembered(), chosen_profile(None, pytest.fail).delay) == (["stone"], 0.1)


def test_rounds_that_cannot_be_saved_warn_once_and_are_tried_again_at_the_end(home):
    warnings = []
    feed = window(warnings.append)
    home.touch()
    click(feed, "paper", "well")
    home.unlink()
    feed.close()
    assert (len(warnings), remembered()) == (1, ["paper", "well"])


def test_a_file_that_takes_the_wells_name_shares_nothing_with_it():
    namesake = custom_game("well", [("big dog", "bites", "paper"), ("paper", "covers", "well")])
    feed = window(game=namesake, points=1)
    click(feed, *["paper", "big dog"] * 9)
    feed.close()
    profile = chosen_profile(None, pytest.fail)
    assert list(profile.memories) == [entry.game for entry in profile.record.matches] != ["well"]
    assert window(game=namesake).match.computers.opponent(1, 0).memory()["other"]
