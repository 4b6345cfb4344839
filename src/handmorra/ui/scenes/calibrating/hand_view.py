"""The pieces of the hand calibration's screen: the prompts, the table of results, and the trial."""

import math
from collections.abc import Sequence

from pygame import FRect

from handmorra.hands.advice import advise
from handmorra.hands.calibrate.calibration import Calibration
from handmorra.hands.calibrate.steps import Step
from handmorra.hands.classify.reader import played
from handmorra.hands.reading import NONE, Reading
from handmorra.reasons import Advice
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.kit.poses import POSES
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.count import draw_medallion
from handmorra.ui.scenes.calibrating.hand_lesson import TEST_THROWS, THROW_COUNT, HandLesson, Task
from handmorra.ui.words import sentence, sign_name
from handmorra.wording import worded

# Degrees to either side by which the drawn hand shows the turn.
SWAY = 21
# The count before a test throw starts from this.
COUNT = 3
# Signs that the route has room for. Of more, it shows a few around the one in hand.
MOST_STOPS, NEAR_STOPS = 6, 4

TABLE_SHARES = (2.3, 2.2, 2.2, 1.15, 1.6)
TABLE_HEADS = ("Read right before", "Read right after")
TALLEST_ROW = 88
MOST_ROWS = 6

WARNING_HEIGHT = 27
# The share of the room that they may take from the table. Beyond it their lines shrink.
WARNINGS_SHARE = 0.36

# Signs to a column, and the height that each has where there is room.
TRIAL_COLUMN = 8
TALLEST_TRIAL_ROW = 92


def draw_route(canvas: Canvas, rect: FRect, lesson: HandLesson) -> None:
    """Every sign and then the test, each ticked once it is done."""
    task, taught = lesson.task, lesson.samples
    place = lesson.steps.index(task.step) if task else 0
    stops = len(lesson.steps) if len(lesson.steps) <= MOST_STOPS else NEAR_STOPS
    first = max(min(place - 1, len(lesson.steps) - stops), 0)
    steps = lesson.steps[first : first + stops]
    *cells, last = layout.columns(rect, [*[1] * len(steps), 1.25], 8)
    for step, cell in zip(steps, cells, strict=True):
        is_current = task is not None and not task.throw and task.step == step
        room = _draw_stop(canvas, cell, is_current, step.sign in taught)
        picture, words = layout.cut_left(room, room.h, 2)
        draw_glove(canvas, step.sign, picture, theme.BLUE)
        canvas.title(sentence(step.sign), words, theme.NORMAL, align="left")
    done, left = lesson.throws
    is_testing = task is not None and task.throw > 0
    room = _draw_stop(canvas, last, is_testing, False)
    canvas.title(f"Test {done + 1} of {done + left}" if is_testing else "Test", room, theme.NORMAL)


def _draw_stop(canvas: Canvas, rect: FRect, is_current: bool, is_done: bool) -> FRect:
    canvas.box(rect, theme.RAISED if is_current else theme.INK, 14)
    if is_current:
        canvas.outline(rect, theme.GOLD, 3, 14)
    if is_done:
        spot = rect.right - 9, rect.y + 5
        canvas.disc(spot, 11, theme.GREEN)
        draw_tick(canvas, spot, 13, theme.INK)
    return layout.inset(rect, 8, 4)


def draw_checks(canvas: Canvas, rect: FRect, lesson: HandLesson, light: float | None) -> None:
    """Before the start: whether light, hand and distance will do."""
    canvas.panel(rect)
    title, rest = layout.cut_top(layout.inset(rect, 20, 16), 46, 0)
    words, rest = layout.cut_top(rest, 150, 4)
    canvas.title("Before you start", title, theme.LARGE)
    about = (
        "Sit as you will play. You show each sign, turn it, and then throw it. "
        "Each takes about a quarter of a minute, and one hand teaches both."
    )
    canvas.text(about, words, theme.NORMAL + 2, theme.MIST)
    hand, advice = lesson.hand, advise(lesson.hand, None)
    is_lit = light is not None and advise(hand, light) != Advice.MORE_LIGHT
    is_whole = hand is not None and advice != Advice.MOVE_IN
    is_misplaced = advice in (Advice.COME_CLOSER, Advice.MOVE_BACK)
    distance = "good distance" if is_whole else "distance"
    checks = (
        (is_lit, "enough light" if is_lit else "more light, please"),
        (is_whole, "hand in view" if is_whole else "show one whole hand"),
        (
            not is_misplaced if is_whole else None,
            worded(advice) if advice and is_misplaced else distance,
        ),
    )
    for (holds, label), cell in zip(checks, layout.rows(rest, 3, 8), strict=True):
        canvas.box(cell, theme.INK, 14)
        mark, room = layout.cut_left(layout.inset(cell, 12, 4), 36, 10)
        if holds is None:
            canvas.ring(mark.center, 16, 3, theme.RAISED)
        else:
            canvas.disc(mark.center, 16, theme.GREEN if holds else theme.GOLD)
            (draw_tick if holds else draw_cross)(canvas, mark.center, 19, theme.INK)
        canvas.title(sentence(label), room, 28, align="left")


