from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from pytest import approx

from handmorra import HandmorraError
from handmorra.theory import exact, numeric
from handmorra.theory.solution import Dominance, solve


def matrices(cells, max_side):
    return arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=max_side), elements=cells)


# So few different payoffs make most of these games degenerate.
coarse = matrices(st.integers(-2, 2), 5)


def assert_optimal(matrix, solution, tolerance=1e-9):
    for mix in (solution.rows.mix, solution.columns.mix):
        assert mix.min() >= 0
        assert mix.sum() == approx(1)
    assert (solution.rows.mix @ matrix).min() >= solution.value - tolerance
    assert (matrix @ solution.columns.mix).max() <= solution.value + tolerance


def corners_by_trying_all(matrix, value):
    height = len(matrix)
    bounds = np.vstack([np.eye(height), matrix.T - value])
    found = set()
    for touched in combinations(range(len(bounds)), height - 1):
        equations = np.vstack([bounds[list(touched)], np.ones(height)])
        if abs(np.linalg.det(equations)) > 1e-9:
            mix = np.linalg.solve(equations, np.eye(height)[-1])
            if (bounds @ mix).min() > -1e-9:
                found.add(tuple(mix.round(6)))
    return found


@given(matrices(st.floats(-1e3, 1e3, width=32), 15))
def test_the_two_mixes_prove_each_other_optimal(matrix):
    assert_optimal(matrix, solve(matrix), 1e-6)


@given(coarse)
def test_the_corners_are_those_found_by_brute_force(matrix):
    solution = solve(matrix)
    for side, own, value in ((solution.rows, matrix, 1), (solution.columns, -matrix.T, -1)):
        listed = [tuple((np.array(corner) / sum(corner)).round(6)) for corner in side.corners]
        assert sorted(listed) == sorted(corners_by_trying_all(own, value * solution.value))
        assert sum(side.corners[0]) == min(map(sum, side.corners))


@given(matrices(st.integers(-2, 2), 8))
def test_floating_point_agrees_with_exact_arithmetic(matrix):
    whole, found = solve(matrix), numeric.optimum(matrix)
    assert found.value == approx(whole.value, abs=1e-9)
    is_unique = numeric.is_unique(matrix, found.value, found.row_mix, found.column_mix)
    assert is_unique == whole.rows.is_unique


@pytest.mark.parametrize("size", [4, 30])
@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e300, 0), (1e-9, 0), (1, 1e12)])
def test_scale_and_shift_leave_the_mixes_alone(size, scale, shift):
    matrix = np.random.default_rng(size).integers(-999, 999, (size, size))
    plain, changed = solve(matrix), solve(matrix * scale + shift)
    assert changed.rows.mix == approx(plain.rows.mix, abs=1e-9)
    assert changed.columns.mix == approx(plain.columns.mix, abs=1e-9)
    assert changed.value == approx(plain.value * scale + shift, rel=1e-9, abs=0)
    assert changed.rows.is_unique


@pytest.mark.parametrize(("size", "decades"), [(2, 100), (40, 6), (14, 15)])
def test_payoffs_of_very_different_sizes(size, decades):
    prizes = np.logspace(-decades, decades, size)
    solution = solve(np.diag(prizes))
    value = 1 / (1 / prizes).sum()
    assert solution.value == approx(value, rel=1e-9, abs=0)
    assert solution.rows.mix == approx(value / prizes, rel=1e-6, abs=1e-15)


def lopsided(size):
    chance = np.random.default_rng(size)
    scales = 10 ** chance.uniform(-12, 12, (2, size))
    return chance.normal(size=(size, size)) * np.outer(*scales)


def exact_value(matrix):
    table, unit = exact.whole_table(matrix)
    return float(exact.optimum(table)[0] * unit)


def test_what_floating_point_cannot_solve_is_solved_with_more_digits():
    assert solve(lopsided(16)).value == approx(exact_value(lopsided(16)), rel=1e-9, abs=0)
    matrix = lopsided(50)
    solution = solve(matrix)
    for mix, own, sign in ((solution.rows.mix, matrix, 1), (solution.columns.mix, -matrix.T, -1)):
        assert (mix @ own >= sign * solution.value - 1e-9 * (mix @ np.abs(own))).all()
    assert set(solution.rows.gains[solution.columns.mix > 0]) == {solution.value}


def test_a_large_and_badly_scaled_matrix_is_refused():
    with pytest.raises(HandmorraError, match="differ too widely"):
        solve(lopsided(150))


