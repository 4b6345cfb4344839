"""How a throw lay to its beat, as a rhythm game shows it: a word, over a needle on a scale."""

from handmorra.reasons import ON_THE_BEAT, Cause, Punctuality
from handmorra.referee.events import Round, Void
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.easing import clamp
from handmorra.ui.kit.layout import Point, around, cut_bottom, inset
from handmorra.ui.kit.theme import Color
from handmorra.ui.words import sentence

SIZE = (168, 66)
# Seconds either side of the beat that the scale spans.
REACH = 0.5
_COLORS = {
    Punctuality.EARLY: theme.BLUE,
    Punctuality.ON_THE_BEAT: theme.GREEN,
    Punctuality.LATE: theme.GOLD,
}
_MISSES = {Cause.TOO_EARLY: ("Too early", -REACH), Cause.TOO_LATE: ("Too late", REACH)}


def draw_punctuality(canvas: Canvas, centre: Point, verdict: Round | Void, seat: int) -> None:
    if isinstance(verdict, Void):
        if verdict.seat == seat and verdict.reason.cause in _MISSES:
            draw_timing(canvas, centre, *_MISSES[verdict.reason.cause], theme.RED)
    elif punctuality := verdict.punctuality(seat):
        timing = verdict.timing[verdict.seats.index(seat)]
        draw_timing(canvas, centre, sentence(punctuality), timing, _COLORS[punctuality])
    else:
        draw_timing(canvas, centre, "Held still", None, theme.MIST)


def draw_timing(
    canvas: Canvas, centre: Point, words: str, timing: float | None, color: Color
) -> None:
    """`timing` is in seconds after the beat. With none, there is no needle."""
    plate = around(centre, *SIZE)
    canvas.box(plate, theme.SMOKE)
    strip, above = cut_bottom(inset(plate, 10, 6), 18, 0)
    canvas.title(words, above, 27, color)
    scale = around(strip.center, strip.w - 8, 6)
    canvas.box(scale, theme.RAISED)
    canvas.box(around(scale.center, scale.w * ON_THE_BEAT / REACH, 6), theme.GREEN)
    if timing is not None:
        needle = scale.centerx + clamp(timing / REACH, -1, 1) * scale.w / 2, scale.centery
        canvas.disc(needle, 9, theme.INK)
        canvas.disc(needle, 7, theme.CREAM)
