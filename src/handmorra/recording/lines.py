"""The recording format: what each kind of line holds, written and parsed.

The dataclasses are the schema, so a new field of an event, an input, a hand or the setup is stored
with no change here. Parsing raises ValueError with the cause. The reader adds the file and line.
"""

from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec

from handmorra.games import GAME_NAMES, CustomGame, Game, load_game
from handmorra.games.custom import custom_game
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.hand import Hand
from handmorra.reasons import Reason
from handmorra.referee import inputs
from handmorra.referee.events import EVENT_NAMES, Event, Paused, Void, event_to_json, reason_to_json
from handmorra.referee.inputs import Input
from handmorra.referee.setup import Setup
from handmorra.schema import Json, from_json, to_json
from handmorra.throws.reader import Observation
from handmorra.wording import worded

FORMAT = "handmorra-recording"
# Lines of an earlier version go through `migrations` first.
VERSION = 3
# Far more than a tracker reports.
MAX_HANDS = 8
# Beyond any seat, score or time, so that no arithmetic on a line's numbers overflows.
LARGEST_NUMBER = 2.0**64

T = TypeVar("T")

_INPUT_NAMES: dict[type[Input], str] = {
    inputs.Pick: "pick",
    inputs.Call: "call",
    inputs.Guess: "guess",
    inputs.Speaking: "speaking",
    inputs.Spoken: "spoken",
    inputs.Pause: "pause",
    inputs.Resume: "resume",
    inputs.Tempo: "tempo",
    inputs.Strike: "strike",
    inputs.Stop: "stop",
}
_INPUTS = {name: kind for kind, name in _INPUT_NAMES.items()}
_EVENTS = {name: kind for kind, name in EVENT_NAMES.items()}


@dataclass(frozen=True)
class Header:
    """A recording's first line."""

    setup: Setup
    # When the match began, in ISO 8601.
    started: str = ""
    # Tells this match from every other, also in its players' records.
    id: str = field(default="", kw_only=True)
    # For each person's seat: the profile's name, and its effect on reading.
    profiles: tuple[str, ...] = ()
    fits: tuple[HandFit | None, ...] = ()
    # Of the file that it was read from.
    version: int = VERSION


@dataclass(frozen=True)
class Expectation:
    """Overrides the recorded throw nearest to `t`, or adds one. None expects no throw there."""

    expect: str | None
    t: float
    seat: int = 0


Line = Observation | Event | Expectation


@dataclass(frozen=True)
class Step:
    """An observation without its hands, and the events that it brought about."""

    t: float
    inputs: tuple[Input, ...] = ()
    events: tuple[Event, ...] = ()
    # The time of the observation before it, and of the latest frame so far with a hand in it.
    previous_t: float = 0.0
    hand_t: float | None = None


def _schema_without(kind: type, left_out: str) -> type[msgspec.Struct]:
    """A dataclass's fields but one, which is stored in a form of its own."""
    hints = get_type_hints(kind, include_extras=True)
    kept: list[Any] = [
        (f.name, hints[f.name], *([] if f.default is MISSING else [f.default]))
        for f in fields(kind)
        if f.name != left_out
    ]
    return msgspec.defstruct(kind.__name__, kept, kw_only=True)


_StoredSetup = _schema_without(Setup, "game")
_StoredHeader = _schema_without(Header, "setup")


class _Rules(msgspec.Struct):
    game: str
    settings: Json
    # Of a game from a file, whose name `game` then is.
    wins: list[Any] | None = None


class _Worded(msgspec.Struct):
    reason: str


class _Frame(msgspec.Struct):
    hands: Annotated[list[Json], msgspec.Meta(max_length=MAX_HANDS)] | None = None
    inputs: tuple[Json, ...] = ()


class _Timed(msgspec.Struct):
    t: Annotated[float, msgspec.Meta(gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)]


_StoredObservation = _schema_without(Observation, "inputs")


def header_to_json(header: Header) -> Json:
    settings = {field.name: getattr(header.setup, field.name) for field in fields(Setup)}
    rest = {field.name: getattr(header, field.name) for field in fields(Header)}
    del rest["setup"], rest["version"]
    game = settings.pop("game")
    rules = {"game": game.name, "settings": settings}
    if isinstance(game, CustomGame):
        rules["wins"] = [(win.winner, win.verb, win.loser) for win in game.wins]
    return to_json({"format": FORMAT, "version": VERSION} | rules | rest)


def parse_header(record: Json) -> Header:
    rules = from_json(_Rules, record)
    settings = msgspec.structs.asdict(from_json(_StoredSetup, rules.settings))
    rest = msgspec.structs.asdict(from_json(_StoredHeader, record))
    return Header(Setup(game=_game_of(rules), **settings), **rest)


def _game_of(rules: _Rules) -> Game:
    """A name here is never taken for a path: a recording opens no other file."""
    if rules.wins is not None:
        return custom_game(rules.game, rules.wins)
    if rules.game not in GAME_NAMES:
        raise ValueError(f"there is no game called {rules.game!r:.80}")
    return load_game(rules.game)


def line_to_json(line: Line) -> Json:
    if isinstance(line, Expectation):
        return to_json(line)
    if not isinstance(line, Observation):
        return event_to_json(line)
    record = _without_nulls(to_json(line))
    if record.pop("inputs"):
        record["inputs"] = list(map(_input_to_json, line.inputs))
    if line.hands:
        record["hands"] = list(map(_without_nulls, record["hands"]))
    return record


def parse_line(record: object) -> Line:
    line = from_json(Json, record)
    if "event" in line:
        return _tagged(line, "event", _EVENTS)
    if "expect" in line:
        return from_json(Expectation, line)
    given = tuple(_tagged(it, "input", _INPUTS) for it in from_json(_Frame, line).inputs)
    seen = Observation(inputs=given, **msgspec.structs.asdict(from_json(_StoredObservation, line)))
    return replace(seen, hands=seen.hands and tuple(map(_checked, seen.hands)))


def time_of(text: str) -> float | None:
    """An observation's time, or None if it is damaged. Skipping the hands is far quicker."""
    try:
        return msgspec.json.decode(text, type=_Timed).t
    except (msgspec.DecodeError, RecursionError):
        return None


def _input_to_json(given: Input) -> Json:
    stored = reason_to_json(given.reason) if isinstance(given, inputs.Pause) else to_json(given)
    return {"input": _INPUT_NAMES[type(given)], **stored}


def _without_nulls(record: Json) -> Json:
    return {key: value for key, value in record.items() if value is not None}


def _tagged(record: Json, tag: str, kinds: dict[str, type[T]]) -> T:
    """The member of a tagged union that `record[tag]` names."""
    name = record.get(tag)
    if not isinstance(name, str) or name not in kinds:
        raise ValueError(f"{name!r:.40} is not a known {tag}")
    if kinds[name] in (Void, Paused, inputs.Pause) and "reason" in record:
        record = record | {"reason": _parse_reason(record)}
    return from_json(kinds[name], record)


def _parse_reason(record: Json) -> Reason:
    """A sentence that is not today's for its cause is kept, and shown as it was recorded."""
    reason, sentence = from_json(Reason, record), from_json(_Worded, record).reason
    return reason if worded(reason) == sentence else replace(reason, message=sentence)


def _checked(hand: Hand) -> Hand:
    """With its landmarks checked and rounded, as those of a live hand are."""
    live = Hand.from_landmarks(hand.image, hand.world, hand.right, hand.aspect)
    return replace(hand, image=live.image, world=live.world, right=live.right, aspect=live.aspect)
