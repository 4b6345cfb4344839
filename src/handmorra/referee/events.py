"""What the referee announces."""

from msgspec import Struct

from handmorra.opponents.clues import Clue
from handmorra.reasons import Cause, EndReason, Reason, worded
from handmorra.referee.inputs import Input, Pause
from handmorra.schema import Json, to_json


class _Event(Struct, frozen=True, tag_field="event"):
    """Its tag and each of its fields is a key of its JSON."""


class Sealed(_Event, frozen=True, tag="seal"):
    round: int
    t: float
    seat: int
    seal: str


class Revealed(_Event, frozen=True, tag="reveal"):
    """A computer's move is shown, before or with its round. Its seal is never used again."""

    round: int
    t: float
    seat: int
    move: str
    nonce: str


class Void(_Event, frozen=True, tag="void"):
    round: int
    t: float
    reason: Reason
    seat: int = 0


class Round(_Event, frozen=True, tag="round"):
    """The pairs are in the order of `seats`: left, then right."""

    round: int
    t: float
    seats: tuple[int, int]
    moves: tuple[str, str]
    points: tuple[int, int]
    nonces: tuple[str | None, str | None]
    reason: str = ""
    # The habit that the computer played on, in a sentence.
    habit: str | None = None
    # Seconds after the beat at which each sign formed. None for a computer, for a sign that was
    # only held up, and where no beat counts.
    timing: tuple[float | None, float | None] = (None, None)
    # The habit as data, which the window puts into its own language.
    clue: Clue | None = None

    @property
    def scorer(self) -> int | None:
        """The seat that took points, if either did."""
        return next((s for s, points in zip(self.seats, self.points, strict=True) if points), None)


class Correction(_Event, frozen=True, tag="correction"):
    """`round` is struck from the score. `meant` is the seat's move, or None for no throw."""

    round: int
    t: float
    seat: int
    meant: str | None
    # Whether the camera was sure of what it read, which makes the match a friendly.
    was_sure: bool = False


class Paused(_Event, frozen=True, tag="pause"):
    t: float
    reason: Reason

    @property
    def until_hand(self) -> bool:
        """Whether a hand in view ends the pause. The player's own pause waits for a Resume."""
        return self.reason.cause is not Cause.PLAYER_PAUSED


class Resumed(_Event, frozen=True, tag="resume"):
    t: float


class TempoChanged(_Event, frozen=True, tag="tempo"):
    t: float
    tempo: float


class End(_Event, frozen=True, tag="end"):
    """Striking the winning round opens the match again, and a later End replaces this one."""

    t: float
    # By seat, also in teams.
    score: tuple[int, ...]
    # In teams, the first seat of the winning pair.
    winner: int | None
    reason: EndReason
    strikes: int = 0
    recording: str | None = None
    # Whether a sure reading was struck, so that the match counts for no record.
    friendly: bool = False
    # In endurance, the highest tempo at which a throw was made.
    tempo_reached: float | None = None


Event = Sealed | Revealed | Void | Round | Correction | Paused | Resumed | TempoChanged | End


def event_to_json(event: Event | Input) -> Json:
    """A reason is spread out: its English sentence, its cause, and whichever details it has."""
    record = to_json(event)
    if isinstance(event, Void | Paused | Pause):
        details = {key: it for key, it in record["reason"].items() if it not in (None, "", ())}
        details.pop("message", None)
        record |= {"reason": worded(event.reason), **details}
    return record
