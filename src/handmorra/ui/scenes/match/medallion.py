"""The round sign between the two hands: the count and the beat."""

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import Point, around
from handmorra.ui.scenes.match.count import Countdown

RADIUS = 62
RIM = 10


def draw_medallion(
    canvas: Canvas, centre: Point, words: str, share: float, caption: str = "", is_lit: bool = False
) -> None:
    """Its rim is filled to `share`. Lit, it is larger and gold."""
    radius = RADIUS + (8 if is_lit else 0)
    canvas.disc(centre, radius + 6, theme.INK)
    canvas.disc(centre, radius, theme.GOLD if is_lit else theme.RAISED)
    ink = theme.INK if is_lit else theme.CREAM
    if not is_lit:
        canvas.disc(centre, radius - RIM, theme.PANEL)
        canvas.arc(centre, radius, RIM, share, theme.GOLD)
    x, y = centre
    size = theme.HUGE if words.isdigit() else theme.TITLE
    if caption:
        canvas.text(caption, around((x, y - 32), 70, 22), theme.SMALL, ink)
        size, y = min(size, 62), y + 9
    canvas.title(words, around((x, y), 1.5 * radius, 86), size, ink)


def draw_count(
    canvas: Canvas, centre: Point, count: Countdown, until_beat: float, period: float
) -> None:
    number = count.number(until_beat)
    if number:
        draw_medallion(canvas, centre, str(number), 1 - until_beat / (count.counts * count.step))
    elif number == 0:
        draw_medallion(canvas, centre, "Go!", 1, is_lit=True)
    else:
        draw_medallion(canvas, centre, "vs", 0 if count.counts else 1 - until_beat / period)
