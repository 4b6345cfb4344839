"""The pieces of the hand calibration's screen while the camera is on."""

import math

from pygame import FRect

from handmorra.hands.advice import advise
from handmorra.reasons import Advice
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import (
    Point,
    around,
    columns,
    cut_bottom,
    cut_left,
    cut_top,
    inset,
    rows,
)
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.kit.poses import POSES
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.calibrating.hand_lesson import TEST_THROWS, THROW_COUNT, HandLesson, Task
from handmorra.ui.scenes.match.medallion import draw_medallion
from handmorra.ui.words import sentence, sign_name
from handmorra.wording import worded

# Degrees to either side by which the drawn hand shows the turn.
SWAY = 21
# The count before a test throw starts from this.
COUNT = 3
# Signs that the route has room for. Of more, it shows a few around the one in hand.
MOST_STOPS, NEAR_STOPS = 6, 4


def draw_route(canvas: Canvas, rect: FRect, lesson: HandLesson) -> None:
    """Every sign and then the test, each ticked once it is done."""
    task, taught = lesson.task, lesson.samples
    place = lesson.steps.index(task.step) if task else 0
    stops = len(lesson.steps) if len(lesson.steps) <= MOST_STOPS else NEAR_STOPS
    first = max(min(place - 1, len(lesson.steps) - stops), 0)
    steps = lesson.steps[first : first + stops]
    *cells, last = columns(rect, [*[1] * len(steps), 1.25], 8)
    for step, cell in zip(steps, cells, strict=True):
        is_current = task is not None and not task.throw and task.step == step
        room = _draw_stop(canvas, cell, is_current, step.sign in taught)
        picture, words = cut_left(room, room.h, 2)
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
    return inset(rect, 8, 4)


def draw_checks(canvas: Canvas, rect: FRect, lesson: HandLesson, light: float | None) -> None:
    """Before the start: whether light, hand and distance will do."""
    canvas.panel(rect)
    title, rest = cut_top(inset(rect, 20, 16), 46, 0)
    words, rest = cut_top(rest, 150, 4)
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
    for (holds, label), cell in zip(checks, rows(rest, 3, 8), strict=True):
        canvas.box(cell, theme.INK, 14)
        mark, room = cut_left(inset(cell, 12, 4), 36, 10)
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
    title, rest = cut_top(inset(rect, 18, 14), 76, 0)
    meter, rest = cut_bottom(rest, 22, 8)
    prompt, picture = cut_bottom(rest, 72, 0)
    is_own = sign in lesson.own_poses
    name = sign_name(sign).lower() if task.step.is_built_in else sign
    if task.throw:
        heading = f"Throw your pose for {name}" if is_own else f"Throw {name}"
    else:
        heading = f"Any pose of your own for {name}" if is_own else task.step.title
    canvas.title(heading, title, 36)
    share = (lesson.elapsed - task.ready) / task.seconds
    if share < 0:
        ui.meter(inset(meter, 0, 4), lesson.elapsed / task.ready, theme.FADED)
    else:
        ui.meter(inset(meter, 0, 4), share)
    canvas.title(_prompt(task, share), prompt, 30, theme.GOLD)
    square = around(picture.center, min(picture.size))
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


def draw_countdown(canvas: Canvas, centre: Point, elapsed: float) -> None:
    share = elapsed / THROW_COUNT
    words = str(COUNT - int(share * COUNT)) if share < 1 else "Go!"
    draw_medallion(canvas, centre, words, share, is_lit=share >= 1)


def urging(lesson: HandLesson) -> str | None:
    """The words over the picture. A hand that is edge-on was asked to turn."""
    if lesson.advice and lesson.advice is not Advice.TURN:
        return worded(lesson.advice)
    return worded(Advice.SHOW_HAND) if lesson.hand is None else None
