"""Feeding a recording's landmarks and calls through today's reading and trigger."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from handmorra.recording.lines import Expectation
from handmorra.recording.reader import Recording
from handmorra.referee.computers import SealedMove
from handmorra.referee.events import Correction, End, Event, Round
from handmorra.referee.match import Match
from handmorra.referee.observation import Observation, Stop
from handmorra.referee.setup import Setup

# Seconds within which two verdicts are about the same throw, if neither has a nearer partner.
SAME_THROW = 0.75


@dataclass(frozen=True)
class Thrown:
    t: float
    seat: int
    move: str


@dataclass(frozen=True)
class Differs:
    """A mismatch, as the `differs` event. None stands for no throw."""

    t: float
    seat: int
    expected: str | None
    actual: str | None

    def __str__(self) -> str:
        return (
            f"Differs at {self.t:.2f} s, seat {self.seat}: expected {self.expected or 'no throw'}, "
            f"read {self.actual or 'no throw'}."
        )


def rerun(recording: Recording) -> Iterator[Event]:
    """Today's events. The computers play their recorded moves."""
    setup, end = recording.setup, recording.end
    ends = [event.t for event in recording.events if isinstance(event, End)]
    match = Match(
        replace(setup, seed=setup.seed or 0),
        recording.header.fits,
        _script(recording),
        # One throw read differently must not end the match early and lose all those after it.
        may_end=lambda t: any(abs(t - ended) <= SAME_THROW for ended in ends),
    )
    yield from match.start()
    for observation in recording.observations():
        for event in match.step(observation):
            is_end = isinstance(event, End) and end is not None
            yield replace(event, recording=end.recording) if is_end else event  # type: ignore
    if end is not None:
        yield from match.step(Observation(match.t, inputs=(Stop(),)))


def throws_in(events: Iterable[Event], setup: Setup) -> list[Thrown]:
    """The people's throws as they were read."""
    return [
        Thrown(event.t, seat, move)
        for event in events
        if isinstance(event, Round)
        for seat, move in zip(event.seats, event.moves, strict=True)
        if setup.seat(seat).is_person
    ]


def corrected_throws(recording: Recording) -> list[Thrown]:
    """The recorded throws, with the corrections made during the match."""
    meant = {(e.round, e.seat): e.meant for e in recording.events if isinstance(e, Correction)}
    return [
        replace(thrown, move=move)
        for event in recording.events
        if isinstance(event, Round)
        for thrown in throws_in([event], recording.setup)
        if (move := meant.get((event.round, thrown.seat), thrown.move))
    ]


def expected_throws(recording: Recording) -> list[Thrown]:
    """The corrected throws, overridden by the recording's `expect` lines."""
    # Where two lines name the same throw, the later one wins.
    latest = {(line.t, line.seat): line for line in recording.expectations}
    overrides = [Thrown(line.t, line.seat, line.expect or "") for line in latest.values()]
    standing = (new or old for old, new in _paired(corrected_throws(recording), overrides))
    return [thrown for thrown in standing if thrown and thrown.move]


def differences(expected: Sequence[Thrown], actual: Sequence[Thrown]) -> list[Differs]:
    found = []
    for old, new in _paired(expected, actual):
        moves = old.move if old else None, new.move if new else None
        if moves[0] != moves[1] and (either := old or new):
            found.append(Differs(either.t, either.seat, *moves))
    return sorted(found, key=lambda differs: (differs.t, differs.seat))


def expectations_for(recording: Recording, actual: Sequence[Thrown]) -> list[Expectation]:
    """The `expect` lines under which `actual` is just what the recording expects."""
    changes = differences(corrected_throws(recording), actual)
    return [Expectation(change.actual, change.t, change.seat) for change in changes]


def _script(recording: Recording) -> dict[tuple[int, int], SealedMove]:
    return {
        (event.round, seat): SealedMove(event.round, move, nonce)
        for event in recording.events
        if isinstance(event, Round)
        for seat, move, nonce in zip(event.seats, event.moves, event.nonces, strict=True)
        if nonce is not None and move in recording.setup.game.moves
    }


def _paired(
    olds: Sequence[Thrown], news: Sequence[Thrown]
) -> Iterator[tuple[Thrown | None, Thrown | None]]:
    """Pair each seat's throws in order of time. One with a nearer partner coming stays single."""
    for seat in sorted({thrown.seat for thrown in (*olds, *news)}):
        # Latest first, so that the next throw is popped off the end.
        old, new = (
            sorted((it for it in side if it.seat == seat), key=lambda it: it.t)[::-1]
            for side in (olds, news)
        )
        while old and new:
            gap = abs(old[-1].t - new[-1].t)
            early, late = (old, new) if old[-1].t <= new[-1].t else (new, old)
            is_outdone = len(early) > 1 and abs(early[-2].t - late[-1].t) < gap
            if gap <= SAME_THROW and not is_outdone:
                yield old.pop(), new.pop()
            else:
                yield (old.pop(), None) if early is old else (None, new.pop())
        yield from ((thrown, None) for thrown in reversed(old))
        yield from ((None, thrown) for thrown in reversed(new))
