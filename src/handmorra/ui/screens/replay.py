"""A recorded match, played back on the match's own board."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Generator
from functools import partial
from itertools import accumulate
from pathlib import Path

import pygame
from babel.numbers import format_decimal
from pygame import FRect

from handmorra.analysis.record import finish_of
from handmorra.errors import HandmorraError
from handmorra.hands import Hand
from handmorra.hands.identity import PlayingHands
from handmorra.locale import _, ngettext, spoken
from handmorra.reasons import EndReason
from handmorra.recording import DEMO
from handmorra.recording.check import check
from handmorra.recording.lines import parse_line, skimmed
from handmorra.recording.reader import Recording, read_recording, text_lines
from handmorra.referee import Round, Sealed, Setup
from handmorra.textfile import parse_json
from handmorra.throws.reader import Observation
from handmorra.ui import App, Job, Screen
from handmorra.ui.kit import Control, Marked, draw_cross, draw_tick, theme
from handmorra.ui.kit.layout import Point, around, clamp, columns, fixed, inset, rows
from handmorra.ui.match.board import Board
from handmorra.ui.match.view import MatchView, Moment, short_seal
from handmorra.ui.words import GUESS, THROW, side_name

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Seconds after a verdict by which its hands have landed, so a still of it can be read.
SETTLED = 0.4
# Seconds for which the last verdict is shown before the replay counts as over.
TAIL = 1.0
# Lines passed over in one drawn frame: a minute of play, in about a sixtieth of a second.
LINES_A_FRAME = 1800
# Seconds of frames that are parsed before the wanted one, to tell which hand is playing.
LEAD_IN = 0.6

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


class Timeline:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.problems = check(recording)
        events = recording.events
        # An edited file's times may fall. Its check says so, and the replay still moves forward.
        self._times = list(accumulate((max(0.0, event.t) for event in events), max))
        self._rounds = [place for place, event in enumerate(events) if isinstance(event, Round)]
        # Every round with its time, struck ones too.
        timed = zip(self._times, events, strict=True)
        self.rounds = [(t, it) for t, it in timed if isinstance(it, Round)]
        self.duration = max(self._times, default=0.0) + TAIL
        self.is_playing = True
        self.speed = 1.0
        self.t = 0.0
        self.view = MatchView(self.recording.setup)
        self._applied = 0
        self.seek(0.0)

    @property
    def is_over(self) -> bool:
        return self.t >= self.duration

    @property
    def now(self) -> float:
        """The time to draw the board at."""
        return self.t if self.is_playing else max(self.t, self.view.verdict_at + SETTLED)

    @property
    def last_round(self) -> Round | None:
        return self.rounds[self.played - 1][1] if self.played else None

    def advance(self, seconds: float) -> None:
        if self.is_playing:
            self.seek(self.t + seconds * self.speed)
            self.is_playing = not self.is_over

    def toggle(self) -> None:
        """Pause, or play: from the start, if it is over."""
        if self.is_over:
            self.seek(0.0)
        self.is_playing = not self.is_playing

    def seek(self, t: float) -> None:
        self.t = min(max(t, 0.0), self.duration)
        self._apply(bisect_right(self._times, self.t))

    def step(self, way: int) -> None:
        """Pause on the next round's verdict, or on the one before."""
        self.is_playing = False
        is_on_round = self.played and self.t <= self.rounds[self.played - 1][0] + TAIL
        wanted = self.played + (1 if way > 0 else -1 if is_on_round else 0)
        if wanted > len(self._rounds):
            self.seek(self.duration)
        elif wanted < 1:
            self.t = 0.0
            self._apply(self._past_seals(0))
        else:
            # By place and not by time, since rounds may share an instant.
            place = self._rounds[wanted - 1]
            self.t = self._times[place]
            self._apply(self._past_seals(place + 1))

    @property
    def played(self) -> int:
        return bisect_left(self._rounds, self._applied)

    def _past_seals(self, place: int) -> int:
        events = self.recording.events
        while place < len(events) and isinstance(events[place], Sealed):
            if self._times[place] > self.t:
                break
            place += 1
        return place

    def _apply(self, count: int) -> None:
        if count < self._applied:
            self.view, self._applied = MatchView(self.recording.setup), 0
        for place in range(self._applied, count):
            self.view.apply(self.recording.events[place], self._times[place])
        self._applied = count


