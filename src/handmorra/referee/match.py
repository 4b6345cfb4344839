"""The match: observations in, events out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from handmorra.games import MorraGame
from handmorra.hands.classify.fit import HandFit
from handmorra.reasons import EndReason
from handmorra.referee import endurance
from handmorra.referee.attempt import Attempt, Fault, Locked
from handmorra.referee.calls import Calls, move_of
from handmorra.referee.computers import Computers, SealedMove, Strategy
from handmorra.referee.events import (
    Correction,
    End,
    Event,
    Paused,
    Resumed,
    Round,
    Sealed,
    TempoChanged,
    Void,
)
from handmorra.referee.hand_calls import CallingHand
from handmorra.referee.metronome import Metronome
from handmorra.referee.observation import (
    Call,
    Guess,
    Input,
    Observation,
    Pause,
    Pick,
    Resume,
    Spoken,
    Stop,
    Strike,
    Tempo,
)
from handmorra.referee.seat_reader import SeatReader
from handmorra.referee.setup import MIN_TEMPO, Setup
from handmorra.referee.state import MatchState
from handmorra.throws import make_trigger
from handmorra.throws.trigger import Miss, Sight, Throw, Verdict
from handmorra.throws.two_handed import TwoHandedTrigger
from handmorra.throws.verdicts import NO_HAND
from handmorra.wording import invitation

MAX_STRIKES = 2
# The confidence from which a reading is so seldom wrong that striking it is likelier an undo.
SURE = 0.8
# Seconds that two computers take over a round when no beat paces them: enough to watch it.
COMPUTERS_PACE = 2.0


class Match(MatchState):
    """The referee. Its state is the fold of the events that it has announced.

    Call `start` once, then `step`. The attributes are for reading only.
    """

    def __init__(
        self,
        setup: Setup,
        fits: Sequence[HandFit | None] = (),
        script: Mapping[tuple[int, int], SealedMove] | None = None,
        may_end: Callable[[float], bool] = lambda t: True,
        strategies: Sequence[Strategy] = (),
    ) -> None:
        """`fits` is by seat. A rerun gives the computers a `script`, and says when it `may_end`."""
        super().__init__(setup)
        self.computers = Computers(setup, script or {}, strategies)
        self.beat = Metronome(setup.tempo)
        self.calls = Calls(setup)
        self.seat_reader = SeatReader(setup, fits) if setup.has_camera else None
        self.trigger = make_trigger(setup.trigger, setup.game)
        self.calling_hand: CallingHand | None = None
        if setup.calls == "hand" and self.seat_reader and isinstance(setup.game, MorraGame):
            self.calling_hand = CallingHand(setup, setup.game, self.seat_reader)
            calling = make_trigger("beat", setup.game) if setup.is_on_beat else None
            self.trigger = TwoHandedTrigger(setup.game, self.trigger, calling)
        self.t = 0.0
        # The people's throws in the latest round.
        self.last_throws: dict[int, Locked] = {}
        # None while the match is paused, over, or waiting for a call.
        self.attempt: Attempt | None = None
        self._may_end = may_end
        self._last_seen: dict[int, Sight] = {}
        self._events: list[Event] = []

    @property
    def asking(self) -> tuple[int, ...]:
        """The seats that must choose a call before play goes on."""
        if not isinstance(self.setup.game, MorraGame) or self.setup.calls != "keys":
            return ()
        return tuple(seat for seat in self.table.people_up if seat not in self.calls.standing)

    @property
    def due(self) -> float | None:
        """When the coming beat sounds, if one is counting."""
        return self.beat.due if self.attempt and self.setup.is_on_beat else None

    @property
    def can_strike(self) -> bool:
        """Whether the last round was read by the camera, and may still be struck."""
        is_stopped = self.end is not None and self.end.reason is EndReason.STOPPED
        is_left = self.strikes < MAX_STRIKES and self.before_last_round is not None
        is_read = self.setup.has_camera and bool(self.last_throws)
        return is_read and is_left and not is_stopped and not self.setup.endurance

    @property
    def invitation(self) -> str:
        """What to ask for while the match waits for a hand. It says whose hand is missing."""
        seen = self.seat_reader.sights if self.seat_reader else {}
        absent = [self.setup.seat(seat) for seat in self.table.people_up if seat not in seen]
        sides = []
        if self.calling_hand:
            sides += [self.setup.throwing_side] if absent else []
            sides += [] if self.calling_hand.sight else [self.setup.calling_side]
        return invitation([seat.name for seat in absent if not seat.is_you], sides)

    @property
    def sights(self) -> list[Sight | None]:
        """Each hand that plays in the open round, as of the newest frame. A calling one is last."""
        seen = self.seat_reader.sights if self.seat_reader else {}
        calling = [self.calling_hand.sight] if self.calling_hand else []
        return [*map(seen.get, self.table.people_up), *calling]

    @property
    def shown_guess(self) -> int | None:
        """With calls by hand, the guess that is up right now."""
        return self.calling_hand.guess if self.calling_hand else None

    def is_sure(self, seat: int) -> bool:
        """Whether striking this seat's last throw would make the match a friendly."""
        return self.last_throws[seat].throw.confidence >= SURE

    def start(self) -> list[Event]:
        self._seal()
        self._open(count_in=True)
        return self._announce()

    def step(self, observation: Observation) -> list[Event]:
        if observation.t < self.t:
            raise ValueError(f"time fell from {self.t} to {observation.t}")
        self.t = observation.t
        for given in observation.inputs:
            self._take(given)
        if self.seat_reader and observation.hands is not None:
            if self.calling_hand:
                observation = self.calling_hand.look(observation, self.table.up)
            self.seat_reader.look(observation, self.table.up, self._is_throwing)
            self._last_seen.update(self.seat_reader.sights)
        if self.seat_reader and self.attempt and self.attempt.people:
            sights = None if observation.hands is None else self.sights
            self._lock_throws(self.trigger.step(self.t, sights))
        self._decide()
        return self._announce()

    @property
    def _has_first_rules(self) -> bool:
        return self.setup.rules_version == 1

    @property
    def _is_throwing(self) -> bool:
        return self.attempt is not None and bool(self.attempt.people) and self.trigger.is_throwing

    def _emit(self, event: Event) -> None:
        self.apply(event)
        self._events.append(event)

    def _announce(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _take(self, given: Input) -> None:
        match given:
            case Strike() if self.can_strike and given.seat in self.last_throws:
                self._strike(given)
            case _ if self.end:
                pass
            case Pick(seat, sign) if self.attempt and self.setup.input == "mouse":
                if sign in self.setup.game.signs:
                    self.attempt.lock(seat, Throw(sign, self.t, 1.0), None)
                    self._decide()
            case Call() | Guess() | Spoken():
                self.calls.take(given)
                if self.attempt is None:
                    self._open(count_in=True)
            case Pause(reason) if not (self.pause and self.pause.reason == reason):
                self.attempt = None
                self._emit(Paused(self.t, reason))
            case Resume() if self.pause:
                self._resume()
            case Tempo(tempo) if not self.setup.endurance:
                self._change_tempo(min(max(tempo, MIN_TEMPO), self.setup.top_tempo))
            case Stop():
                self._stop()

    def _seal(self) -> None:
        for seat in self.table.up:
            if self.setup.seat(seat).is_person:
                continue
            if seal := self.computers.seal(self.round, seat, self.table.rival_of(seat)):
                self._emit(Sealed(self.round, self.t, seat, seal))

    def _open(self, count_in: bool = False) -> None:
        """Start an attempt at the open round, unless the match has to wait."""
        self.attempt = None
        if self.end or self.pause or self.asking or self.computers.failure:
            return
        if count_in and self.setup.live:
            self.beat.count_in(self.t)
        people = self.table.people_up
        due = self.beat.due + self.setup.delay if self.setup.is_on_beat else self.t + COMPUTERS_PACE
        self.attempt = Attempt(self.setup, self.calls, people, due, self.beat.period)
        if self.seat_reader and people:
            self.trigger.open(self.t, people, due, self.beat.period)

    def _lock_throws(self, verdict: Verdict | None) -> None:
        if not (verdict and self.attempt and self.seat_reader):
            return
        if self.calling_hand:
            self._lock_both_hands(self.calling_hand, *verdict)
            return
        for seat, throw in zip(self.attempt.people, verdict, strict=True):
            if isinstance(throw, Miss):
                self._void(Fault(seat, self.seat_reader.explain(seat, throw)))
                return
            self.attempt.lock(seat, throw, self._last_seen.get(seat))

    def _lock_both_hands(
        self, calling: CallingHand, throw: Throw | Miss, guess: Throw | Miss
    ) -> None:
        assert self.attempt and self.seat_reader
        (seat,) = self.attempt.people
        if isinstance(throw, Miss):
            reason = self.seat_reader.explain(seat, throw)
            self._void(
                Fault(seat, reason if throw == guess == NO_HAND else calling.explain_throw(reason))
            )
        elif isinstance(guess, Miss):
            self._void(Fault(seat, calling.explain_guess(guess)))
        else:
            # The move is only as sure as its less sure half.
            throw = replace(throw, confidence=min(throw.confidence, guess.confidence))
            called = Guess(seat, calling.guess_from(guess.sign))
            self.attempt.lock(seat, throw, self._last_seen.get(seat), called)

    def _decide(self, is_last: bool = False) -> None:
        attempt = self.attempt
        if attempt is None or (not attempt.people and self.t < attempt.due):
            return
        moves = attempt.moves(self.t, is_last)
        if isinstance(moves, Fault):
            self._void(moves)
        elif moves is not None:
            self.last_throws = attempt.locked
            if self.seat_reader:
                for seat, locked in attempt.locked.items():
                    self.seat_reader.learn(seat, locked.throw)
            self._close_round(self._judge(moves))

    def _void(self, fault: Fault) -> None:
        self._emit(Void(self.round, self.t, fault.reason, fault.seat))
        self._advance_beat()
        if not (self.setup.endurance and self._end_if_decided()):
            self._open()

    def _judge(self, thrown: Mapping[int, str]) -> Round:
        """Only here, with every person's move locked, is a computer's move revealed."""
        up = self.table.up
        revealed = {seat: self.computers.reveal(seat) for seat in up if seat not in thrown}
        moves = {**thrown, **{seat: sealed.move for seat, sealed in revealed.items()}}
        left, right = (revealed[seat].nonce if seat in revealed else None for seat in up)
        habit = None
        if thrown and revealed:
            (person,), (computer,) = thrown, revealed
            habit = self.computers.opponent(computer, person).explain(
                moves[computer], moves[person]
            )
        pair = moves[up[0]], moves[up[1]]
        outcome = self.setup.game.judge(*pair)
        first, second = (
            self.last_throws[seat].throw.timing if seat in thrown else None for seat in up
        )
        return Round(
            self.round,
            self.t,
            up,
            pair,
            outcome.points,
            (left, right),
            outcome.reason,
            habit,
            timing=(first, second),
        )

    def _close_round(self, played: Round) -> None:
        self._emit(played)
        self.computers.learn(played)
        self._advance_beat()
        if self._end_if_decided():
            return
        if self.setup.endurance:
            self._change_tempo(endurance.tempo_after(len(self.rounds), self.setup.tempo))
        self._seal()
        self._open(count_in=self.has_newcomer)

    def _advance_beat(self) -> None:
        """A beat is not past until the throw that it calls for would have been seen."""
        self.beat.advance(self.t - (0.0 if self._has_first_rules else self.setup.delay))

    def _end_if_decided(self) -> bool:
        if (result := self.result) and self._may_end(self.t):
            self._finish(result.reason, result.winner)
        return self.end is not None

    def _strike(self, strike: Strike) -> None:
        game, meant = self.setup.game, strike.meant
        if meant in game.signs:
            meant = move_of(game, meant, self.last_throws[strike.seat].call)
        if meant is not None and meant not in game.moves:
            return
        played = self.rounds[-1]
        if meant == played.moves[played.seats.index(strike.seat)] and not self._has_first_rules:
            return
        was_sure = self.is_sure(strike.seat) and not self._has_first_rules
        self._emit(Correction(played.round, self.t, strike.seat, meant, was_sure))
        self.computers.unlearn()
        if self.seat_reader:
            self.seat_reader.learners[strike.seat].correct(meant and game.split(meant)[0])
        self._seal()
        self._resume()

    def _resume(self) -> None:
        if self.pause:
            self._emit(Resumed(self.t))
        self._open(count_in=True)

    def _change_tempo(self, tempo: float) -> None:
        if tempo != self.beat.tempo:
            self.beat.change(tempo)
            self._emit(TempoChanged(self.t, tempo))

    def _stop(self) -> None:
        # A file's end closes the open throw. A live player who leaves is not throwing.
        if self.seat_reader and not self.setup.live and self.attempt and self.attempt.people:
            if not self.attempt.locked:
                self._lock_throws(self.trigger.close(self.t))
            if self.attempt and self.attempt.locked:
                self._decide(is_last=True)
        if self.end is None:
            self._finish(EndReason.STOPPED, None)

    def _finish(self, reason: EndReason, winner: int | None) -> None:
        self.attempt = None
        reached = self.tempo_reached if self.setup.endurance else None
        self._emit(
            End(
                self.t,
                self.table.score,
                winner,
                reason,
                self.strikes,
                friendly=self.is_friendly,
                tempo_reached=reached,
            )
        )
