"""Checking a recording: its inputs and throws go through the referee, which must say the same.

The throws are taken from the recorded rounds and voids, and the computers' moves from the reveals.
So the check needs no classifier and no opponent, and gives the same answer in later releases.
"""

import json
import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product, zip_longest

from handmorra.locale import in_english
from handmorra.opponents.bots import BotError
from handmorra.reasons import Cause
from handmorra.recording.lines import Step, line_to_json
from handmorra.recording.migrations import referee_class
from handmorra.recording.reader import Recording
from handmorra.referee import Attempt, Computers, SealedMove, Setup
from handmorra.referee.auto_pause import VOIDS_TO_PAUSE
from handmorra.referee.events import Correction, End, Event, Paused, Revealed, Round, Sealed, Void
from handmorra.referee.inputs import Fault, Guess, Strike, Thrown

# In seconds, and as a share of the period: no release's window has opened longer before its beat.
MOST_EARLY, EARLY_SHARE = 0.85, 0.6
# Seconds after a beat by which every release has decided it, unless the next beat comes first.
LONGEST_WAIT = 1.7
# Seconds by which a sign's timing may be off, as it is estimated between frames.
TIMING_DOUBT = 0.1
# Seconds before an attempt opens in which its throw's last frame may come.
LOOK_BACK = 1.5

# Any other cause pauses a live match only by voiding several throws in a row.
_PAUSES = (Cause.PLAYER_PAUSED, Cause.AWAITING_HAND, Cause.TROUBLE)
_SHA_256 = re.compile("[0-9a-f]{64}")
_NOT_SEALED = "the computer's move was not sealed before the throw"
_NOT_AS_SEALED = "the computer's move does not match its seal"
# Words, which another release may put otherwise, and where the file was.
_UNCOMPARED = {"habit", "clue", "recording"}


@dataclass(frozen=True)
class Problem:
    """What does not hold in a recording, and in which round."""

    round: int
    # In English, for the terminal.
    text: str


class _InconsistencyError(Exception):
    pass


def check(recording: Recording) -> list[Problem]:
    """The first inconsistency, if there is one. An honest recording has none, even if cut off."""
    audit = _Audit(recording)
    try:
        audit.run()
    except _InconsistencyError as error:
        return [Problem(audit.round, str(error))]
    return []


def _require(holds: bool, text: str) -> None:
    if not holds:
        raise _InconsistencyError(text)


class _RecordedComputers(Computers):
    """Seal and reveal what the recording has, in its order. No opponent is made."""

    def __init__(self, setup: Setup, events: Sequence[Event]) -> None:
        self.failure, self._opponents = None, {}
        self._setup = setup
        self._seals = deque(it.seal for it in events if isinstance(it, Sealed))
        self._reveals = deque(it for it in events if isinstance(it, Revealed))

    def seal(self, number: int, seat: int, rival: int) -> str | None:
        if not self._seals and self._setup.bots:
            self.failure = BotError("A bot has failed.")
            return None
        return self._seals.popleft() if self._seals else "missing"

    def reveal(self, seat: int) -> SealedMove:
        if not self._reveals:
            return SealedMove(0, self._setup.game.moves[0], "missing")
        shown = self._reveals.popleft()
        _require(shown.move in self._setup.game.moves, _NOT_AS_SEALED)
        return SealedMove(shown.round, shown.move, shown.nonce)


