"""Reading a recording. Events and inputs are kept. Frames are streamed, so memory stays flat."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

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
    time_of,
)
from handmorra.recording.stream import check_size, not_a_recording, text_lines
from handmorra.referee.events import Correction, End, Event, Round
from handmorra.referee.observation import Input, Observation
from handmorra.referee.setup import RULES_VERSION, Setup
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
    # The time of the observation before it.
    previous_t: float = 0.0


@dataclass(frozen=True)
class Recording:
    path: Path
    header: Header
    events: tuple[Event, ...]
    # For each event, the number of observations that stand before it.
    places: tuple[int, ...]
    expectations: tuple[Expectation, ...]
    # The opening, the observations that have inputs or events, and the last one.
    steps: tuple[RecordedStep, ...]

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


class _StepCollector:
    """Notes a file's observations as text, and parses only those that the check needs.

    A damaged one is left out here. `Recording.observations` names it.
    """

    def __init__(self, version: int) -> None:
        self.steps = [RecordedStep(0, 0.0)]
        self.place = 0
        self._version = version
        self._is_filmed = False
        self._latest = self._previous = self._with_hand = ""

    def note(self, text: str) -> None:
        self.place += 1
        self._previous, self._latest = self._latest, text
        self._is_filmed = self._is_filmed or '"hands"' in text
        if '"image"' in text:
            self._with_hand = text
        if '"inputs"' in text:
            with contextlib.suppress(ValueError):
                seen = parse_line(parse_json(text, LARGEST_NUMBER), self._version)
                self.keep_latest(seen.inputs if isinstance(seen, Observation) else ())

    def keep_latest(self, inputs: tuple[Input, ...] = ()) -> None:
        if self.steps[-1].place < self.place and (t := time_of(self._latest)) is not None:
            hand_t, previous_t = time_of(self._with_hand), time_of(self._previous) or 0.0
            self.steps.append(
                RecordedStep(self.place, t, inputs, self._is_filmed, hand_t, previous_t)
            )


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
    collector = _StepCollector(header.version)
    for number, text in numbered:
        is_parsed = _may_be_no_observation(text)
        line = _parse(path, number, text, header.version) if is_parsed else None
        if not is_parsed or isinstance(line, Observation):
            collector.note(text)
        elif isinstance(line, Expectation):
            expectations.append(_legal(path, number, line, header.setup))
        elif line is not None:
            collector.keep_latest()
            events.append(line)
            places.append(collector.place)
    collector.keep_latest()
    return Recording(path, header, (*events,), (*places,), (*expectations,), (*collector.steps,))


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
    settings = record.get("settings")
    rules = settings.get("rules_version") if isinstance(settings, dict) else None
    if version > VERSION or (isinstance(rules, int) and rules > RULES_VERSION):
        newer = f"format {version}" if version > VERSION else f"rules {rules}"
        raise HandmorraError(
            f"{path} was recorded by a newer handmorra ({newer}). Upgrade to open it."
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
