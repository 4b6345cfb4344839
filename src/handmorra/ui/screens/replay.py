"""A recorded match, played back on the match's own board."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from babel.numbers import format_decimal
from pygame import FRect

from handmorra.hands.classify.fit import HandFit
from handmorra.locale import _, spoken
from handmorra.recording import DEMO
from handmorra.recording.reader import read_recording
from handmorra.ui.app import App
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import Marked
from handmorra.ui.kit.inputs import Control
from handmorra.ui.kit.layout import Point, around, clamp, columns, fixed, inset, rows
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.match.board import Board
from handmorra.ui.match.view import Moment, short_seal
from handmorra.ui.screen import Screen
from handmorra.ui.screens.timeline import SPEEDS, Reel, Timeline, clock, outcome_of
from handmorra.ui.words import GUESS, THROW

# Seconds after the end at which a viewer that nobody has touched closes.
LINGER = 4.0
# Seconds. A longer gap between two frames is a dragged window or a sleeping laptop.
LONGEST_FRAME = 0.5
# Seconds before a verdict in which the computer's fist rises.
WIND_UP = 0.5
# The track has room for this many marks.
MARKS = 120
# The share of the match that each key moves by.
_SEEKS = {pygame.K_HOME: -1, pygame.K_PAGEUP: -0.1, pygame.K_PAGEDOWN: 0.1, pygame.K_END: 1}


async def watch(app: App, path: Path) -> None:
    if timeline := await Opening(app, path):
        await Replay(app, timeline)


class Opening(Screen[Timeline | None]):
    """Reads and checks the file, or says why it cannot."""

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self._job, self._came = Job(lambda progress: Timeline(read_recording(path))), app.now

    def update(self) -> None:
        is_unwatched = self.app.touched_at is None and self.app.now - self._came > 2 * LINGER
        if self._job.is_done and (self._job.result or is_unwatched):
            self.finish(self._job.result)

    def draw(self) -> None:
        body = self.ui.header(_("Replay"))
        if self._job.failure:
            self.ui.notice(body, _("This replay cannot be shown"), self._job.failure)
        else:
            self.ui.waiting(body, _("Opening the replay"), self.app.now)


class Replay(Screen[None]):
    """Each control has a key of its own, as in any player, so none takes the focus."""

    def __init__(self, app: App, timeline: Timeline) -> None:
        super().__init__(app)
        self.timeline, recording = timeline, timeline.recording
        self._reel, self._board = Reel(recording.path, recording.setup), Board()
        self._before, self._lingered = app.now, 0.0
        self.is_wound, self._is_dragged, self._has_warned = True, False, False
        # By slot on the track, who scored there.
        self._marks = {round(MARKS * t / timeline.duration): it.scorer for t, it in timeline.rounds}

    @property
    def fits(self) -> Sequence[HandFit | None]:
        return self.timeline.recording.header.fits

    def update(self) -> None:
        app, timeline, reel = self.app, self.timeline, self._reel
        seconds, self._before = min(app.now - self._before, LONGEST_FRAME), app.now
        # After a long seek the match waits for its hands.
        if self.is_wound and not self._is_dragged:
            timeline.advance(seconds)
        self._is_dragged = False
        self.is_wound = not timeline.view.setup.has_camera or reel.wind(timeline.t_of_hands)
        if reel.trouble and not self._has_warned:
            self._has_warned = True
            app.warn(reel.trouble)
        self._lingered += seconds * timeline.is_over
        if self._lingered >= LINGER and app.touched_at is None and len(app.screens) == 1:
            self.back()

    def close(self) -> None:
        self._reel.close()

    def draw(self) -> None:
        ui, timeline = self.ui, self.timeline
        title = _("Demo: a recorded match") if timeline.recording.path == DEMO else _("Replay")
        if timeline.problems:
            title = _("This replay is damaged or changed")
        elif timeline.is_over:
            title = outcome_of(timeline.recording)
        table, audit, controls = rows(ui.header(title), [1, fixed(34), fixed(54)], 8)
        with ui.inert():
            self._board.draw(ui, table, timeline.view, self._moment())
        self._draw_audit(audit)
        buttons, track, speed = columns(controls, [fixed(220), 1, fixed(170)])
        self._draw_buttons(buttons)
        self._draw_track(track)
        self._draw_speed(speed)

    def _moment(self) -> Moment:
        timeline, reel, setup = self.timeline, self._reel, self.timeline.view.setup
        seats = zip(timeline.view.table.up, reel.playing, strict=False)
        roles = {
            hand: (theme.SEAT_COLORS[it], "") for it, hand in seats if setup.seat(it).is_person
        }
        if setup.calls == "hand":
            both = (theme.GOLD, _(GUESS)), (theme.BLUE, _(THROW))
            roles = dict(zip(reel.playing, both[:: -1 if setup.left_handed else 1], strict=False))
        until = timeline.until_round
        return Moment(
            timeline.now,
            hands=[Marked(hand, *roles.get(hand, (None, ""))) for hand in reel.hands],
            progress=0.0 if until is None else clamp(1 - until / WIND_UP),
            notice=None if self.is_wound else _("Finding that moment…"),
            reduce_motion=self.app.settings.reduce_motion,
            is_still=not timeline.is_playing,
        )

    def _draw_audit(self, rect: FRect) -> None:
        timeline, played, seals = self.timeline, self.timeline.last_round, self.timeline.view.opened
        words = _("Every seal and every point in this match has been checked.")
        if timeline.problems:
            words = timeline.problems[0].sentence
        elif played and seals:
            words = _("Round {round} was sealed as {seal}, and the seal holds.").format(
                round=played.round, seal=" ".join(map(short_seal, seals.values()))
            )
        color = theme.RED if timeline.problems else theme.GREEN
        draw_mark = draw_cross if timeline.problems else draw_tick
        self.canvas.box(rect, theme.INK, 12)
        mark, room = columns(inset(rect, 12, 2), [fixed(24), 1], 8)
        draw_mark(self.canvas, mark.center, 20, color)
        self.canvas.text(words, room, theme.SMALL + 2, color, "left")

    def _draw_buttons(self, rect: FRect) -> None:
        canvas, timeline, slab = self.canvas, self.timeline, partial(self.ui.slab, focusable=False)
        before, middle, after = columns(rect, [1, 1.3, 1], 8)
        steps = ("previous", before, pygame.K_LEFT, -1), ("next", after, pygame.K_RIGHT, 1)
        for name, cell, key, way in steps:
            x, y = slab(name, cell, partial(timeline.step, way), key=key).center
            wedge = [(x - 9 * way, y - 10), (x + 6 * way, y), (x - 9 * way, y + 10)]
            canvas.polygon(wedge, theme.CREAM)
            canvas.box(around((x + 9 * way, y), 4, 22), theme.CREAM, 1)
        x, y = slab("play", middle, timeline.toggle, theme.GOLD, key=pygame.K_SPACE).center
        self.ui.shortcut(pygame.K_RETURN, timeline.toggle)
        if timeline.is_playing:
            for offset in (-7, 7):
                canvas.box(around((x + offset, y), 8, 26), theme.INK, 2)
        else:
            canvas.polygon([(x - 9, y - 13), (x + 13, y), (x - 9, y + 13)], theme.INK)

    def _draw_track(self, rect: FRect) -> None:
        canvas, timeline = self.canvas, self.timeline
        canvas.box(rect, theme.INK)
        room, time = columns(inset(rect, 10, 0), [1, fixed(130)], 0)
        track = around((room.centerx, room.centery + 8), room.w - 28, 8)
        self.ui.add("seek", Control(room, drag=partial(self._drag, track), focusable=False))
        for key, share in _SEEKS.items():
            self.ui.shortcut(key, partial(timeline.seek, timeline.t + share * timeline.duration))
        done = timeline.t / timeline.duration
        self.ui.meter(track, done, theme.GOLD, theme.RAISED)
        for slot, scorer in self._marks.items():
            color = dict(enumerate(theme.SEAT_COLORS)).get(-1 if scorer is None else scorer)
            spot = track.x + slot / MARKS * track.w, track.y - 14
            canvas.box(around(spot, 4, 14 if color else 6), color or theme.FADED, 2)
        canvas.disc((track.x + done * track.w, track.centery), 10, theme.CREAM)
        words = f"{clock(timeline.t)} / {clock(timeline.duration)}"
        canvas.text(words, around(time.center, time.w, 26), theme.SMALL + 2, theme.MIST)

    def _drag(self, track: FRect, mouse: Point) -> None:
        self._is_dragged = True
        self.timeline.seek(self.timeline.duration * (mouse[0] - track.x) / track.w)

    def _draw_speed(self, rect: FRect) -> None:
        slower, words, faster = columns(rect, [1, 1.3, 1], 4)
        place, button = SPEEDS.index(self.timeline.speed), partial(self.ui.button, focusable=False)
        speed = format_decimal(self.timeline.speed, locale=spoken())
        self.canvas.title(f"{speed}×", inset(words, 0, 4), 26)
        for name, label, cell, key, to in (
            ("slower", "−", slower, pygame.K_DOWN, max(place - 1, 0)),
            ("faster", "+", faster, pygame.K_UP, min(place + 1, len(SPEEDS) - 1)),
        ):
            change = partial(setattr, self.timeline, "speed", SPEEDS[to])
            button(name, cell, label, change, enabled=to != place, key=key, size=30)
