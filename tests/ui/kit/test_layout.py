from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect

from handmorra.ui.kit.layout import columns, fixed, rows, upto

ROOM = FRect(10, 20, 1000, 600)


@pytest.mark.parametrize(
    ("hints", "spans"),
    [
        ([fixed(100), 1, 3], [(10, 100), (120, 220), (350, 660)]),
        ([1, fixed(0)], [(10, 1000), (1020, 0)]),
        ([1, upto(90)], [(10, 900), (920, 90)]),
        ([upto(95), fixed(95)], [(410, 95), (515, 95)]),
    ],
)
def test_hints_share_out_the_room(hints, spans):
    assert [(cell.x, cell.w) for cell in columns(ROOM, hints, 10)] == spans


LENGTHS = st.integers(1, 80)


@given(st.lists(LENGTHS | LENGTHS.map(fixed) | LENGTHS.map(upto), min_size=1, max_size=6))
def test_rows_stay_in_their_room_a_gap_apart(hints):
    cells = rows(ROOM, hints, 10)
    assert all(ROOM.inflate(1, 1).contains(cell) for cell in cells)
    assert all(b.top - a.bottom == pytest.approx(10, abs=0.01) for a, b in pairwise(cells))
