"""All that is known of the recordings of earlier releases: their formats, and their rules.

Version 1 is release 1.0.0's, and version 2 is 1.1.0's. The events that they hold stay as they were
recorded. Only the steps, which the check and the rerun go by, are brought up to date.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from handmorra.reasons import Advice, Cause, EndReason
from handmorra.recording.lines import Header, Step
from handmorra.referee import End, Event, Referee, Result, Revealed, Round, Stop
from handmorra.schema import Json, Migration, migrated, unchanged
from handmorra.throws.reader import Observation
from handmorra.tracking.ids import IdAssigner

_LEGAL, _NUMBER, _SIDE = "(?P<legal>.+?)", r"(?P<number>-?\d{1,9})", "(?P<side>left|right)"
# Up to version 2, a void or a pause held only its sentence. These never follow `reasons`.
_SENTENCES = {
    Cause.NO_HAND: "no hand in view",
    Cause.TOO_EARLY: "too early",
    Cause.TOO_LATE: "too late",
    Cause.TOO_BRIEF: "unclear shape: show it a moment longer",
    Cause.TOO_FEW_PUMPS: "too early: throw on the third downstroke",
    Cause.BEHIND_RIVAL: "too late: throw together with your rival",
    Cause.UNCLEAR_COUNT: "unclear shape: put each finger right out or right in",
    Cause.UNCLEAR_SHAPE: f"unclear shape: show {_LEGAL}",
    Cause.ILLEGAL_COUNT: f"illegal count: show {_LEGAL} fingers, not {_NUMBER}",
    Cause.NO_CALL_CHOSEN: "no call: choose one before the throw",
    Cause.NO_CALL_HEARD: "no call heard: call on the beat",
    Cause.UNCLEAR_CALL: "unclear call: say it crisply",
    Cause.ILLEGAL_CALL: f"heard {_NUMBER}: call {_LEGAL}",
    Cause.NO_THROWING_HAND: f"no throw: your {_SIDE} hand is not in view",
    Cause.NO_CALLING_HAND: f"no guess: your {_SIDE} hand is not in view",
    Cause.UNCLEAR_THROWING_HAND: f"unclear throw: put your {_SIDE} hand's fingers fully out or in",
    Cause.UNCLEAR_CALLING_HAND: f"unclear guess: hold your {_SIDE} hand's fingers fully out or in",
    Cause.ILLEGAL_GUESS: f"illegal guess: show {_LEGAL} with your {_SIDE} hand, not {_NUMBER}",
    Cause.HELD_STILL: "no throw: move your hand on every beat",
    Cause.PLAYER_PAUSED: "paused",
    Cause.AWAITING_HAND: "show your hand to begin",
}
_ADVICE = {
    "show your hand": Advice.SHOW_HAND,
    "more light": Advice.MORE_LIGHT,
    "come closer": Advice.COME_CLOSER,
    "move back a little": Advice.MOVE_BACK,
    "move your hand into the picture": Advice.MOVE_IN,
    "turn your hand towards the camera": Advice.TURN,
}
# What may follow any of the sentences: which of two hands is meant, and advice.
_ENDING = rf"(?: \((?P<hand>left|right) hand\))?(?:[:;] (?P<advice>{'|'.join(_ADVICE)}))?"
# Far longer than any of them. It bounds the time that the patterns take.
_LONGEST_SENTENCE = 2000


def _cause_of(sentence: str) -> Json:
    for cause, pattern in _SENTENCES.items():
        if found := re.fullmatch(pattern + _ENDING, sentence[:_LONGEST_SENTENCE]):
            parts = found.groupdict()
            return {
                "cause": cause,
                "advice": _ADVICE.get(parts["advice"]),
                "number": int(parts["number"]) if "number" in parts else None,
                "legal": re.split(", | or | to ", parts["legal"]) if "legal" in parts else (),
                "side": parts.get("side") or parts["hand"] or "",
            }
    return {"cause": Cause.TROUBLE}


def _with_causes(line: Json) -> Json:
    """From version 2 to 3: each void and pause, as an event or an input, gains its cause."""

    def caused(it: object) -> object:
        if isinstance(it, dict) and it.get("event", it.get("input")) in ("void", "pause"):
            return it | _cause_of(it["reason"]) if isinstance(it.get("reason"), str) else it
        return it

    if isinstance(line.get("inputs"), list):
        return line | {"inputs": list(map(caused, line["inputs"]))}
    return caused(line)  # type: ignore[return-value]


# Each takes any line of one version to the next version.
_MIGRATIONS: tuple[Migration, ...] = (unchanged, _with_causes)


def migrated_line(record: object, version: int) -> object:
    """A line as today's version would hold it."""
    return migrated(record, version, _MIGRATIONS) if isinstance(record, dict) else record