class _Audit:
    """Takes the referee through a recording's steps, and raises at the first inconsistency."""

    def __init__(self, recording: Recording) -> None:
        self._header, self._setup = recording.header, recording.setup
        self._steps = list(recording.steps)
        events = [event for step in self._steps for event in step.events]
        if all(isinstance(event, Sealed) for event in events):
            # A script may write a test's frames and inputs, and none of their events.
            while len(self._steps) > 1 and not self._steps[-1].events:
                self._steps.pop()
        computers = _RecordedComputers(self._setup, events)
        self._referee = referee_class(self._header)(self._setup, computers)
        self._verdicts = deque(it for it in events if isinstance(it, Round | Void))
        self._sure = {it.round for it in events if isinstance(it, Correction) and it.was_sure}
        # Every seal so far, and the latest of each seat.
        self._sealed: set[str] = set()
        self._seals: dict[int, str] = {}
        # The voids since the last round, strike, or pause for voids.
        self._voids = 0
        self.round = 1

    def run(self) -> None:
        people = max(len(self._header.profiles), len(self._header.fits))
        _require(people <= self._setup.players, "it has more profiles than players")
        opening, *steps = self._steps
        self._compare(opening, self._referee.start())
        for step in steps:
            self._compare(step, self._play(step))

    def _play(self, step: Step) -> list[Event]:
        referee = self._referee
        self.round = referee.round
        _require(step.t >= referee.t, "its events are out of order")
        is_strike = any(isinstance(given, Strike) for given in step.inputs)
        _require(is_strike or not referee.end, "play goes on after the end")
        if step.events and (attempt := referee.attempt) and self._setup.is_on_beat:
            # A stalled camera gives no observation, and its beats need no verdict.
            deadline = max(attempt.due + min(LONGEST_WAIT, attempt.period), attempt.opened)
            text = f"the beat at {attempt.due:.2f} s has neither a round nor a void"
            _require(step.previous_t <= deadline, text)
        events = referee.take(step.t, step.inputs)
        attempt = referee.attempt
        is_judged = any(isinstance(it, Revealed | Round | Void) for it in step.events)
        if is_judged and self._setup.has_camera and attempt and attempt.people:
            return events + referee.judge(() if attempt.locked else self._throws(step, attempt))
        return events + referee.judge()

    def _throws(self, step: Step, attempt: Attempt) -> list[Thrown] | Fault:
        """What the camera must have read at this step, by the round or void that came of it."""
        setup, game = self._setup, self._setup.game
        earliest = attempt.due - min(MOST_EARLY, EARLY_SHARE * attempt.period)
        text = f"the throws come faster than the tempo of {60 / attempt.period:g}"
        _require(step.t >= earliest or not setup.is_on_beat, text)
        verdict = self._verdicts[0] if self._verdicts else None
        if isinstance(verdict, Void) and not any(isinstance(it, Revealed) for it in step.events):
            _require(verdict.seat in attempt.people, f"seat {verdict.seat} had no throw to void")
            is_held = setup.trigger == "hold" and setup.calls == "keys"
            _require(not is_held, "a throw was void, but the hold trigger waits until it has one")
            return Fault(verdict.seat, verdict.reason)
        is_seen = step.hand_t is not None and step.hand_t >= attempt.opened - LOOK_BACK
        _require(is_seen, "a throw was read, but the camera gave no frame with a hand for it")
        if not isinstance(verdict, Round):
            # The reveal is all that came of it, so any sign will do.
            return [self._thrown(seat, game.moves[0], None) for seat in attempt.people]
        _require(set(verdict.moves) <= set(game.moves), f"a move is not one of {game.name}")
        for timing in filter(None, verdict.timing):
            is_made = attempt.due + timing <= step.t + TIMING_DOUBT or not setup.is_on_beat
            _require(is_made, "by its timing, a sign was read before it was made")
        return list(map(self._thrown, verdict.seats, verdict.moves, verdict.timing))

    def _thrown(self, seat: int, move: str, timing: float | None) -> Thrown:
        setup, guess = self._setup, None
        if setup.calls == "hand" and (calling := setup.game.calling):
            guess = Guess(seat, calling.shown_and_guessed(move)[1])
            _require(guess.fingers in calling.guesses, f"no hand shows the guess of {move}")
        confidence = float(self._referee.round in self._sure)
        sign = setup.game.split(move)[0]
        return Thrown(seat, sign, confidence, timing if setup.is_on_beat else None, call=guess)

    def _compare(self, step: Step, expected: Iterable[Event]) -> None:
        may_be_cut = step is self._steps[-1] and End not in map(type, step.events)
        for ours, theirs in zip_longest(expected, step.events):
            if theirs is None and may_be_cut:
                return
            if isinstance(theirs, End):
                self.round = max(self._referee.round - 1, 1)
            if type(ours) is not type(theirs):
                _require(not isinstance(ours, Sealed), _NOT_SEALED)
                name = line_to_json(ours or theirs)["event"]
                _require(not ours, f"it lacks the {name} event that the rules call for")
                raise _InconsistencyError(f"nothing brought about its {name} event")
            self._audit(theirs)
            self._require_same(ours, theirs)

    def _audit(self, event: Event) -> None:
        """What the referee takes on trust: the seals, and why a live match paused."""
        match event:
            case Sealed():
                _require(bool(_SHA_256.fullmatch(event.seal)), "a seal is no SHA-256 hash")
                _require(event.seal not in self._sealed, "an opened seal was used again")
                self._sealed.add(event.seal)
                self._seals[event.seat] = event.seal
            case Revealed():
                seal = SealedMove(event.round, event.move, event.nonce).seal
                _require(seal == self._seals.get(event.seat), _NOT_AS_SEALED)
            case Void():
                self._verdicts.popleft()
                self._voids += 1
            case Round():
                self._verdicts.popleft()
                self._voids = 0
                for seat, move, nonce in zip(event.seats, event.moves, event.nonces, strict=True):
                    seal = SealedMove(event.round, move, nonce or "").seal
                    _require(seal == self._seals.get(seat, seal), _NOT_AS_SEALED)
            case Correction():
                self._voids = 0
            case Paused() if self._setup.live and event.reason.cause not in _PAUSES:
                text = f"it paused for {VOIDS_TO_PAUSE} voids in a row, but has {self._voids}"
                _require(self._voids >= VOIDS_TO_PAUSE, text)
                self._voids = 0

    def _require_same(self, ours: Event, theirs: Event) -> None:
        if ours == theirs:
            return
        wanted, found = line_to_json(ours), line_to_json(theirs)
        for key, value in wanted.items():
            if value == found.get(key) or key in _UNCOMPARED:
                continue
            # A sentence that today's game has for no round may be another release's.
            is_words = key == "reason" and not isinstance(theirs, End)
            if not is_words or found[key] in self._known_reasons:
                has, given = (json.dumps(it, ensure_ascii=False) for it in (found.get(key), value))
                name = wanted["event"]
                text = f"its {name} event has {has:.80} for “{key}”, but the rules give {given}"
                raise _InconsistencyError(text)

    @cached_property
    def _known_reasons(self) -> set[str]:
        game = self._setup.game
        with in_english():
            return {game.verdict(*moves) for moves in product(game.moves, repeat=2)}
