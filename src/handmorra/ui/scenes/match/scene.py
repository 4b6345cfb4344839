"""A match in the window: the session's events go to the board, and keys to the session."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from handmorra.engine.events import End, Event
from handmorra.engine.observation import Input, Pause, Pick, Resume, Tempo
from handmorra.engine.setup import MIN_TEMPO
from handmorra.errors import HandmorraError
from handmorra.games import MorraGame
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, cut_bottom, cut_left, cut_right, cut_top, inset, rows
from handmorra.ui.planning import with_fresh_profiles
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.match import calling
from handmorra.ui.scenes.match.announcer import Announcer
from handmorra.ui.scenes.match.board import Board
from handmorra.ui.scenes.match.correcting import Correcting
from handmorra.ui.scenes.match.count import Count
from handmorra.ui.scenes.match.ending import Choice, Ending
from handmorra.ui.scenes.match.keys import TEMPO_STEP, input_for
from handmorra.ui.scenes.match.sensing import Steady, beat_of, moment_of
from handmorra.ui.scenes.match.verdict import ROUNDS_SHOWN, draw_history
from handmorra.ui.scenes.match.view import MatchView
from handmorra.ui.scenes.rules import RulesScene

OnEvent = Callable[[Event], None]
# Seconds for which the last round is seen before the end's card covers it.
LAST_LOOK = 1.3
# Seconds for which that card stays after a video, if nobody is there to answer it.
LINGER = 3.5


class MatchScene(Scene):
    """Raises HandmorraError for a plan that cannot be played."""

    def __init__(self, app: App, plan: Plan, on_event: OnEvent | None = None) -> None:
        super().__init__(app)
        self._on_event = on_event
        self._is_video = isinstance(plan.source, Path) and plan.setup.has_camera
        # A video is the session's own, so that a rematch plays it from its start.
        is_lent = plan.setup.has_camera and not self._is_video
        lent = app.hand_source(plan.source) if is_lent else None
        self.session = Session(plan, app.warn, app.equipment, lent)
        self.match = self.session.match
        self.view = MatchView(self.match.setup)
        self._board = Board()
        self._advice = Steady()
        self._announcer = Announcer(app.sounds, self.match.setup, app.settings.language)
        self._correcting: Correcting | None = None
        self._ending: Ending | None = None
        self._ended_at = 0.0
        self._is_idle = False

    @property
    def _is_paused(self) -> bool:
        """Whether the player has paused. The game's own pauses leave the camera in view."""
        return self.match.pause is not None and not self.match.pause.until_hand

    @property
    def _is_covered(self) -> bool:
        return bool(self._correcting or self._is_paused or (self._ending and self._end_age >= 0))

    @property
    def _end_age(self) -> float:
        return self.app.now - self._ended_at - LAST_LOOK

    @property
    def _closes_itself(self) -> bool:
        touched_at = self.app.touched_at
        return self._is_video and (touched_at is None or touched_at <= self._ended_at)

    def update(self) -> None:
        session = self.session
        for event in session.pump():
            self._take(event)
        count = Count.of(self.match.beat.period, self.view.is_counting_in)
        self._announcer.count.follow(session.now, beat_of(session), count)
        if session.is_idle and not self._is_idle:
            self._is_idle, self._correcting = True, None
            self._finish()
            self.app.close_hand_source()
            self._end()
        if not self._ending or self._correcting or self._end_age < 0:
            return
        if self._closes_itself and self._end_age > LINGER:
            self.app.pop()
        elif (
            session.hand_source
            and not self._is_video
            and self._ending.gesture.watch(session.hand_source.latest)
        ):
            self._rematch()

    def on_key(self, event: pygame.Event) -> bool:
        if self._is_covered or self.match.end:
            return False
        if given := input_for(self.match, event.key):
            self._send(given)
        elif event.key in (pygame.K_p, pygame.K_SPACE):
            self._send(Pause())
        return given is not None or self._is_paused

    def on_press(self) -> None:
        self.app.sounds.play("click", self.match.setup.calls == "voice" and not self._is_covered)

    def back(self) -> None:
        if self.match.end:
            self._ended_at = min(self._ended_at, self.app.now - LAST_LOOK)
        else:
            self._send(Pause())

    def close(self) -> None:
        self._finish()

    def draw(self) -> None:
        is_covered = self._is_covered
        with self.ui.inert(is_covered):
            self._draw_table()
        if not is_covered:
            return
        self.canvas.veil()
        if self._correcting:
            if given := self._correcting.draw(self.ui):
                self._correcting = None
                self._send(given)
        elif self._ending:
            self._draw_ending(self._ending)
        else:
            self._draw_pause()

    def _draw_table(self) -> None:
        setup, session = self.match.setup, self.session
        footer, rest = cut_bottom(self.canvas.area.inflate(0, 12), 48, 10)
        given: Input | None = None
        if isinstance(setup.game, MorraGame) and setup.players:
            strip, rest = cut_bottom(rest, 60 if session.voice_source else calling.HEIGHT, 8)
            if session.voice_source:
                calling.draw_listening(self.ui, strip, session.voice_source, session.now)
            else:
                state = self.match.table.up, dict(self.match.calls.standing)
                draw = partial(calling.draw_calling, self.ui, strip, self.match, setup.game)
                given = self.ui.part("calls", strip, state, draw)
        moment = moment_of(session, self.app.now, self._advice)
        if given := self._board.draw(self.ui, rest, self.view, moment) or given:
            self._send(given)
        shown = (
            self.match.can_strike,
            self.match.beat.tempo,
            tuple(self.view.rounds[-ROUNDS_SHOWN:]),
        )
        self.ui.part("footer", footer, shown, partial(self._draw_footer, footer))

    def _draw_footer(self, rect: FRect) -> None:
        ui, match = self.ui, self.match
        button, rect = cut_left(rect, 128, 8)
        if ui.button("pause", button, "Pause", hint="P", size=20, focusable=False):
            self.back()
        if match.setup.has_camera:
            button, rect = cut_left(rect, 176, 8)
            if ui.button(
                "misread",
                button,
                "Misread",
                hint="Bksp",
                key=pygame.K_BACKSPACE,
                enabled=match.can_strike,
                size=20,
                focusable=False,
            ):
                self._correct()
        if match.setup.is_on_beat:
            strip, rect = cut_right(rect, 190, 8)
            self._draw_tempo(strip)
        draw_history(self.canvas, rect, self.view)

    def _draw_tempo(self, rect: FRect) -> None:
        tempo, top = self.match.beat.tempo, self.match.setup.top_tempo
        slower, rest = cut_left(rect, 48, 0)
        faster, words = cut_right(rest, 48, 0)
        number, unit = rows(words, [3, 2], -4)
        self.canvas.title(f"{tempo:g}", number, 26)
        self.canvas.text("a minute", unit, theme.SMALL - 1, theme.MIST)
        if self.ui.button(
            "slower", slower, "−", enabled=tempo > MIN_TEMPO, size=30, focusable=False
        ):
            self._send(Tempo(tempo - TEMPO_STEP))
        if self.ui.button("faster", faster, "+", enabled=tempo < top, size=30, focusable=False):
            self._send(Tempo(tempo + TEMPO_STEP))

    def _draw_pause(self) -> None:
        ui, app = self.ui, self.app
        card = around(self.canvas.area.center, 440, 500)
        self.canvas.panel(card, theme.CREAM, 4)
        title, rest = cut_top(inset(card, 32, 26), 64)
        self.canvas.title("Paused", title, 52)
        resume, rules, sound, screen, leave = rows(rest, 5, 14)
        is_resumed = ui.button(
            "resume", resume, "Resume", primary=True, hint="Esc", key=pygame.K_ESCAPE
        )
        if is_resumed or ui.take_key(pygame.K_p):
            self._send(Resume())
        if ui.button("rules", rules, "Rules"):
            app.push(RulesScene(app, self.match.setup.game))
        if ui.toggle("sound", sound, "Sound", not app.settings.muted) == app.settings.muted:
            app.remember(muted=not app.settings.muted)
        if (
            ui.toggle("full-screen", screen, "Full screen", app.settings.fullscreen)
            != app.settings.fullscreen
        ):
            app.remember(fullscreen=not app.settings.fullscreen)
        if ui.button("leave", leave, "Leave the match"):
            app.pop()

    def _draw_ending(self, ending: Ending) -> None:
        footnote = "" if self._is_idle or not self.match.setup.live else None
        if self._closes_itself:
            footnote = "The window closes by itself. Press a key to stay."
        way_out = "Menu" if len(self.app.scenes) > 1 else "Quit"
        match ending.draw(self.ui, self._end_age, way_out, footnote):
            case Choice.REMATCH:
                self._rematch()
            case Choice.COACH:
                self.app.push(CoachScene(self.app, self.match.setup.game, [ending.played]))
            case Choice.MISREAD:
                self._correct()
            case Choice.LEAVE:
                self.app.pop()

    def _send(self, given: Input) -> None:
        if isinstance(given, Pick) and self.match.asking:
            self.app.warn("The call comes first. Choose it below, and then your hand.")
            return
        self.session.send(given)
        self.ui.focus = None

    def _correct(self) -> None:
        self._send(Pause())
        self._correcting = Correcting(self.match)

    def _take(self, event: Event) -> None:
        if self._on_event:
            self._on_event(event)
        self.view.apply(event, self.app.now)
        attempt = self.match.attempt
        until_throw = attempt.due - self.session.now if attempt else None
        self._announcer.announce(event, until_throw, self.match.beat.period)
        if isinstance(event, End):
            self._ended_at = self.app.now
            self._end()
        elif self.view.end is None:
            self._ending = None

    def _end(self) -> None:
        if end := self.match.end:
            self._ending = Ending(self.match, end, self.session.recording, self._is_idle)
            self.ui.focus = None

    def _finish(self) -> None:
        for event in self.session.close():
            if self._on_event:
                self._on_event(event)

    def _rematch(self) -> None:
        # The opponent's memory of this match is stored as it closes, and read back here.
        self._finish()
        try:
            plan = with_fresh_profiles(self.session.plan.rematch(), self.app.warn)
            self.app.replace(MatchScene(self.app, plan, self._on_event))
        except HandmorraError as error:
            self.app.warn(str(error))
