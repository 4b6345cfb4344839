"""A running match in the window: events go to the board and speakers, keys to the session."""

from dataclasses import replace

import pygame
from pygame import FRect

from handmorra.live.session import Seen, Session
from handmorra.locale import _, all_of, ngettext
from handmorra.reasons import Advice, Cause
from handmorra.referee.events import End, Event, Revealed, Round, TempoChanged, Void
from handmorra.ui import App
from handmorra.ui.audio import Sounds
from handmorra.ui.kit import Marked, Ui, theme
from handmorra.ui.kit.layout import fixed, rows
from handmorra.ui.match.board import Board
from handmorra.ui.match.count import Countdown, counted_beat
from handmorra.ui.match.figures import CALLS_HEIGHT, draw_calls, input_for
from handmorra.ui.match.view import MatchView, Moment, Steady
from handmorra.ui.words import count_of, label_of, seat_name


class CountSounds:
    """Plays the ticks of the count and the beat as their times pass."""

    def __init__(self, sounds: Sounds, is_listening: bool = False) -> None:
        self._sounds = sounds
        self._is_listening = is_listening
        self._last: tuple[float, float] | None = None
        # A beat whose throw was judged early. It still sounds, or the rhythm would stumble.
        self._owed: float | None = None

    def follow(self, now: float, due: float | None, count: Countdown) -> None:
        last, self._last = self._last, None if due is None else (now, due)
        if due is None:
            self._owed = None
            return
        # A count-in begins on a count, which is then a hair in the past.
        before, last_due = last or (now - 0.1, due)
        if before < last_due < due - 0.1:
            self._owed = last_due
        cue = count.cue(due - before, due - now)
        if self._owed is not None and now >= self._owed:
            cue, self._owed = "beat", None
        if cue:
            self._sounds.play(cue, self._is_listening)


class Announcer:
    def __init__(self, sounds: Sounds, view: MatchView) -> None:
        """`view` takes each event first."""
        self._sounds = sounds
        self._view, self._setup = view, view.setup
        self._is_listening = view.setup.calls == "voice"

    def announce(self, event: Event) -> None:
        match event:
            case Revealed():
                self._shout(event)
            case Round():
                if name := self._sound_of(event):
                    self._sounds.play(name, self._is_listening)
            case Void():
                self._sounds.play("void", self._is_listening)
            case End(winner=int(winner)):
                self._sounds.play("victory" if self._cheers(winner) else "defeat")
            case TempoChanged() if self._setup.endurance:
                self._sounds.play("streak", self._is_listening)

    def _sound_of(self, played: Round) -> str | None:
        """The round's one sound, chosen for the most important thing that happened in it."""
        scorer, stakes = played.scorer, self._view.stakes
        if scorer is None:
            # Most rounds of morra are ties, and it goes on through them without a sound.
            return None if self._setup.game.calling else "tie"
        is_cheered = self._cheers(scorer)
        if self._setup.seat(scorer).team in stakes.at_match_point:
            return "match point" if is_cheered else "match point against"
        if played.habit:
            return "read"
        if stakes.streaker is not None:
            return "streak" if is_cheered else "streak against"
        return "win" if is_cheered else "lose"

    def _cheers(self, seat: int) -> bool:
        return any(member.is_person for member in self._setup.team_of(seat))

    def _shout(self, revealed: Revealed) -> None:
        """Speak a computer's call. Of two computers, only the one on the right is heard."""
        call, up = self._setup.game.split(revealed.move)[1], self._view.table.up
        if call is None or (revealed.seat == up[0] and not self._view.table.people_up):
            return
        self._sounds.say(call, self._setup.language)


class Table:
    """All of a match's screen but its buttons. Whoever opened the session closes it."""

    def __init__(self, app: App, session: Session) -> None:
        self._app, self.session, self.send = app, session, session.send
        self.snapshot = session.snapshot()
        self.view = MatchView(session.plan.setup)
        self._board, self._advice, self._moment = Board(), Steady(), Moment(app.now)
        self._announcer = Announcer(app.sounds, self.view)
        self._count = CountSounds(app.sounds, self.view.setup.calls == "voice")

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
        self._count.follow(snapshot.now, beat, view.countdown)
        until = None if beat is None else beat - snapshot.now
        if until is not None and any(isinstance(it, Round | Void) for it in snapshot.events):
            view.close_hands_before(now + until)
        moment = Moment(now, until_beat=until, locked=snapshot.locked, asking=snapshot.asking)
        self._moment = replace(moment, reduce_motion=self._app.settings.reduce_motion)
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
        setup, has_begun = self.view.setup, bool(self.view.rounds)
        absent = [seat_name(setup, it) for it in self.view.table.people_up if it not in seen.sights]
        if setup.players > 1 and absent:
            words = ngettext("{names}, show your hand", "{names}, show your hands", len(absent))
            return words.format(names=all_of(absent))
        if setup.calls != "hand" or (seen.calling and not absent):
            return _("Show your hand to go on") if has_begun else _("Show your hand to begin")
        if absent and not seen.calling:
            return _("Show both hands")
        is_left = (setup.throwing_side if absent else setup.calling_side) == "left"
        return _("Show your left hand") if is_left else _("Show your right hand")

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
