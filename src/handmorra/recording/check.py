"""Checking a recording against itself and the rules. It needs no classifier and no opponent."""

from dataclasses import dataclass, replace

from handmorra.engine.computers import SealedMove
from handmorra.engine.events import Correction, End, Event, Round, Sealed
from handmorra.engine.match import MAX_STRIKES
from handmorra.engine.setup import Setup
from handmorra.engine.state import MatchState
from handmorra.engine.table import Result
from handmorra.reasons import EndReason
from handmorra.recording.reader import Recording


@dataclass(frozen=True)
class Problem:
    round: int
    text: str


def check(recording: Recording) -> list[Problem]:
    """Every inconsistency, in order. An honest recording has none, also when it is cut off."""
    audit = _Audit(recording.setup)
    for event, place in zip(recording.events, recording.places, strict=True):
        audit.take(event, place)
    return audit.problems


def opens(seal: str, played: Round, seat: int) -> bool:
    """Whether a seat's revealed move and nonce are the ones that were sealed."""
    side = played.seats.index(seat)
    return SealedMove(played.round, played.moves[side], played.nonces[side] or "").seal == seal


class _Audit:
    """Tests each event against the state so far, and then folds it in."""

    def __init__(self, setup: Setup) -> None:
        self.problems: list[Problem] = []
        self._state = MatchState(setup)
        self._t = 0.0
        self._is_over = False
        # The time at which the open round opened, and the observations that stood before that.
        self._opening = (0.0, 0)

    def take(self, event: Event, place: int) -> None:
        self._expect(event.t >= self._t, "its events are out of order")
        self._t = event.t
        is_allowed = not self._is_over or isinstance(event, Correction)
        self._expect(is_allowed, "play goes on after the end")
        self._is_over = isinstance(event, End)
        match event:
            case Sealed():
                self._check_seal(event, place)
            case Round():
                event = self._check_round(event)
            case Correction():
                self._check_correction(event)
            case End():
                self._check_end(event)
        self._state.apply(event)
        if isinstance(event, Round | Correction):
            self._opening = (event.t, place)

    def _expect(self, holds: bool, text: str) -> bool:
        if not holds:
            self.problems.append(Problem(self._state.round, text))
        return holds

    def _check_seal(self, sealed: Sealed, place: int) -> None:
        is_in_place = sealed.round == self._state.round and (sealed.t, place) == self._opening
        self._expect(is_in_place, "a seal does not stand at its round's opening, before the throw")
        self._expect(sealed.seat not in self._state.seals, "a move was sealed twice")

    def _check_round(self, played: Round) -> Round:
        """Returns the round as the rules have it, so that one fault is reported once."""
        state = self._state
        game, table = state.setup.game, state.table
        self._expect(played.round == state.round, f"round {played.round} stands in its place")
        state.round = played.round
        self._expect(state.result is None, "it was played after the match was decided")
        self._expect(played.seats == table.up, f"seats {table.up} were up, not {played.seats}")
        for seat in played.seats:
            if state.setup.seat(seat).is_person:
                continue
            if self._expect(seat in state.seals, "the computer's move was not sealed beforehand"):
                is_sealed = opens(state.seals[seat], played, seat)
                self._expect(is_sealed, "the computer's move does not match its seal")
        points = (0, 0)
        if self._expect(set(played.moves) <= set(game.moves), f"a move is not one of {game.name}"):
            points = game.judge(*played.moves).points
            self._expect(
                played.points == points,
                f"{played.moves[0]} against {played.moves[1]} scores {points[0]}–{points[1]}, "
                f"not {played.points[0]}–{played.points[1]}",
            )
        return replace(played, seats=table.up, points=points)

    def _check_correction(self, correction: Correction) -> None:
        state = self._state
        self._expect(state.strikes < MAX_STRIKES, f"more than {MAX_STRIKES} rounds were struck")
        is_last = state.before_last_round is not None and correction.round == state.round - 1
        self._expect(is_last, f"round {correction.round} was struck, but was not the last")

    def _check_end(self, end: End) -> None:
        state = self._state
        result = state.result or Result(EndReason.STOPPED, None)
        for holds, text in (
            (end.score == state.table.score, f"the rounds add up to {state.table.score}"),
            (Result(end.reason, end.winner) == result, "the rounds give another winner or reason"),
            (end.friendly == state.is_friendly, "the strikes say otherwise about a friendly"),
            (end.strikes == state.strikes, f"{state.strikes} rounds were struck"),
        ):
            if not holds:
                self.problems.append(Problem(state.round - 1, f"the end is wrong: {text}"))
