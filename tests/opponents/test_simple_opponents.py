import numpy as np
import pytest
from pytest import approx

from handmorra import load_game, make_opponent
from handmorra.analysis.coach import coach
from handmorra.games import GAME_NAMES
from handmorra.theory.mixes import best_gain, equilibrium_mix


def test_adapted_answers_the_counts_so_far():
    game = load_game("well")
    opponent = make_opponent("adapted", game)
    assert opponent.mix() == approx(equilibrium_mix(game))
    for move, count in zip(("paper", "scissors", "rock", "well"), (18, 26, 15, 1), strict=True):
        for _ in range(count):
            opponent.observe("paper", move)
    assert opponent.mix() * 32 == approx([0, 2, 7, 23])


@pytest.mark.parametrize("name", GAME_NAMES)
def test_nothing_gains_against_the_equilibrium(name):
    game = load_game(name)
    assert best_gain(game, make_opponent("equilibrium", game).mix()) == 0


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_novice_has_a_plain_habit_that_differs_from_match_to_match(name):
    game = load_game(name)
    habits = set()
    for seed in range(12):
        novice, match = make_opponent("novice", game, seed), []
        for other in np.random.default_rng(seed).choice(game.moves, 40):
            assert best_gain(game, novice.mix()) > 0.6
            match.append((novice.choose(), other))
            novice.observe(*match[-1])
        habits.add(coach(game, [match]).habit.rsplit(" ", 4)[0])
    assert len(habits) >= 3
