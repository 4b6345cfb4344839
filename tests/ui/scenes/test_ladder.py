"""The ladder, the record and the list of games, from the menu."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from handmorra.analysis.record import Count
from handmorra.opponents.rivals import LADDER, RIVALS
from handmorra.referee.setup import STARTING_TEMPO
from handmorra.storage import home
from handmorra.storage.games import games_folder
from handmorra.storage.profiles import chosen_profile, update_profile
from handmorra.storage.settings import Settings, load_settings
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.planning import endurance_plan, plan_from
from handmorra.ui.scenes.menu.home import MenuScene
from tests.support.rigged import play_rounds
from tests.support.waiting import wait_for_words
from tests.support.window import Driver

SETTINGS_1 = Path(__file__).parents[2] / "storage" / "samples" / "settings-1.json"


@pytest.fixture
def window():
    with Driver() as window:
        window.app.remember(game="rps", input="mouse", practised=("rps",))
        window.show(MenuScene(window.app))
        yield window


def play(window, rounds):
    """Press Play, play these rounds and go back."""
    window.click("play")
    assert isinstance(window.scene, MatchScene)
    session = window.scene.session
    # The menu's chance is the system's, which cannot be copied to look ahead.
    seeded = replace(session.plan, setup=replace(session.plan.setup, seed=1))
    window.app.replace(MatchScene(window.app, seeded))
    play_rounds(window.scene.session, rounds)
    window.frames(2)


def leave(window):
    window.scene.close()
    window.app.pop()
    window.frames(3)


def test_a_new_players_play_button_starts_the_ladder_at_the_usual_points():
    plan = plan_from(Settings(points={"well": 1}), pytest.fail)
    assert (plan.is_ladder, plan.setup.rival, plan.setup.points) == (True, LADDER[0], 5)
    assert not plan_from(Settings(computers=2), pytest.fail).is_ladder


def test_settings_of_version_1_keep_their_opponent():
    home().mkdir(parents=True, exist_ok=True)
    shutil.copy(SETTINGS_1, home() / "settings.json")
    plan = plan_from(load_settings(pytest.fail), print)
    assert not plan.is_ladder
    assert plan.setup.opponent == json.loads(SETTINGS_1.read_text("utf-8"))["opponent"]


def test_a_win_puts_the_next_rival_on_the_menu_and_in_the_record(window):
    assert window.shows("Rocco") and window.shows("rival 1 of 7")
    play(window, "WWWWW")
    leave(window)
    assert window.shows(LADDER[1].name) and window.shows("rival 2 of 7")
    window.click("record")
    assert window.shows("1 won, 0 lost") and window.shows("1 of 7")
    window.press("escape")
    window.click("rivals")
    window.click("rung-rocco")
    assert window.shows("loses to paper") and window.shows(f"Play {LADDER[1].name}")
    window.press("escape")
    window.click("recordings")
    wait_for_words(window, "against Rocco")


def test_two_losses_put_the_hint_on_the_ladder(window):
    window.click("rivals")
    for _ in range(2):
        assert not window.shows("Hint")
        play(window, "L")
        leave(window)
    assert window.shows("Hint: Rocco keeps throwing stone")


def test_closing_the_window_while_behind_is_a_loss(window):
    play(window, "WLL")
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.frames(2)
    assert chosen_profile(None, pytest.fail).record.count == Count(lost=1)


def test_any_rival_can_be_met_in_free_play(window):
    window.click("rivals")
    window.click("mode", 0.8)
    for rival in RIVALS.values():
        window.click(f"rival-{rival.id}")
        plan = plan_from(window.app.settings, pytest.fail)
        assert (plan.setup.rival, plan.is_ladder) == (rival, False) and window.shows(rival.blurb)


def test_morra_offers_three_ways_of_calling_and_endurance_with_its_best(window):
    update_profile("default", lambda it: replace(it, best_tempos={"morra": 85}), print)
    assert not {"calls", "endurance"} & set(window.scene.ui.places)
    window.app.remember(game="morra", input="camera", left_handed=True)
    window.show(MenuScene(window.app))
    window.click("calls", 0.5)
    plan = endurance_plan(window.app.settings, pytest.fail)
    assert (plan.setup.calls, plan.setup.left_handed, plan.is_ladder) == ("hand", True, False)
    assert (plan.setup.endurance, plan.setup.tempo) == (True, STARTING_TEMPO)
    assert window.shows("Endurance · best 85")


def test_a_long_list_of_games_turns_by_pages(window):
    games_folder().mkdir(parents=True)
    for number, name in enumerate([*(f"Game {n}" for n in range(12)), "虫拳"]):
        text = f'name = "{name}"\nwins = [["frog", "beats", "slug"]]'
        (games_folder() / f"{number}.toml").write_text(text, "utf-8")
    window.click("more-games")
    window.click("next-page")
    window.click([id for id in window.scene.ui.places if id.startswith("game-")][-1])
    assert isinstance(window.scene, MenuScene) and window.shows("虫拳")
    assert plan_from(window.app.settings, pytest.fail).setup.game.name == "虫拳"
