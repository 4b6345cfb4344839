"""What the referee is told: a frame's hands, and what people did."""

from dataclasses import dataclass

from handmorra.hands.hand import Hand
from handmorra.reasons import Cause, Reason

BY_PLAYER = Reason(Cause.PLAYER_PAUSED)


@dataclass(frozen=True)
class Pick:
    """A sign chosen by mouse or key."""

    seat: int
    sign: str


@dataclass(frozen=True)
class Call:
    """From now on this seat calls `number`."""

    seat: int
    number: int


@dataclass(frozen=True)
class Guess:
    """From now on this seat expects the rival to show `fingers`. Its call follows from its own."""

    seat: int
    fingers: int


@dataclass(frozen=True)
class Spoken:
    """A word that began at `began`. Its number is None if it was unclear."""

    number: int | None
    began: float


@dataclass(frozen=True)
class Pause:
    reason: Reason = BY_PLAYER


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Tempo:
    """Throws a minute, from the beat after the coming one."""

    tempo: float


@dataclass(frozen=True)
class Strike:
    """The last round was misread. `meant` is a sign, a whole move, or None for no throw."""

    seat: int
    meant: str | None


@dataclass(frozen=True)
class Stop:
    """The source has ended, or the player has left."""


Input = Pick | Call | Guess | Spoken | Pause | Resume | Tempo | Strike | Stop


@dataclass(frozen=True)
class Observation:
    t: float
    # None for a bare tick, and empty for a frame with no hand.
    hands: tuple[Hand, ...] | None = None
    inputs: tuple[Input, ...] = ()
    # The frame's brightness, 0 to 1.
    light: float | None = None
