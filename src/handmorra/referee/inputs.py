"""What the referee is told: what people did by key, mouse or voice, and what they threw."""

from dataclasses import dataclass

from msgspec import Struct

from handmorra.reasons import Cause, Reason


class _Input(Struct, frozen=True, tag_field="input"):
    """Its tag and each of its fields is a key in a recording."""


class Pick(_Input, frozen=True, tag="pick"):
    """A sign chosen by mouse or key."""

    seat: int
    sign: str


class Call(_Input, frozen=True, tag="call"):
    """From now on this seat calls `number`."""

    seat: int
    number: int


class Guess(_Input, frozen=True, tag="guess"):
    """From now on this seat expects the rival to show `fingers`. Its call follows from its own."""

    seat: int
    fingers: int


class Speaking(_Input, frozen=True, tag="speaking"):
    """A word has begun. A `Spoken` follows once it has been judged."""

    began: float


class Spoken(_Input, frozen=True, tag="spoken"):
    """A word that began at `began`. Its number is None if it was unclear."""

    number: int | None
    began: float
    # The time of the last sound that was judged. None stands for the time at which it is reported.
    ended: float | None = None


class Pause(_Input, frozen=True, tag="pause"):
    reason: Reason = Reason(Cause.PLAYER_PAUSED)


class Resume(_Input, frozen=True, tag="resume"):
    pass


class Tempo(_Input, frozen=True, tag="tempo"):
    """Throws a minute, from the beat after the coming one."""

    tempo: float


class Strike(_Input, frozen=True, tag="strike"):
    """The last round was misread. `meant` is a sign, a whole move, or None for no throw."""

    seat: int
    meant: str | None


class Stop(_Input, frozen=True, tag="stop"):
    """The source has ended, or the player has left."""


Input = Pick | Call | Guess | Speaking | Spoken | Pause | Resume | Tempo | Strike | Stop


@dataclass(frozen=True)
class Thrown:
    """A person's sign, which can no longer change."""

    seat: int
    sign: str
    confidence: float = 1.0
    # Seconds from the beat to its forming. None if it was not made for a beat.
    timing: float | None = None
    # Whether the hand has done nothing at all since the last beat's throw.
    is_still: bool = False
    # The other hand's guess. The referee fills in a call by key or voice.
    call: Call | Guess | None = None


@dataclass(frozen=True)
class Fault:
    """The seat that makes an attempt void, and why."""

    seat: int
    reason: Reason
