from itertools import combinations

import pytest
from pygame import FRect

from handmorra.ui.match.figures import figure_for, figure_keys, grid


@pytest.mark.parametrize("count", range(2, 16))
def test_up_to_15_figures_each_have_room_and_a_key_in_the_smallest_window(count):
    room = FRect(0, 0, 348, 424)
    cells = grid(room, count)
    assert len(cells) == count and all(room.inflate(1, 1).contains(cell) for cell in cells)
    assert not any(one.colliderect(other) for one, other in combinations(cells, 2))
    assert min(min(cell.size) for cell in cells) >= 80
    signs = [f"sign {number}" for number in range(count)]
    assert [figure_for(signs, ord(key)) for key in figure_keys(signs)] == signs
