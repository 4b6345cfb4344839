"""The winning sign acting on the loser, in a ring between the two hands.

Each act is drawn with the winner coming from the left. Its last picture tells the story alone,
since that is all that is shown when motion is reduced. Each prop is drawn about the pen's origin.
"""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Surface

from handmorra.games import shape_of
from handmorra.ui.kit import Canvas, draw_glove, theme
from handmorra.ui.kit.layout import around, clamp, ease_in_out, ease_out
from handmorra.ui.kit.painter import smoothly
from handmorra.ui.kit.pen import Pen, draw_with_pen, oval_points
from handmorra.ui.kit.theme import WATER, Color

SHEET: Color = (255, 251, 240)
RULING: Color = (130, 170, 230)
GRANITE: Color = (150, 152, 176)
STEEL: Color = (214, 222, 240)
BRICK: Color = (206, 150, 112)
# The sheet's outline when it is flat, and when it is draped over something.
_FLAT = (
    (-15, -20), (-5, -20), (5, -20), (15, -20), (15, 0), (15, 20), (0, 20), (-15, 20), (-15, 0)
)  # fmt: skip
_DRAPED = (
    (-21, -17), (-8, -20), (8, -20), (21, -17), (25, -2), (32, 15), (0, 9), (-32, 15), (-25, -2)
)  # fmt: skip

# Seconds that an act takes, if the hands stay open so long.
ACT = 0.75
# An act is painted in this many pictures, so that its second showing comes from the cache.
PICTURES = 22
# The share of an act at which the winner reaches the loser.
CONTACT = 0.5

# A sign, and its seat's colour.
Actor = tuple[str, Color]


def draw_paper(pen: Pen, draped: float = 0) -> None:
    ways = zip(_FLAT, _DRAPED, strict=True)
    pen.shape([(x + (a - x) * draped, y + (b - y) * draped) for (x, y), (a, b) in ways], SHEET)
    for row in (-1, 0, 1):
        y, across = row * (9 - 3 * draped) - 4 * draped, 9 + draped * (6 + 4 * row)
        pen.curve([(-across, y), (0, y - 4 * draped), (across, y)], 1.3, RULING)


def draw_stone(pen: Pen) -> None:
    pen.shape([(-18, 3), (-12, -11), (2, -16), (15, -9), (19, 6), (11, 15), (-10, 15)], GRANITE)
    pen.shape([(19, 6), (11, 15), (-10, 15), (7, 7), (15, -9)], theme.FADED, 0)
    pen.line([(-12, -1), (-8, -8), (0, -11)], 2, STEEL)
    pen.line([(-4, 3), (1, 0), (4, 3)], 1)


def draw_scissors(pen: Pen, color: Color, gape: float = 20, bent: float = 0) -> None:
    """They point to the right, open by `gape` degrees each way."""
    for side in (-1, 1):
        with pen.at(0, 0, side * gape):
            pen.line([(0, 0), (-9, 0)], 3, color, 1.2)
            pen.line(oval_points(-15, 0, 6.5, 4.6), 2.6, color, 1.2)
            pen.shape([(-3, -2.8), (13, -2.8), (13, 2.8), (-3, 2.8)], STEEL, 1.1)
            with pen.at(12, 0, side * 75 * bent):
                pen.shape([(0, -2.8), (15, -side * 2), (0, 2.8)], STEEL, 1.1)
            pen.dot(11.5, 0, 2.7, STEEL)
    pen.dot(0, 0, 1.7, theme.GOLD, 0.9)


def draw_well_mouth(pen: Pen) -> None:
    """The far half of the well. What falls in is drawn between this and the wall."""
    pen.oval(0, 0, 23, 9, theme.mixed(BRICK, SHEET, 0.4))
    pen.oval(0, 0, 18, 6, WATER, 1)


def draw_well_wall(pen: Pen) -> None:
    pen.shape([*oval_points(0, 0, 23, 7, 0, 180), *oval_points(0, 19, 23, 8, 180, 0)], BRICK)
    pen.line(oval_points(0, 9.5, 23, 7.5, 0, 180), 1)
    for x, y in ((-13, 6), (0, 7), (13, 6), (-7, 17), (7, 17), (-18, 14.5), (18, 14.5)):
        pen.line([(x, y), (x, y + 9.5)], 1)


def draw_clash(
    canvas: Canvas, ring: FRect, winner: Actor, loser: Actor, share: float, is_from_right: bool
) -> None:
    """`share` is how far the act has come, 0 to 1."""
    share = round(clamp(share) * PICTURES) / PICTURES
    centre, radius = ring.center, ring.w / 2
    canvas.disc(centre, radius + 6, theme.INK)
    canvas.disc(centre, radius, winner[1])
    canvas.disc(centre, radius - 7, theme.mixed(theme.DUSK, winner[1], 0.22))
    act = _ACTS.get((shape_of(winner[0]), shape_of(loser[0])))
    if act is None:
        _knock_over(canvas, ring, winner, loser, share, -1 if is_from_right else 1)
        return

    def draw(draft: Surface) -> None:
        pen = Pen(draft)
        with pen.at(50, 50):
            act(pen, share, winner[1], loser[1])

    def paint(size: tuple[int, int]) -> Surface:
        return pygame.transform.flip(smoothly(size, theme.INK, draw), is_from_right, False)

    key = "clash", winner, loser, share, is_from_right
    canvas.stamp(key, around(centre, 2.1 * radius), paint)