def with_id(header: Header, events: Sequence[Event]) -> Header:
    """Version 1 has no id, but no two matches have the same start and events."""
    if header.id:
        return header
    return replace(header, id=hashlib.sha256(ascii((header.started, events)).encode()).hexdigest())


def with_hand_ids(observations: Iterator[Observation]) -> Iterator[Observation]:
    """The hands of version 1 have none."""
    ids = IdAssigner()
    for seen in observations:
        if seen.hands and any(hand.id is None for hand in seen.hands):
            seen = replace(seen, hands=ids.assign(seen.t, seen.hands))
        yield seen


class _FirstReferee(Referee):
    """The rules of version 1, where they are not today's."""

    @property
    def result(self) -> Result | None:
        """The leader won a stalemate."""
        result = super().result
        return result and replace(result, winner=self.table.leader)

    def is_sure(self, seat: int) -> bool:
        """No strike made a match a friendly."""
        return False

    def _is_correction(self, seat: int, meant: str | None) -> bool:
        """A strike could mean the very move that was read."""
        return meant is None or meant in self.setup.game.moves

    def _advance_beat(self) -> None:
        """A beat was past regardless of the player's delay."""
        self.beat.advance(self.t)


def referee_class(header: Header) -> type[Referee]:
    return _FirstReferee if header.version == 1 else Referee


def migrated_steps(header: Header, steps: Sequence[Step]) -> Sequence[Step]:
    """The steps as today's game would have recorded them."""
    if header.version == 1 and header.setup.has_camera and steps[-1].hand_t is not None:
        steps = _with_frames_restored(steps)
    if header.version <= 2:
        steps = [replace(step, events=list(_with_reveals(step.events))) for step in steps]
    return steps


def _with_reveals(events: Sequence[Event]) -> Iterator[Event]:
    """Up to version 2, only its round showed a computer's move."""
    for event in events:
        if isinstance(event, Round):
            for seat, move, nonce in zip(event.seats, event.moves, event.nonces, strict=True):
                if nonce is not None:
                    yield Revealed(event.round, event.t, seat, move, nonce)
        yield event


def _with_frames_restored(steps: Sequence[Step]) -> list[Step]:
    """Version 1 let a script thin, trim or shift the frames, and leave the later events out.

    So each instant with events gets a frame with a hand, and a match that was stopped its Stop.
    """
    restored: list[Step] = []
    for step in steps:
        instants = [(t, list(events)) for t, events in groupby(step.events, lambda it: it.t)]
        if (step.inputs or not restored) and not (instants and instants[0][0] <= step.t):
            instants.insert(0, (step.t, []))
        for at, (t, events) in enumerate(instants):
            inputs = () if at else step.inputs
            if any(isinstance(it, End) and it.reason is EndReason.STOPPED for it in events):
                inputs = (*inputs, Stop())
            restored.append(Step(t, inputs, events, min(step.previous_t, t), hand_t=t))
    has_end = any(isinstance(it, End) for step in restored for it in step.events)
    while len(restored) > 1 and not (has_end or restored[-1].events):
        restored.pop()
    return restored
