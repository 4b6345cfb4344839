import threading
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.games import GAME_NAMES, load_game
from handmorra.opponents.rivals import RIVALS
from handmorra.ui.screens.lab import STYLES, Experiment, Lab, grid_of, spread
from tests.support.waiting import wait_until
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        window.show(Lab(window.app))
        yield window


def test_it_opens_on_the_known_answers(window):
    window.until(lambda: window.shows("expected −3,031") and window.shows("expected −833"))
    assert window.shows("18 26 15 1 against 0 2 7 23") and window.shows("Tally, the bookkeeper")


def test_in_three_finger_one_press_gives_the_mix_that_loses_nothing(window):
    for _ in range(4):
        window.click("game", across=0.9)
    window.until(lambda: "optimal" in window.screen.ui.places)
    window.click("optimal")
    window.until(lambda: window.words.count("expected 0") == 2)
    assert window.shows("0 0 5 0 4 0 3 0 0 against the optimal mix")


@given(st.lists(st.integers(0, 999), min_size=9, max_size=9))
def test_tallys_whole_numbers_are_in_proportion_to_her_gains(weights):
    experiment = Experiment(game := load_game("morra3"))
    experiment.weigh(weights)
    gains, shown = (game.payoffs @ weights).clip(0), experiment.tallys_weights or [0] * 9
    assert [it * gains.sum() for it in shown] == [it * sum(shown) for it in gains]
    assert any(shown) == gains.any()


def test_in_morra_tally_guesses_the_favourite_count():
    experiment = Experiment(load_game("murra"))
    experiment.weigh((0, 0, 1, 0, 0))
    assert experiment.tallys_weights == [0, 0, 1, 0, 0]


def test_numbers_are_set_by_arrows_clicks_and_typing(window):
    window.click("weight-paper", across=0.92)
    window.press("right", "down", *"1234", "down", "backspace", "down", "left", "left")
    assert window.screen.experiment.weights == (20, 4, 1, 0)
    window.press("up", "0", "up", "0", "up", "0")
    assert window.shows("Every number is zero") and not window.shows("against")


def test_up_to_four_rivals_are_chosen_and_a_long_run_ends_with_the_screen(window):
    experiment = window.screen.experiment
    experiment.rounds = 50
    for rival in ("novice", "rocco", "mimi"):
        window.click(rival)
    window.until("The chart is full")
    assert experiment.rivals == ("equilibrium", "adapted", "novice", "rocco")
    for rival in ("equilibrium", "adapted", "mimi", "rondo"):
        window.click(rival)
    assert experiment.rivals == ("novice", "rocco", "mimi", "rondo")
    window.until(lambda: not experiment.running)
    window.frames()
    assert window.shows("Rondo ") and not window.shows("Nash ")
    experiment.rounds = 10**7
    window.click("again")
    assert window.shows("Playing against Pip")
    window.press("escape")
    wait_until(lambda: all(thread.name != "job" for thread in threading.enumerate()))


def test_every_game_shows_its_matrix_and_equilibrium(window):
    window.click("page", across=0.9)
    shares = {"well": "1/3", "rps": "1/3", "morra": "1/36", "murra": "1/25", "morra3": "5/12"}
    for name in GAME_NAMES:
        window.until(shares[name])
        if name == "morra":
            for side in "00111":
                window.click(f"fingers-{side}", across=0.9)
            assert window.words.count("5:10") == 2
        window.click("game", across=0.9)


@given(st.floats(-1e5, 1e5), st.floats(0, 1e5))
def test_a_grid_spans_the_gains_and_zero_in_a_few_lines(low, length):
    grid = grid_of(low, low + length)
    assert 0 in grid and 2 <= len(grid) <= 8
    assert grid[0] <= low + 1e-6 and low + length - 1e-6 <= grid[-1]


@given(st.lists(st.integers(0, 200), max_size=4))
def test_names_never_overlap_or_leave_the_chart(wanted):
    placed = sorted(spread(wanted, 20, 200))
    assert all(b - a >= 20 for a, b in pairwise(placed)) and all(0 <= y <= 200 for y in placed)


def test_each_rival_has_a_colour_and_a_mark_of_its_own():
    colors, marks = {it[0] for it in STYLES.values()}, {it[1:] for it in STYLES.values()}
    assert STYLES.keys() == RIVALS.keys() and len(colors) == len(marks) == len(RIVALS)


def test_three_finger_opens_on_every_move_alike():
    assert Experiment(load_game("morra3")).weights == (1,) * 9