def _phases(share: float) -> tuple[float, float]:
    """How far the approach has come, and how far what follows the contact."""
    return ease_in_out(share / CONTACT), ease_out((share - CONTACT) / (1 - CONTACT))


def _paper_covers(pen: Pen, share: float, *_: Color, is_well: bool = False) -> None:
    near, done = _phases(share)
    with pen.at(20 * (1 - near), 5 if is_well else 10, zoom=1 if is_well else 1.2):
        for draw in (draw_well_mouth, draw_well_wall) if is_well else (draw_stone,):
            draw(pen)
    with pen.at(-22 * (1 - near), -20 * near + 17 * done, -12 * (1 - near)):
        draw_paper(pen, 0.3 * near + 0.7 * done)


def _scissors_cut_paper(pen: Pen, share: float, color: Color, _: Color) -> None:
    near, done = _phases(share)
    if done:
        for side in (-1, 1):
            with pen.at(19 - 4 * done, 9 * side * done, -20 * side * done):
                pen.shape([(-15, 0), (15, 0), (15, 20 * side), (-15, 20 * side)], SHEET)
                for y in (6, 13):
                    pen.line([(-9, y * side), (9, y * side)], 1.3, RULING)
    else:
        with pen.at(19, 0):
            draw_paper(pen)
    with pen.at(-23 + 10 * near + 3 * done, 0):
        draw_scissors(pen, color, 6 + 17 * abs(math.cos(3 * math.pi * share)))


def _stone_blunts_scissors(pen: Pen, share: float, _: Color, color: Color) -> None:
    rush, done = clamp(share / CONTACT) ** 3, _phases(share)[1]
    with pen.at(17 + 2 * done, 3 * done, 180 + 12 * done):
        draw_scissors(pen, color, 16 + 6 * done, done)
    with pen.at(-27 + 10 * rush, -14 * math.sin(math.pi * clamp(share / CONTACT)), 25 * rush):
        draw_stone(pen)
    for x, y, size in ((-2, -29, 7), (13, -25, 4), (-5, 28, 5)) if done else ():
        pen.star(x * done, y * done, size, theme.GOLD)


def _well_swallows(pen: Pen, share: float, _: Color, color: Color, is_stone: bool = False) -> None:
    near, done = _phases(share)
    well = -16 * (1 - near), 8
    with pen.at(*well):
        draw_well_mouth(pen)
    with pen.at(25 * (1 - near), -23 * near + 26 * done, -90 * near, 0.9 - 0.1 * done):
        if is_stone:
            draw_stone(pen)
        else:
            with pen.at(4, 0, 180):
                draw_scissors(pen, color)
    with pen.at(*well):
        draw_well_wall(pen)
        for x, y in ((-29, -17), (-19, -29), (20, -28), (30, -15)) if done > 0.5 else ():
            pen.oval(x * done, y * done, 2.6, 3.6, theme.mixed(WATER, theme.CREAM, 0.4), 1)


# By winner and loser. Each takes the share, and the winner's and the loser's colour.
_ACTS: dict[tuple[str | None, str | None], Callable[[Pen, float, Color, Color], None]] = {
    ("paper", "stone"): _paper_covers,
    ("paper", "well"): partial(_paper_covers, is_well=True),
    ("scissors", "paper"): _scissors_cut_paper,
    ("stone", "scissors"): _stone_blunts_scissors,
    ("well", "stone"): partial(_well_swallows, is_stone=True),
    ("well", "scissors"): _well_swallows,
}


def _knock_over(
    canvas: Canvas, ring: FRect, winner: Actor, loser: Actor, share: float, way: int
) -> None:
    """For any other pair of signs, one glove bowls the other over."""
    (x, y), radius, (near, done) = ring.center, ring.w / 2, _phases(share)
    fallen = around((x + way * radius * 0.45, y + radius * 0.3 * done), radius * 0.85)
    lean = way * 15 * round(4 * done)
    draw_glove(canvas, loser[0], fallen, loser[1], lean=lean, mirrored=way < 0)
    if done:
        burst = around((x + way * radius * 0.25, y - radius * 0.3), radius * 0.8)
        draw_with_pen(canvas, "burst", burst, lambda pen: pen.star(50, 50, 48, theme.GOLD, 8))
    victor = around((x - way * radius * (0.5 - 0.25 * near), y - radius * 0.05), radius * 1.3)
    draw_glove(canvas, winner[0], victor, winner[1], lean=way * 12 * (near > 0.5), mirrored=way > 0)
