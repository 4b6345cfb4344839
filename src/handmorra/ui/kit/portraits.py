"""The rivals' portraits: a bust for each, with one face that makes every expression.

A bust is drawn back to front. The origin is the middle of the head, and the foot is at 50.
"""

from collections.abc import Callable
from enum import Enum, auto

import pygame
from pygame import FRect, Surface

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around
from handmorra.ui.kit.painter import smoothly
from handmorra.ui.kit.pen import Pen, oval_points, symmetric
from handmorra.ui.kit.theme import GOLD, INK, Color

WHITE: Color = (255, 252, 245)
TONGUE: Color = (240, 104, 120)
THROAT: Color = (92, 24, 52)
SWEAT: Color = (140, 210, 255)
# How far each eye is from the middle.
EYE = 9.0
SIDES = (-1, 1)

FAIR: Color = (255, 216, 184)
RUDDY: Color = (244, 176, 140)
OLIVE: Color = (222, 170, 120)
TAN: Color = (190, 130, 88)
BROWN: Color = (146, 94, 64)
BLUSH: Color = (255, 150, 150)
CRIMSON: Color = (208, 44, 72)
COAL: Color = (58, 54, 84)
SILVER: Color = (222, 222, 236)
STEEL: Color = (150, 164, 196)

__all__ = ["Expression", "draw_portrait"]

# Where the middle of the head is, in the square.
HEAD = (50, 50)


class Expression(Enum):
    CALM = auto()
    # Ahead, or it has just read the player.
    SMUG = auto()
    JOYFUL = auto()
    DISMAYED = auto()
    WORRIED = auto()
    # At its own match point.
    KEEN = auto()


# The height of each brow's inner and outer end.
_BROWS = {
    Expression.CALM: (-9.0, -8.5),
    Expression.SMUG: (-7.0, -9.5),
    Expression.JOYFUL: (-10.0, -8.5),
    Expression.DISMAYED: (-12.0, -8.0),
    Expression.WORRIED: (-10.5, -7.0),
    Expression.KEEN: (-4.5, -9.5),
}


