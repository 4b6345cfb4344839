import os
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from handmorra import load_game
from handmorra.games import GAME_NAMES
from handmorra.theory.mixes import adapted_mix, best_gain, equilibrium_mix
from handmorra.theory.numbers import format_number
from handmorra.theory.solution import Dominance, solve

WELL, MORRA3 = load_game("well"), load_game("morra3")
PLAYER = np.array([18, 26, 15, 1]) / 60


def fingers_and_guesses(game):
    moves = np.array([move.split(":") for move in game.moves], dtype=int)
    return moves[:, 0], moves[:, 1] - moves[:, 0]


def is_optimal(game, mix):
    return (mix @ game.payoffs).min() > -1e-15


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_is_fair(name):
    game = load_game(name)
    solution = solve(game.payoffs)
    assert solution.value == 0
    assert is_optimal(game, solution.rows.mix)
    assert is_optimal(game, solution.columns.mix)
    assert (equilibrium_mix(game) @ game.payoffs).min() > -1e-12


def test_the_well_drives_out_the_stone():
    rows = solve(WELL.payoffs).rows
    assert rows.mix == approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert equilibrium_mix(WELL) == approx(rows.mix)
    assert rows.is_unique
    assert rows.dominated == (Dominance(move=2, better=3, is_strict=False),)
    assert rows.gains == approx([0, 0, 1 / 3, 0])


def test_answers_to_18_26_15_1():
    gains = WELL.payoffs @ PLAYER
    assert gains * 60 == approx([-10, 2, 7, 23])
    assert adapted_mix(WELL, PLAYER) * 32 == approx([0, 2, 7, 23])
    assert adapted_mix(WELL, PLAYER) @ gains == approx(97 / 320)
    assert best_gain(WELL, PLAYER) == approx(23 / 60)
    assert equilibrium_mix(WELL) @ gains == approx(1 / 12)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_where_no_move_gains_the_adapted_mix_is_the_equilibrium(name):
    game = load_game(name)
    assert (adapted_mix(game, solve(game.payoffs).rows.mix) == equilibrium_mix(game)).all()


def test_morra3_has_four_corners_and_the_textbook_one_is_reported():
    rows = solve(MORRA3.payoffs).rows
    played = [MORRA3.moves.index(move) for move in ("1:3", "2:2", "3:1")]
    assert rows.mix[played] * 12 == approx([5, 4, 3])
    assert not rows.is_unique
    corners = np.array(rows.corners)
    assert corners[:, played].tolist() == [[5, 4, 3], [16, 12, 9], [20, 15, 12], [25, 20, 16]]
    assert corners.sum(axis=1).tolist() == [12, 37, 47, 61]
    gains = {move: gain for move, gain in zip(MORRA3.moves, rows.gains, strict=True) if gain}
    assert gains == approx({"1:1": 1 / 6, "3:3": 1 / 6, "2:1": 1 / 12, "2:3": 1 / 12})
    assert not MORRA3.payoffs[np.ix_(played, played)].any(), "optimal players never score"


def test_no_optimal_morra3_mix_is_more_varied_than_the_equilibrium_opponents():
    corners = np.array(solve(MORRA3.payoffs).rows.corners)[:, [2, 4, 6]]
    blends = np.random.default_rng(0).dirichlet([0.2] * 4, 2000)
    mixes = blends @ (corners / corners.sum(axis=1, keepdims=True))
    ours = equilibrium_mix(MORRA3)[[2, 4, 6]]
    assert -(ours * np.log(ours)).sum() >= -(mixes * np.log(mixes)).sum(axis=1).min() - 1e-12


@pytest.mark.parametrize(("name", "size"), [("morra", 6), ("murra", 5)])
def test_morra_is_optimal_just_when_fingers_and_guess_are_uniform(name, size):
    game = load_game(name)
    fingers, guesses = fingers_and_guesses(game)
    possible = np.isin(guesses, fingers)
    assert equilibrium_mix(game) == approx(possible / size**2, abs=1e-9)
    solution = solve(game.payoffs)
    assert not solution.rows.is_unique
    assert solution.rows.mix[~possible].sum() == 0
    for value in set(fingers):
        assert solution.rows.mix[fingers == value].sum() == approx(1 / size)
        assert solution.rows.mix[guesses == value].sum() == approx(1 / size)
    for spoilt in (fingers == 1, guesses == 1):
        weights = possible * (1 + 0.1 * spoilt)
        assert not is_optimal(game, weights / weights.sum())
    assert not is_optimal(game, np.ones(len(fingers)) / len(fingers))


def test_always_calling_five_is_optimal_in_morra():
    game = load_game("morra")
    assert is_optimal(game, np.array([move.endswith(":5") for move in game.moves]) / 6)


def test_odds_and_evens():
    solution = solve([[2, -3], [-3, 4]])
    assert format_number(solution.value) == "-1/12"
    assert solution.rows.mix == approx([7 / 12, 5 / 12])
    assert solution.columns.mix == approx([7 / 12, 5 / 12])


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (-0.0, "0"),
        (3.0, "3"),
        (1 - 2 / 3, "1/3"),
        (-97 / 320, "-97/320"),
        (1e-20, "1e-20"),
        (1e300, "1e+300"),
        (np.pi, "3.14159"),
        (1234567.123456, "1234567.123"),
    ],
)
def test_only_simple_fractions_are_shown_as_fractions(number, text):
    assert format_number(number) == text


def test_no_rival_gains_when_more_threads_round_differently():
    program = (
        "from handmorra.games import GAME_NAMES, load_game\n"
        "from handmorra.theory.mixes import equilibrium_mix\n"
        "print(max((g.payoffs @ equilibrium_mix(g)).max() for g in map(load_game, GAME_NAMES)))"
    )
    threads = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    assert float(subprocess.check_output([sys.executable, "-c", program], env=threads)) < 1e-12
