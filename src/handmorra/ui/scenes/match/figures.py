"""Play without a camera: the figures to click, with a cross on yours and a circle on theirs."""

import math
from collections.abc import Collection, Mapping

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.controls import Touch
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, inset, rows
from handmorra.ui.kit.marks import draw_cross
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.words import sign_name

# The height that a figure's name adds to its glove.
NAME_HEIGHT = 30
# Over a figure that cannot be chosen.
BARRED = (*theme.PANEL[:3], 190)


def draw_figures(
    ui: Widgets,
    rect: FRect,
    keys: Mapping[str, str],
    seat: int,
    marks: tuple[str | None, str | None] = (None, None),
    barred: Collection[str] = (),
) -> str | None:
    """Draws each sign with any key, crosses and circles the `marks`, and returns any clicked."""
    clicked = None
    for sign, cell in zip(keys, grid(rect, len(keys)), strict=True):
        id = f"seat-{seat}-shows-{sign}"
        touch = Touch() if sign in barred else ui.touch(id, cell, focusable=False)
        face = ui.slab(cell, touch)
        # A small figure has small letters, of which two lines fit.
        size = theme.NORMAL if cell.w > 120 else 15
        words, picture = cut_bottom(inset(face, 3), NAME_HEIGHT + 4, 0)
        draw_glove(ui.canvas, sign, picture, theme.SEAT_COLORS[seat])
        ui.canvas.title(sign_name(sign), words, size if len(keys) > 6 else theme.NORMAL)
        _mark(ui, picture, sign == marks[0], sign == marks[1])
        if sign in barred:
            ui.canvas.box(cell, BARRED)
        elif keys[sign]:
            cap = min(32, cell.w / 4)
            ui.keycap(FRect(face.x + 4, face.y + 4, cap, cap), keys[sign])
        clicked = sign if touch.is_pressed else clicked
    return clicked


def grid(rect: FRect, count: int) -> list[FRect]:
    """Cells in reading order, in as many columns as make the gloves largest."""

    def glove_size(across: int) -> float:
        return min(rect.w / across, rect.h / math.ceil(count / across) - NAME_HEIGHT)

    across, gap = max(range(1, count + 1), key=glove_size), 10 if count <= 6 else 6
    cells = []
    for line, strip in enumerate(rows(rect, math.ceil(count / across), gap)):
        filled = min(across, count - line * across)
        width = (strip.w + gap) * filled / across - gap
        cells += columns(around(strip.center, width, strip.h), filled, gap)
    return cells


def _mark(ui: Widgets, picture: FRect, is_crossed: bool, is_circled: bool) -> None:
    size = min(picture.size)
    if is_circled:
        ui.canvas.ring(picture.center, size / 2 + 3, size / 12 + 6, theme.INK)
        ui.canvas.ring(picture.center, size / 2, size / 12, theme.CIRCLE)
    if is_crossed:
        draw_cross(ui.canvas, picture.center, size * 0.52, theme.CROSS, edged=True)