class Face:
    """A character draws these parts between its own, in the order that it needs."""

    def __init__(self, pen: Pen, expression: Expression) -> None:
        self._pen, self.expression = pen, expression

    def head(self, skin: Color, across: float = 21, jaw: float = 14) -> None:
        """With its neck and ears. `jaw` is half the width of the chin."""
        pen, shade = self._pen, theme.mixed(skin, THROAT, 0.2)
        pen.line([(0, 18), (0, 26)], jaw * 0.5 + 6, shade, 1.3)
        for side in SIDES:
            pen.oval(side * across, 3, 3.8, 5, shade)
        top, wide = -25, across + 0.5
        pen.blob([(-wide, top), (wide, top), (wide, 12), (jaw, 25), (-jaw, 25), (-wide, 12)], skin)

    def cheeks(self, color: Color) -> None:
        for side in SIDES:
            self._pen.oval(side * 14, 9, 3.8, 2.6, color, 0)

    def nose(self, skin: Color, size: float = 3) -> None:
        self._pen.oval(0, 6.5, size, size * 0.8, theme.mixed(skin, THROAT, 0.25), 0)

    def eyes(self, lid: Color, line: Color = INK) -> None:
        """They look to the left, where the player is. `line` draws a closed eye."""
        pen, expression = self._pen, self.expression
        for side in SIDES:
            with pen.at(side * EYE, 0):
                if expression is Expression.JOYFUL:
                    pen.curve([(-4, 1.5), (0, -4.5), (4, 1.5)], 1.9, line)
                else:
                    self._open_eye(side, lid)

    def brows(self, color: Color = INK, width: float = 2) -> None:
        for side in SIDES:
            inner, outer = _BROWS[self.expression]
            if self.expression is Expression.SMUG and side > 0:
                inner, outer = -10.5, -10.5
            arch = (side * 9.5, (inner + outer) / 2 - 1.8)
            self._pen.curve([(side * 4.5, inner), arch, (side * 14, outer)], width, color)

    def mouth(self, lips: Color = INK, y: float = 15) -> None:
        pen = self._pen
        with pen.at(0, y):
            match self.expression:
                case Expression.CALM:
                    pen.curve([(-5.5, -1), (0, 3.5), (5.5, -1)], 1.7, lips)
                case Expression.SMUG:
                    pen.curve([(-5, 0.8), (3, 3), (8, -3)], 1.8, lips)
                case Expression.JOYFUL:
                    pen.blob([(-8, -3), (-8, -3), (8, -3), (8, -3), (6, 7), (-6, 7)], THROAT, 1)
                    pen.oval(0, 4.6, 3.8, 2.2, TONGUE, 0)
                    pen.line([(-5.5, -1.8), (5.5, -1.8)], 2, WHITE)
                case Expression.DISMAYED:
                    pen.blob([(-6, 5), (-6, 5), (-4.5, -3), (4.5, -3), (6, 5), (6, 5)], THROAT, 1)
                    pen.oval(0, 3.6, 3, 1.3, TONGUE, 0)
                case Expression.WORRIED:
                    pen.curve([(-6, 2), (-3, -1.5), (0, 2.5), (3, -1.5), (6, 2)], 1.6, lips)
                case Expression.KEEN:
                    pen.blob([(-9, -3), (-9, -3), (0, -1), (9, -3), (9, -3), (0, 8)], WHITE, 1)
                    for x in (-3.5, 0, 3.5):
                        pen.line([(x, -1.5), (x, 3.6 - abs(x) / 3)], 0.6)

    def signs(self) -> None:
        """What a cartoonist puts beside a face: sweat, or sparkles."""
        pen = self._pen
        if self.expression in (Expression.WORRIED, Expression.DISMAYED):
            pen.blob([(25, -16), (25, -16), (31, -5), (25, -2), (20, -5)], SWEAT, 0.9)
        elif self.expression is Expression.JOYFUL:
            for x, y, radius in ((-38, -8, 6), (39, 4, 5), (-33, 8, 3)):
                pen.star(x, y, radius, theme.GOLD)

    def _open_eye(self, side: int, lid: Color) -> None:
        pen, expression = self._pen, self.expression
        is_wide = expression is Expression.DISMAYED
        across, down = (4.8, 5.8) if is_wide else (4.2, 4.8)
        pen.oval(0, 0, across, down, WHITE, 0.9)
        gaze = {Expression.DISMAYED: 0, Expression.WORRIED: 1.2}.get(expression, -1.3)
        pen.dot(gaze, 0.6, 1.5 if is_wide else 2.6, INK)
        if not is_wide:
            pen.dot(gaze - 0.8, -0.2, 0.8, WHITE)
        if expression in (Expression.SMUG, Expression.KEEN):
            slant = -18 * side if expression is Expression.KEEN else 0
            pen.shape(oval_points(0, 0, across, down, 192 + slant, 348 + slant), lid, 0.9)


def _torso(pen: Pen, color: Color, across: float = 33) -> None:
    pen.blob(symmetric([(8, 25), (across - 3, 29), (across, 52), (across, 52)]), color)


def _shirt_front(pen: Pen) -> None:
    pen.shape([(-11, 26), (11, 26), (0, 50)], WHITE, 1)


def _dome(pen: Pen, color: Color, y: float, across: float, height: float) -> None:
    """The crown of a hat, or a head of hair."""
    pen.shape(oval_points(0, y, across, height, 180, 360), color)


def _moustache(pen: Pen, color: Color) -> None:
    for s in SIDES:
        pen.blob([(0, 7), (s * 12, 6.5), (s * 16, 16), (s * 16, 16), (0, 12.5)], color, 1)


