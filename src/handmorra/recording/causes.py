"""Checking that every event of a recording has its cause, and every input its effect.

A recording is a series of steps: an observation, then the events that it brought about. This is a
small model of how the referee answers inputs, kept apart from the engine so that it needs no hand
reader and judges an old recording as its own release did.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from handmorra.reasons import Cause, EndReason
from handmorra.recording.beats import BeatAudit
from handmorra.recording.reader import RecordedStep
from handmorra.referee.auto_pause import VOIDS_TO_PAUSE
from handmorra.referee.calls import Calls, move_of
from handmorra.referee.endurance import tempo_after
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
from handmorra.referee.match import MAX_STRIKES
from handmorra.referee.observation import (
    Call,
    Guess,
    Input,
    Pause,
    Pick,
    Resume,
    Spoken,
    Stop,
    Strike,
    Tempo,
)
from handmorra.referee.setup import MIN_TEMPO
from handmorra.referee.state import MatchState

# Seconds before one verdict in which the next throw's last frame may come, or its word begin.
LOOK_BACK = 1.5
# Any other cause pauses a match only by voiding several throws in a row.
_PAUSES = (Cause.PLAYER_PAUSED, Cause.AWAITING_HAND, Cause.TROUBLE)

AnEvent = TypeVar("AnEvent", bound=Event)

_UNCAUSED: dict[type[Event], str] = {
    Correction: "a round was struck that no player struck, or that could not be struck",
    Paused: "the match was paused, but nothing paused it",
    Resumed: "the match was resumed, but was not paused or nothing resumed it",
    TempoChanged: "the tempo changed, but nobody changed it",
    End: "the match ended, but nobody had won or stopped it",
    Round: "it was played, but the clicks before it make no round",
    Void: "a throw was void, but no camera was watching",
}


class CauseAudit:
    """`fold` checks an event against the rules and applies it to `state`. `fail` takes a fault.

    Version 1 let a script thin, trim or shift a camera's frames. If the recording `may_be_edited`
    so, its events are still held to its inputs, but not to its frames.
    """

    def __init__(
        self,
        state: MatchState,
        fold: Callable[[Event], None],
        fail: Callable[[str], None],
        may_be_edited: bool,
    ) -> None:
        self.may_be_edited = may_be_edited
        self._state, self._setup, self._game = state, state.setup, state.setup.game
        self._fold, self._fail = fold, fail
        self._calls = Calls(state.setup)
        self._words: list[Spoken] = []
        # The moves clicked so far in the open round, and the calls of the last round, by seat.
        self._clicked: dict[int, str] = {}
        self._last_calls: dict[int, Call | Guess] = {}
        self._verdict_at = 0.0
        # The step and time of the camera's last verdict, and the input that last paused the match.
        self._judged: tuple[int, float] | None = None
        self._pause: Pause | None = None
        # The voids since the last round, strike, or pause for voids.
        self._voids = 0
        self._beats = BeatAudit(state.setup, fail)
        self._open(0.0, count_in=True)
        self._step = RecordedStep(0, 0.0)
        self._events: deque[Event] = deque()
        self._may_be_cut = False

    def take(self, step: RecordedStep, events: Sequence[Event], is_last: bool) -> None:
        self._step, self._events = step, deque(events)
        # A recording may be cut off anywhere, and a script need write no events for its inputs.
        self._may_be_cut = is_last and not (events and isinstance(events[-1], End))
        if not self.may_be_edited and any(event.t != step.t for event in events):
            self._fail("an event's time is not that of the frame or click before it")
        is_play = bool(step.inputs) or not self.may_be_edited
        if self._state.end and is_play and not any(isinstance(it, Strike) for it in step.inputs):
            self._fail("play goes on after the end")
        if events:
            self._beats.take_silence(min(step.previous_t, events[0].t))
        for given in step.inputs:
            self._take_input(given)
        self._take_verdicts()
        while self._events:
            event = self._events.popleft()
            # The stop may have been trimmed off with the last frames.
            if not (self.may_be_edited and isinstance(event, End)):
                self._fail(_UNCAUSED.get(type(event), "an event has no cause"))
            self._fold(event)
            self._take_sequels()

    def _take_input(self, given: Input) -> None:
        state = self._state
        match given:
            case Strike():
                self._take_strike(given)
            case _ if state.end:
                pass
            case Pick() if self._setup.input == "mouse":
                self._take_pick(given)
            case Spoken():
                self._words.append(given)
            case Call() | Guess():
                self._calls.take(given)
                if not self._beats.is_open:
                    self._open(self._step.t, count_in=True)
            case Pause():
                self._take_pause(given)
            case Resume() if state.pause:
                self._resume(self._step.t)
            case Tempo(asked) if not self._setup.endurance:
                self._change_tempo(min(max(asked, MIN_TEMPO), self._setup.top_tempo))
            case Stop():
                self._take_verdicts()
                if not state.end and (end := self._effect(End, "a stop")):
                    self._fold(end)
                    self._beats.close()

    def _effect(self, kind: type[AnEvent], cause: str | None) -> AnEvent | None:
        """The step's next event if it is of this kind, which `cause` requires unless it is None."""
        if self._events and isinstance(event := self._events[0], kind):
            self._events.popleft()
            return event
        if cause and (self._events or not self._may_be_cut):
            self._fail(f"{cause} was recorded, but not its effect")
        return None

    def _take_sequels(self) -> None:
        """What follows a round or a strike by itself: the end, or the next seals."""
        state = self._state
        while sealed := self._effect(Sealed, None):
            self._fold(sealed)
        if state.result and not state.end and (end := self._effect(End, "a deciding round")):
            self._fold(end)

    def _take_pause(self, pause: Pause) -> None:
        self._clicked = {}
        self._beats.close()
        if self._setup.live and pause.reason.cause not in _PAUSES:
            if self._voids < VOIDS_TO_PAUSE and self._events:  # A script may have no events.
                self._fail(f"it paused for {VOIDS_TO_PAUSE} voids in a row, but has {self._voids}")
            self._voids = 0
        # A second pause is announced only if its reason is new.
        is_new = not self._state.pause or pause != self._pause
        self._pause = pause
        if paused := self._effect(Paused, "a pause" if is_new else None):
            self._fold(paused)

    def _change_tempo(self, tempo: float) -> None:
        if tempo != self._state.tempo and (change := self._effect(TempoChanged, "a new tempo")):
            if change.tempo != tempo:
                self._fail(f"the tempo was set to {tempo:g}, not {change.tempo:g}")
            self._fold(change)
            self._beats.change_tempo(tempo)

    def _resume(self, t: float) -> None:
        self._clicked = {}
        if self._state.pause and (resumed := self._effect(Resumed, "the end of a pause")):
            self._fold(resumed)
            t = resumed.t
        self._open(t, count_in=True)

    def _open(self, t: float, count_in: bool) -> None:
        if self._is_waiting:
            self._beats.close()
        else:
            self._beats.open(t, count_in)

    @property
    def _is_waiting(self) -> bool:
        """Whether the match is paused or over, or someone who is up has yet to choose a call."""
        state = self._state
        needs_calls = self._game.calling is not None and self._setup.calls == "keys"
        lacks_call = needs_calls and not set(state.table.people_up) <= set(self._calls.standing)
        return bool(state.pause or state.end or lacks_call)

    def _take_pick(self, pick: Pick) -> None:
        people = self._state.table.people_up
        if self._is_waiting or pick.seat not in people or pick.sign not in self._game.signs:
            return
        move = move_of(self._game, pick.sign, self._calls.standing.get(pick.seat))
        self._clicked.setdefault(pick.seat, move)
        if len(self._clicked) < len(people):
            return
        clicked, self._clicked = self._clicked, {}
        if played := self._effect(Round, "a click"):
            for seat, shown in zip(played.seats, played.moves, strict=True):
                if clicked.get(seat, shown) != shown:
                    self._fail(f"seat {seat} clicked {clicked[seat]}, but played {shown}")
            self._fold(played)
            self._take_sequels()

    def _take_verdicts(self) -> None:
        """The rounds and voids that no input explains: the camera's, and those of two computers."""
        self._take_sequels()
        while self._events and isinstance(event := self._events[0], Round | Void):
            people = self._state.table.people_up
            if not (self._setup.has_camera if people else isinstance(event, Round)):
                return
            self._events.popleft()
            if self._is_waiting:
                self._fail("a throw was judged while the match was paused or waiting for a call")
            self._beats.take_verdict(event)
            if people:
                if self._judged == (self._step.place, event.t):
                    self._fail("one throw was judged twice")
                self._judged = self._step.place, event.t
            if isinstance(event, Round) and people:
                self._check_throws(event, people)
            self._verdict_at = event.t
            self._voids = self._voids + 1 if isinstance(event, Void) else 0
            self._fold(event)
            if self._setup.endurance and isinstance(event, Round):
                self._change_tempo(tempo_after(len(self._state.rounds), self._setup.tempo))
            self._take_sequels()
            self._open(event.t, count_in=isinstance(event, Round) and self._state.has_newcomer)

    def _check_throws(self, played: Round, people: Sequence[int]) -> None:
        since = self._verdict_at - LOOK_BACK
        is_seen = self._step.hand_t is not None and self._step.hand_t >= since
        if not (is_seen or self.may_be_edited):
            self._fail("a throw was read, but the camera gave no frame with a hand for it")
        self._last_calls = dict(self._calls.standing) if self._setup.calls == "keys" else {}
        for seat, move in zip(played.seats, played.moves, strict=True):
            if seat not in people or move not in self._game.moves:
                continue
            sign, number = self._game.split(move)
            if self._setup.calls == "voice":
                until = played.t + LOOK_BACK
                said = [w for w in self._words if w.number == number and since <= w.began <= until]
                if not said or number is None:
                    self._fail(f"seat {seat} played {move}, but was not heard to call {number}")
                    continue
                self._words = [word for word in self._words if word.began > said[0].began]
                self._last_calls[seat] = Call(seat, number)
            elif self._setup.calls == "keys" and (call := self._calls.standing.get(seat)):
                called = move_of(self._game, sign, call)
                if called != move:
                    self._fail(f"seat {seat}'s call makes {called}, but it played {move}")

    def _take_strike(self, strike: Strike) -> None:
        state, game = self._state, self._game
        last = state.rounds[-1] if state.rounds and state.before_last_round else None
        is_stopped = state.end is not None and state.end.reason == EndReason.STOPPED
        if last is None or is_stopped or state.strikes >= MAX_STRIKES or self._setup.endurance:
            return
        is_own = strike.seat in last.seats and self._setup.seat(strike.seat).is_person
        is_sign = strike.meant in game.signs
        is_legal = is_sign or strike.meant is None or strike.meant in game.moves
        if not (self._setup.has_camera and is_own and is_legal):
            return
        read, meant = last.moves[last.seats.index(strike.seat)], strike.meant
        if is_sign and meant is not None:
            number = game.split(read)[1]
            called = None if number is None else Call(strike.seat, number)
            meant = move_of(game, meant, self._last_calls.get(strike.seat, called))
        if meant == read and self._setup.rules_version > 1:
            return
        if correction := self._effect(Correction, "a strike"):
            is_as_meant = correction.meant == meant
            if meant and correction.meant in game.moves and strike.seat not in self._last_calls:
                # No input holds the call, so only the signs can be compared.
                is_as_meant = game.split(correction.meant)[0] == game.split(meant)[0]
            if correction.seat != strike.seat or not is_as_meant:
                self._fail("a correction names another seat or move than its strike")
            self._fold(correction)
            self._take_sequels()
            self._voids = 0
            self._resume(correction.t)
