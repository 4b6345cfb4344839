"""The four things that the shapes stand for. Each is drawn about the pen's origin."""

from handmorra.ui.kit import theme
from handmorra.ui.kit.pen import Pen, oval_points
from handmorra.ui.kit.theme import Color

SHEET: Color = (255, 251, 240)
RULING: Color = (130, 170, 230)
WATER: Color = (44, 132, 220)
GRANITE: Color = (150, 152, 176)
STEEL: Color = (214, 222, 240)
BRICK: Color = (206, 150, 112)
# The sheet's outline when it is flat, and when it is draped over something.
_FLAT = (
    (-15, -20),
    (-5, -20),
    (5, -20),
    (15, -20),
    (15, 0),
    (15, 20),
    (0, 20),
    (-15, 20),
    (-15, 0),
)
_DRAPED = (
    (-21, -17), (-8, -20), (8, -20), (21, -17), (25, -2), (32, 15), (0, 9), (-32, 15), (-25, -2)
)  # fmt: skip


def draw_paper(pen: Pen, draped: float = 0) -> None:
    pen.shape(
        [
            (x + (to_x - x) * draped, y + (to_y - y) * draped)
            for (x, y), (to_x, to_y) in zip(_FLAT, _DRAPED, strict=True)
        ],
        SHEET,
    )
    for row in (-1, 0, 1):
        y, across = row * (9 - 3 * draped) - 4 * draped, 9 + draped * (6 + 4 * row)
        pen.curve([(-across, y), (0, y - 4 * draped), (across, y)], 1.3, RULING)


def draw_paper_half(pen: Pen, side: int) -> None:
    """The upper (−1) or the lower (1) half of a sheet that has been cut."""
    pen.shape([(-15, 0), (15, 0), (15, 20 * side), (-15, 20 * side)], SHEET)
    for y in (6, 13):
        pen.line([(-9, y * side), (9, y * side)], 1.3, RULING)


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
