"""All that the board draws: what the events have said, and what is so at this instant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from handmorra.devices.frame import Pixels
from handmorra.reasons import Advice, Cause, Reason
from handmorra.referee.events import (
    Correction,
    End,
    Event,
    Paused,
    Revealed,
    Round,
    Void,
)
from handmorra.referee.setup import Setup
from handmorra.referee.state import MatchState
from handmorra.ui.kit.camera_view import Marked
from handmorra.ui.scenes.match.drama import Stakes

# Throws a minute from which the screen shows only what a glance can take.
BRISK = 60


@dataclass(frozen=True)
class Moment:
    # Seconds, on the clock by which the view was told of its events.
    now: float
    pixels: Pixels | None = None
    hands: Sequence[Marked] = ()
    # Seconds to the coming beat, and below zero just after it. None if no beat is counting.
    until_beat: float | None = None
    # How near a throw by `hold` or `pump` is, 0 to 1.
    progress: float = 0.0
    advice: Advice | None = None
    # Words in place of a picture that has not come.
    notice: str | None = None
    # The people who have chosen by mouse or key, and wait for the other.
    locked: Sequence[int] = ()
    # The people who must choose a call before play goes on.
    asking: Sequence[int] = ()
    # Whose hand to ask for while the match waits for one. A replay asks for none.
    invitation: str | None = None
    reduce_motion: bool = False
    # Whether time stands, as in a paused replay.
    is_still: bool = False

    def motion_since(self, t: float) -> float:
        """The age of a movement that began at `t`. With reduced motion, each is long over."""
        return math.inf if self.reduce_motion else abs(self.now - t)


class MatchView(MatchState):
    """A match's state, with the verdict that is on the screen."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.verdict: Round | Void | Correction | None = None
        self.verdict_at = 0.0
        # By seat, the moves of the latest throw that are known, and when the first was shown. A
        # computer's comes before the verdict, and stays after a void.
        self.thrown: dict[int, str] = {}
        self.thrown_at = 0.0
        # Whether no throw has been judged since the start, a pause, or a change of people.
        self.is_counting_in = True
        self.stakes = Stakes()
        # What events do not tell: a few words such as the series, and the best in endurance.
        self.occasion = ""
        self.goal = f"First to {setup.points}"
        self.best_tempo: float | None = None
        # False in the replay of a recording that timed no throw.
        self.has_timings = True

    @property
    def is_brisk(self) -> bool:
        """Endurance soon is, and its screen should not change under the player."""
        return self.setup.is_on_beat and (self.tempo >= BRISK or self.setup.endurance)

    @property
    def period(self) -> float:
        return 60 / self.tempo

    def apply(self, event: Event, at: float | None = None) -> None:
        """`at` is when it happened, if the screen keeps another clock than the events'."""
        is_illegal = isinstance(event, Round) and not self.is_legal(event)
        at = event.t if at is None else at
        if isinstance(event, Revealed | Round | Void | Correction) and not self.revealed:
            self.thrown, self.thrown_at = {}, at
        super().apply(event)
        if isinstance(event, Revealed) and event.move in self.setup.game.moves:
            self.thrown[event.seat] = event.move
        elif isinstance(event, Round) and not is_illegal:
            self.thrown = dict(zip(event.seats, event.moves, strict=True))
        if isinstance(event, Round | Void | Correction):
            illegal = Void(event.round, event.t, Reason(Cause.ILLEGAL_ROUND))
            self.verdict = illegal if is_illegal else event
            self.verdict_at = at
        if isinstance(event, Round | Correction | End):
            self.stakes = Stakes.of(self)
        match event:
            case Round():
                self.is_counting_in = self.has_newcomer and self.setup.live
            case Void():
                self.is_counting_in = False
            case Correction() | Paused():
                self.is_counting_in = True
