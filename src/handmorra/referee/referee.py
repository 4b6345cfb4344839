"""The referee: inputs and throws in, events out."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations

from handmorra.locale import in_english
from handmorra.reasons import EndReason
from handmorra.referee import events, inputs
from handmorra.referee.attempt import REACTION, Attempt, Calls, move_of
from handmorra.referee.computers import Computers
from handmorra.referee.events import Event, Round
from handmorra.referee.inputs import Fault, Input, Pause, Thrown
from handmorra.referee.setup import ENDURANCE_STEP, HIGHEST_TEMPO, MIN_TEMPO, THROWS_A_STEP, Setup
from handmorra.referee.state import MatchState

# Seconds: the least warning before the first throw, and after a pause.
COUNT_IN = 3.0

MAX_STRIKES = 2
# The confidence from which a reading is so seldom wrong that striking it is likelier an undo.
SURE = 0.8
# Seconds that two computers take over a round when no beat paces them: enough to watch it.
COMPUTERS_PACE = 2.0


class Metronome:
    """Throw k is due k periods after an anchor, so that rounding never adds up."""

    def __init__(self, tempo: float) -> None:
        self.tempo = tempo
        self._anchor = 0.0
        self._count = 1

    @property
    def period(self) -> float:
        return 60 / self.tempo

    @property
    def due(self) -> float:
        return self._anchor + self._count * self.period

    def count_in(self, t: float) -> None:
        """Start anew at `t`, with whole beats of warning."""
        self._anchor, self._count = t, math.ceil(COUNT_IN / self.period)

    def advance(self, t: float) -> None:
        """Go on to the next beat that is not already well past at `t`."""
        passed = math.floor((t - self._anchor) / self.period + 0.5)
        self._count = max(self._count + 1, passed)

    def change(self, tempo: float) -> None:
        """Change the tempo after the coming beat, toward which the player is already moving."""
        self._anchor, self._count, self.tempo = self.due, 0, tempo


class Referee(MatchState):
    """Runs a match. Its state is the fold of the events that it has announced.

    Call `start` once. Then, for each instant, `take` its inputs and `judge` its throws. The
    attributes are for reading only.
    """

    def __init__(
        self,
        setup: Setup,
        computers: Computers | None = None,
        may_end: Callable[[float], bool] = lambda t: True,
    ) -> None:
        """A rerun gives `computers` that play as recorded, and says when the match `may_end`."""
        super().__init__(setup)
        self.computers = computers or Computers(setup)
        self.beat = Metronome(setup.tempo)
        self.calls = Calls(setup)
        self.t = 0.0
        # The people's throws in the latest round.
        self.last_throws: dict[int, Thrown] = {}
        # None while the match is paused, over, or waiting for a call.
        self.attempt: Attempt | None = None
        # Whether a Stop has been taken, so that the next `judge` is the last.
        self.is_stopping = False
        self._may_end = may_end
        # A pause that waits for the verdict, or it would undo a throw that the rival has beaten.
        self._held_pause: Pause | None = None
        self._events: list[Event] = []

    @property
    def asking(self) -> tuple[int, ...]:
        """The seats that must choose a call before play goes on."""
        if not self.setup.game.calling or self.setup.calls != "keys":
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
        return is_read and is_left and not (is_stopped or self.revealed or self.setup.endurance)

    def is_sure(self, seat: int) -> bool:
        """Whether striking this seat's last throw would make the match a friendly."""
        return self.last_throws[seat].confidence >= SURE

    def start(self) -> list[Event]:
        self._seal()
        self._open(count_in=True)
        return self._announce()

    def take(self, t: float, done: Iterable[Input] = ()) -> list[Event]:
        """Move the clock on to `t`, and take what people did then."""
        if t < self.t:
            raise ValueError(f"time fell from {self.t} to {t}")
        self.t = t
        for given in done:
            self._take(given)
        return self._announce()

    def judge(self, throws: Sequence[Thrown] | Fault = ()) -> list[Event]:
        """Lock the throws that were read at this instant, and decide what can be decided."""
        if self.attempt and isinstance(throws, Fault):
            self._void(throws)
        elif self.attempt and not isinstance(throws, Fault):
            for thrown in throws:
                self.attempt.lock(thrown)
            # A file's end closes the open throw. A live player who leaves is not throwing.
            if not self.is_stopping or (self.attempt.locked and not self.setup.live):
                self._decide(self.attempt)
        if self.is_stopping and self.end is None:
            self._finish(EndReason.STOPPED, None)
        self.is_stopping = False
        return self._announce()

    def _emit(self, event: Event) -> None:
        self.apply(event)
        self._events.append(event)

    def _announce(self) -> list[Event]:
        announced, self._events = self._events, []
        return announced

    def _take(self, given: Input) -> None:
        match given:
            case _ if self.is_stopping:
                pass
            case inputs.Strike() if self.can_strike and given.seat in self.last_throws:
                self._strike(given)
            case _ if self.end:
                pass
            case inputs.Pick(seat, sign) if self.attempt and self.setup.input == "mouse":
                if sign in self.setup.game.signs:
                    self.attempt.lock(Thrown(seat, sign))
                    self._decide(self.attempt)
            case inputs.Call() | inputs.Guess() | inputs.Speaking() | inputs.Spoken():
                self.calls.take(given, self.t)
                if self.attempt is None:
                    self._open(count_in=True)
            case Pause() if self.revealed:
                self._held_pause = given
            case Pause(reason) if not (self.pause and self.pause.reason == reason):
                self.attempt = None
                self._emit(events.Paused(self.t, reason))
            case inputs.Resume():
                self._held_pause = None
                if self.pause:
                    self._resume()
            case inputs.Tempo(tempo) if not self.setup.endurance:
                self._change_tempo(min(max(tempo, MIN_TEMPO), self.setup.top_tempo))
            case inputs.Stop():
                self.is_stopping = True

    def _seal(self) -> None:
        """Have each computer that is up choose its move, unless its seal stands."""
        for seat, rival in permutations(self.table.up):
            if self.setup.seat(seat).is_person or seat in self.seals:
                continue
            if seal := self.computers.seal(self.round, seat, rival):
                self._emit(events.Sealed(self.round, self.t, seat, seal))

    def _reveal(self) -> None:
        for seat in self.table.up:
            if seat in self.seals and seat not in self.revealed:
                sealed = self.computers.reveal(seat)
                self._emit(events.Revealed(self.round, self.t, seat, sealed.move, sealed.nonce))

    def _open(self, count_in: bool = False) -> None:
        """Start an attempt at the open round, unless the match has to wait."""
        self.attempt = None
        if self.end or self.pause or self.asking or self.computers.failure:
            return
        if count_in and self.setup.live:
            self.beat.count_in(self.t)
        due = self.beat.due + self.setup.delay if self.setup.is_on_beat else self.t + COMPUTERS_PACE
        people = self.table.people_up
        self.attempt = Attempt(self.setup, self.calls, people, self.t, due, self.beat.period)

    def _decide(self, attempt: Attempt) -> None:
        if not attempt.people and self.t < attempt.due:
            return
        moves = attempt.moves(self.t, is_last=self.is_stopping)
        if isinstance(moves, Fault):
            self._void(moves)
        elif moves is not None:
            self.last_throws = attempt.locked
            self._reveal()
            self._close_round(self._scored(moves))
        elif attempt.is_committed(self.t):
            self._reveal()
            attempt.hears_until = min(attempt.hears_until, self.t + REACTION)

    def _void(self, fault: Fault) -> None:
        self._emit(events.Void(self.round, self.t, fault.reason, fault.seat))
        self._advance_beat()
        self._go_on(is_over=self.setup.endurance and self._end_if_decided())

    def _scored(self, thrown: Mapping[int, str]) -> Round:
        game, up, revealed = self.setup.game, self.table.up, self.revealed
        moves = {**thrown, **{seat: shown.move for seat, shown in revealed.items()}}
        left, right = (revealed[seat].nonce if seat in revealed else None for seat in up)
        clue = None
        if thrown and revealed:
            (person,), (computer,) = thrown, revealed
            clue = self.computers.clue(computer, person, moves[computer], moves[person])
        pair = moves[up[0]], moves[up[1]]
        first, second = (self.last_throws[seat].timing if seat in thrown else None for seat in up)
        with in_english():
            reason, habit = game.verdict(*pair), clue.words(game) if clue else None
        points, nonces, timing = game.points(*pair), (left, right), (first, second)
        return Round(self.round, self.t, up, pair, points, nonces, reason, habit, timing, clue)

    def _close_round(self, played: Round) -> None:
        self._emit(played)
        self.computers.learn(played)
        self._advance_beat()
        is_over = self._end_if_decided()
        if self.setup.endurance and not is_over:
            rise = ENDURANCE_STEP * (len(self.rounds) // THROWS_A_STEP)
            self._change_tempo(min(self.setup.tempo + rise, HIGHEST_TEMPO))
        self._go_on(is_over, count_in=self.has_newcomer)

    def _go_on(self, is_over: bool, count_in: bool = False) -> None:
        """After a verdict: a fresh seal for each one opened, and the next attempt or a pause."""
        pause, self._held_pause = self._held_pause, None
        if not is_over:
            self._seal()
            self._open(count_in)
            if pause:
                self._take(pause)

    def _advance_beat(self) -> None:
        """A beat is not past until the throw that it calls for would have been seen."""
        self.beat.advance(self.t - self.setup.delay)

    def _end_if_decided(self) -> bool:
        if (result := self.result) and self._may_end(self.t):
            self._finish(result.reason, result.winner)
        return self.end is not None

    def _strike(self, strike: inputs.Strike) -> None:
        game, meant = self.setup.game, strike.meant
        if meant in game.signs:
            meant = move_of(game, meant, self.last_throws[strike.seat].call)
        if not self._is_correction(strike.seat, meant):
            return
        struck, was_sure = self.rounds[-1].round, self.is_sure(strike.seat)
        self._emit(events.Correction(struck, self.t, strike.seat, meant, was_sure))
        self.computers.unlearn()
        self._seal()
        self._resume()

    def _is_correction(self, seat: int, meant: str | None) -> bool:
        """A migration overrides this, since version 1 also took the move that was read."""
        read = self.rounds[-1].moves[self.rounds[-1].seats.index(seat)]
        return meant is None or (meant in self.setup.game.moves and meant != read)

    def _resume(self) -> None:
        if self.pause:
            self._emit(events.Resumed(self.t))
        self._open(count_in=True)

    def _change_tempo(self, tempo: float) -> None:
        if tempo != self.beat.tempo:
            self.beat.change(tempo)
            self._emit(events.TempoChanged(self.t, tempo))

    def _finish(self, reason: EndReason, winner: int | None) -> None:
        self.attempt = None
        reached = self.tempo_reached if self.setup.endurance else None
        result = self.table.score, winner, reason, self.strikes
        self._emit(events.End(self.t, *result, friendly=self.is_friendly, tempo_reached=reached))
