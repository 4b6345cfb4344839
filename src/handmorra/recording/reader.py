"""Reading a recording. Events are kept; observations are streamed, so memory stays flat."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from handmorra.engine.events import Correction, End, Event, Round
from handmorra.engine.observation import Input, Observation
from handmorra.engine.setup import Setup
from handmorra.errors import HandmorraError
from handmorra.recording.lines import (
    FORMAT,
    LARGEST_NUMBER,
    VERSION,
    Expectation,
    Header,
    Line,
    parse_header,
    parse_line,
)
from handmorra.recording.stream import check_size, not_a_recording, text_lines
from handmorra.textfile import NestingError, parse_json
from handmorra.tracking.ids import IdAssigner


@dataclass(frozen=True)
class RecordedStep:
    """What the check needs of an observation."""

    # The number of observations up to and including it. The match's opening is step 0.
    place: int
    t: float
    inputs: tuple[Input, ...] = ()
    # Whether there has been a frame so far, and the time of the latest with a hand in it.
    is_filmed: bool = False
    hand_t: float | None = None


@dataclass(frozen=True)
class Recording:
    path: Path
    header: Header
    events: tuple[Event, ...]
    # For each event, the number of observations that stand before it.
    places: tuple[int, ...]
    expectations: tuple[Expectation, ...]

    @property
    def setup(self) -> Setup:
        return self.header.setup

    @property
    def end(self) -> End | None:
        """None if the recording was cut off."""
        last = self.events[-1] if self.events else None
        return last if isinstance(last, End) else None

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The rounds that were not struck."""
        struck = {event.round for event in self.events if isinstance(event, Correction)}
        return tuple(e for e in self.events if isinstance(e, Round) and e.round not in struck)

    def played(self, seat: int = 0) -> list[tuple[str, str]]:
        """A seat's move and its rival's, for each of its rounds that counts and is legal."""
        return moves_played(self.setup, self.rounds, seat)

    def observations(self) -> Iterator[Observation]:
        """Read from the file anew. Raises HandmorraError at a damaged line."""
        latest, ids = 0.0, IdAssigner()
        numbered = _numbered(self.path)
        next(numbered, None)
        for number, text in numbered:
            line = _parse(self.path, number, text, self.header.version)
            if isinstance(line, Observation):
                if line.t < latest:
                    raise _damaged(self.path, number, "its time runs backward")
                latest = line.t
                if line.hands and any(hand.id is None for hand in line.hands):  # Version 1.
                    line = replace(line, hands=ids.assign(line.t, line.hands))
                yield line

    def steps(self) -> Iterator[RecordedStep]:
        """The observations that have inputs or events, and the last. No other is parsed."""
        places = set(self.places)
        numbered = _numbered(self.path)
        next(numbered, None)
        place, is_filmed, hand_line, pending = 0, False, None, None
        yield RecordedStep(0, 0.0)
        for line in numbered:
            if _may_be_no_observation(line[1]) and not self._observation(line):
                continue
            place += 1
            is_filmed |= '"hands"' in line[1]
            hand_line = line if '"image"' in line[1] else hand_line
            pending = place, line, is_filmed, hand_line
            if place in places or '"inputs"' in line[1]:
                yield from self._step(*pending)
                pending = None
        if pending:
            yield from self._step(*pending)

    def _step(
        self, place: int, line: tuple[int, str], is_filmed: bool, hand_line: tuple[int, str] | None
    ) -> Iterator[RecordedStep]:
        if seen := self._observation(line):
            frame = seen if hand_line is line else hand_line and self._observation(hand_line)
            yield RecordedStep(place, seen.t, seen.inputs, is_filmed, frame.t if frame else None)

    def _observation(self, line: tuple[int, str]) -> Observation | None:
        with contextlib.suppress(HandmorraError):  # `observations` names a damaged one.
            parsed = _parse(self.path, *line, self.header.version)
            return parsed if isinstance(parsed, Observation) else None
        return None


def moves_played(setup: Setup, rounds: Iterable[Round], seat: int) -> list[tuple[str, str]]:
    """A seat's move and its rival's in each of its rounds. An edited round may be illegal."""
    legal = set(setup.game.moves)
    return [
        played.moves if played.seats[0] == seat else (played.moves[1], played.moves[0])
        for played in rounds
        if seat in played.seats and legal.issuperset(played.moves)
    ]


def read_recording(path: Path) -> Recording:
    """The header and events. Raises HandmorraError if the file is no recording, or damaged."""
    check_size(path)
    numbered = _numbered(path)
    header = _read_header(path, next(numbered, None))
    events: list[Event] = []
    places: list[int] = []
    expectations: list[Expectation] = []
    observations = 0
    for number, text in numbered:
        is_parsed = _may_be_no_observation(text)
        line = _parse(path, number, text, header.version) if is_parsed else None
        if isinstance(line, Expectation):
            expectations.append(_legal(path, number, line, header.setup))
        elif line is None or isinstance(line, Observation):
            observations += 1
        else:
            events.append(line)
            places.append(observations)
    return Recording(path, header, tuple(events), tuple(places), tuple(expectations))


def _may_be_no_observation(text: str) -> bool:
    return '"event"' in text or '"expect"' in text


def _numbered(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, text) for number, text in enumerate(text_lines(path), 1) if text.strip())


def _read_header(path: Path, first: tuple[int, str] | None) -> Header:
    if first is None:
        raise HandmorraError(f"{path} is empty. Give a recording made by 'handmorra play'.")
    try:
        record = parse_json(first[1])
    except ValueError as error:
        if FORMAT in first[1]:
            raise _damaged(path, first[0], str(error)) from error
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise not_a_recording(path)
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise _damaged(path, first[0], '"version" is missing or wrong')
    if version > VERSION:
        raise HandmorraError(
            f"{path} was recorded by a newer handmorra (format {version}). Upgrade to open it."
        )
    try:
        return parse_header(record, version)
    except ValueError as error:
        raise _damaged(path, first[0], str(error)) from error


def _parse(path: Path, number: int, text: str, version: int) -> Line | None:
    """None for a last line that was cut off as it was being written."""
    try:
        record = parse_json(text, LARGEST_NUMBER)
    except ValueError as error:
        if text.endswith("\n") or not text.startswith("{") or isinstance(error, NestingError):
            raise _damaged(path, number, str(error)) from error
        return None
    try:
        return parse_line(record, version)
    except ValueError as error:
        raise _damaged(path, number, str(error)) from error


def _legal(path: Path, number: int, line: Expectation, setup: Setup) -> Expectation:
    if not setup.seat(line.seat).is_person:
        raise _damaged(path, number, f"seat {line.seat} is not a person's")
    try:
        return replace(line, expect=line.expect and setup.game.parse_move(line.expect))
    except HandmorraError as error:
        raise _damaged(path, number, str(error)) from error


def _damaged(path: Path, number: int, cause: str) -> HandmorraError:
    return HandmorraError(f"{path} is damaged at line {number}: {cause.rstrip('.')}.")
