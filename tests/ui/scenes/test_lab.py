import threading
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, load_game
from handmorra.opponents.rivals import OPPONENT_NAMES
from handmorra.ui.job import Job
from handmorra.ui.scenes.lab.bench import Experiment, grid_of, spread
from handmorra.ui.scenes.lab.scene import LabScene
from tests.support.waiting import wait_for_words, wait_until
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        window.show(LabScene(window.app))
        yield window


def finished(experiment):
    experiment.start()
    wait_until(lambda: not experiment.running, experiment.poll)
    return experiment.trials


def test_the_first_numbers_give_the_known_answers():
    trials = finished(Experiment(load_game("well"), rounds=96, seed=1))
    assert tuple(trials) == OPPONENT_NAMES
    assert trials["adapted"].mix * 32 == pytest.approx([0, 2, 7, 23])
    assert trials["adapted"].expected_gain == pytest.approx(-96 * 97 / 320)
    assert trials["equilibrium"].expected_gain == pytest.approx(-96 / 12)
    assert all((it.curve[0], it.curve[-1]) == (0, it.gain) for it in trials.values())


def test_in_morra_the_rival_learns_to_guess_the_favourite_count():
    experiment = Experiment(load_game("murra"), rounds=20, seed=1)
    experiment.weights = (0, 0, 1, 0, 0)
    assert finished(experiment)["adapted"].mix == pytest.approx([0, 0, 1, 0, 0])


def test_numbers_are_set_by_arrows_clicks_and_typing(window):
    experiment = window.scene.bench.experiment
    window.click("weight-paper", across=0.92)
    window.press("right", "down")
    window.press(*"1234")
    window.press("down", "backspace", "down", "left", "left")
    assert experiment.weights == (20, 4, 1, 0)
    for place in range(3):
        experiment.weigh(place, 0)
    window.frames()
    assert window.shows("above zero") and "run" not in window.scene.ui.places


def test_a_run_is_drawn_as_it_goes_and_can_be_cancelled(window):
    experiment = window.scene.bench.experiment
    experiment.rounds = 200
    window.press("return")
    wait_until(lambda: not experiment.running, experiment.poll)
    window.frames()
    assert window.words.count("Sibyl") == 2 and window.shows("−61")
    experiment.rounds = 10**7
    window.press("return")
    assert experiment.running and window.shows("Cancel")
    window.press("return")
    wait_until(lambda: all(thread.name != "job" for thread in threading.enumerate()))
    assert not experiment.running and not experiment.trials


def test_every_game_shows_its_matrix_and_equilibrium(window):
    window.click("page", across=0.9)
    shares = {"well": "1/3", "rps": "1/3", "morra": "1/36", "murra": "1/25", "morra3": "5/12"}
    for name in GAME_NAMES:
        wait_for_words(window, shares[name])
        if name == "morra":
            window.click("map", across=0.99)
            window.press("down", "down", "down")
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


def test_a_job_hands_over_a_message_and_raises_a_bug():
    def refuse(_):
        raise HandmorraError("No.")

    refused, crashed = Job(refuse), Job(lambda _: 1 / 0)
    wait_until(lambda: refused.is_done)
    assert (refused.result, refused.failure) == (None, "No.")
    with pytest.raises(ZeroDivisionError):
        wait_until(lambda: crashed.is_done)
