import pytest

from handmorra.analysis.coach import Pupil
from handmorra.games import load_game
from handmorra.referee.inputs import Pick
from handmorra.storage.profiles import Profile
from handmorra.storage.recordings import new_recording_path
from handmorra.ui.scenes.coach import CoachScene
from tests.support.matches import record, setup_for
from tests.support.waiting import wait_for_words
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def coached(window, game, played, read=None):
    pupils = played and [Pupil(setup_for(game).seat(0), played, read)]
    scene = window.show(CoachScene(window.app, load_game(game), pupils))
    wait_for_words(window, "Try this")
    return scene.report


def store(name, game, sign, rounds):
    setup = setup_for(game, input="mouse", points=99)
    record(new_recording_path(game), [Pick(0, sign)] * rounds, setup, profiles=(Profile(name),))


def test_a_habit_is_told_with_what_it_costs(window):
    report = coached(window, "rps", [("stone", "scissors")] * 40)
    assert report.habit and window.shows(report.habit)
    assert window.shows("1.00") and window.shows("always threw paper")
    assert window.shows("A habit of yours") and window.shows(report.debrief.tip)
    assert not any(window.shows(word) for word in ("quilibrium", "best response"))


def test_no_habit_is_claimed_from_three_rounds(window):
    coached(window, "morra", [("2:5", "1:3"), ("0:1", "4:4"), ("5:7", "2:2")])
    assert window.shows("What happened") and window.shows("Fingers guessed")


def test_it_repeats_what_the_rival_read(window):
    coached(window, "rps", [("stone", "paper")] * 3, "You showed stone 3 times in 3.")
    assert window.shows("Your rival read you: “You showed stone 3 times in 3.”")


@pytest.mark.parametrize("pupils", [None, []])
def test_with_no_rounds_it_says_so(window, pupils):
    window.show(CoachScene(window.app, load_game("well"), pupils))
    wait_for_words(window, "Nothing to go on yet")


def test_recordings_are_kept_apart_by_player_and_game(window):
    store("Zoë", "rps", "paper", 3)
    store("Zoë", "rps", "paper", 4)
    store("Zoë", "well", "well", 2)
    store("Ann", "well", "stone", 5)
    new_recording_path("well").write_text("junk")
    window.app.remember(profiles=("zoë",))
    assert coached(window, "rps", None).mix.tolist() == [1, 0, 0]
    assert window.shows("7 rounds in 2 matches") and window.shows("left out: 1")
    window.click("player", across=0.9)
    wait_for_words(window, "5 rounds")
    assert window.scene.report.mix.tolist() == [0, 0, 1, 0]


def test_a_match_counts_once_for_a_profile_that_several_seats_share(window):
    setup = setup_for("rps", input="mouse", players=2, computers=0)
    record(new_recording_path("rps"), [Pick(0, "paper"), Pick(1, "stone")] * 3, setup)
    assert coached(window, "rps", None).mix.tolist() == [1, 0, 0]


@pytest.mark.parametrize(("game", "verb"), [("morra", "called"), ("morra3", "guessed")])
def test_the_weak_spot_is_in_the_games_own_words(window, game, verb):
    coached(window, game, [("2:3", "1:1")] * 5)
    assert any(text.startswith("A rival who") and f"and {verb} " in text for text in window.words)