def draw_task(ui: Widgets, rect: FRect, lesson: HandLesson, task: Task) -> None:
    """What to show, and how far along it is."""
    canvas, sign = ui.canvas, task.step.sign
    canvas.panel(rect)
    title, rest = layout.cut_top(layout.inset(rect, 18, 14), 76, 0)
    meter, rest = layout.cut_bottom(rest, 22, 8)
    prompt, picture = layout.cut_bottom(rest, 72, 0)
    is_own = sign in lesson.own_poses
    name = sign_name(sign).lower() if task.step.is_built_in else sign
    if task.throw:
        heading = f"Throw your pose for {name}" if is_own else f"Throw {name}"
    else:
        heading = f"Any pose of your own for {name}" if is_own else task.step.title
    canvas.title(heading, title, 36)
    share = (lesson.elapsed - task.ready) / task.seconds
    if share < 0:
        ui.meter(layout.inset(meter, 0, 4), lesson.elapsed / task.ready, theme.FADED)
    else:
        ui.meter(layout.inset(meter, 0, 4), share)
    canvas.title(_prompt(task, share), prompt, 30, theme.GOLD)
    square = layout.around(picture.center, min(picture.size))
    if task.throw and lesson.elapsed < THROW_COUNT:
        square.y -= 16 * abs(math.sin(math.pi * COUNT * lesson.elapsed / THROW_COUNT))
    if is_own or not (task.step.is_built_in or sign in POSES):
        canvas.ring(square.center, square.w * 0.42, 8, theme.BLUE)
        canvas.title("?", square, square.h * 0.5, theme.BLUE)
    else:
        draw_glove(canvas, sign, square, theme.BLUE, lean=0 if task.throw else _lean(share))


def _prompt(task: Task, share: float) -> str:
    if task.throw and share < 0:
        is_last = task.throw == TEST_THROWS
        return "With your other hand, if you ever use it" if is_last else "As you would in a match"
    if task.throw or share < 0:
        return "Hold it" if task.throw else "Get ready"
    prompts = task.step.prompts
    return prompts[min(int(share * len(prompts)), len(prompts) - 1)]


def _lean(share: float) -> float:
    """Still for the first third, then to one side and the other, as the prompts ask."""
    return SWAY * math.sin(3 * math.pi * max(0.0, share - 1 / 3))


def draw_countdown(canvas: Canvas, centre: layout.Point, elapsed: float) -> None:
    share = elapsed / THROW_COUNT
    words = str(COUNT - int(share * COUNT)) if share < 1 else "Go!"
    draw_medallion(canvas, centre, words, share, is_lit=share >= 1)


def urging(lesson: HandLesson) -> str | None:
    """The advice over the picture. An edge-on hand gets none: the lesson asks it to turn."""
    if lesson.advice and lesson.advice is not Advice.TURN:
        return worded(lesson.advice)
    return worded(Advice.SHOW_HAND) if lesson.hand is None else None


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
        heads, body = layout.cut_top(rect, 26 if pages == 1 else 36, 4)
        if result:
            for words, cell in zip(TABLE_HEADS, _cells(heads)[1:3], strict=True):
                ui.canvas.text(words, cell, theme.SMALL + 1, theme.MIST, "left")
        label = f"More signs ({self._page + 1} of {pages})"
        if pages > 1 and ui.button("page", FRect.union(*_cells(heads)[3:]), label, size=18):
            self._page = (self._page + 1) % pages
        body.h = min(body.h, TALLEST_ROW * length)
        shown = lesson.steps[self._page * length :]
        for step, line in zip(shown, layout.rows(body, length, 6), strict=False):
            _draw_row(ui, line, step, lesson, result)
            _draw_buttons(ui, line, step, lesson, can_redo)


def _draw_row(
    ui: Widgets, line: FRect, step: Step, lesson: HandLesson, result: Calibration | None
) -> None:
    sign, (name, before, after, *_) = step.sign, _cells(line)
    ui.canvas.box(line, theme.INK, 14)
    _draw_name(
        ui, layout.inset(name, 0, 2), sign, result is not None and sign in result.substitutes
    )
    if row := next((it for it in result.rows if it.sign == sign), None) if result else None:
        _draw_score(ui, before, row.before, theme.FADED)
        _draw_score(ui, after, row.after, theme.GREEN if row.after >= row.before else theme.RED)
    else:
        state = "Captured" if sign in lesson.samples else "Left out"
        ui.canvas.text(state, before, theme.NORMAL - 2, theme.MIST, "left")


