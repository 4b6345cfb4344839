import numpy as np
import pytest
from pytest import approx

from handmorra import HandmorraError, load_game
from handmorra.analysis.simulation import simulate

WELL = load_game("well")
WEIGHTS = [18, 26, 15, 1]


@pytest.mark.parametrize(("opponent", "loss"), [("adapted", 97 / 320), ("equilibrium", 1 / 12)])
def test_the_gain_lies_near_its_known_expectation(opponent, loss):
    result = simulate(WELL, WEIGHTS, opponent, 250_000, seed=1)
    assert result.expected_gain == approx(-250_000 * loss)
    assert abs(result.gain - result.expected_gain) < 4 * result.spread
    assert (len(result.running), result.running[-1]) == (250_000, result.gain)


def test_the_spread_is_that_of_many_runs():
    runs = [simulate(WELL, WEIGHTS, "adapted", 100, seed) for seed in range(500)]
    assert np.std([run.gain for run in runs]) == approx(runs[0].spread, rel=0.1)


def test_the_expectation_holds_for_every_habit_of_the_novice():
    runs = [simulate(WELL, WEIGHTS, "novice", 400, seed) for seed in range(12)]
    assert len({run.expected_gain for run in runs}) >= 3
    for run in runs:
        realised = 400 * run.player_mix @ WELL.payoffs @ run.computer_mix
        assert realised == approx(run.expected_gain, abs=15)
        assert abs(run.gain - run.expected_gain) < 4 * run.spread


def test_the_adaptive_opponent_finds_the_best_response():
    result = simulate(WELL, WEIGHTS, "adaptive", 400, seed=1)
    assert result.expected_gain is None
    assert result.computer_mix.sum() == approx(1)
    assert result.computer_mix[WELL.moves.index("well")] > 0.6


@pytest.mark.parametrize("opponent", ["novice", "equilibrium", "adapted", "adaptive"])
def test_a_seed_repeats_the_run_and_progress_reaches_the_end(opponent):
    heard = []
    first, second = (simulate(WELL, WEIGHTS, opponent, 60, 3, heard.append) for _ in range(2))
    assert (first.running == second.running).all()
    assert heard[-1] == 60


def test_progress_can_cancel():
    def cancel(done):
        raise InterruptedError(done)

    with pytest.raises(InterruptedError):
        simulate(WELL, WEIGHTS, "adaptive", 10**6, 0, cancel)


@pytest.mark.parametrize("scale", [5e306, 5e-324])
def test_only_the_weights_proportions_matter(scale):
    result = simulate(WELL, np.array(WEIGHTS) * scale, "adapted", 1, 0)
    assert result.computer_mix * 32 == approx([0, 2, 7, 23])


def test_no_rounds_are_refused():
    with pytest.raises(HandmorraError, match="from 1 to"):
        simulate(WELL, WEIGHTS, "adapted", 0, 0)
