import json
import shutil
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.analysis.record import Count, Entry, Finish, Record
from handmorra.games import GAME_NAMES, load_game
from handmorra.games.custom import custom_game
from handmorra.opponents.rivals import LADDER
from handmorra.referee.setup import STARTING_TEMPO, TRIGGER_NAMES, Setup
from handmorra.storage.games import games_folder
from handmorra.storage.profiles import chosen_profile, update_profile
from handmorra.storage.settings import Settings, load_settings
from handmorra.ui.flows import main_menu
from handmorra.ui.match.flow import MatchScreen
from handmorra.ui.planning import plan_from, seating_of, setup_from
from handmorra.ui.screens.menu import Menu, Place
from handmorra.ui.screens.rules import Rules
from tests.support.slow_beat import throw_to_the_count
from tests.support.window import Driver

SETTINGS_1 = Path(__file__).parents[2] / "storage" / "samples" / "settings-1.json"


@pytest.fixture
def window():
    with Driver() as window:
        window.show(main_menu(window.app))
        yield window


def choose_game(window, key):
    window.click("games")
    window.click(f"game-{key}")


def store(**fields):
    update_profile("default", lambda old: replace(old, **fields), print)


def test_choices_reach_the_match_and_are_remembered(window):
    store(delay=0.2)
    window.app.remember(opponent="adaptive")
    choose_game(window, "murra")
    window.click("settings")
    for name, across in (("points", 0.42), ("tempo", 0.95), ("relaxed", 0.5), ("calls", 0.5)):
        window.click(name, across)
    window.click("language", 0.2)
    window.click("left-handed")
    window.click("hand")
    window.press("escape")
    window.click("play")
    window.click("skip")
    setup = window.screen.view.setup
    assert (setup.game.name, setup.opponent, setup.points) == ("murra", "adaptive", 15)
    assert (setup.tempo, setup.delay, setup.relaxed) == (35, 0.2, True)
    assert (setup.calls, setup.left_handed, setup.language) == ("hand", True, "en")
    assert load_settings(print) == window.app.settings


def test_a_new_players_play_button_starts_the_ladder_at_the_usual_points():
    plan = plan_from(Settings(points={"well": 1}, players=3), pytest.fail)
    assert (plan.is_ladder, plan.setup.rival, plan.setup.points) == (True, LADDER[0], 5)
    assert len(plan.setup.seats) == 2


def test_settings_of_version_1_keep_their_opponent(home):
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(SETTINGS_1, home / "settings.json")
    plan = plan_from(load_settings(pytest.fail), print)
    assert not plan.is_ladder
    assert plan.setup.opponent == json.loads(SETTINGS_1.read_text("utf-8"))["opponent"]


def test_a_child_meets_pip_relaxed_and_changes_no_setting(window):
    window.app.remember(practised=("well",), tempo={"well": 90})
    before = window.app.settings
    window.click("children")
    plan = window.screen.session.plan
    assert (plan.setup.rival.name, plan.setup.relaxed, plan.setup.tempo) == ("Pip", True, 20)
    assert not plan.is_ladder and window.app.settings == before


