"""The viewer's bars: step, play, seek and speed, and the check of each round's seal."""

import pygame
from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, clamp, columns, cut_left, cut_right, inset
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.rival import short
from handmorra.ui.scenes.replay.timeline import SPEEDS, Timeline

# The track has room for this many marks. Of rounds that share one, a failed one is shown.
MARKS = 90
# The share of the match that Page Up and Page Down move by.
PAGE = 0.1
_SEEKS = {pygame.K_HOME: -1, pygame.K_PAGEUP: -PAGE, pygame.K_PAGEDOWN: PAGE, pygame.K_END: 1}


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


class Transport:
    """Each control has a key of its own, as in any player, so none takes the focus."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.is_dragged = False
        failed = {problem.round for problem in timeline.problems}
        # By slot on the track: its place as a share, who scored there, and whether it fails.
        self._marks: dict[int, tuple[float, int | None, bool]] = {}
        for t, played in sorted(timeline.rounds, key=lambda pair: pair[1].round in failed):
            share, scorer = t / timeline.duration, played.scorer
            is_scored = scorer in range(len(timeline.view.setup.seats))
            is_counted = is_scored and played.round not in timeline.struck
            mark = share, scorer if is_counted else None, played.round in failed
            self._marks[round(share * MARKS)] = mark

    def draw(self, ui: Widgets, rect: FRect) -> None:
        buttons, rest = cut_left(rect, 220)
        speed, rest = cut_right(rest, 170)
        self._draw_buttons(ui, buttons)
        self._draw_track(ui, rest)
        self._draw_speed(ui, speed)

    def _draw_buttons(self, ui: Widgets, rect: FRect) -> None:
        canvas, timeline = ui.canvas, self._timeline
        before, middle, after = columns(rect, [1, 1.3, 1], 8)
        steps = ("previous", before, pygame.K_LEFT, -1), ("next", after, pygame.K_RIGHT, 1)
        for name, cell, key, way in steps:
            touch = ui.touch(name, cell, focusable=False)
            x, y = ui.slab(cell, touch).center
            wedge = [(x - 9 * way, y - 10), (x + 6 * way, y), (x - 9 * way, y + 10)]
            canvas.polygon(wedge, theme.CREAM)
            canvas.box(around((x + 9 * way, y), 4, 22), theme.CREAM, 1)
            if touch.is_pressed or ui.take_key(key):
                timeline.step(way)
        touch = ui.touch("play", middle, focusable=False)
        x, y = ui.slab(middle, touch, theme.GOLD).center
        if timeline.is_playing:
            for offset in (-7, 7):
                canvas.box(around((x + offset, y), 8, 26), theme.INK, 2)
        else:
            canvas.polygon([(x - 9, y - 13), (x + 13, y), (x - 9, y + 13)], theme.INK)
        if touch.is_pressed or ui.take_key(pygame.K_SPACE, pygame.K_RETURN):
            timeline.toggle()

    def _draw_track(self, ui: Widgets, rect: FRect) -> None:
        canvas, timeline = ui.canvas, self._timeline
        canvas.box(rect, theme.INK)
        time, room = cut_right(inset(rect, 10, 0), 120, 0)
        track = around((room.centerx, room.centery + 8), room.w - 28, 8)
        self.is_dragged = ui.touch("seek", room, focusable=False).is_held
        if self.is_dragged:
            timeline.seek(timeline.duration * clamp((ui.mouse[0] - track.x) / track.w))
        if key := ui.take_key(*_SEEKS):
            timeline.seek(timeline.t + _SEEKS[key] * timeline.duration)
        done = track.w * timeline.t / timeline.duration
        canvas.box(track, theme.RAISED)
        canvas.box(FRect(track.topleft, (max(done, track.h), track.h)), theme.GOLD)
        for share, scorer, has_failed in self._marks.values():
            spot = track.x + share * track.w, track.y - 14
            if has_failed:
                draw_cross(canvas, spot, 20, theme.CREAM)
            else:
                color = theme.FADED if scorer is None else theme.SEAT_COLORS[scorer]
                canvas.box(around(spot, 4, 6 if scorer is None else 14), color, 2)
        canvas.disc((track.x + done, track.centery), 10, theme.CREAM)
        words = f"{clock(timeline.t)} / {clock(timeline.duration)}"
        canvas.text(words, around(time.center, time.w, 26), theme.SMALL + 2, theme.MIST)

    def _draw_speed(self, ui: Widgets, rect: FRect) -> None:
        timeline = self._timeline
        slower, words, faster = columns(rect, [1, 1.3, 1], 4)
        place = SPEEDS.index(timeline.speed)
        ui.canvas.title(f"{timeline.speed:g}×", inset(words, 0, 4), 26)
        for name, label, cell, key, to in (
            ("slower", "−", slower, pygame.K_DOWN, place - 1),
            ("faster", "+", faster, pygame.K_UP, place + 1),
        ):
            is_open = 0 <= to < len(SPEEDS)
            if ui.button(name, cell, label, enabled=is_open, key=key, size=30, focusable=False):
                timeline.speed = SPEEDS[to]


def draw_audit(canvas: Canvas, rect: FRect, timeline: Timeline) -> None:
    seal, whole = columns(rect, [2.5, 1], 8)
    _draw_finding(canvas, seal, *_of_round(timeline))
    if timeline.problems:
        _draw_finding(canvas, whole, f"Fails in round {timeline.problems[0].round}", False)
    else:
        _draw_finding(canvas, whole, "Whole match checked", True)


def _of_round(timeline: Timeline) -> tuple[str, bool | None]:
    played = timeline.last_round
    if played is None:
        if timeline.view.setup.computers:
            return "Seals are checked here. Space pauses, and the arrow keys step.", None
        return "Only people played, so nothing was sealed", None
    name = f"Round {played.round}" + (" (struck)" if played.round in timeline.struck else "")
    for problem in timeline.problems:
        if problem.round == played.round:
            return f"{name} fails: {problem.text}", False
        if problem.round < played.round:
            return f"{name} is not checked, since an earlier one fails", None
    if not (openings := timeline.openings):
        return f"{name}: two people threw, and the points follow the rules", True
    words = " and ".join(
        f"seal {short(it.seal or '', 2)} {'opens' if it.holds else 'does not open'} to {it.move}"
        for it in openings
    )
    return f"{name}: {words}", all(opening.holds for opening in openings)


def _draw_finding(canvas: Canvas, rect: FRect, words: str, holds: bool | None) -> None:
    canvas.box(rect, theme.INK, 12)
    room = inset(rect, 12, 2)
    color = theme.MIST if holds is None else theme.GREEN if holds else theme.RED
    if holds is not None:
        mark, room = cut_left(room, 24, 8)
        (draw_tick if holds else draw_cross)(canvas, mark.center, 20, color)
    canvas.text(words, room, theme.SMALL + 2, color, "left")
