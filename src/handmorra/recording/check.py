"""Checking a recording against itself and the rules. It needs no classifier and no opponent."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from handmorra.reasons import EndReason
from handmorra.recording.causes import CauseAudit
from handmorra.recording.lines import Header
from handmorra.recording.reader import RecordedStep, Recording
from handmorra.referee.computers import SealedMove
from handmorra.referee.events import Correction, End, Event, Round, Sealed, Void
from handmorra.referee.match import MAX_STRIKES
from handmorra.referee.state import MatchState
from handmorra.referee.table import Result

_SHA_256 = re.compile("[0-9a-f]{64}")
_NOT_SEALED = "the computer's move was not sealed before the throw"


@dataclass(frozen=True)
class Problem:
    round: int
    text: str


def check(recording: Recording) -> list[Problem]:
    """Every inconsistency, in order. An honest recording has none, also when it is cut off."""
    steps = recording.steps
    is_filmed = recording.setup.has_camera and steps[-1].is_filmed
    may_be_edited = is_filmed and recording.header.version == 1
    is_script = may_be_edited or all(isinstance(event, Sealed) for event in recording.events)
    audit = _Audit(recording.header, may_be_edited)
    waiting = deque(zip(recording.places, recording.events, strict=True))
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        events = []
        while waiting and (following is None or waiting[0][0] < following.place):
            events.append(waiting.popleft()[1])
        audit.take_step(step, events, is_last=following is None or (is_script and not waiting))
    return audit.problems


def opens(seal: str, played: Round, seat: int) -> bool:
    """Whether a seat's revealed move and nonce are the ones that were sealed."""
    side = played.seats.index(seat)
    return SealedMove(played.round, played.moves[side], played.nonces[side] or "").seal == seal


