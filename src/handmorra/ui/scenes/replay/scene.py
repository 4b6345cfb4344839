"""A recorded match, played back on the match's own board."""

import math
import re
from collections.abc import Generator, Sequence
from pathlib import Path

import pygame
from pygame import FRect

from handmorra.analysis.coach import pupils_of
from handmorra.errors import HandmorraError
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.hands.identity.roles import HandPair
from handmorra.recording import DEMO
from handmorra.recording.lines import parse_line
from handmorra.recording.reader import read_recording, text_lines
from handmorra.referee.setup import Setup
from handmorra.textfile import parse_json
from handmorra.throws.reader import Observation
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import Marked
from handmorra.ui.kit.layout import clamp, cut_bottom, cut_right, cut_top
from handmorra.ui.kit.notice import draw_notice, draw_waiting
from handmorra.ui.match.board import Board
from handmorra.ui.match.view import Moment
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.replay.timeline import Timeline, outcome_of
from handmorra.ui.scenes.replay.transport import Transport, draw_audit
from handmorra.ui.words import GUESS, THROW

# Lines passed over in one drawn frame: a minute of play, in about a sixtieth of a second.
LINES_A_FRAME = 1800
# Seconds of frames that are parsed before the wanted one, to tell which hand is playing.
LEAD_IN = 0.6
# A frame's time is found without parsing its landmarks, which costs twenty times as much.
_TIME = re.compile(r'"t"\s*:\s*(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)')

# Seconds after the end at which a viewer that nobody has touched closes.
LINGER = 4.0
# Seconds. A longer gap between two frames is a dragged window or a sleeping laptop.
LONGEST_FRAME = 0.5
# Seconds before a verdict in which the computer's fist rises.
WIND_UP = 0.5


class Reel:
    def __init__(self, path: Path, setup: Setup) -> None:
        self._path, self._setup = path, setup
        # Why the hands cannot be shown, if they cannot.
        self.trouble: str | None = None
        self._rewind()

    def _rewind(self) -> None:
        self.hands: tuple[Hand, ...] = ()
        # Each person's playing hand, the screen's left first.
        self.playing: tuple[Hand | None, ...] = ()
        # With calls by hand, the one that shows the guess.
        self.calling: Hand | None = None
        self._follower = PlayingHands(max(self._setup.people_in_view, 1))
        self._pair = HandPair()
        self._frames = _frames_of(self._path)
        self._next: tuple[float, str] | None = None
        self._reached = -math.inf

    def wind(self, t: float) -> bool:
        """Move toward `t`, and say whether it was reached. A long way takes several calls."""
        if t < self._reached:
            self._rewind()
        if t > self._reached + LEAD_IN:
            self.hands, self.playing, self.calling = (), (), None
        try:
            for _ in range(LINES_A_FRAME):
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
            self.trouble = "Some of this recording's frames are damaged, and are left out."
            return
        if not isinstance(frame, Observation) or frame.hands is None:
            return
        self.hands, setup = frame.hands, self._setup
        if setup.calls == "hand":
            sides = self._pair.follow(self._reached, frame.hands)
            self.playing = (sides.get(setup.throwing_side),)
            self.calling = sides.get(setup.calling_side)
        else:
            self.playing = self._follower.follow(self._reached, frame.hands, locked=False)


def _frames_of(path: Path) -> Generator[tuple[float, str], None, None]:
    latest = 0.0
    for text in text_lines(path):
        if '"hands"' in text and (found := _TIME.search(text)):
            latest = max(latest, float(found[1]))
            yield latest, text


