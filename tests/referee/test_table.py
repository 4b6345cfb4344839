import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.referee.state import BOTS_TIES, Table
from tests.support.matches import setup_for

LEFT, RIGHT, TIE = (1, 0), (0, 1), (0, 0)
rounds = st.lists(st.sampled_from([LEFT, RIGHT, TIE]), max_size=30)


def pairs_up(results, **seats):
    table = Table.from_setup(setup_for(points=99, **seats))
    return [(table := table.after(points)).up for points in results], table


def test_whoever_scores_stays_and_the_other_joins_the_line():
    ups, _ = pairs_up([LEFT, TIE, RIGHT, RIGHT, LEFT], players=4, computers=0)
    assert ups == [(0, 2), (0, 2), (3, 2), (1, 2), (1, 0)]


def test_in_teams_the_loser_gives_way_to_their_partner_and_points_add_up():
    ups, table = pairs_up([LEFT, RIGHT, LEFT, LEFT], players=4, computers=0, teams=True)
    assert ups == [(0, 3), (2, 3), (2, 1), (2, 3)]
    assert (table.score, table.totals) == ((1, 0, 2, 1), (3, 1))


@given(rounds, st.integers(2, 4), st.integers(0, 4), st.booleans())
def test_no_seat_or_point_is_lost_and_one_or_two_people_keep_their_sides(
    results, seats, players, teams
):
    players, teams = min(players, seats), teams and seats == 4
    ups, table = pairs_up(results, players=players, computers=seats - players, teams=teams)
    assert sorted(table.up + table.waiting) == list(range(seats))
    assert sum(table.score) == sum(map(sum, results))
    for up in ups:
        assert not teams or sum(up) % 2 == 1
        assert players > 2 or all(up.index(seat) == seat for seat in up if seat < players)


BOTS = {"opponent": "bot", "bots": ("copycat",)}


@given(rounds, st.sampled_from([(1, 2), (1, 3), (2, 2)]), st.booleans())
def test_bots_that_tie_let_a_waiting_person_in(results, seats, teams):
    players, computers = seats
    teams = teams and players + computers == 4
    results = [*results, *[TIE] * BOTS_TIES]
    _, table = pairs_up(results, players=players, computers=computers, teams=teams, **BOTS)
    assert table.people_up and all(table.up.index(seat) == seat for seat in table.people_up)
    assert sorted(table.up + table.waiting) == list(range(players + computers))
    assert not teams or sum(table.up) % 2 == 1
    assert sum(table.score) == sum(map(sum, results))


@pytest.mark.parametrize(("table", "last"), [(BOTS, (0, 1)), ({}, (2, 1))])
def test_only_bots_give_way_after_ties(table, last):
    ups, _ = pairs_up([RIGHT, *[TIE] * BOTS_TIES], computers=2, **table)
    assert ups == [(2, 1)] * BOTS_TIES + [last]


def test_seats_know_their_names_and_teams():
    setup = setup_for(computers=3, teams=True)
    assert [seat.name for seat in setup.team_of(2)] == ["You", "Nash 2"]
    assert [seat.is_you for seat in setup.people] == [True]
    setup = setup_for(players=2)
    assert [seat.name for seat in setup.seats] == ["Player 1", "Player 2", "Nash"]
    assert not any(seat.is_you for seat in setup.seats)


def test_a_stalemate_is_a_draw_whoever_leads():
    table = Table.from_setup(setup_for("morra3", points=15)).after((0, 4))
    for _ in range(15):
        assert table.result is None
        table = table.after(TIE)
    assert (table.result.reason, table.result.winner) == ("stalemate", None)