def _draw_buttons(ui: Widgets, line: FRect, step: Step, lesson: HandLesson, enabled: bool) -> None:
    redo, own = (layout.around(it.center, it.w, min(44, it.h - 8)) for it in _cells(line)[3:])
    if ui.button(f"redo-{step.sign}", redo, "Redo", enabled=enabled, size=20):
        lesson.own_poses.discard(step.sign)
        lesson.redo(step.sign)
    if step.is_built_in and ui.button(
        f"own-pose-{step.sign}", own, "Own pose", enabled=enabled, size=20
    ):
        lesson.own_poses.add(step.sign)
        lesson.redo(step.sign)


def _cells(line: FRect) -> list[FRect]:
    return layout.columns(layout.inset(line, 10, 0), TABLE_SHARES, 14)


def _draw_name(ui: Widgets, rect: FRect, sign: str, is_own: bool) -> None:
    picture, words = layout.cut_left(rect, rect.h, 8)
    draw_glove(ui.canvas, sign, picture, theme.BLUE)
    if is_own:
        words, below = layout.rows(
            layout.around(words.center, words.w, min(words.h, 48)), [3, 2], 0
        )
        ui.canvas.text("your own pose", below, theme.SMALL - 2, theme.GOLD, "left")
    ui.canvas.title(sign_name(sign), words, theme.NORMAL, align="left")


def _draw_score(ui: Widgets, rect: FRect, share: float, color: Color) -> None:
    number, bar = layout.cut_left(layout.cut_right(rect, 8, 0)[1], 58, 8)
    ui.meter(layout.around(bar.center, bar.w, 14), share, color, theme.DUSK)
    ui.canvas.title(f"{share:.0%}", layout.around(number.center, number.w, 30), 22, align="right")


def lines_of(warnings: Sequence[str]) -> list[str]:
    """A line for each warning. Advice that several end with is given once, after the last."""
    findings: dict[str, list[str]] = {}
    for warning in warnings:
        finding, stop, advice = warning.partition(". ")
        findings.setdefault(advice, []).append(finding + stop.strip())
    lines = []
    for advice, (*others, last) in findings.items():
        if others and advice:
            advice = f"In each case, {advice[0].lower()}{advice[1:]}"
        lines += [*others, f"{last} {advice}".strip()]
    return lines


def draw_warnings(canvas: Canvas, rect: FRect, warnings: Sequence[str]) -> FRect:
    """Draws them at the foot of `rect`, and returns the room above."""
    if not (lines := lines_of(warnings)):
        return rect
    foot, above = layout.cut_bottom(
        rect, min(WARNING_HEIGHT * len(lines), WARNINGS_SHARE * rect.h), 8
    )
    for line, cell in zip(lines, layout.rows(foot, len(lines), 0), strict=True):
        bullet, words = layout.cut_left(cell, 24, 4)
        canvas.disc(bullet.center, 4, theme.GOLD)
        canvas.text(line, words, theme.NORMAL - 2, theme.GOLD, "left")
    return above


def draw_trial(ui: Widgets, rect: FRect, signs: Sequence[str], reading: Reading | None) -> None:
    """Every sign with a bar for the reader's belief. The one that would be played is lit."""
    canvas = ui.canvas
    canvas.panel(rect)
    title, rest = layout.cut_top(layout.inset(rect, 16, 14), 44, 0)
    words, rest = layout.cut_top(rest, 62, 8)
    canvas.title("Try it", title, theme.LARGE)
    about = "Show any sign, with either hand. The lit one is what a match would play."
    canvas.text(about, words, theme.NORMAL, theme.MIST)
    shown = played(reading) if reading else NONE
    count = -(-len(signs) // TRIAL_COLUMN)
    length = -(-len(signs) // count)
    rest.h = min(rest.h, TALLEST_TRIAL_ROW * length)
    cells = [
        cell for column in layout.columns(rest, count, 6) for cell in layout.rows(column, length, 5)
    ]
    for sign, cell in zip(signs, cells, strict=False):
        is_lit = sign == shown
        canvas.box(cell, theme.RAISED if is_lit else theme.INK, 12)
        if is_lit:
            canvas.outline(cell, theme.GREEN, 3, 12)
        picture, room = layout.cut_left(layout.inset(cell, 6, 3), cell.h - 6, 6)
        draw_glove(canvas, sign, picture, theme.BLUE)
        name, bar = layout.rows(layout.inset(room, 2, 1), [3, 1], 0)
        canvas.title(sign_name(sign), name, min(theme.LARGE, name.h * 0.75), align="left")
        track = layout.around(bar.center, bar.w, min(bar.h, 8))
        canvas.box(track, theme.DUSK)
        if reading and (width := track.w * reading.belief[sign]) >= track.h:
            ink = theme.GREEN if is_lit else theme.GOLD
            canvas.box(FRect(track.topleft, (width, track.h)), ink)