@pytest.mark.parametrize("decades", [1, 12, 140])
def test_long_decimals_agree_with_exact_arithmetic_on_degenerate_games(decades):
    chance = np.random.default_rng(decades)
    for _ in range(20):
        scales = 10.0 ** chance.integers(-decades, decades, (2, 6))
        matrix = chance.integers(-2, 3, (6, 6)) * np.outer(*scales)
        value, row_mix, column_mix = numeric.in_decimals(matrix)
        whole = solve(matrix)
        # One takes the cells as binary and the other as decimals. A cell's last bit moves the
        # value as far as either one's rows meet it with the other's columns.
        rows, columns = row_mix + whole.rows.mix, column_mix + whole.columns.mix
        assert value == approx(whole.value, rel=0, abs=1e-12 * (rows @ np.abs(matrix) @ columns))


def test_repeated_moves_leave_a_badly_scaled_game_alone():
    chance = np.random.default_rng(0)
    matrix = chance.normal(size=(16, 16)) * np.where(chance.random((16, 16)) < 0.1, 1e11, 1e-9)
    assert solve(np.tile(matrix, (3, 3))).value == approx(exact_value(matrix), rel=1e-9, abs=0)


def test_a_forbidden_move_priced_absurdly_does_not_drown_the_rest():
    matrix = np.random.default_rng(0).normal(size=(60, 60))
    solution = solve(np.vstack([matrix, np.full(60, -1e30)]))
    assert solution.rows.mix[:-1] == approx(solve(matrix).rows.mix, abs=1e-9)


@pytest.mark.parametrize("shape", [(1, 1), (3, 4), (20, 30)])
def test_a_constant_game(shape):
    solution = solve(np.full(shape, 2.5))
    assert solution.value == 2.5
    assert solution.rows.is_unique == (shape == (1, 1))
    assert solution.rows.dominated == ()


def test_one_row_or_one_column():
    row = np.arange(500.0, 0, -1)[None]
    assert (solve(row).value, solve(row).columns.mix[-1]) == (1, 1)
    assert (solve(row.T).value, solve(row.T).rows.mix[0]) == (500, 1)
    assert solve(row.T).rows.dominated[0] == Dominance(move=1, better=0, is_strict=True)


def test_a_degenerate_game_takes_no_more_work_than_a_random_one():
    matrix = np.random.default_rng(3).random((12, 200))
    matrix[:, 5] = 0.3
    table, unit = exact.whole_table(matrix)
    assert float(exact.optimum(table, exact.MAX_WORK / 2)[0] * unit) == 0.3


def test_exact_arithmetic_gives_up_on_numbers_of_any_size():
    chance = np.random.default_rng(3)
    matrix = chance.normal(size=(12, 300)) * 10.0 ** chance.integers(-300, 300, (12, 300))
    with pytest.raises(exact.TooSlowError):
        exact.optimum(exact.whole_table(matrix)[0], exact.MAX_WORK / 10)


def test_payoffs_of_every_size_are_solved_at_the_scale_of_the_value():
    chance = np.random.default_rng(2)
    matrix = chance.choice([-1, 1], (50, 50)) * 10 ** chance.uniform(-29, 29, (50, 50))
    assert numeric.optimum(matrix).gap <= numeric.TOLERANCE


def test_the_largest_matrix():
    matrix = np.random.default_rng(0).normal(size=(500, 500))
    solution = solve(matrix)
    assert_optimal(matrix, solution)
    assert solution.rows.is_unique


def test_decimals_are_taken_as_written():
    assert solve([[0.1, 0.3], [0.3, 0.2]]).rows.corners == ((1, 2),)


@pytest.mark.parametrize("matrix", [[], [[]], [1, 2], [[1, np.nan]], [[np.inf]]])
def test_what_is_no_matrix_is_refused(matrix):
    with pytest.raises(HandmorraError, match="finite numbers"):
        solve(matrix)


def test_a_large_nearly_singular_game_is_solved_and_not_refused():
    # Hide and seek on a line, where the seeker also finds what is near.
    places = np.arange(300)
    payoffs = np.exp(-((np.subtract.outer(places, places) / 7) ** 2))
    found = solve(payoffs)
    assert (found.rows.mix @ payoffs).min() == pytest.approx(found.value, rel=1e-6)
    assert (payoffs @ found.columns.mix).max() == pytest.approx(found.value, rel=1e-6)