class Reel:
    """The hands at any instant. It streams the file, so a long one takes no more memory."""

    def __init__(self, path: Path, setup: Setup) -> None:
        self._path, self._setup = path, setup
        # Why the hands cannot be shown, if they cannot.
        self.trouble: str | None = None
        self._rewind()

    def _rewind(self) -> None:
        self.hands: tuple[Hand, ...] = ()
        # The hands that play, the screen's left first.
        self.playing: tuple[Hand | None, ...] = ()
        self._follower = PlayingHands(max(self._setup.hands_in_view, 1))
        self._frames = _frames_of(self._path)
        self._next: tuple[float, str] | None = None
        self._reached = -math.inf

    def wind(self, t: float) -> bool:
        """Move toward `t`, and say whether it was reached. A long way takes several calls."""
        if t < self._reached:
            self._rewind()
        if t > self._reached + LEAD_IN:
            self.hands = self.playing = ()
        try:
            for _line in range(LINES_A_FRAME):
                self._next = self._next or next(self._frames, (math.inf, ""))
                at, text = self._next
                if at > t:
                    return True
                self._reached, self._next = at, None
                if at >= t - LEAD_IN:
                    self._show(text)
        except HandmorraError as error:
            self.trouble = str(error)
        return False

    def close(self) -> None:
        self._frames.close()

    def _show(self, text: str) -> None:
        try:
            frame = parse_line(parse_json(text))
        except ValueError:
            self.trouble = _("Some of this replay’s frames are damaged, and are left out.")
            return
        if isinstance(frame, Observation) and frame.hands is not None:
            self.hands = frame.hands
            self.playing = self._follower.follow(self._reached, frame.hands, locked=False)


def _frames_of(path: Path) -> Generator[tuple[float, str], None, None]:
    latest = 0.0
    for text in text_lines(path):
        if '"hands"' in text:
            latest = max(latest, line.t if (line := skimmed(text)) else 0.0)
            yield latest, text


def outcome_of(recording: Recording) -> str:
    setup, end, totals = recording.setup, recording.end, recording.table.totals
    score = "–".join(map(str, totals))
    if end is None:
        return _("Interrupted at {score}").format(score=score)
    if end.tempo_reached is not None:
        return _("Reached {tempo} a minute").format(tempo=f"{end.tempo_reached:.0f}")
    if end.friendly and end.reason is EndReason.POINTS and finish_of(setup, end, 0) is None:
        return _("A friendly: {score}").format(score=score)
    if end.winner is None:
        is_stopped = end.reason is EndReason.STOPPED
        words = _("Stopped at {score}") if is_stopped else _("Drawn at {score}")
        return words.format(score=score)
    winners, score = setup.team_of(end.winner), "–".join(map(str, sorted(totals, reverse=True)))
    if any(seat.is_you for seat in winners):
        return _("You won {score}").format(score=score)
    words = ngettext("{names} won {score}", "{names} won {score}", len(winners))
    return words.format(names=side_name(setup, end.winner), score=score)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


async def watch(app: App, path: Path) -> None:
    """Raises HandmorraError for a file that cannot be read."""
    await Replay(app, await Job(lambda progress: Timeline(read_recording(path))))


class Replay(Screen[None]):
    """Each control has a key of its own, as in any player, so none takes the focus."""

    def __init__(self, app: App, timeline: Timeline) -> None:
        super().__init__(app)
        self.timeline, recording = timeline, timeline.recording
        self.fits = recording.header.fits
        self._reel, self._board = Reel(recording.path, recording.setup), Board()
        self._before, self._lingered = app.now, 0.0
        self.is_wound, self._is_dragged, self._has_warned = True, False, False
        # By slot on the track, who scored there.
        self._marks = {round(MARKS * t / timeline.duration): it.scorer for t, it in timeline.rounds}

    def update(self) -> None:
        app, timeline, reel = self.app, self.timeline, self._reel
        seconds, self._before = min(app.now - self._before, LONGEST_FRAME), app.now
        # After a long seek the match waits for its hands.
        if self.is_wound and not self._is_dragged:
            timeline.advance(seconds)
        self._is_dragged = False
        # No frame is recorded after the end, so the last one stays.
        t = min(timeline.t, timeline.duration - TAIL)
        self.is_wound = not timeline.view.setup.has_camera or reel.wind(t)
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
        until = next((t for t, _it in timeline.rounds[timeline.played :]), math.inf) - timeline.t
        return Moment(
            timeline.now,
            hands=[Marked(hand, *roles.get(hand, (None, ""))) for hand in reel.hands],
            progress=clamp(1 - until / WIND_UP),
            notice=None if self.is_wound else _("Finding that moment…"),
            reduce_motion=self.app.settings.reduce_motion,
            is_still=not timeline.is_playing,
        )

    def _draw_audit(self, rect: FRect) -> None:
        timeline, played, seals = self.timeline, self.timeline.last_round, self.timeline.view.opened
        words = _("Every seal and every point in this match has been checked.")
        if timeline.problems:
            words = _("This recording was changed or damaged: round {round} breaks the rules.")
            words = words.format(round=timeline.problems[0].round)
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
