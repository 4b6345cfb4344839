from dataclasses import replace

import pytest

from handmorra import load_game
from handmorra.live.plan import Plan
from handmorra.referee.auto_pause import IDLE
from handmorra.storage.profiles import Profile, chosen_profile
from handmorra.storage.recordings import list_recordings
from handmorra.ui.screens.morra_lesson import give_lesson
from handmorra.ui.screens.practice import PracticeEnd, practise
from tests.support.matches import setup_for
from tests.support.slow_beat import throw_in_lesson
from tests.support.speaker import Speaker
from tests.support.window import Driver
from tests.support.words import called


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def begin(window, game, flow=give_lesson, **changes):
    """Returns the rounds' screen, if it is open."""
    plan = Plan(setup=setup_for(game, **changes), profiles=(Profile("default"),))
    window.show(flow(window.app, plan))
    return window.app.screens[0]


def guided_round(window, fingers, key):
    window.click("go")
    window.press(key)
    throw_in_lesson(window, fingers)


@pytest.mark.parametrize(("game", "counts"), [("morra", "502"), ("morra3", "313")])
def test_the_lesson_teaches_the_call_and_builds_up_the_beat_in_a_minute(window, game, counts):
    began = window.t
    begin(window, game, practise, calls="keys")
    for sign in counts:
        window.hand_source.signs = sign
        window.wait(1.5)
    assert window.shows("On “Go!” show 2 fingers. Nash will show 3, so press 3.")
    guided_round(window, "2", "1")
    assert window.shows("Once more")
    guided_round(window, "2", "3")
    assert window.shows("Now guess")
    guided_round(window, "1", "3")
    assert window.shows("Now the beat")
    window.click("go")
    throw_in_lesson(window, "3")
    assert window.shows("You can play")
    assert window.app.screens[0].session.match.tempo == 60 and window.t - began < 60
    window.click("go")
    assert window.result is PracticeEnd.PASSED and not list_recordings()
    profile = chosen_profile(None, print)
    assert profile.delay > 0 and not profile.record.count.played


def test_by_voice_it_begins_with_a_shout_and_frees_the_microphone(window):
    def open_microphone(clock, is_held):
        def due():
            return rounds.table.snapshot.beat if opened[1:] else None

        opened.append(Speaker(clock, due, lambda: 5, lambda number, _: called(number, "it")))
        return opened[-1]

    opened = []
    window.app.equipment = replace(window.app.equipment, open_microphone=open_microphone)
    rounds = begin(window, "murra", practise, calls="voice", language="it")
    opened.append(None)
    assert window.shows("That makes 5, so shout “cinque”!")
    throw_in_lesson(window, "2")
    assert rounds.session.match.rounds[-1].moves[0] == "2:5" and window.shows("Now guess")
    window.point("skip")
    assert window.result is PracticeEnd.SKIPPED and opened[0].is_closed


def test_it_outlasts_the_scoreless_rounds_that_would_draw_a_match(window):
    begin(window, "morra3", calls="keys", trigger="hold")
    for _ in range(load_game("morra3").stalemate_rounds):
        window.click("go")
        window.press("1")
        for sign in (None, "2"):
            window.hand_source.signs = sign
            window.wait(1, 0.25)
        window.until("Once more", 0.25)
    assert window.shows("Close your hand, then show 2 fingers.")
    assert window.app.screens[0].session.match.end is None


def test_a_hand_that_closes_after_a_guided_round_plays_no_second_one(window):
    rounds = begin(window, "morra", calls="keys", trigger="hold").session.match.rounds
    window.click("go")
    window.press("3")
    window.hand_source.signs = "2"
    window.until(lambda: rounds)
    window.frames(2)
    assert not window.shows("Paused")
    window.hand_source.signs = "0"
    window.wait(3)
    assert len(rounds) == 1 and window.shows("Now guess")


@pytest.mark.parametrize("is_playing", [False, True])
def test_a_player_who_walks_away_is_taken_back(window, is_playing):
    begin(window, "morra", calls="keys")
    if is_playing:
        window.click("go")
    window.wait(IDLE + 20, 5)
    assert window.result is None