def draw_rocco(pen: Pen, face: Face) -> None:
    """The stonemason, in an apron and a folded paper hat."""
    hair, apron = (84, 56, 48), (150, 98, 60)
    _torso(pen, (96, 132, 176), 45)
    pen.shape([(-19, 38), (19, 38), (21, 52), (-21, 52)], apron)
    for side in SIDES:
        pen.line([(side * 16, 39), (side * 19, 28)], 4, apron, 1.1)
        pen.dot(side * 15, 42, 1.7, GOLD, 0.7)
    face.head(RUDDY, 24, 24)
    stubble = [(12, 8), (23, 6), (22, 24.5), (8, 24.5)]
    pen.blob(symmetric(stubble), theme.mixed(RUDDY, COAL, 0.25), 0)
    face.eyes(RUDDY)
    face.mouth(y=17)
    _moustache(pen, hair)
    pen.oval(0, 5.5, 4.6, 3.8, (232, 132, 112), 1)
    with pen.at(0, -16, -5):
        pen.shape([(-23, -5), (2, -28), (23, -5)], WHITE)
        pen.shape([(2, -28), (23, -5), (5, -5)], SILVER, 0)
        pen.shape([(-29, -9), (29, -9), (25, 1), (-25, 1)], WHITE)
        for x in (-20, -6, 8):
            pen.line([(x, -4), (x + 10, -4)], 1.2, STEEL)
    face.brows(hair, 3.8)
    face.signs()


def draw_mimi(pen: Pen, face: Face) -> None:
    """The mime, in a beret and stripes."""
    pen.blob(symmetric([(24, -28), (30, 8), (29, 21), (10, 21)]), COAL)
    _torso(pen, WHITE, 30)
    for y, across in ((34, 21), (41, 26), (48, 27.5)):
        pen.line([(-across, y), (across, y)], 3.2, COAL)
    face.head(WHITE, 20, 9)
    pen.blob([(-11, 25), (0, 28), (11, 25), (9, 32), (-9, 32)], CRIMSON, 1)
    pen.blob([(6, 29), (20, 31), (20, 31), (14, 41), (14, 41)], CRIMSON, 1)
    face.cheeks(BLUSH)
    for side in SIDES:
        pen.shape([(side * EYE - 1.3, 5), (side * EYE + 1.3, 5), (side * EYE, 11)], COAL, 0)
    face.eyes(STEEL)
    face.nose(WHITE, 1.8)
    face.mouth(CRIMSON)
    pen.blob([(-22, -10), (-22, -10), (-18, -26), (18, -26), (22, -10), (22, -10), (0, -20)], COAL)
    with pen.at(3, -25, 11):
        pen.line([(0, -9), (1, -14)], 2.2, CRIMSON, 1.1)
        pen.oval(0, -1, 26, 9.5, CRIMSON)
        pen.curve([(-17, -3), (-11, -7), (-3, -7)], 1.5, BLUSH)
    face.brows(width=1.4)
    face.signs()


def draw_rondo(pen: Pen, face: Face) -> None:
    """The dancing-master, in a powdered wig and a bow tie."""
    _torso(pen, (40, 160, 160))
    _shirt_front(pen)
    face.head(FAIR, 19, 8)
    for side in SIDES:
        pen.shape([(0, 32), (side * 12, 27), (side * 12, 38)], GOLD, 1.1)
        for y in (8, -2, -12):
            pen.oval(side * 24, y, 6.5, 5.2, SILVER)
            pen.curve([(side * 22, y + 1), (side * 24, y - 3), (side * 27, y + 1)], 0.9, STEEL)
    pen.dot(0, 32, 2.6, GOLD, 1.1)
    pen.blob(symmetric([(14, -45), (27, -30), (22, -12), (12, -19)]), SILVER)
    for x in (-11, 0, 11):
        pen.curve([(x * 0.8, -22), (x * 1.5, -31), (x * 0.7, -39)], 1, STEEL)
    face.cheeks(BLUSH)
    face.eyes(FAIR)
    face.mouth(y=16)
    for s in SIDES:
        pen.curve([(s, 10), (s * 7, 12), (s * 13, 11), (s * 13, 6), (s * 10, 7.5)], 1.6)
    face.nose(FAIR)
    face.brows(width=1.6)
    face.signs()


