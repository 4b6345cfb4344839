"""The before-and-after table, from whose rows a sign can be taught again."""

from pygame import FRect

from handmorra.hands.calibrate.calibration import Calibration
from handmorra.hands.calibrate.steps import Step
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_left, cut_right, cut_top, inset, rows
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.calibrating.hand_lesson import HandLesson
from handmorra.ui.words import sign_name

SHARES = (2.3, 2.2, 2.2, 1.15, 1.6)
HEADS = ("Read right before", "Read right after")
TALLEST_ROW = 88
MOST_ROWS = 6


class SignTable:
    def __init__(self) -> None:
        self._page = 0

    def draw(
        self,
        ui: Widgets,
        rect: FRect,
        lesson: HandLesson,
        result: Calibration | None,
        can_redo: bool,
    ) -> None:
        pages = -(-len(lesson.steps) // MOST_ROWS)
        length = -(-len(lesson.steps) // pages)
        heads, body = cut_top(rect, 26 if pages == 1 else 36, 4)
        if result:
            for words, cell in zip(HEADS, _cells(heads)[1:3], strict=True):
                ui.canvas.text(words, cell, theme.SMALL + 1, theme.MIST, "left")
        label = f"More signs ({self._page + 1} of {pages})"
        if pages > 1 and ui.button("page", FRect.union(*_cells(heads)[3:]), label, size=18):
            self._page = (self._page + 1) % pages
        body.h = min(body.h, TALLEST_ROW * length)
        shown = lesson.steps[self._page * length :]
        for step, line in zip(shown, rows(body, length, 6), strict=False):
            _draw_row(ui, line, step, lesson, result)
            _draw_buttons(ui, line, step, lesson, can_redo)


def _draw_row(
    ui: Widgets, line: FRect, step: Step, lesson: HandLesson, result: Calibration | None
) -> None:
    sign, (name, before, after, *_) = step.sign, _cells(line)
    ui.canvas.box(line, theme.INK, 14)
    _draw_name(ui, inset(name, 0, 2), sign, result is not None and sign in result.substitutes)
    if row := next((it for it in result.rows if it.sign == sign), None) if result else None:
        _draw_score(ui, before, row.before, theme.FADED)
        _draw_score(ui, after, row.after, theme.GREEN if row.after >= row.before else theme.RED)
    else:
        state = "Captured" if sign in lesson.samples else "Left out"
        ui.canvas.text(state, before, theme.NORMAL - 2, theme.MIST, "left")


def _draw_buttons(ui: Widgets, line: FRect, step: Step, lesson: HandLesson, enabled: bool) -> None:
    redo, own = (around(it.center, it.w, min(44, it.h - 8)) for it in _cells(line)[3:])
    if ui.button(f"redo-{step.sign}", redo, "Redo", enabled=enabled, size=20):
        lesson.own_poses.discard(step.sign)
        lesson.redo(step.sign)
    if step.is_built_in and ui.button(
        f"own-pose-{step.sign}", own, "Own pose", enabled=enabled, size=20
    ):
        lesson.own_poses.add(step.sign)
        lesson.redo(step.sign)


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
