"""All that a window may know of a running match."""

from collections.abc import Mapping
from dataclasses import dataclass

from handmorra.analysis.ladder import Standing
from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Hand
from handmorra.reasons import Advice
from handmorra.referee.events import Event
from handmorra.referee.inputs import Call, Guess, Spoken
from handmorra.throws.trigger import Sight


@dataclass(frozen=True, kw_only=True)
class Seen:
    """What the camera shows now."""

    # None until the first frame.
    picture: Pixels | None
    # What is wrong with the camera, and the remedy.
    trouble: str | None
    # Every hand in the picture, and by seat those that throw.
    hands: tuple[Hand, ...]
    sights: Mapping[int, Sight]
    # With calls by hand, the other hand and the guess that it clearly shows.
    calling: Sight | None
    guess: int | None
    # How near a throw by `hold` or `pump` is, 0 to 1.
    progress: float
    advice: Advice | None


@dataclass(frozen=True)
class Heard:
    """What the microphone hears now."""

    # 0 to 1.
    level: float
    word: Spoken | None
    # What is wrong with the microphone, and the remedy.
    trouble: str | None


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """One instant of a match. The score follows from the events, as it does in a replay."""

    # What has been announced since the last snapshot.
    events: tuple[Event, ...]
    # The present on the match's clock.
    now: float
    # When the coming beat sounds. Two computers keep a beat of their own.
    beat: float | None
    # Of the people who are up: who must choose a call first, who may throw, and who has thrown.
    asking: tuple[int, ...]
    awaited: tuple[int, ...]
    locked: tuple[int, ...]
    # By seat: the calls that stand.
    calls: Mapping[int, Call | Guess]
    # By seat, while the last round may be struck: whether the camera was sure of its throw.
    strikable: Mapping[int, bool]
    # None in a match without a camera, or without a microphone.
    seen: Seen | None
    heard: Heard | None
    # Whether leaving now counts as a loss.
    would_forfeit: bool
    # Nobody has played for two minutes: the match has ended, and the camera can go.
    is_idle: bool
    # The fault of a user's bot that has stopped the match.
    failure: str | None
    # By seat, once the match has ended.
    standings: Mapping[int, Standing]