def draw_lucky(pen: Pen, face: Face) -> None:
    """The gambler, with a green visor, an ace and a clover."""
    green, hair = (36, 168, 100), (196, 96, 44)
    _torso(pen, WHITE, 35)
    for s in SIDES:
        pen.shape([(s * 10, 26), (s * 22, 30), (s * 23, 52), (0, 52), (0, 46)], (128, 44, 76), 1.1)
    for x, y in ((-2.2, 0), (2.2, 0), (0, -2.2), (0, 2.2)):
        pen.dot(15 + x, 41 + y, 2.1, theme.GREEN)
    for x, y in ((-17, -20), (17, -20), (-8, -27), (8, -27)):
        pen.dot(x, y, 9, hair, 1.3)
    face.head(FAIR, 21, 13)
    pen.dot(-22, 9, 2, GOLD, 0.8)
    face.eyes(FAIR)
    face.nose(FAIR, 3.8)
    face.mouth()
    with pen.at(19, -30, 22):
        pen.shape([(-6, -9), (6, -9), (6, 9), (-6, 9)], WHITE, 1.1)
        pen.shape([(0, -6), (3.2, -1.5), (0, 3), (-3.2, -1.5)], CRIMSON, 0)
    pen.curve([(-21, -18), (0, -27), (21, -18)], 5, WHITE, 1.2)
    pen.blob(symmetric([(14, -23), (29, -12), (29, -12), (12, -14.5)]), green)
    pen.curve([(-17, -17), (-11, -20), (-4, -20)], 1.3, theme.GREEN)
    face.brows(width=2.2)
    face.signs()


def draw_vendetta(pen: Pen, face: Face) -> None:
    """The duellist, masked, under a plumed hat."""
    hair = (150, 60, 40)
    pen.blob(symmetric([(22, -24), (28, 4), (34, 30), (10, 30)]), hair)
    _torso(pen, COAL, 36)
    for s in SIDES:
        pen.shape([(0, 40), (s * 8, 25), (s * 30, 18), (s * 23, 35)], CRIMSON)
    face.head(OLIVE, 20, 8)
    pen.dot(0, 39, 3.2, GOLD, 1.1)
    pen.blob(symmetric([(6, -7), (25, -11), (25, -11), (19, 9), (6, 8), (1, 3)]), COAL, 1)
    face.eyes(COAL, WHITE)
    face.nose(OLIVE, 2.2)
    face.mouth((150, 24, 52))
    with pen.at(0, -21, -8):
        pen.blob([(8, -4), (10, -21), (30, -24), (42, -9), (42, -9), (27, -14)], WHITE)
        pen.curve([(13, -8), (20, -21), (37, -16)], 1, STEEL)
        pen.oval(0, 0, 37, 6.5, CRIMSON)
        _dome(pen, CRIMSON, -2, 18, 18)
        pen.line([(-16, -4), (16, -4)], 3.4, GOLD)
    face.brows(GOLD, 1.5)
    face.signs()


def draw_tally(pen: Pen, face: Face) -> None:
    """The bookkeeper, with spectacles, and a pencil through her bun."""
    hair = (170, 170, 190)
    pen.line([(-19, -42), (17, -30)], 3, GOLD, 1.1)
    pen.shape([(-18.5, -43.5), (-25, -44), (-19.5, -40.5)], FAIR, 0.9)
    pen.dot(0, -33, 11, hair, 1.3)
    _torso(pen, (206, 150, 52), 32)
    _shirt_front(pen)
    for x in (15, 17.5, 20, 22.5):
        pen.line([(x, 38), (x, 46)], 1)
    pen.line([(13, 45), (24.5, 39)], 1)
    face.head(BROWN, 21, 11)
    pen.dot(0, 34, 2.8, (40, 160, 160), 1)
    for s in SIDES:
        pen.blob([(0, -28), (0, -28), (s * 25, -26), (s * 23, 0), (s * 23, 0), (s * 16, -17)], hair)
        pen.dot(s * EYE, 0, 7.4, (214, 200, 196))
    face.eyes(BROWN)
    for side in SIDES:
        pen.line(oval_points(side * EYE, 0, 7.4, 7.4), 1.4)
    pen.line([(-2, -1), (2, -1)], 1.4)
    face.nose(BROWN, 2.6)
    face.mouth()
    with pen.at(0, -2):
        face.brows(SILVER, 1.6)
    face.signs()


