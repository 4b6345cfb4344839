"""The look: a tavern table at night. Lengths are design units, in which a screen is 720 high."""

from functools import lru_cache

Color = tuple[int, int, int] | tuple[int, int, int, int]

INK: Color = (17, 15, 38)
NIGHT: Color = (29, 27, 66)
DUSK: Color = (52, 44, 106)
PANEL: Color = (24, 22, 54)
RAISED: Color = (66, 60, 128)
CREAM: Color = (255, 247, 230)
MIST: Color = (186, 181, 222)
FADED: Color = (124, 119, 168)
GOLD: Color = (255, 197, 61)
GREEN: Color = (88, 219, 150)
RED: Color = (255, 107, 107)
BLUE: Color = (84, 176, 255)
VIOLET: Color = (208, 150, 255)
WATER: Color = (44, 132, 220)
# Under words that lie over a camera picture, which may be any colour.
SMOKE: Color = (17, 15, 38, 222)
# The marks of mouse play, deep enough to stand out on a white glove.
CROSS: Color = (30, 120, 255)
CIRCLE: Color = (255, 56, 64)
SEAT_COLORS = (BLUE, RED, GREEN, VIOLET)

# Sizes of text.
HUGE = 72
TITLE = 42
LARGE = 30
NORMAL = 23
SMALL = 18

MARGIN = 24
GAP = 12
RADIUS = 16
CONTROL_HEIGHT = 54


@lru_cache
def mixed(start: Color, end: Color, share: float) -> Color:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(start[i] + (end[i] - start[i]) * share) for i in range(3))
    return red, green, blue
