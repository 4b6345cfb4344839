"""The recording format: what each kind of line holds, written and parsed.

The dataclasses are the schema, so a new field of an event, an input, a hand or the setup is stored
with no change here. Parsing raises ValueError with the cause. The reader adds the file and line.
"""

from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Annotated, Any, cast, get_type_hints

import msgspec

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.games.custom import CustomGame, custom_game
from handmorra.hands import Hand
from handmorra.hands.classify.fit import HandFit
from handmorra.reasons import Reason, worded
from handmorra.referee import Input, Setup
from handmorra.referee.events import Event, event_to_json
from handmorra.schema import Json, from_json, to_json
from handmorra.throws.reader import Observation

FORMAT = "handmorra-recording"
# Lines of an earlier version go through `migrations` first.
VERSION = 3
# Beyond any seat, score or time, so that no arithmetic on a line's numbers overflows.
LARGEST_NUMBER = 2.0**64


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


class TimedMove(msgspec.Struct, frozen=True):
    """A person's move, or None for no throw. As a line, it overrides the throw nearest to `t`."""

    move: str | None = msgspec.field(name="expect")
    t: float
    seat: int = 0


Line = Observation | Event | TimedMove


@dataclass(frozen=True)
class Step:
    """An observation without its hands, and the events that it brought about."""

    t: float
    inputs: tuple[Input, ...] = ()
    events: list[Event] = field(default_factory=list)
    # The time of the observation before it, and of the latest frame so far with a hand in it.
    previous_t: float = 0.0
    hand_t: float | None = None


# A setup's fields but its game, which is stored in a form of its own.
_HINTS = get_type_hints(Setup)
_SETTINGS: list[Any] = [
    (it.name, _HINTS[it.name], msgspec.NODEFAULT if it.default is MISSING else it.default)
    for it in fields(Setup)
    if it.name != "game"
]
_Settings = msgspec.defstruct("Settings", _SETTINGS, kw_only=True)


class _Rules(msgspec.Struct):
    game: str
    settings: Json
    # Of a game from a file, whose name `game` then is.
    wins: list[Any] | None = None


class Skimmed(msgspec.Struct):
    """An observation whose hands are left unparsed, which is far quicker."""

    t: Annotated[float, msgspec.Meta(gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)]
    hands: list[msgspec.Raw] | None = None
    inputs: tuple[()] = ()


def header_to_json(header: Header) -> Json:
    settings = {field.name: getattr(header.setup, field.name) for field in fields(Setup)}
    rest = {key: it for key, it in vars(header).items() if key not in ("setup", "version")}
    game = settings.pop("game")
    rules = {"game": game.name, "settings": settings}
    if isinstance(game, CustomGame):
        rules["wins"] = [(win.winner, win.verb, win.loser) for win in game.wins]
    return to_json({"format": FORMAT, "version": VERSION} | rules | rest)


def parse_header(record: Json) -> Header:
    rules = from_json(_Rules, record)
    settings = msgspec.structs.asdict(from_json(_Settings, rules.settings))
    return from_json(Header, record | {"setup": Setup(game=_game_of(rules), **settings)})


def _game_of(rules: _Rules) -> Game:
    """A name here is never taken for a path: a recording opens no other file."""
    if rules.wins is not None:
        return custom_game(rules.game, rules.wins)
    if rules.game not in GAME_NAMES:
        raise ValueError(f"there is no game called {rules.game!r:.80}")
    return load_game(rules.game)


def line_to_json(line: Line) -> Json:
    if isinstance(line, TimedMove):
        return to_json(line)
    if not isinstance(line, Observation):
        return event_to_json(line)
    record = _without_nulls(to_json(line))
    if record.pop("inputs"):
        record["inputs"] = list(map(event_to_json, line.inputs))
    if line.hands:
        record["hands"] = list(map(_without_nulls, record["hands"]))
    return record


def parse_line(record: object) -> Line:
    line = from_json(Json, record)
    if "event" in line:
        return from_json(cast(type[Event], Event), _with_reason(line))
    if "expect" in line:
        return from_json(TimedMove, line)
    given = from_json(list[Json], line.get("inputs", []))
    seen = from_json(Observation, line | {"inputs": list(map(_with_reason, given))})
    return replace(seen, hands=seen.hands and tuple(map(_checked, seen.hands)))


def skimmed(text: str) -> Skimmed | None:
    """None if it is damaged."""
    try:
        return msgspec.json.decode(text, type=Skimmed)
    except (msgspec.DecodeError, RecursionError):
        return None


def _without_nulls(record: Json) -> Json:
    return {key: value for key, value in record.items() if value is not None}


def _with_reason(record: Json) -> Json:
    """A void or a pause with its reason gathered up. Another release's sentence for it is kept."""
    if record.get("event", record.get("input")) not in ("void", "pause") or "reason" not in record:
        return record
    reason, sentence = from_json(Reason, record), from_json(str, record["reason"])
    is_todays = worded(reason) == sentence
    return record | {"reason": reason if is_todays else replace(reason, message=sentence)}


def _checked(hand: Hand) -> Hand:
    """With its landmarks checked and rounded, as those of a live hand are."""
    live = Hand.from_landmarks(hand.image, hand.world, hand.right, hand.aspect)
    return replace(hand, image=live.image, world=live.world, right=live.right, aspect=live.aspect)
