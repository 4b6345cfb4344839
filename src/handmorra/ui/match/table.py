"""A running match in the window: the session's events go to the board, and keys to the session."""

from dataclasses import replace

import pygame
from pygame import FRect

from handmorra.live.session import Session
from handmorra.live.snapshot import Seen
from handmorra.locale import _, all_of, ngettext
from handmorra.reasons import Advice, Cause
from handmorra.referee.events import Event, Round, Void
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import Marked
from handmorra.ui.kit.layout import fixed, rows
from handmorra.ui.kit.ui import Ui
from handmorra.ui.match.announcer import Announcer
from handmorra.ui.match.board import Board
from handmorra.ui.match.calls import CALLS_HEIGHT, draw_calls
from handmorra.ui.match.count import counted_beat
from handmorra.ui.match.figures import input_for
from handmorra.ui.match.view import MatchView, Moment, Steady
from handmorra.ui.words import count_of, label_of, seat_name


class Table:
    """All of a match's screen but its buttons. Whoever opened the session closes it."""

    def __init__(self, app: App, session: Session) -> None:
        self._app, self.session, self.send = app, session, session.send
        self.snapshot = session.snapshot()
        self.view = MatchView(session.plan.setup)
        self._board, self._advice, self._moment = Board(), Steady(), Moment(app.now)
        self._announcer = Announcer(app.sounds, self.view)

    def update(self) -> tuple[Event, ...]:
        """Once a frame. Returns what the referee has announced since the last."""
        view, now = self.view, self._app.now
        self.snapshot = snapshot = self.session.pump()
        for event in snapshot.events:
            view.apply(event, now)
            self._announcer.announce(event)
        beat = snapshot.beat
        if beat is not None and view.setup.is_on_beat:
            beat = counted_beat(beat, snapshot.now, view.period)
        self._announcer.count(snapshot.now, beat)
        until = None if beat is None else beat - snapshot.now
        if until is not None and any(isinstance(it, Round | Void) for it in snapshot.events):
            view.close_hands_before(now + until)
        self._moment = Moment(
            now,
            until_beat=until,
            locked=snapshot.locked,
            asking=snapshot.asking,
            reduce_motion=self._app.settings.reduce_motion,
        )
        if snapshot.seen:
            self._moment = self._with_camera(self._moment, snapshot.seen)
        return snapshot.events

    def key(self, event: pygame.Event) -> bool:
        """Whether it was a key for a call, a figure or the tempo."""
        if given := input_for(self.snapshot, self.view, event.key):
            self.send(given)
        return given is not None

    def pointable(self, control: str) -> tuple[str, ...]:
        """What a finger may press. Nothing while two hands play, as a guess of 1 looks the same."""
        seen = self.snapshot.seen
        return () if seen and seen.calling and seen.sights else (control,)

    def draw(self, ui: Ui, rect: FRect, margins: tuple[float, float] = (0, 0)) -> list[FRect]:
        """Returns the `margins` that it has left free on either side of the verdict."""
        setup = self.view.setup
        has_calls = bool(setup.game.calling and setup.players)
        height = CALLS_HEIGHT / 2 if setup.calls == "hand" else CALLS_HEIGHT
        board, calls = rows(rect, [1, fixed(height * has_calls)], 8)
        if has_calls:
            draw_calls(ui, calls, self.snapshot, self.view, self.send)
        return self._board.draw(ui, board, self.view, self._moment, self.send, margins)

    def _with_camera(self, moment: Moment, seen: Seen) -> Moment:
        pause = self.view.pause
        is_waiting = pause and pause.reason.cause is Cause.AWAITING_HAND and not seen.sights
        advice = seen.advice or (Advice.SHOW_HAND if is_waiting else None)
        return replace(
            moment,
            pixels=seen.picture,
            hands=() if seen.trouble else self._marked(seen),
            progress=seen.progress,
            advice=self._advice.of(advice, moment.now),
            notice=seen.trouble or (_("Getting ready…") if seen.picture is None else None),
            invitation=self._invitation(seen),
        )

    def _invitation(self, seen: Seen) -> str:
        """What a waiting match asks for. It says whose hand is missing, or which."""
        setup = self.view.setup
        absent = [seat_name(setup, it) for it in self.view.table.people_up if it not in seen.sights]
        if setup.players > 1 and absent:
            return ngettext(
                "{names}, show your hand to begin", "{names}, show your hands to begin", len(absent)
            ).format(names=all_of(absent))
        if setup.calls != "hand" or (seen.calling and not absent):
            return _("Show your hand to begin")
        if absent and not seen.calling:
            return _("Show both hands to begin")
        is_left = (setup.throwing_side if absent else setup.calling_side) == "left"
        return _("Show your left hand to begin") if is_left else _("Show your right hand to begin")

    def _marked(self, seen: Seen) -> list[Marked]:
        """Every hand in view. Those that play have their colour and their label."""
        setup, playing = self.view.setup, []
        # While a round is shown, a hand keeps its thrower's colour, though another is up.
        shown = self.view.shown_at(self._app.now) if setup.players > 2 else None
        throwers = dict(zip(self.view.table.up, shown.seats, strict=True)) if shown else {}
        for seat, sight in seen.sights.items():
            label = label_of(sight.reading, setup.game)
            if setup.calls == "hand":
                label = _("Throw: {fingers}").format(fingers=count_of(sight.reading))
            playing.append(Marked(sight.hand, theme.SEAT_COLORS[throwers.get(seat, seat)], label))
        if seen.calling:
            label = _("Guess: {fingers}").format(fingers="?" if seen.guess is None else seen.guess)
            playing.append(Marked(seen.calling.hand, theme.GOLD, label))
        known = [it.hand for it in playing]
        return [*(Marked(hand) for hand in seen.hands if hand not in known), *playing]
