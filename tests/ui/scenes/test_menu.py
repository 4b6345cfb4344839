from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.games import GAME_NAMES
from handmorra.referee.setup import TRIGGER_NAMES
from handmorra.storage.profiles import update_profile
from handmorra.storage.settings import Settings, load_settings
from handmorra.ui.planning import setup_from
from handmorra.ui.scenes.menu.home import MenuScene
from handmorra.ui.scenes.menu.options import OptionsScene
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


@pytest.fixture
def hand_source(window):
    window.show(MenuScene(window.app))
    return window.hand_source


def test_choices_reach_the_match_and_are_remembered(window, hand_source):
    update_profile("Ada", lambda it: replace(it, delay=0.2), print)
    window.click("game-murra")
    window.click("rivals")
    window.click("mode", 0.8)
    window.click("rival-adaptive")
    window.click("fewer-points")
    window.press("escape")
    window.click("settings")
    for page, names in {
        0.1: ["tempo", "relaxed"],
        0.4: ["murra_language"],
        0.6: ["computers", "profile-0"],
    }.items():
        window.click("page", page)
        for name in names:
            window.click(name, 0.95)
    window.press("escape")
    window.click("play")
    window.click("keys")
    window.click("skip")
    setup = window.scene.session.match.setup
    assert (setup.game.name, setup.opponent, setup.points) == ("murra", "adaptive", 15)
    assert (setup.tempo, setup.computers, setup.delay, setup.relaxed) == (35, 2, 0.2, True)
    assert (
        load_settings(print) == window.app.settings and window.app.settings.murra_language == "en"
    )


def test_with_no_camera_the_window_says_why_and_offers_the_mouse(window, hand_source):
    hand_source.trouble = "Camera 0 is busy."
    window.press("return")
    assert window.shows("Camera 0 is busy.") and window.shows("Watch the demo")
    window.press("return")
    assert window.shows("Paper covers the well")
    window.press("return", "2")
    assert window.scene.session.match.rounds[0].moves[0] == "scissors" and hand_source.is_closed


def test_an_idle_menu_frees_the_camera_until_a_key(window, hand_source):
    window.wait(130, 10)
    assert hand_source.is_closed
    window.press("up")
    assert not hand_source.is_closed


@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_game_has_a_rules_card(window, hand_source, game):
    window.click(f"game-{game}")
    window.click("rules")
    rules = setup_from(window.app.settings).game
    assert rules.name == game and all(
        map(window.shows, (rules.rules[0], *rules.rules[2:], rules.history))
    )


@pytest.mark.parametrize(
    "place",
    [
        "settings",
        "rivals",
        "record",
        "more-games",
        "calibrate",
        "profiles",
        "coach",
        "lab",
        "recordings",
    ],
)
def test_every_place_leads_back(window, hand_source, place):
    window.click(place)
    assert not isinstance(window.scene, MenuScene)
    window.press("escape")
    assert isinstance(window.scene, MenuScene)


@given(
    st.builds(
        Settings,
        game=st.sampled_from(GAME_NAMES),
        points=st.dictionaries(st.sampled_from(GAME_NAMES), st.integers(1, 10**6)),
        tempo=st.dictionaries(st.sampled_from(GAME_NAMES), st.floats(1, 600)),
        trigger=st.sampled_from(TRIGGER_NAMES),
        input=st.sampled_from(["camera", "mouse"]),
        calls=st.sampled_from(["keys", "voice", "hand"]),
        players=st.integers(0, 4),
        computers=st.integers(0, 4),
        teams=st.booleans(),
    )
)
def test_any_stored_settings_make_a_match_for_those_people(settings):
    assert setup_from(settings).players == settings.players


@pytest.mark.parametrize(
    ("choices", "need"),
    [({"trigger": "hold"}, "the beat"), ({"input": "mouse"}, "the camera")],
)
def test_settings_say_what_calling_by_voice_lacks(window, choices, need):
    window.app.remember(calls="voice", **choices)
    window.show(OptionsScene(window.app, "morra"))
    assert window.shows(f"This needs {need}")


def test_the_last_word_on_the_sound_is_the_true_one(window, hand_source):
    window.press("m", "m", "m")
    assert window.app.settings.muted and list(window.app.toasts.waiting) == ["Sound off"]
