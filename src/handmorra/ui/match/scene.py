"""A match in the window: the session's events go to the board, and keys to the session."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

import pygame

from handmorra.hands.classify.fit import HandFit
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.opponents.rivals import Rival
from handmorra.referee.events import End, Event
from handmorra.referee.inputs import Input, Pause, Pick, Resume
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, cut_bottom, cut_top, inset, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.match.announcer import Announcer
from handmorra.ui.match.board import Board
from handmorra.ui.match.ending import (
    Choice,
    Ending,
    Follow,
    Onward,
    Sequel,
    Summary,
    series_words,
)
from handmorra.ui.match.figures import Correcting, input_for
from handmorra.ui.match.footer import Footer, Request
from handmorra.ui.match.view import MatchView, Steady, moment_of, pointable_in_play
from handmorra.ui.planning import with_fresh_profiles
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.rules import RulesScene

OnEvent = Callable[[Event], None]
# Seconds for which the last round is seen before the end's card covers it.
LAST_LOOK = 1.5
# Seconds for which that card stays after a video, if nobody is there to answer it.
LINGER = 3.5
IDLE = "Nobody played for two minutes, so the camera was freed."


class PauseChoice(Enum):
    RESUME = auto()
    RULES = auto()
    LEAVE = auto()


def draw_pause(
    ui: Widgets, app: App, room: pygame.FRect, would_forfeit: bool
) -> PauseChoice | None:
    card = around(room.center, 520, 580)
    ui.canvas.panel(card, theme.CREAM, 4)
    title, rest = cut_top(inset(card, 32, 26), 64)
    ui.canvas.title("Paused", title, 52)
    resume, rules, sound, motion, screen, leave = rows(rest, [1.2, 1, 1, 1, 1, 1.2], 14)
    chosen, settings = None, app.settings
    is_resumed = ui.button(
        "resume", resume, "Resume", primary=True, hint="Esc", key=pygame.K_ESCAPE
    )
    if is_resumed or ui.take_key(pygame.K_p):
        chosen = PauseChoice.RESUME
    if ui.button("rules", rules, "Rules"):
        chosen = PauseChoice.RULES
    if ui.toggle("sound", sound, "Sound", not settings.muted) == settings.muted:
        app.remember(muted=not settings.muted)
    is_reduced = settings.reduce_motion
    if ui.toggle("reduce-motion", motion, "Reduce motion", is_reduced) != is_reduced:
        app.remember(reduce_motion=not is_reduced)
    if ui.toggle("full-screen", screen, "Full screen", settings.fullscreen) != settings.fullscreen:
        app.remember(fullscreen=not settings.fullscreen)
    label = "Leave (counts as a loss)" if would_forfeit else "Leave the match"
    if ui.button("leave", leave, label):
        chosen = PauseChoice.LEAVE
    return chosen


class MatchScene(Scene):
    """Raises HandmorraError for a plan that cannot be played.

    Unless `follow` says otherwise, a match is followed by a rematch or the ladder's next rival.
    """

    def __init__(
        self, app: App, plan: Plan, on_event: OnEvent | None = None, follow: Follow | None = None
    ) -> None:
        super().__init__(app)
        self._on_event, self._follow = on_event, follow
        self._is_video = isinstance(plan.source, Path) and plan.setup.has_camera
        # A video is the session's own, so that a rematch plays it from its start.
        is_lent = plan.setup.has_camera and not self._is_video
        lent = app.hand_source(plan.source) if is_lent else None
        self.session = Session.open(plan, app.warn, app.equipment, lent)
        self.snapshot = self.session.snapshot()
        self.view = MatchView(self.session.plan.setup)
        self.view.occasion = series_words(plan.series) if plan.series.played else ""
        if plan.profiles:
            self.view.best_tempo = plan.profiles[0].best_tempos.get(plan.setup.game.key)
        self._board = Board()
        self._footer = Footer(self.ui, self.view)
        self._advice = Steady()
        self._announcer = Announcer(app.sounds, self.view)
        self._correcting: Correcting | None = None
        self._ending: Ending | None = None
        self._ended_at = 0.0
        self._is_idle = self._wants_to_correct = False

    @property
    def fits(self) -> Sequence[HandFit | None]:
        return self.session.plan.fits

    @property
    def pointable(self) -> Collection[str] | None:
        return None if self._is_covered else pointable_in_play(self.snapshot, "pause")

    @property
    def _is_paused(self) -> bool:
        """Whether the player has paused. The game's own pauses leave the camera in view."""
        return self.view.pause is not None and not self.view.pause.until_hand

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
        self._pump()
        if self.snapshot.is_idle and not self._is_idle:
            self._is_idle, self._correcting = True, None
            self._finish()
            self.app.close_hand_source()
            self._end()
        is_unanswered = self._ending and not self._correcting and self._closes_itself
        if is_unanswered and self._end_age > LINGER:
            self.app.pop()

    def on_key(self, event: pygame.Event) -> bool:
        if self._is_covered or self.view.end:
            return False
        if given := input_for(self.snapshot, self.view, event.key):
            self._send(given)
        elif event.key in (pygame.K_p, pygame.K_SPACE):
            self._send(Pause())
        return given is not None or self._is_paused

    def on_press(self) -> None:
        self.app.sounds.play("click", self.view.setup.calls == "voice" and not self._is_covered)

    def back(self) -> None:
        if self.view.end:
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
        footer, rest = cut_bottom(self.canvas.area.inflate(0, 12), self._footer.height, 10)
        given = self._footer.draw(footer, self.snapshot)
        moment = moment_of(self.snapshot, self.view, self.app.now, self._advice)
        moment = replace(moment, reduce_motion=self.app.settings.reduce_motion)
        given = self._board.draw(self.ui, rest, self.view, moment) or given
        if isinstance(given, Request):
            self._correct()
        elif given:
            self._send(given)

    @property
    def _under_card(self) -> tuple[pygame.FRect, pygame.FRect]:
        """The line below a card, and the room that is left for the card."""
        return cut_bottom(self.canvas.area.inflate(0, 24), 44, 8)

    def _draw_pointing_hint(self, foot: pygame.FRect) -> None:
        if self.view.setup.live and not self._is_idle:
            hint = around(foot.center, 460, foot.h)
            self.canvas.box(hint, theme.INK, 30)
            draw_pointing_hint(self.canvas, hint)

    def _draw_pause(self) -> None:
        foot, room = self._under_card
        self._draw_pointing_hint(foot)
        match draw_pause(self.ui, self.app, room, self.snapshot.would_forfeit):
            case PauseChoice.RESUME:
                self._send(Resume())
            case PauseChoice.RULES:
                self.app.push(RulesScene(self.app, self.view.setup))
            case PauseChoice.LEAVE:
                self.app.pop()

    def _draw_ending(self, ending: Ending) -> None:
        foot, room = self._under_card
        if self._closes_itself:
            words = "The window closes by itself. Press a key to stay."
            self.canvas.pill(words, foot, theme.SMALL + 2, theme.MIST, theme.INK)
        self._draw_pointing_hint(foot)
        way_out = "Back" if self._follow else "Menu" if len(self.app.scenes) > 1 else "Quit"
        age = math.inf if self.app.settings.reduce_motion else self._end_age
        match ending.draw(self.ui, room, age, way_out):
            case Choice.ONWARD if onward := ending.sequel.onward:
                self._finish()
                self.app.pop()
                onward.go()
            case Choice.REMATCH:
                self._finish()
                self._play_again(self.app.replace)
            case Choice.COACH:
                self.app.push(CoachScene(self.app, self.view.setup.game, ending.summary.pupils))
            case Choice.MISREAD:
                self._correct()
            case Choice.LEAVE:
                self.app.pop()

    def _send(self, given: Input) -> None:
        if isinstance(given, Pick) and self.snapshot.asking:
            self.app.warn("The call comes first. Choose it below, and then your hand.")
            return
        self.session.send(given)
        self._pump()
        self.ui.focus = None

    def _correct(self) -> None:
        self._wants_to_correct = True
        self._send(Pause())

    def _pump(self) -> None:
        self.snapshot = snapshot = self.session.pump()
        for event in snapshot.events:
            self._take(event)
        self._announcer.follow(snapshot)
        if self._wants_to_correct and not self.view.revealed:
            self._wants_to_correct = False
            if snapshot.strikable:
                self._correcting = Correcting(self.view, snapshot.strikable)
        # Another window's matches are counted in once this one's has been saved.
        ending = self._ending
        if ending is None or ending.summary.standings != snapshot.standings:
            self._end()

    def _take(self, event: Event) -> None:
        if self._on_event:
            self._on_event(event)
        self.view.apply(event, self.app.now)
        self._announcer.announce(event)
        if isinstance(event, End):
            self._ended_at, self.ui.focus = self.app.now, None
        if isinstance(event, End) or self.view.end is None:
            self._ending = None

    def _end(self) -> None:
        if end := self.view.end:
            snapshot = self.snapshot
            trouble = IDLE if self._is_idle else snapshot.failure
            summary = Summary(self.view, end, snapshot.standings, trouble)
            sequel = self._follow(self.view) if self._follow else self._ladder_sequel()
            self._ending = Ending(summary, sequel, bool(snapshot.strikable) and not self._is_idle)

    def _ladder_sequel(self) -> Sequel:
        standing = self.snapshot.standings.get(0)
        if not (standing and (rival := standing.next_rival)):
            return Sequel()
        words = f"A new rival: {rival.name}, {rival.epithet}"
        meet = partial(self._play_again, self.app.push, rival)
        return Sequel(Onward(f"Meet {rival.name}", words, meet, rival.id))

    def _finish(self) -> None:
        for event in self.session.close():
            if self._on_event:
                self._on_event(event)

    def _play_again(self, show: Callable[[Scene], None], rival: Rival | None = None) -> None:
        """The opponent's memory of this match was stored as it closed, and is read back here."""
        plan = self.session.rematch(rival)
        if not plan.setup.endurance:
            plan = replace(plan, setup=replace(plan.setup, tempo=self.view.tempo))
        with self.app.reporting():
            plan = with_fresh_profiles(plan, self.app.warn)
            show(MatchScene(self.app, plan, self._on_event, self._follow))
