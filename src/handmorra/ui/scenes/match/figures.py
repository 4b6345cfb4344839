"""Play without a camera: the figures to click, with a cross on yours and a circle on theirs."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, inset, rows
from handmorra.ui.kit.marks import draw_cross
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.words import sign_name


def digits_of(signs: Sequence[str]) -> str:
    """The key that picks each sign: a count's own digit, or a shape's place."""
    return "".join(sign if sign.isdigit() else str(place) for place, sign in enumerate(signs, 1))


def draw_figures(
    ui: Widgets,
    rect: FRect,
    keys: Mapping[str, str],
    seat: int,
    marks: tuple[str | None, str | None] = (None, None),
) -> str | None:
    """Draws each sign with any key, crosses and circles the `marks`, and returns any clicked."""
    signs = list(keys)
    across = 3 if len(signs) > 4 else 2
    lines = [signs[at : at + across] for at in range(0, len(signs), across)]
    clicked = None
    for line, strip in zip(lines, rows(rect, len(lines), 10), strict=True):
        width = (strip.w + 10) * len(line) / across - 10
        cells = columns(around(strip.center, width, strip.h), len(line), 10)
        for sign, cell in zip(line, cells, strict=True):
            touch = ui.touch(f"seat-{seat}-shows-{sign}", cell, focusable=False)
            face = ui.slab(cell, touch)
            words, picture = cut_bottom(inset(face, 4), 28, 0)
            draw_glove(ui.canvas, sign, picture, theme.SEAT_COLORS[seat])
            ui.canvas.title(sign_name(sign), words, theme.NORMAL)
            _mark(ui, picture, sign == marks[0], sign == marks[1])
            if keys[sign]:
                ui.keycap(FRect(face.x + 5, face.y + 5, 26, 26), keys[sign])
            clicked = sign if touch.is_pressed else clicked
    return clicked


def _mark(ui: Widgets, picture: FRect, is_crossed: bool, is_circled: bool) -> None:
    size = min(picture.size)
    if is_circled:
        ui.canvas.ring(picture.center, size / 2 + 3, size / 12 + 6, theme.INK)
        ui.canvas.ring(picture.center, size / 2, size / 12, theme.CIRCLE)
    if is_crossed:
        draw_cross(ui.canvas, picture.center, size * 0.52, theme.CROSS, edged=True)
