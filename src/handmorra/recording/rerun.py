"""Feeding a recording's landmarks and calls through today's reading and trigger."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from handmorra.recording.lines import TimedMove
from handmorra.recording.migrations import referee_class
from handmorra.recording.reader import Recording
from handmorra.referee import Computers, SealedMove, Setup, Stop
from handmorra.referee.events import Correction, End, Event, Revealed, Round
from handmorra.throws.reader import Observation, ThrowReader

# Seconds within which two verdicts are about the same throw, if neither has a nearer partner.
SAME_THROW = 0.75


@dataclass(frozen=True)
class Differs:
    """A mismatch, as the `differs` event. None stands for no throw."""

    t: float
    seat: int
    expected: str | None
    actual: str | None

    def __str__(self) -> str:
        moves = f"expected {self.expected or 'no throw'}, read {self.actual or 'no throw'}"
        return f"Differs at {self.t:.2f} s, seat {self.seat}: {moves}."


class _ScriptedComputers(Computers):
    """Play each round's revealed moves in their order, each once, and after those their own."""

    def __init__(self, recording: Recording) -> None:
        setup = recording.setup
        super().__init__(replace(setup, seed=setup.seed or 0))
        self._script: dict[tuple[int, int], deque[SealedMove]] = defaultdict(deque)
        for step in recording.steps:
            for it in step.events:
                if isinstance(it, Revealed) and it.move in setup.game.moves:
                    self._script[it.round, it.seat].append(SealedMove(it.round, it.move, it.nonce))

    def _choose(self, number: int, seat: int, rival: int) -> SealedMove:
        # Drawn in any case, so that a seeded match's chance runs as it did.
        own, script = super()._choose(number, seat, rival), self._script[number, seat]
        return script.popleft() if script else own


def rerun(recording: Recording) -> Iterator[Event]:
    """Today's events. The computers play their recorded moves."""
    end = recording.end
    ends = [event.t for event in recording.events if isinstance(event, End)]
    referee = referee_class(recording.header)(
        recording.setup,
        _ScriptedComputers(recording),
        # One throw read differently must not end the match early and lose all those after it.
        may_end=lambda t: any(abs(t - ended) <= SAME_THROW for ended in ends),
    )
    reader = ThrowReader(referee, recording.header.fits)
    yield from referee.start()
    for observation in recording.observations():
        for event in reader.step(observation):
            is_end = isinstance(event, End)
            yield structs.replace(event, recording=end.recording) if end and is_end else event
    if end is not None:
        yield from reader.step(Observation(referee.t, inputs=(Stop(),)))


def throws_in(events: Sequence[Event], setup: Setup, corrected: bool = False) -> list[TimedMove]:
    """The people's throws as they were read, or with the corrections made during the match."""
    meant = {(e.round, e.seat): e.meant for e in events if corrected and isinstance(e, Correction)}
    return [
        TimedMove(move, event.t, seat)
        for event in events
        if isinstance(event, Round)
        for seat, read in zip(event.seats, event.moves, strict=True)
        if setup.seat(seat).is_person and (move := meant.get((event.round, seat), read))
    ]


def expected_throws(recording: Recording) -> list[TimedMove]:
    """The corrected throws, overridden by the recording's `expect` lines."""
    # Where two lines name the same throw, the later one wins.
    latest = {(line.t, line.seat): line for line in recording.expectations}
    recorded = throws_in(recording.events, recording.setup, corrected=True)
    standing = (new or old for old, new in _paired(recorded, [*latest.values()]))
    return [thrown for thrown in standing if thrown and thrown.move]


def differences(expected: Sequence[TimedMove], actual: Sequence[TimedMove]) -> list[Differs]:
    found = []
    for old, new in _paired(expected, actual):
        moves = old.move if old else None, new.move if new else None
        if moves[0] != moves[1] and (either := old or new):
            found.append(Differs(either.t, either.seat, *moves))
    return sorted(found, key=lambda differs: (differs.t, differs.seat))


def expectations_for(recording: Recording, actual: Sequence[TimedMove]) -> list[TimedMove]:
    """The `expect` lines under which `actual` is just what the recording expects."""
    changes = differences(throws_in(recording.events, recording.setup, corrected=True), actual)
    return [TimedMove(change.actual, change.t, change.seat) for change in changes]


def _paired(
    olds: Sequence[TimedMove], news: Sequence[TimedMove]
) -> Iterator[tuple[TimedMove | None, TimedMove | None]]:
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
