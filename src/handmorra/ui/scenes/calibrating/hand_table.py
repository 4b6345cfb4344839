"""The before-and-after table, from whose rows a sign can be taught again."""

from pygame import FRect

from handmorra.hands.calibrate.calibration import Calibration
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_left, cut_right, cut_top, inset, rows
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.calibrating.hand_lesson import HandLesson
from handmorra.ui.words import sign_name

SHARES = (2.3, 2.2, 2.2, 1.15, 1.6)
TALLEST_ROW = 88


def draw_table(
    ui: Widgets, rect: FRect, lesson: HandLesson, calibration: Calibration | None, can_redo: bool
) -> None:
    canvas, steps, taught = ui.canvas, lesson.steps, lesson.samples
    scores = {sign: (old, new) for sign, old, new in calibration.rows} if calibration else {}
    heads, body = cut_top(rect, 26, 4)
    if scores:
        for words, cell in zip(
            ("Read right before", "Read right after"), _cells(heads)[1:3], strict=True
        ):
            canvas.text(words, cell, theme.SMALL + 1, theme.MIST, "left")
    body.h = min(body.h, TALLEST_ROW * len(steps))
    for step, line in zip(steps, rows(body, len(steps), 6), strict=True):
        sign = step.sign
        canvas.box(line, theme.INK, 14)
        name, before, after, redo, own = _cells(line)
        is_own = calibration is not None and sign in calibration.substitutes
        _draw_name(ui, inset(name, 0, 2), sign, is_own)
        if sign in scores:
            old, new = scores[sign]
            _draw_score(ui, before, old, theme.FADED)
            _draw_score(ui, after, new, theme.GREEN if new >= old else theme.RED)
        else:
            state = "Captured" if sign in taught else "Left out"
            canvas.text(state, before, theme.NORMAL - 2, theme.MIST, "left")
        for action, label, cell in (("redo", "Redo", redo), ("own-pose", "Own pose", own)):
            place = around(cell.center, cell.w, min(44, cell.h - 8))
            if ui.button(f"{action}-{sign}", place, label, enabled=can_redo, size=20):
                (lesson.own_poses.add if cell is own else lesson.own_poses.discard)(sign)
                lesson.redo(sign)


def _cells(line: FRect) -> list[FRect]:
    return columns(inset(line, 10, 0), SHARES, 14)


def _draw_name(ui: Widgets, rect: FRect, sign: str, is_own: bool) -> None:
    picture, words = cut_left(rect, rect.h, 8)
    draw_glove(ui.canvas, sign, picture, theme.BLUE)
    if is_own:
        words, below = rows(around(words.center, words.w, min(words.h, 48)), [3, 2], 0)
        ui.canvas.text("your own pose", below, theme.SMALL - 2, theme.GOLD, "left")
    ui.canvas.title(sign_name(sign), words, theme.NORMAL, align="left")


def _draw_score(ui: Widgets, rect: FRect, share: float, color: Color) -> None:
    number, bar = cut_left(cut_right(rect, 8, 0)[1], 58, 8)
    track = around(bar.center, bar.w, 14)
    ui.canvas.box(track, theme.DUSK)
    if share > 0:
        ui.canvas.box(FRect(track.topleft, (max(track.h, track.w * share), track.h)), color)
    ui.canvas.title(f"{share:.0%}", around(number.center, number.w, 30), 22, align="right")