def draw_sibyl(pen: Pen, face: Face) -> None:
    """The fortune-teller. Her third eye opens when she has read the player."""
    purple, light = (120, 66, 200), theme.VIOLET
    pen.blob(symmetric([(24, -20), (29, 6), (31, 32), (10, 30)]), COAL)
    _torso(pen, purple, 37)
    for x, y in ((-24, 42), (25, 40), (-15, 35), (17, 47)):
        pen.star(x, y, 3.2, GOLD)
    face.head(OLIVE, 20, 9)
    pen.dot(0, 43, 10.5, (150, 226, 255), 1.3)
    pen.curve([(-7, 42), (-6, 37), (-1, 35.5)], 1.6, WHITE)
    for side in SIDES:
        pen.line(oval_points(side * 23, 13, 4.4, 5.4), 1.5, GOLD, 0.8)
        pen.oval(side * EYE, -2, 6, 5.4, light, 0)
    face.eyes(light)
    face.nose(OLIVE, 2.4)
    face.mouth((130, 24, 84))
    pen.oval(0, -32, 20, 15, light)
    for s in SIDES:
        wrap = [(-s * 4, -20), (s * 6, -38), (s * 32, -36), (s * 27, -4), (s * 18, -13)]
        pen.blob(wrap, purple)
        pen.curve([(s * 9, -23), (s * 21, -27), (s * 24, -15)], 1, light)
    is_seeing = face.expression in (Expression.SMUG, Expression.KEEN, Expression.JOYFUL)
    if is_seeing:
        pen.star(0, -24, 16, WHITE, 8)
    pen.blob(symmetric([(2, -32), (11, -24), (11, -24), (2, -16)]), GOLD, 1.1)
    if is_seeing:
        pen.dot(0, -24, 4.2, WHITE, 0.8)
        pen.dot(-0.6, -24, 2.4, purple)
    else:
        pen.curve([(-6, -24.5), (0, -20.5), (6, -24.5)], 1.3)
    face.brows(width=1.7)
    face.signs()


def draw_nash(pen: Pen, face: Face) -> None:
    """The sparring partner: blindfolded, since only the dice choose."""
    cloth = (70, 130, 220)
    _torso(pen, (244, 150, 52), 35)
    pen.shape([(-13, 26), (-4, 26), (22, 52), (8, 52)], GOLD, 1.1)
    for tip in ((37, -7), (35, 10)):
        pen.blob([(20, -3), (tip[0], tip[1] - 5), tip, tip, (22, 4)], cloth, 1.1)
    face.head(RUDDY, 21, 14)
    pen.curve([(-13, -17), (-9, -21), (-3, -21.5)], 1.8, theme.mixed(RUDDY, WHITE, 0.5))
    pen.blob([(-7, 20), (7, 20), (6, 30), (0, 39), (0, 39), (-6, 30)], WHITE, 1.1)
    pen.shape([(-22, -5), (22, -5), (22, 4.5), (-22, 4.5)], cloth, 1.1)
    pen.line([(-17, -1.5), (6, -0.5)], 0.9, theme.BLUE)
    face.nose(RUDDY, 3.2)
    face.mouth(y=14)
    with pen.at(0, -2):
        face.brows(WHITE, 2.8)
    for x, y, turn, pips in ((-15, -37, -18, (-1, 0, 1)), (13, -39, 20, (-1, 1))):
        with pen.at(x, y, turn):
            pen.shape([(-6, -6), (6, -6), (6, 6), (-6, 6)], WHITE)
            for pip in pips:
                pen.dot(3.2 * pip, 3.2 * pip, 1.4, CRIMSON)
    face.signs()


