from itertools import combinations

import pygame
import pytest

from handmorra.games import load_game
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.match.clash import draw_clash

PAIRS = [(win.winner, win.loser) for win in load_game("well").wins] + [("scissors", "stone")]


def picture(winner, loser, share):
    canvas = Canvas(pygame.Surface((120, 90)))
    actors = (winner, theme.BLUE), (loser, theme.RED)
    draw_clash(canvas, pygame.FRect(180, 60, 600, 600), *actors, share, is_from_right=False)
    return pygame.image.tobytes(canvas.surface, "RGB")


@pytest.mark.parametrize("pair", PAIRS)
def test_an_act_moves_and_then_rests(pair):
    assert len({picture(*pair, share) for share in (0, 0.5, 1, 7, float("inf"))}) == 3


def test_each_win_ends_in_a_picture_of_its_own_and_a_rock_is_a_stone():
    assert all(picture(*one, 1) != picture(*other, 1) for one, other in combinations(PAIRS, 2))
    assert picture("paper", "rock", 1) == picture("paper", "stone", 1)
