"""The end of a hand calibration: the player shows whatever they like, and sees how it is read."""

from collections.abc import Sequence

from pygame import FRect

from handmorra.hands.classify.reader import played
from handmorra.hands.reading import NONE, Reading
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_left, cut_top, inset, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.words import sign_name

# Signs to a column, and the height that each has where there is room.
COLUMN = 8
TALLEST_ROW = 92


def draw_trial(ui: Widgets, rect: FRect, signs: Sequence[str], reading: Reading | None) -> None:
    """Every sign with a bar for the reader's belief. The one that would be played is lit."""
    canvas = ui.canvas
    canvas.panel(rect)
    title, rest = cut_top(inset(rect, 16, 14), 44, 0)
    words, rest = cut_top(rest, 62, 8)
    canvas.title("Try it", title, theme.LARGE)
    about = "Show any sign, with either hand. The lit one is what a match would play."
    canvas.text(about, words, theme.NORMAL, theme.MIST)
    shown = played(reading) if reading else NONE
    count = -(-len(signs) // COLUMN)
    length = -(-len(signs) // count)
    rest.h = min(rest.h, TALLEST_ROW * length)
    cells = [cell for column in columns(rest, count, 6) for cell in rows(column, length, 5)]
    for sign, cell in zip(signs, cells, strict=False):
        is_lit = sign == shown
        canvas.box(cell, theme.RAISED if is_lit else theme.INK, 12)
        if is_lit:
            canvas.outline(cell, theme.GREEN, 3, 12)
        picture, room = cut_left(inset(cell, 6, 3), cell.h - 6, 6)
        draw_glove(canvas, sign, picture, theme.BLUE)
        name, bar = rows(inset(room, 2, 1), [3, 1], 0)
        canvas.title(sign_name(sign), name, min(theme.LARGE, name.h * 0.75), align="left")
        track = around(bar.center, bar.w, min(bar.h, 8))
        canvas.box(track, theme.DUSK)
        if reading and (width := track.w * reading.belief[sign]) >= track.h:
            canvas.box(
                FRect(track.topleft, (width, track.h)), theme.GREEN if is_lit else theme.GOLD
            )
