"""The pieces of the voice calibration's screen."""

from collections.abc import Sequence

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_left, inset
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.calibrating.voice_lesson import VoiceLesson

WIDEST_TILE = 110
METER_BARS = 40


def draw_tiles(ui: Widgets, rect: FRect, lesson: VoiceLesson, known: Sequence[int]) -> int | None:
    """Each number with a dot that fills once it is heard. Returns the one that was pressed."""
    count = len(lesson.numbers)
    strip = around(rect.center, min(rect.w, count * WIDEST_TILE), rect.h)
    pressed = None
    for number, cell in zip(lesson.numbers, columns(strip, count, 10), strict=True):
        touch = ui.touch(f"number-{number}", cell)
        is_current = number == lesson.number
        face = ui.slab(cell, touch, theme.GOLD if is_current else theme.RAISED)
        dots, digit = cut_bottom(inset(face, 4, 6), 20, 0)
        ink = theme.INK if is_current else theme.CREAM
        ui.canvas.title(str(number), digit, 36, ink)
        if lesson.is_heard if is_current else number in lesson.takes:
            ui.canvas.disc(dots.center, 7, theme.INK if is_current else theme.GREEN)
        elif number in known and not is_current:
            ui.canvas.text("taught", dots, theme.SMALL - 2, theme.MIST)
        else:
            ui.canvas.ring(dots.center, 6, 2, theme.INK if is_current else theme.FADED)
        pressed = number if touch.is_pressed else pressed
    return pressed


def draw_dial(
    canvas: Canvas, rect: FRect, number: str, caption: str, share: float = 0, is_lit: bool = False
) -> None:
    """A number inside a ring that closes on the beat."""
    radius = min(*rect.size, 300) / 2 - 8
    x, y = rect.center
    if is_lit:
        canvas.disc((x, y), radius + 8, theme.GOLD)
    else:
        canvas.disc((x, y), radius, theme.RAISED)
        canvas.disc((x, y), radius - 16, theme.INK)
        canvas.arc((x, y), radius, 16, share, theme.GOLD)
    ink = theme.INK if is_lit else theme.CREAM
    canvas.title(
        caption, around((x, y - radius * 0.52), radius, 36), 26, ink if is_lit else theme.MIST
    )
    canvas.title(number, around((x, y + radius * 0.1), radius * 1.4), radius, ink)


def draw_level(canvas: Canvas, rect: FRect, level: float) -> None:
    label, meter = cut_left(rect, 130)
    canvas.text("Microphone", label, theme.NORMAL - 2, theme.MIST, "left")
    for place, bar in enumerate(columns(inset(meter, 0, 4), METER_BARS, 5)):
        canvas.box(bar, theme.GREEN if place < round(level * METER_BARS) else theme.DUSK, 4)
