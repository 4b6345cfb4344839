"""What every opponent promises, in every game."""

import copy
from random import Random

import numpy as np
import pytest
from pytest import approx

from handmorra import HandmorraError, load_game, make_opponent
from handmorra.games import GAME_NAMES
from handmorra.opponents.rivals import RIVALS


@pytest.fixture(params=GAME_NAMES)
def game(request):
    return load_game(request.param)


@pytest.fixture(params=RIVALS)
def make(request, game):
    return lambda seed=1: make_opponent(request.param, game, seed)


def any_rounds(game, count=12):
    """Impossible calls too, and moves that the opponent would never have chosen."""
    return np.random.default_rng(0).choice(game.moves, (count, 2)).tolist()


def test_the_mix_is_probabilities_and_the_move_comes_from_it(game, make):
    opponent = make()
    for own, other in any_rounds(game):
        mix = opponent.mix()
        assert mix.shape == (len(game.moves),)
        assert mix.min() >= 0
        assert mix.sum() == approx(1, abs=1e-12)
        assert mix[game.moves.index(opponent.choose())] > 0
        opponent.observe(own=own, other=other)


@pytest.mark.parametrize("in_a_match", [False, True])
def test_moves_are_drawn_as_often_as_the_mix_says(game, make, in_a_match):
    opponent, chance = make(), Random(1) if in_a_match else None
    opponent.observe(game.moves[0], game.moves[1])
    drawn = [game.moves.index(opponent.choose(chance)) for _ in range(1000)]
    assert np.bincount(drawn, minlength=len(game.moves)) / 1000 == approx(opponent.mix(), abs=0.06)


def test_only_observing_changes_the_mix(game, make):
    asked, left_alone = make(), make()
    for own, other in any_rounds(game):
        asked.choose()
        asked.explain(own, other)
        asked.mix()[:] = 0
        for opponent in (asked, left_alone):
            opponent.observe(own, other)
        assert (asked.mix() == left_alone.mix()).all()


def played(opponent):
    moves = []
    for own, other in any_rounds(opponent.game, 60):
        moves.append(opponent.choose())
        opponent.observe(own, other)
    return moves


def test_a_seed_repeats_a_match_and_another_seed_does_not(make):
    assert played(make(5)) == played(make(5)) != played(make(6))


def test_without_a_seed_matches_differ():
    # The even mix over three moves makes a chance agreement one in 3 ** 60.
    first, second = (make_opponent("equilibrium", load_game("rps")) for _ in range(2))
    assert played(first) != played(second)


def test_a_copy_is_untouched_by_what_the_original_learns(game, make):
    original, control = make(), make()
    twin = copy.deepcopy(original)
    for own, other in any_rounds(game, 5):
        original.observe(other, own)
        for opponent in (twin, control):
            opponent.observe(own, other)
    assert (twin.mix() == control.mix()).all()
    assert twin.game is game


def test_a_bad_move_is_refused_and_teaches_nothing(game, make):
    opponent = make()
    before = opponent.mix()
    for own, other in ((game.moves[0], "lizard"), (None, game.moves[0])):
        with pytest.raises(HandmorraError, match="not a move"):
            opponent.observe(own, other)
    assert (opponent.mix() == before).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("hardest", load_game("rps")), "no opponent called"),
        (("novice", "rps"), "load_game"),
        (("novice", load_game("rps"), -1), "seed"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(HandmorraError, match=cause):
        make_opponent(*arguments)
