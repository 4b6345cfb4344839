from dataclasses import replace

import pytest

from handmorra.hands.classify.fit import HandFit, pack
from handmorra.opponents.adaptive import Memory
from handmorra.storage.profiles import list_profiles, load_profile, update_profile
from handmorra.storage.settings import load_settings
from handmorra.ui.screens.profiles import Profiles
from tests.support.hands import posed
from tests.support.window import Driver

FIT = HandFit({sign: (pack(posed(sign)),) for sign in ("paper", "well")}, frozenset(["well"]))


@pytest.fixture
def window():
    taught = {"fits": {"shapes": FIT}, "memories": {"rps": Memory(game="rps")}, "delay": 0.1}
    update_profile("Zoë", lambda old: replace(old, **taught), print)
    with Driver() as window:
        window.show(Profiles(window.app))
        yield window


def test_a_profile_says_what_it_was_taught_and_can_be_chosen(window):
    window.press("down")
    assert window.shows("Paper and Well") and window.shows("Sibyl knows them in 1 game")
    window.press("return")
    assert load_settings(print).profiles == ("Zoë",)


@pytest.mark.parametrize("name", ["ZOË", "../up", "default", " "])
def test_a_bad_or_taken_name_makes_nothing(window, name):
    window.press("n")
    window.type(name)
    window.press("return")
    assert "use-name" not in window.screen.ui.places
    window.press("escape")
    assert list_profiles() == ["Zoë"] and window.app.is_running


def test_a_new_profile_is_stored_and_chosen(window):
    window.click("new-profile")
    window.type("Ann ")
    window.press("return")
    assert list_profiles() == ["Ann", "Zoë"] and window.app.settings.profiles == ("Ann",)


def test_forgetting_takes_only_the_habits(window):
    window.press("down")
    window.click("habits")
    window.click("confirm")
    profile = load_profile("Zoë", print)
    assert (profile.memories, profile.fits, profile.delay) == ({}, {"shapes": FIT}, 0.1)


def test_forgetting_the_throws_keeps_what_was_taught(window):
    grown = {"shapes": replace(FIT, familiar=FIT.examples)}
    update_profile("Zoë", lambda old: replace(old, fits=grown), print)
    window.screen.enter()
    window.press("down")
    assert window.shows("2 throws remembered")
    window.click("throws")
    window.click("confirm")
    assert load_profile("Zoë", print).fits == {"shapes": FIT}


def test_deleting_is_confirmed_and_frees_the_seat(window):
    window.press("down", "return")
    window.click("delete")
    window.press("return")
    assert list_profiles() == ["Zoë"]
    window.click("delete")
    window.click("confirm")
    assert list_profiles() == [] and window.app.settings.profiles == ("default",)


def test_a_profile_from_a_newer_release_is_left_alone(window, home):
    path = home / "profiles" / "Zoë.json"
    path.write_text('{"version": 99}')
    window.press("down", "return")
    assert window.shows("cannot be used") and window.app.settings.profiles == ()
    assert path.read_text() == '{"version": 99}'