def test_the_menu_shows_the_next_rival_and_the_days_in_a_row(window):
    assert window.shows("Rocco") and window.shows("2 wins to climb")
    won = {"game": "well", "finish": Finish.WON}
    rungs = [Entry(id=f"{n}", rival=LADDER[n // 2].id, is_ladder=True, **won) for n in range(3)]
    days = [Entry(id=f"d{n}", day=date.today() - timedelta(n), **won) for n in (3, 2, 1)]
    store(record=Record((*rungs, *days)))
    window.app.remember(practised=("well",))
    window.click("rules")
    window.press("escape")
    assert all(map(window.shows, (LADDER[1].name, "1 more win to climb", "3 days in a row")))
    window.click("daily")
    assert window.screen.view.setup.opponent == f"daily-{date.today()}"


def test_closing_the_window_while_behind_is_a_loss(window):
    window.app.remember(input="mouse", practised=("well",))
    window.click("play")
    view = window.screen.view
    # Rocco keeps throwing stone.
    window.until(lambda: window.press("2") or view.table.totals[1] > view.table.totals[0])
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.frames()
    assert chosen_profile(None, pytest.fail).record.count == Count(lost=1)


def test_morra_offers_endurance_with_its_best(window):
    store(best_tempos={"morra": 85})
    assert "endurance" not in window.screen.ui.places
    choose_game(window, "morra")
    assert window.shows("Best: 85")
    window.click("endurance")
    window.click("hand")
    window.click("skip")
    plan = window.screen.session.plan
    assert (plan.setup.endurance, plan.setup.tempo) == (True, STARTING_TEMPO)
    assert (plan.setup.calls, plan.is_ladder) == ("hand", False)


def test_with_no_camera_the_window_says_why_and_offers_the_mouse(window):
    window.hand_source.trouble = "Camera 0 is busy."
    window.press("return")
    assert window.shows("Camera 0 is busy.") and window.shows("Watch the demo")
    window.press("return")
    assert window.shows("Paper covers the well")
    window.press("return", "2")
    assert window.screen.view.rounds[0].moves[0] == "scissors" and window.hand_source.is_closed


def test_a_new_player_presses_once_from_launch_to_a_scored_throw(window):
    window.press("return")
    for sign in ("paper", *load_game("well").signs):
        window.hand_source.signs = sign
        window.wait(1.5)
    throw_to_the_count(window, "paper")
    window.hand_source.signs = "paper"
    window.until(lambda: window.screen.view.rounds)
    assert window.app.settings.practised == ("well",) and not window.app.toasts.waiting


def test_a_games_new_signs_are_taught_before_its_first_match(window):
    choose_game(window, load_game("lizard-spock").key)
    window.click("play")
    for pose in ("01001", "10001"):
        window.click("go")
        throw_to_the_count(window, pose)
    window.click("skip")
    assert window.screen.session.plan.untaught is None


def test_a_video_cannot_be_played_with_signs_that_were_never_taught(run, tmp_path):
    (tmp_path / "g.toml").write_text('name = "x"\nwins = [["ant", "v", "rock"]]')
    ran = run("play", "--game", tmp_path / "g.toml", "--source", "any.mp4", "--headless")
    assert ran.status == 2 and "has not been taught ant. Run 'handmorra calibrate'" in ran.err


def test_a_skipped_practice_does_not_come_again_until_the_next_start(window):
    window.click("play")
    window.click("skip")
    window.press("escape")
    window.click("leave")
    window.click("play")
    assert isinstance(window.screen, MatchScreen) and window.app.settings.practised == ()


def test_an_idle_menu_frees_the_camera_until_a_key(window):
    window.wait(130, 10)
    assert window.hand_source.is_closed
    window.press("up")
    assert not window.hand_source.is_closed


@pytest.mark.parametrize("place", Place)
def test_every_place_leads_back(window, place):
    choose_game(window, "morra")
    window.click(place)
    assert not isinstance(window.screen, Menu)
    window.press("escape")
    assert isinstance(window.screen, Menu)


def test_escape_quits_only_at_the_second_press(window):
    window.press("escape")
    assert window.app.is_running
    window.press("escape")
    assert not window.app.is_running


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
def test_any_stored_settings_make_a_match_alone_and_at_their_table(settings):
    assert setup_from(settings).players == 1
    assert setup_from(settings, None, seating_of(settings)).players == settings.players


@pytest.mark.parametrize(
    ("choices", "need"), [({"trigger": "hold"}, "on the beat"), ({"input": "mouse"}, "the camera")]
)
def test_a_way_of_calling_says_what_it_lacks(window, choices, need):
    window.app.remember(**choices)
    window.click("settings")
    window.click("calls")
    assert any("needs" in text and need in text for text in window.words)
    assert "voice" not in window.screen.ui.places


def test_the_language_is_chosen_in_settings_and_stored(window):
    window.click("settings")
    window.click("screen-language", 0.95)
    assert load_settings(pytest.fail).screen_language == "en" and window.shows("English")


def test_the_last_word_on_the_sound_is_the_true_one(window):
    window.press("m", "m", "m")
    assert window.app.settings.muted and list(window.app.toasts.waiting) == ["Sound off"]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_each_game_has_a_rules_card(window, name):
    choose_game(window, name)
    window.click("rules")
    game = load_game(name)
    assert all(map(window.shows, (game.rules[0], *game.rules[2:], game.history)))


def test_a_large_games_rules_are_shown_a_sign_at_a_time(window):
    wins = [(f"s{n}", "[b]eats", f"s{(n + k) % 15}") for n in range(15) for k in range(1, 8)]
    window.show(Rules(window.app, Setup(game=custom_game("Fifteen", wins), points=5, tempo=20)))
    window.click("sign-s9")
    rules = [text for text in window.words if "[b]eats" in text]
    assert len(rules) == 14 and all("s9" in rule.lower() for rule in rules)


def write_games(**texts):
    games_folder().mkdir(parents=True)
    for stem, text in texts.items():
        (games_folder() / f"{stem}.toml").write_text(text, "utf-8")


def test_a_long_list_of_games_turns_by_pages(window):
    names = [*(f"Game {n}" for n in range(9)), "虫拳"]
    write_games(**{name: f'name = "{name}"\nwins = [["frog", "v", "slug"]]' for name in names})
    window.click("games")
    window.click("next-page")
    window.click([id for id in window.screen.ui.places if id.startswith("game-")][-1])
    assert isinstance(window.screen, Menu) and window.shows("虫拳")


def test_what_is_wrong_with_a_file_stays_under_the_list_of_games(window):
    write_games(a="wins = [", b="name = ")
    window.click("games")
    window.wait(60, 20)
    assert any(text.startswith("a.toml is not valid") for text in window.words)
    assert not window.app.toasts.waiting


def test_a_game_of_ones_own_is_told_from_its_built_in_namesake(window):
    write_games(mine='name = "Classic"\nwins = [["rock", "v", "paper"]]')
    window.click("games")
    assert {"Classic", "Classic (yours)"} <= set(window.words)


@pytest.mark.parametrize(
    ("screen", "chosen", "calls"), [("it", None, "it"), ("it", "en", "en"), ("fr", None, "en")]
)
def test_calls_are_in_the_screens_language_until_one_is_chosen(screen, chosen, calls):
    with Driver(language=screen) as window:
        window.app.remember(game="morra", language=chosen)
        assert setup_from(window.app.settings).language == calls
