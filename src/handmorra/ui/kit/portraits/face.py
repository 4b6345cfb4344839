"""Eyes, brows and a mouth for each expression. The origin is the middle of the head."""

from enum import Enum, auto

from handmorra.ui.kit import theme
from handmorra.ui.kit.pen import Pen, oval_points
from handmorra.ui.kit.theme import INK, Color

WHITE: Color = (255, 252, 245)
TONGUE: Color = (240, 104, 120)
THROAT: Color = (92, 24, 52)
SWEAT: Color = (140, 210, 255)
# How far each eye is from the middle.
EYE = 9.0
SIDES = (-1, 1)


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

    def __init__(self, pen: Pen, expression: Expression, is_blinking: bool) -> None:
        self._pen, self._is_blinking = pen, is_blinking
        self.expression = expression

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
                elif self._is_blinking:
                    pen.curve([(-4, 0), (0, 3), (4, 0)], 1.7, line)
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