class ReplayScene(Scene):
    # Both a title and a score.
    head_height = 152

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self._opening = Job(lambda _: Timeline(read_recording(path)))
        self._is_demo = path == DEMO
        self._player: _Player | None = None
        self._before = app.now
        self._lingered = 0.0

    @property
    def timeline(self) -> Timeline | None:
        return self._player.timeline if self._player else None

    @property
    def fits(self) -> Sequence[HandFit | None]:
        return self.timeline.recording.header.fits if self.timeline else ()

    def enter(self) -> None:
        self._before = self.app.now

    def update(self) -> None:
        seconds, self._before = min(self.app.now - self._before, LONGEST_FRAME), self.app.now
        if self._player:
            self._player.advance(seconds)
        elif self._opening.is_done and self._opening.result:
            self._player = _Player(self, self._opening.result)
        is_over = self.timeline.is_over if self.timeline else self._opening.is_done
        is_unwatched = self.app.scenes[0] is self and self.app.touched_at is None
        self._lingered = self._lingered + seconds if is_over and is_unwatched else 0.0
        if self._lingered >= LINGER:
            self.back()

    def draw(self) -> None:
        title = "Demo: a recorded match" if self._is_demo else "Replay"
        if self.timeline and self.timeline.problems:
            title = "This recording fails its check"
        elif self.timeline and self.timeline.is_over:
            title = ("Demo: " if self._is_demo else "") + outcome_of(self.timeline.recording)
        body = self.ui.header(title, "Close" if self.app.scenes[0] is self else "Back")
        if self._player:
            self._player.draw(body)
        elif self._opening.failure:
            draw_notice(self.ui, body, "This recording cannot be shown", self._opening.failure)
        else:
            draw_waiting(self.ui, body, "Opening the recording", self.app.now)

    def close(self) -> None:
        if self._player:
            self._player.reel.close()


class _Player:
    """The screen once the recording is open."""

    def __init__(self, scene: Scene, timeline: Timeline) -> None:
        self._scene, self.timeline = scene, timeline
        recording = timeline.recording
        self.reel = Reel(recording.path, recording.setup)
        self._board = Board()
        self._transport = Transport(timeline)
        self._pupils = pupils_of(recording.setup, recording.rounds)
        self.is_wound = True
        self._has_warned = False

    def advance(self, seconds: float) -> None:
        timeline = self.timeline
        # After a long seek the match waits for its hands.
        if self.is_wound and not self._transport.is_dragged:
            timeline.advance(seconds)
        self.is_wound = not timeline.view.setup.has_camera or self.reel.wind(timeline.t_of_hands)
        if self.reel.trouble and not self._has_warned:
            self._has_warned = True
            self._scene.app.warn(self.reel.trouble)

    def draw(self, rect: FRect) -> None:
        ui, app, timeline = self._scene.ui, self._scene.app, self.timeline
        controls, rest = cut_bottom(rect, theme.CONTROL_HEIGHT, 10)
        audit, table = cut_bottom(rest, 36, 8)
        with ui.inert():
            self._board.draw(ui, table, timeline.view, self._moment())
        draw_audit(ui.canvas, audit, timeline)
        self._transport.draw(ui, controls)
        corner = cut_right(cut_top(ui.canvas.area, theme.CONTROL_HEIGHT)[0], 150)[0]
        if self._pupils and ui.button(
            "coach", corner, "Coach", hint="C", key=pygame.K_c, focusable=False
        ):
            app.push(CoachScene(app, timeline.view.setup.game, self._pupils))

    def _moment(self) -> Moment:
        timeline, reel = self.timeline, self.reel
        view = timeline.view
        colors = {
            hand: theme.SEAT_COLORS[seat]
            for seat, hand in zip(view.table.up, reel.playing, strict=False)
            if view.setup.seat(seat).is_person
        }
        labels = {}
        if view.setup.calls == "hand":
            colors[reel.calling] = theme.GOLD
            labels = dict.fromkeys(reel.playing, THROW) | {reel.calling: GUESS}
        until = timeline.until_round
        return Moment(
            timeline.now,
            hands=[Marked(hand, colors.get(hand), labels.get(hand, "")) for hand in reel.hands],
            progress=0.0 if until is None else clamp(1 - until / WIND_UP),
            notice=None if self.is_wound else "winding to this place…",
            reduce_motion=self._scene.app.settings.reduce_motion,
            is_still=not timeline.is_playing,
        )
