"""Reading a recording. Events and inputs are kept. Frames are streamed, so memory stays flat."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.locale import _
from handmorra.recording import lines, migrations
from handmorra.referee import Correction, End, Event, MatchState, Round, Setup, Table
from handmorra.textfile import NestingError, parse_json, unreadable
from handmorra.throws.reader import Observation

# Unpacked. An hour of two hands at 30 frames a second takes under half of this.
MAX_BYTES = 512 * 2**20
MAX_LINES = 2_000_000
# The longest line is a header with four calibrated profiles.
MAX_LINE_BYTES = 4 * 2**20
GZIP_MARK = b"\x1f\x8b"


def text_lines(path: Path) -> Iterator[str]:
    """Each line with its newline. Only the last may lack one."""
    try:
        with path.open("rb") as file:
            source = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == GZIP_MARK else file
            encoding = json.detect_encoding(source.peek(4)[:4])
            with io.TextIOWrapper(source, encoding, errors="replace") as text:
                yield from _within_limits(path, text)
    except EOFError:
        return  # The game was killed. All that it had flushed has been read.
    except (gzip.BadGzipFile, zlib.error) as error:
        message = _("{path} is a damaged gzip file. Use another copy.")
        raise HandmorraError(message.format(path=path)) from error
    except OSError as error:
        raise unreadable(path, error) from error


def _within_limits(path: Path, text: io.TextIOBase) -> Iterator[str]:
    size = count = 0
    while line := text.readline(MAX_LINE_BYTES + 1):
        size, count = size + len(line), count + 1
        if len(line) > MAX_LINE_BYTES or size > MAX_BYTES or count > MAX_LINES:
            raise HandmorraError(
                f"{path} is past a recording's limits: {MAX_BYTES >> 20} MB unpacked, "
                f"{MAX_LINES:,} lines and {MAX_LINE_BYTES >> 20} MB in one line."
            )
        yield line


class EmptyRecordingError(HandmorraError):
    """A file that ends before its header does, as a full disk or a kill can leave one."""


@dataclass(frozen=True)
class Recording:
    """A recorded match, without its frames."""

    path: Path
    header: lines.Header
    events: tuple[Event, ...]
    expectations: tuple[lines.TimedMove, ...]
    # The match's opening, the observations that have inputs or events, and the last one.
    steps: Sequence[lines.Step]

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

    @property
    def table(self) -> Table:
        """Who was up, and the score, after the last event."""
        state = MatchState(self.setup)
        for event in self.events:
            state.apply(event)
        return state.table

    def observations(self) -> Iterator[Observation]:
        """Read from the file anew. Raises HandmorraError at a damaged line."""
        return migrations.with_hand_ids(_observations(self.path, self.header.version))


def moves_played(setup: Setup, rounds: Iterable[Round], seat: int) -> list[tuple[str, str]]:
    """A seat's move and its rival's in each of its rounds. An edited round may be illegal."""
    legal = set(setup.game.moves)
    own = (it for it in rounds if seat in it.seats and legal.issuperset(it.moves))
    return [it.moves if it.seats[0] == seat else it.moves[::-1] for it in own]


def read_recording(path: Path) -> Recording:
    """The header and events. Raises HandmorraError if the file is no recording, or damaged."""
    numbered = _numbered(path)
    header = _read_header(path, *next(numbered, (1, "")))
    expectations: list[lines.TimedMove] = []
    steps = [latest := lines.Step(0.0)]
    for number, text in numbered:
        # A damaged frame is left out here. `Recording.observations` names it.
        is_frame = not ('"event"' in text or '"expect"' in text or '"inputs"' in text)
        line = lines.skimmed(text) if is_frame else _parse(path, number, text, header.version)
        if isinstance(line, lines.TimedMove):
            expectations.append(_legal(path, number, line, header.setup))
        elif isinstance(line, Observation | lines.Skimmed):
            hand_t = line.t if line.hands else latest.hand_t
            latest = lines.Step(line.t, line.inputs, [], latest.t, hand_t)
        elif line:
            latest.events.append(line)
        if (latest.inputs or latest.events) and latest is not steps[-1]:
            steps.append(latest)
    if latest is not steps[-1]:
        steps.append(latest)
    events = tuple(event for step in steps for event in step.events)
    header = migrations.with_id(header, events)
    migrated = migrations.migrated_steps(header, steps)
    return Recording(path, header, events, tuple(expectations), migrated)


def _observations(path: Path, version: int) -> Iterator[Observation]:
    latest, numbered = 0.0, _numbered(path)
    next(numbered, None)
    for number, text in numbered:
        line = _parse(path, number, text, version)
        if isinstance(line, Observation):
            if line.t < latest:
                raise _damaged(path, number, "its time runs backward")
            latest = line.t
            yield line


def _numbered(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, text) for number, text in enumerate(text_lines(path), 1) if text.strip())


def _read_header(path: Path, number: int, text: str) -> lines.Header:
    try:
        record = parse_json(text)
    except ValueError as error:
        opening = f'{{"format": "{lines.FORMAT}"'
        if opening.startswith(text[: len(opening)]) and _is_cut_off(text, error):
            raise EmptyRecordingError(_("{path} is empty.").format(path=path)) from error
        if lines.FORMAT in text:
            raise _damaged(path, number, str(error)) from error
        record = None
    if not isinstance(record, dict) or record.get("format") != lines.FORMAT:
        raise HandmorraError(_("{path} is not a handmorra recording.").format(path=path))
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise _damaged(path, number, '"version" is missing or wrong')
    if version > lines.VERSION:
        message = _("{path} is from a newer version of handmorra. Upgrade to use it.")
        raise HandmorraError(message.format(path=path))
    try:
        return lines.parse_header(record)
    except ValueError as error:
        raise _damaged(path, number, str(error)) from error


def _parse(path: Path, number: int, text: str, version: int) -> lines.Line | None:
    """None for a last line that was cut off as it was being written."""
    try:
        record = parse_json(text, lines.LARGEST_NUMBER)
    except ValueError as error:
        if text.startswith("{") and _is_cut_off(text, error):
            return None
        raise _damaged(path, number, str(error)) from error
    try:
        return lines.parse_line(migrations.migrated_line(record, version))
    except ValueError as error:
        raise _damaged(path, number, str(error)) from error


def _is_cut_off(text: str, error: ValueError) -> bool:
    return not (text.endswith("\n") or isinstance(error, NestingError))


def _legal(path: Path, number: int, line: lines.TimedMove, setup: Setup) -> lines.TimedMove:
    if not setup.seat(line.seat).is_person:
        raise _damaged(path, number, f"seat {line.seat} is not a person's")
    try:
        return lines.TimedMove(line.move and setup.game.parse_move(line.move), line.t, line.seat)
    except HandmorraError as error:
        raise _damaged(path, number, str(error)) from error


def _damaged(path: Path, number: int, cause: str) -> HandmorraError:
    # Translators: the cause is a technical detail, which stays in English.
    message = _("{path} is damaged at line {line}: {cause}.")
    return HandmorraError(message.format(path=path, line=number, cause=cause.rstrip(".")))
