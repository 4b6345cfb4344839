"""The `pump` trigger: the sign that lands on the player's own third downstroke."""

import math
from collections.abc import Sequence

from handmorra.games.game import Game
from handmorra.throws import verdicts
from handmorra.throws.exits import HIDDEN_PUMP
from handmorra.throws.motion import SETTLE, Motion, SettledSign
from handmorra.throws.strokes import THREE_PUMPS, TWO_PUMPS
from handmorra.throws.trigger import Miss, Sight, Verdict

# Seconds of rest, beyond its dwell, that a landed hand has to become clear.
PATIENCE = 0.25
# Seconds from one person's throw until the other's must have settled.
RIVAL_WAIT = 0.7
# Seconds after a stroke's end by which the next has begun, in any but the slowest pumping.
UNDER_WAY = 0.9


class Pumper:
    """One person's pumping, up to its outcome."""

    def __init__(self) -> None:
        self.motion = Motion()
        self.outcome: SettledSign | Miss | None = None

    def look(self, t: float) -> None:
        strokes = self.motion.strokes
        if self.outcome or strokes.count < TWO_PUMPS:
            return
        if t - self.motion.last_seen > HIDDEN_PUMP[1]:
            self.outcome = verdicts.NO_HAND if strokes.count >= THREE_PUMPS else None
            return
        pose = self._landed()
        if pose is None or not pose.is_settled or (pose.is_fist and self.motion.is_opening()):
            return
        has_stayed = self.motion.rested >= pose.dwell + PATIENCE
        if strokes.count >= THREE_PUMPS:
            self.outcome = pose if pose.is_clear or has_stayed else None
        elif has_stayed and self._is_thrust(pose):
            self.outcome = verdicts.TOO_FEW_PUMPS

    def cut_short(self) -> SettledSign | Miss | None:
        """The outcome if the source ends here, with no time left to settle."""
        self.motion.end()
        pose = self._landed() if self.motion.strokes.count >= THREE_PUMPS else None
        if self.outcome or pose is None or not pose.is_clear:
            return self.outcome
        if pose.is_fist:
            return pose if pose.kept >= SETTLE and not self.motion.is_opening() else None
        return None if pose.is_flexing and (pose.is_closed or pose.showing.sign.isdigit()) else pose

    def _landed(self) -> SettledSign | None:
        """The hand's pose, unless it is a fist held up for another stroke."""
        pose = self.motion.pose()
        return (
            None if pose and self.motion.strokes.is_raised and not self._is_thrust(pose) else pose
        )

    @staticmethod
    def _is_thrust(pose: SettledSign) -> bool:
        wind_up = pose.showing.wind_up
        is_from_fist = wind_up is not None and wind_up.is_closed
        return is_from_fist and pose.has_opened and not pose.is_fist


class PumpTrigger:
    """Counts each person's strokes, and gives the verdict once all have landed or time is up."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._pumpers: list[Pumper] = []
        self._is_open = False
        self._t = 0.0
        self._deadline = math.inf

    @property
    def is_throwing(self) -> bool:
        strokes = (pumper.motion.strokes for pumper in self._pumpers)
        return self._is_open and any(
            made.count >= TWO_PUMPS and self._t - made.landed < UNDER_WAY for made in strokes
        )

    @property
    def progress(self) -> float:
        if not self._is_open:
            return 0.0
        motions = [pumper.motion for pumper in self._pumpers]
        strokes = min(m.strokes.count * (self._t - m.last_seen <= HIDDEN_PUMP[1]) for m in motions)
        return min(strokes / THREE_PUMPS, 1.0)

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        if len(self._pumpers) != len(seats):
            self._pumpers = [Pumper() for _ in seats]
        for pumper in self._pumpers:
            pumper.outcome = None
            pumper.motion.restart(t)
        self._is_open, self._t, self._deadline = True, t, math.inf

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        if sights is None:
            return None
        self._t = t
        for pumper, sight in zip(self._pumpers, sights, strict=False):
            pumper.motion.follow(t, sight)
            pumper.look(t)
        outcomes = [pumper.outcome for pumper in self._pumpers]
        if any(outcomes):
            self._deadline = min(self._deadline, t + RIVAL_WAIT)
        return self._finish(outcomes) if all(outcomes) or t >= self._deadline else None

    def close(self, t: float) -> Verdict | None:
        outcomes = [pumper.cut_short() for pumper in self._pumpers]
        return self._finish(outcomes) if all(outcomes) else None

    def _finish(self, outcomes: Sequence[SettledSign | Miss | None]) -> Verdict | None:
        if not self._is_open:
            return None
        self._is_open = False
        known = [
            outcome or (verdicts.NO_HAND if pumper.motion.has_left(self._t) else verdicts.BEHIND)
            for pumper, outcome in zip(self._pumpers, outcomes, strict=True)
        ]
        return verdicts.together(self._game, known, since=-math.inf)
