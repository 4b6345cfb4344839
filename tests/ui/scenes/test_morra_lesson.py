from dataclasses import replace

import pytest

from handmorra import load_game
from handmorra.storage.profiles import chosen_profile, update_profile
from handmorra.storage.recordings import list_recordings
from handmorra.storage.settings import load_settings
from handmorra.ui.planning import setup_from
from handmorra.ui.scenes.calibrating.voice import VoiceCalibration
from handmorra.ui.scenes.match.scene import MatchScene
from handmorra.ui.scenes.menu.home import MenuScene
from handmorra.ui.scenes.morra_lesson.scene import MorraLessonScene
from handmorra.ui.words import call_prompt
from tests.support.hands_alone import count_fingers, play_by_hands_alone, throw_until
from tests.support.speaker import Speaker
from tests.support.waiting import wait_until
from tests.support.window import Driver
from tests.support.words import taught_voice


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


def test_choosing_the_voice_teaches_it_first(window):
    window.click("game-morra")
    window.click("play")
    window.click("voice")
    assert isinstance(window.scene, VoiceCalibration) and not window.app.toasts.waiting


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
    count_fingers(window, *"502")
    assert window.shows("so say 5")
    cards = (("2", 5, "You take 1 point"), ("1", 4, "Now the beat"), ("3", 6, "You can play"))
    for fingers, call, card in cards:
        window.click("go")
        throw_until(window, lambda card=card: window.shows(card), fingers)
        assert window.scene.session.match.rounds[-1].moves[0] == f"{fingers}:{call}"
    assert len(window.scene.session.match.rounds) == window.scene.tutor.rounds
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
        assert window.shows("Lower your hand, then show 2 fingers")
        window.hand_source.signs = None
        window.wait(1)
        window.hand_source.signs = "2"
        window.wait(3, 0.2)
    assert [it.moves[0] for it in rounds] == ["2:1", "2:3"]
