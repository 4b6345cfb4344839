from dataclasses import replace

import pytest

from handmorra import load_game
from handmorra.storage.profiles import chosen_profile, update_profile
from handmorra.storage.recordings import list_recordings
from handmorra.storage.settings import load_settings
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.planning import setup_from
from handmorra.ui.scenes.menu.home import MenuScene
from handmorra.ui.scenes.morra_lesson import MorraLessonScene
from handmorra.ui.words import call_prompt
from tests.support.hands_alone import count_fingers, play_by_hands_alone, throw_until
from tests.support.speaker import Speaker
from tests.support.waiting import wait_until
from tests.support.window import Driver
from tests.support.words import called, taught_voice


@pytest.fixture
def window():
    with Driver() as window:
        window.show(MenuScene(window.app))
        yield window


def guided_round(window, fingers, key):
    window.click("go")
    window.press(key)
    throw_until(window, lambda: window.shows("That round"), fingers)


@pytest.mark.parametrize(
    ("game", "counts", "why", "prize"),
    [
        ("morra", "502", "2 shown + 3 guessed", "1 point"),
        ("morra3", "313", "Nash showed 3", "5 points"),
    ],
)
def test_the_lesson_teaches_the_call_and_builds_up_the_beat(window, game, counts, why, prize):
    window.click(f"game-{game}")
    began = window.t
    window.click("play")
    assert window.shows("Five!") == (game == "morra")
    window.click("keys")
    count_fingers(window, *counts)
    assert window.shows(call_prompt(setup_from(window.app.settings)))
    guided_round(window, "2", "1")
    assert window.shows("Neither was right.") and window.shows("Once more")
    guided_round(window, "2", "3")
    assert window.shows(why) and window.shows(f"You take {prize}")
    guided_round(window, "1", "3")
    assert window.shows("Only Nash was right.")
    window.click("go")
    throw_until(window, lambda: window.shows("You can play"), "3")
    assert window.scene.session.match.tempo == 60 and window.t - began < 60
    window.click("go")
    assert isinstance(window.scene, MatchScene)
    assert load_settings(print).practised == (game,)
    assert not chosen_profile(None, print).record.count.played
    assert len(list_recordings()) == 1  # The match's own.


@pytest.fixture
def microphones(window):
    """Each one that has been opened. Its speaker says "cinque" on every beat."""
    opened = []

    def due():
        return window.scene.snapshot.beat if window.app.scenes[1:] else None

    def open_microphone(clock, is_held):
        opened.append(Speaker(clock, due, lambda: 5, lambda number, _: called(number, "it")))
        return opened[-1]

    window.app.equipment = replace(window.app.equipment, open_microphone=open_microphone)
    return opened


def test_three_presses_lead_to_the_first_shout_and_only_the_last_opens_the_microphone(
    window, microphones
):
    window.click("game-murra")
    window.click("play")
    assert window.shows("cinque") and not microphones
    window.click("voice")
    assert window.shows("shout “cinque”")
    throw_until(window, lambda: window.shows("4 · QUATTRO!"), "2")
    assert not window.shows("score +1")  # The rival does not wait for the word to end.
    window.wait(1)
    assert window.shows("score +1") and len(microphones) == 1


@pytest.mark.parametrize("way", ["keys", "voice"])
def test_the_way_of_calling_is_asked_once_for_all_morra_games(window, microphones, way):
    for control in ("game-murra", "play", way):
        window.click(control)
    window.press("escape")
    for control in ("game-morra3", "play"):
        window.click(control)
    assert not window.shows("How will you call?") and len(window.app.scenes) == 2
    assert setup_from(load_settings(print)).calls == way
    assert len(microphones) == (2 if way == "voice" else 0)


def test_murra_starts_in_italian_and_keeps_a_language_of_its_own(window):
    def languages():
        stored = load_settings(pytest.fail)
        return [setup_from(replace(stored, game=game)).language for game in ("morra", "murra")]

    assert languages() == ["en", "it"]
    window.click("game-murra")
    window.click("language")
    assert languages() == ["en", "en"]
    for control in ("game-morra", "play", "language"):
        window.click(control, 0.9)
    assert languages() == ["it", "en"] and window.shows("dieci")


def test_the_whole_lesson_is_played_by_voice(window):
    def due():
        lessons = (it for it in window.app.scenes if isinstance(it, MorraLessonScene))
        return next((it.session.match.due for it in lessons), None)

    update_profile("default", lambda old: replace(old, voice=taught_voice()), pytest.fail)
    window.app.equipment = replace(
        window.app.equipment,
        open_microphone=lambda clock, is_held: Speaker(clock, due, lambda: call),
    )
    for control in ("game-morra", "play", "voice"):
        window.click(control)
    assert window.shows("so shout “five”")
    cards = (("2", 5, "You take 1 point"), ("1", 4, "Now the beat"), ("2", 3, "You can play"))
    for fingers, call, card in cards:
        throw_until(window, lambda card=card: window.shows(card), fingers)
        assert window.scene.session.match.rounds[-1].moves[0] == f"{fingers}:{call}"
        window.click("go")
    assert (
        isinstance(window.scene, MatchScene) and window.scene.session.match.setup.calls == "voice"
    )


def test_hands_alone_go_from_the_menu_through_the_lesson_and_a_match_and_out(window):
    play_by_hands_alone(window)


def test_endurance_is_called_by_hand_whatever_the_settings_say_of_other_matches(window):
    window.app.remember(game="morra", input="mouse", trigger="hold", players=2)
    window.frames()
    window.click("endurance")
    assert not window.shows("This needs")
    window.click("hand")
    window.click("skip")
    setup = window.scene.session.match.setup
    assert setup.endurance and setup.calls == "hand"


def test_the_lesson_outlasts_the_scoreless_rounds_that_would_draw_a_match(window):
    for control in ("game-morra3", "play", "keys"):
        window.click(control)
    count_fingers(window, *"313")
    for _ in range(load_game("morra3").stalemate_rounds):
        window.click("go")
        window.press("1")
        window.hand_source.signs = "2"
        wait_until(lambda: window.frames(1, 0.25) or window.shows("Once more"))
    guided_round(window, "2", "3")
    assert window.shows("You take 5 points") and window.shows("make your own guess")


def test_a_hand_that_closes_after_a_guided_round_plays_no_second_one(window):
    window.app.remember(trigger="hold")
    for control in ("game-morra", "play", "keys"):
        window.click(control)
    count_fingers(window, *"502")
    window.click("go")
    window.press("3")
    rounds = window.scene.session.match.rounds
    wait_until(lambda: window.frames(1, 0.1) or rounds)
    assert window.shows("then show 2 fingers") and window.shows("score +1")
    window.hand_source.signs = "0"
    window.wait(3)
    assert len(rounds) == 1 and window.shows("Now guess")


def test_by_holding_a_retry_says_how_to_throw_the_same_sign_again(window):
    window.app.remember(trigger="hold")
    for control in ("game-morra3", "play", "keys"):
        window.click(control)
    count_fingers(window, *"313")
    rounds = window.scene.session.match.rounds
    for guess in "13":
        window.click("go")
        window.press(guess)
        assert window.shows("Close your hand, then show 2 fingers")
        window.hand_source.signs = None
        window.wait(1)
        window.hand_source.signs = "2"
        window.wait(3, 0.2)
    assert [it.moves[0] for it in rounds] == ["2:1", "2:3"]
