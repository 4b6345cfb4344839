"""The count up to a beat, and how far off the beat a throw was.

The medallion between the hands shows the count, the fist pumps to it, and the ticks sound it.
"""

import math
from dataclasses import dataclass

from handmorra.locale import N_, _
from handmorra.reasons import ON_THE_BEAT, Punctuality
from handmorra.ui.kit import Canvas, theme
from handmorra.ui.kit.layout import Point, around, clamp, fixed, inset, rows

# Seconds between two counts: the pace at which people pump a fist.
STROKE = 0.5
# Seconds after a throw that are left free of counting, for looking at the result.
REST = 1.0
MOST_COUNTS = 3
# Seconds for which the beat itself stays on the screen.
FLASH = 0.25

RADIUS = 62
RIM = 10

TIMING_SIZE = (168, 66)
# Seconds either side of the beat that the scale spans.
TIMING_REACH = 0.5
PUNCTUALITIES = {
    Punctuality.EARLY: (N_("Early"), theme.BLUE),
    Punctuality.ON_THE_BEAT: (N_("On the beat"), theme.GREEN),
    Punctuality.LATE: (N_("Late"), theme.GOLD),
    None: (N_("No throw"), theme.RED),
}


@dataclass(frozen=True)
class Countdown:
    # Seconds between two counts, and how many come before the beat.
    step: float
    counts: int

    @classmethod
    def of(cls, period: float, is_counting_in: bool) -> "Countdown":
        """A slow beat is counted every time. A fast one is counted in, and then just goes on."""
        room = min(MOST_COUNTS, math.floor((period - REST) / STROKE + 1e-6))
        if room < 1:
            return cls(period, MOST_COUNTS if is_counting_in else 0)
        return cls(STROKE, MOST_COUNTS if is_counting_in else room)

    def number(self, until_beat: float) -> int | None:
        """3, 2, 1, then 0 on the beat. None before the count begins."""
        number = max(0, math.ceil(until_beat / self.step))
        return number if number <= self.counts else None

    def lift(self, until_beat: float) -> float:
        """How high a fist is that comes down on every count, 0 to 1."""
        stroke = min(self.step, STROKE)
        if until_beat <= 0 or until_beat > self.counts * self.step + stroke:
            return 0.0
        return math.sin(math.pi * min(1, until_beat % self.step / stroke))

    def cue(self, before: float, after: float) -> str | None:
        """The sound that is due as the time to the beat falls from `before` to `after`."""
        for number in range(self.counts + 1):
            if after <= number * self.step < before:
                return "tick" if number else "beat"
        return None


def counted_beat(due: float, now: float, period: float) -> float:
    """The beat to count to. The count moves on even if a verdict lags, as for a spoken call."""
    return due if now - due < FLASH else due + period


def draw_medallion(
    canvas: Canvas, centre: Point, words: str, share: float, is_lit: bool = False
) -> None:
    """Its rim is filled to `share`. Lit, it is larger and gold."""
    radius = RADIUS + (8 if is_lit else 0)
    canvas.disc(centre, radius + 6, theme.INK)
    canvas.disc(centre, radius, theme.GOLD if is_lit else theme.RAISED)
    ink = theme.INK if is_lit else theme.CREAM
    if not is_lit:
        canvas.disc(centre, radius - RIM, theme.PANEL)
        canvas.arc(centre, radius, RIM, share, theme.GOLD)
    size = theme.HUGE if words.isdigit() else theme.TITLE
    canvas.title(words, around(centre, 1.5 * radius, 86), size, ink)


def draw_count(
    canvas: Canvas, centre: Point, count: Countdown, until_beat: float, period: float
) -> None:
    number = count.number(until_beat)
    if number:
        draw_medallion(canvas, centre, str(number), 1 - until_beat / (count.counts * count.step))
    elif number == 0:
        draw_medallion(canvas, centre, _("Go!"), 1, is_lit=True)
    else:
        draw_medallion(canvas, centre, _("vs"), 0 if count.counts else 1 - until_beat / period)


def draw_timing(canvas: Canvas, centre: Point, timing: float | None) -> None:
    """`timing` is in seconds after the beat, or None if no throw came."""
    words, color = PUNCTUALITIES[None if timing is None else Punctuality.of(timing)]
    plate = around(centre, *TIMING_SIZE)
    canvas.box(plate, theme.SMOKE)
    above, strip = rows(inset(plate, 10, 6), [1, fixed(18)], 0)
    canvas.title(_(words), above, 27, color)
    scale = around(strip.center, strip.w - 8, 6)
    canvas.box(scale, theme.RAISED)
    canvas.box(around(scale.center, scale.w * ON_THE_BEAT / TIMING_REACH, 6), theme.GREEN)
    if timing is not None:
        needle = scale.centerx + clamp(timing / TIMING_REACH, -1, 1) * scale.w / 2, scale.centery
        canvas.disc(needle, 9, theme.INK)
        canvas.disc(needle, 7, theme.CREAM)