class _Audit:
    """Tests each event against the state so far, and then folds it in."""

    def __init__(self, header: Header, may_be_edited: bool) -> None:
        self.problems: list[Problem] = []
        self._state = MatchState(header.setup)
        self._causes = CauseAudit(self._state, self._take, self._fail, may_be_edited)
        self._place = 0
        self._t = 0.0
        self._is_over = False
        # The time at which the open round opened, and the observations that stood before that.
        self._opening = (0.0, 0)
        people = max(len(header.profiles), len(header.fits))
        self._expect(people <= header.setup.players, "it has more profiles than players")

    def take_step(self, step: RecordedStep, events: Sequence[Event], is_last: bool) -> None:
        """`is_last` if the recording ends here, or a script wrote no events from here on."""
        state = self._state
        self._place = step.place
        self._causes.take(step, events, is_last)
        # Seals may be missing where the events stop, where a bot has failed, or from a script.
        # `_check_round` sees to it that no round is played without one.
        is_script = self._causes.may_be_edited and state.round == 1
        may_lack_seals = is_last or state.setup.bots or is_script
        if not (may_lack_seals or state.end or state.result):
            sealed = {*state.seals, *state.table.people_up}
            self._expect(sealed >= set(state.table.up), _NOT_SEALED)

    def _take(self, event: Event) -> None:
        self._expect(event.t >= self._t, "its events are out of order")
        self._t = event.t
        is_allowed = not self._is_over or isinstance(event, Correction)
        self._expect(is_allowed, "play goes on after the end")
        self._is_over = isinstance(event, End)
        match event:
            case Sealed():
                self._check_seal(event)
            case Void():
                self._check_void(event)
            case Round():
                event = self._check_round(event)
            case Correction():
                self._check_correction(event)
            case End():
                self._check_end(event)
        self._state.apply(event)
        if isinstance(event, Round | Correction):
            self._opening = (event.t, self._place)

    def _fail(self, text: str) -> None:
        problem = Problem(self._state.round, text)
        if problem not in self.problems[-1:]:
            self.problems.append(problem)

    def _expect(self, holds: bool, text: str) -> bool:
        if not holds:
            self._fail(text)
        return holds

    def _check_seal(self, sealed: Sealed) -> None:
        state, place = self._state, self._place
        is_in_place = sealed.round == state.round and (sealed.t, place) == self._opening
        self._expect(is_in_place, "a seal does not stand at its round's opening, before the throw")
        self._expect(sealed.seat not in state.seals, "a move was sealed twice")
        is_opened = sealed.seat in state.table.up and sealed.seat not in state.table.people_up
        self._expect(state.result is None, "a move was sealed after the match was decided")
        self._expect(
            is_opened,
            f"seat {sealed.seat} has a seal that is never opened: it is no computer about to throw",
        )
        self._expect(bool(_SHA_256.fullmatch(sealed.seal)), "a seal is no SHA-256 hash")

    def _check_void(self, void: Void) -> None:
        state = self._state
        self._expect(void.round == state.round, f"a void of round {void.round} stands in it")
        self._expect(void.seat in state.table.people_up, f"seat {void.seat} had no throw to void")
        is_held = state.setup.trigger == "hold" and state.setup.calls == "keys"
        self._expect(not is_held, "a throw was void, but the hold trigger waits until it has one")

    def _check_round(self, played: Round) -> Round:
        """Returns the round as the rules have it, so that one fault is reported once."""
        state = self._state
        game, table = state.setup.game, state.table
        self._expect(played.round == state.round, f"round {played.round} stands in its place")
        state.round = played.round
        self._expect(state.result is None, "it was played after the match was decided")
        self._expect(played.seats == table.up, f"seats {table.up} were up, not {played.seats}")
        for seat, nonce in zip(played.seats, played.nonces, strict=True):
            if state.setup.seat(seat).is_person:
                self._expect(nonce is None, f"seat {seat} is a person's, and has no seal to open")
                continue
            if self._expect(seat in state.seals, _NOT_SEALED):
                is_sealed = opens(state.seals[seat], played, seat)
                self._expect(is_sealed, "the computer's move does not match its seal")
        for seat, timing in zip(played.seats, played.timing, strict=True):
            is_timed = state.setup.is_on_beat and state.setup.seat(seat).is_person
            self._expect(
                timing is None or is_timed, f"seat {seat} has a timing but threw to no beat"
            )
        points = (0, 0)
        if self._expect(set(played.moves) <= set(game.moves), f"a move is not one of {game.name}"):
            outcome = game.judge(*played.moves)
            points = outcome.points
            self._expect(
                played.points == points,
                f"{played.moves[0]} against {played.moves[1]} scores {points[0]}–{points[1]}, "
                f"not {played.points[0]}–{played.points[1]}",
            )
            # Words that today's game has for no round may be another release's, and prove nothing.
            self._expect(
                played.reason == outcome.reason or played.reason not in self._known_reasons,
                f"its moves are {' and '.join(played.moves)}, but it says “{played.reason}”",
            )
        return replace(played, seats=table.up, points=points)

    @cached_property
    def _known_reasons(self) -> set[str]:
        game = self._state.setup.game
        return {game.judge(*moves).reason for moves in product(game.moves, repeat=2)}

    def _check_correction(self, correction: Correction) -> None:
        state = self._state
        self._expect(state.strikes < MAX_STRIKES, f"more than {MAX_STRIKES} rounds were struck")
        is_last = state.before_last_round is not None and correction.round == state.round - 1
        self._expect(is_last, f"round {correction.round} was struck, but was not the last")

    def _check_end(self, end: End) -> None:
        state = self._state
        result = state.result or Result(EndReason.STOPPED, None)
        reached = state.tempo_reached if state.setup.endurance else None
        for holds, text in (
            (end.score == state.table.score, f"the rounds add up to {state.table.score}"),
            (Result(end.reason, end.winner) == result, "the rounds give another winner or reason"),
            (end.friendly == state.is_friendly, "the strikes say otherwise about a friendly"),
            (end.tempo_reached == reached, "the rounds reached another tempo"),
            (end.strikes == state.strikes, f"{state.strikes} rounds were struck"),
        ):
            if not holds:
                self.problems.append(Problem(state.round - 1, f"the end is wrong: {text}"))