def draw_pip(pen: Pen, face: Face) -> None:
    """The child, in a propeller cap."""
    hair = (60, 42, 48)
    with pen.at(0, 6, zoom=0.92):
        _torso(pen, theme.GREEN, 26)
        pen.star(0, 40, 7, WHITE, 5)
        face.head(TAN, 23, 17)
        face.cheeks(theme.mixed(TAN, CRIMSON, 0.3))
        for s in SIDES:
            tuft = [(s * 14, -17), (s * 29, -15), (s * 24, -11), (s * 27, -6), (s * 19, -8)]
            pen.shape(tuft, hair, 1.1)
            for x, y in ((12, 8), (15, 10), (16.5, 7.5)):
                pen.dot(s * x, y, 0.7, BROWN)
        face.eyes(TAN)
        face.nose(TAN, 2.2)
        face.mouth()
        pen.line([(0, -34), (0, -44)], 1.6, STEEL, 1)
        for side, color in zip(SIDES, (theme.RED, theme.BLUE), strict=True):
            pen.oval(side * 9, -44, 8, 2.5, color, 1.1)
        pen.dot(0, -44, 2.2, GOLD, 1)
        _dome(pen, theme.BLUE, -16, 23, 19)
        _dome(pen, GOLD, -16, 9, 19)
        pen.line([(-23, -16), (23, -16)], 3, theme.RED, 1.2)
        face.brows(hair, 1.8)
        face.signs()


def draw_domino(pen: Pen, face: Face) -> None:
    """The masked guest, in a carnival's hood."""
    teal = (36, 150, 160)
    _torso(pen, teal, 36)
    pen.blob([(0, -47), (0, -47), (30, -22), (31, 22), (0, 36), (-31, 22), (-30, -22)], teal)
    for x in (-22, 0, 22):
        pen.shape([(x, 35), (x + 5, 42), (x, 49), (x - 5, 42)], GOLD, 0.9)
    face.head(TAN, 19, 10)
    pen.blob(symmetric([(4, -7), (16, -13), (28, -13), (21, 7), (9, 9), (2, 4)]), COAL, 1)
    face.eyes(COAL, WHITE)
    face.brows(GOLD, 1.6)
    face.mouth()
    face.signs()


def draw_robot(pen: Pen, face: Face) -> None:
    """Any bot of a user's own."""
    screen = (22, 62, 70)
    _torso(pen, STEEL, 34)
    for x, color in ((-9, theme.RED), (0, GOLD), (9, theme.GREEN)):
        pen.dot(x, 41, 2.8, color, 1)
    pen.line([(0, 20), (0, 27)], 13, COAL, 1.2)
    pen.line([(0, -24), (0, -36)], 2, STEEL, 1.1)
    pen.dot(0, -39, 4.2, theme.RED, 1.2)
    pen.line([(-27, 1), (27, 1)], 11, GOLD, 1.2)
    pen.blob(symmetric([(16, -25), (26, -25), (26, -14), (26, 15), (26, 26), (16, 26)]), SILVER)
    pen.blob(symmetric([(12, -17), (21, -17), (21, -8), (21, 14), (21, 23), (12, 23)]), screen, 1)
    face.eyes(screen, theme.GREEN)
    face.brows(theme.GREEN)
    face.mouth(theme.GREEN, 13)
    face.signs()


# By the rival's id, less the daily rival's date.
CAST: dict[str, Callable[[Pen, Face], None]] = {
    "rocco": draw_rocco,
    "mimi": draw_mimi,
    "rondo": draw_rondo,
    "lucky": draw_lucky,
    "vendetta": draw_vendetta,
    "adapted": draw_tally,
    "adaptive": draw_sibyl,
    "equilibrium": draw_nash,
    "novice": draw_pip,
    "daily": draw_domino,
}


def draw_portrait(
    canvas: Canvas,
    rival: str,
    rect: FRect,
    expression: Expression = Expression.CALM,
    is_locked: bool = False,
) -> None:
    """A bust that stands on the foot of the largest square in `rect`.

    An id that is not in the cast, such as a user's bot, is a robot. A locked one is a silhouette.
    """

    def draw(draft: Surface) -> None:
        pen = Pen(draft)
        with pen.at(*HEAD):
            CAST.get(rival.partition("-")[0], draw_robot)(pen, Face(pen, expression))

    def paint(size: tuple[int, int]) -> Surface:
        sprite = smoothly(size, theme.INK, draw)
        if is_locked:
            sprite.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
            sprite.fill(theme.RAISED, special_flags=pygame.BLEND_RGB_ADD)
        return sprite

    key = "portrait", rival, expression, is_locked
    canvas.stamp(key, around(rect.center, min(rect.size)), paint)
