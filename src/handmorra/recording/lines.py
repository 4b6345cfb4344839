"""The recording format: what each kind of line holds, written and parsed.

Parsing raises ValueError with the cause. The reader adds the file and the line.
"""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from handmorra.engine.events import EVENT_NAMES, Event, event_to_json
from handmorra.engine.observation import (
    Call,
    Guess,
    Input,
    Observation,
    Pause,
    Pick,
    Resume,
    Spoken,
    Stop,
    Strike,
    Tempo,
)
from handmorra.engine.setup import Setup
from handmorra.games import load_game
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.hand import Hand
from handmorra.recording.typed import build, checked
from handmorra.schema import from_json, to_json

FORMAT = "handmorra-recording"
VERSION = 1
# Far more than a tracker reports.
MAX_HANDS = 8

_INPUT_NAMES: dict[type[Input], str] = {
    Pick: "pick",
    Call: "call",
    Guess: "guess",
    Spoken: "spoken",
    Pause: "pause",
    Resume: "resume",
    Tempo: "tempo",
    Strike: "strike",
    Stop: "stop",
}
_INPUTS = {name: kind for kind, name in _INPUT_NAMES.items()}
_EVENTS = {name: kind for kind, name in EVENT_NAMES.items()}


@dataclass(frozen=True)
class Header:
    setup: Setup
    # When the match began, in ISO 8601.
    started: str = ""
    # For each person's seat: the profile's name, and its effect on reading.
    profiles: tuple[str, ...] = ()
    fits: tuple[HandFit | None, ...] = ()


@dataclass(frozen=True)
class Expectation:
    """Overrides the recorded throw nearest to `t`, or adds one. None expects no throw there."""

    expect: str | None
    t: float
    seat: int = 0


Line = Observation | Event | Expectation


def header_to_json(header: Header) -> dict[str, Any]:
    settings = {field.name: getattr(header.setup, field.name) for field in fields(Setup)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": settings.pop("game").name,
        "started": header.started,
        "settings": settings,
        "profiles": header.profiles,
        "fits": [to_json(fit) if fit else None for fit in header.fits],
    }


def parse_header(record: dict[str, Any]) -> Header:
    game = load_game(checked(record.get("game"), str, "game"))
    fits = checked(record.get("fits", []), list, "fits")
    return build(
        Header,
        record,
        setup=build(Setup, record.get("settings"), game=game),
        fits=tuple(None if fit is None else from_json(HandFit, fit) for fit in fits),
    )


def line_to_json(line: Line) -> dict[str, Any]:
    if isinstance(line, Expectation):
        return asdict(line)
    if not isinstance(line, Observation):
        return event_to_json(line)
    record: dict[str, Any] = {"t": line.t}
    if line.light is not None:
        record["light"] = line.light
    if line.inputs:
        record["inputs"] = [{"input": _INPUT_NAMES[type(it)], **asdict(it)} for it in line.inputs]
    if line.hands is not None:
        record["hands"] = [
            {
                "id": h.id,
                "right": h.right,
                "aspect": h.aspect,
                "image": h.image.tolist(),
                "world": h.world.tolist(),
            }
            for h in line.hands
        ]
    return record


def parse_line(record: object) -> Line:
    if not isinstance(record, dict):
        raise ValueError("a JSON object is expected")
    if "event" in record:
        return build(_kind(record, "event", _EVENTS), record)
    if "expect" in record:
        return build(Expectation, record)
    hands = checked(record.get("hands"), list | None, "hands")
    if hands and len(hands) > MAX_HANDS:
        raise ValueError(f"more than {MAX_HANDS} hands are in one frame")
    inputs = checked(record.get("inputs", []), tuple[dict, ...], "inputs")  # type: ignore[type-arg]
    return build(
        Observation,
        record,
        hands=None if hands is None else tuple(map(_parse_hand, hands)),
        inputs=tuple(build(_kind(given, "input", _INPUTS), given) for given in inputs),
    )


def _kind(record: dict[str, Any], key: str, kinds: dict[str, Any]) -> Any:
    name = checked(record.get(key), str, key)
    if name not in kinds:
        raise ValueError(f"{name[:40]!r} is not a known {key}")
    return kinds[name]


def _parse_hand(record: Any) -> Hand:
    try:
        hand = Hand.from_landmarks(
            record["image"], record["world"], record["right"], record["aspect"]
        )
        return replace(hand, id=checked(record.get("id"), int | None, "id"))
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise ValueError("a hand's landmarks are damaged") from error
