"""The `pump` trigger: the sign that lands on the player's own third downstroke."""

import math
from collections.abc import Sequence
from dataclasses import replace

from handmorra.games import Game
from handmorra.reasons import Reason
from handmorra.throws import verdicts
from handmorra.throws.motion import DWELLS, SETTLE, Motion, SettledSign
from handmorra.throws.strokes import HIDDEN_PUMP, THREE_PUMPS, TWO_PUMPS
from handmorra.throws.trigger import Sight, Verdict
from handmorra.throws.window import Tolerance

# Seconds of rest, beyond its dwell, that a landed hand has to become clear.
PATIENCE = 0.25
# Seconds that a rival's throw has to settle, beyond the lag that it is allowed.
RIVAL_WAIT = 0.75
# Seconds after a stroke's end by which the next has begun, in any but the slowest pumping.
UNDER_WAY = 0.9


class Pumper:
    """One person's pumping, up to its outcome."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.motion = Motion()
        self.outcome: SettledSign | Reason | None = None
        self._count = 0

    @property
    def count(self) -> int:
        """The strokes made. A hand that stays open is waving, as a bystander's may."""
        showing, sample = self.motion.showing, self.motion.sample
        is_open = showing and sample and not sample.is_closed and showing.sign == sample.sign
        is_waving = showing and is_open and showing.made < self.motion.strokes.recent_began
        return 0 if is_waving else self.motion.count

    def restart(self, t: float) -> None:
        self.motion.restart(t)
        self.outcome, self._count = None, 0

    def look(self, t: float, has_rival_thrown: bool) -> None:
        """Judge this frame. If gentle strokes were missed, a rival's throw marks the third."""
        before, self._count = self._count, self.count
        if not self.outcome and before > TWO_PUMPS and self.motion.count <= 1:
            # The pumps are over, and nothing has landed.
            if before >= THREE_PUMPS:
                self.outcome = verdicts.unclear(self._game)
            elif self.motion.rested >= PATIENCE:
                self.outcome = verdicts.TOO_FEW_PUMPS
        if self.outcome or self._count < TWO_PUMPS:
            return
        if t - self.motion.last_sign_of_life > HIDDEN_PUMP[1]:
            self.outcome = verdicts.NO_HAND if self._count >= THREE_PUMPS else None
            return
        pose = self._landed()
        if pose and has_rival_thrown:
            pose = replace(pose, dwell=min(pose.dwell, DWELLS[1]))
        if pose is None or not pose.is_settled or (pose.is_fist and self.motion.is_opening()):
            return
        has_stayed = self.motion.rested >= pose.dwell + PATIENCE
        if self._count >= THREE_PUMPS or has_rival_thrown:
            self.outcome = pose if pose.is_clear or has_stayed else None
        elif has_stayed and self._is_thrust(pose):
            self.outcome = verdicts.TOO_FEW_PUMPS

    def cut_short(self) -> SettledSign | Reason | None:
        """The outcome if the source ends here, with no time left to settle."""
        self.motion.end()
        pose = self._landed() if self.count >= THREE_PUMPS else None
        if self.outcome or pose is None or not pose.is_clear:
            return self.outcome
        if pose.is_fist:
            return pose if pose.kept >= SETTLE and not self.motion.is_opening() else None
        return None if pose.is_flexing and (pose.is_closed or pose.showing.sign.isdigit()) else pose

    def _landed(self) -> SettledSign | None:
        """The hand's pose, unless it is a fist held up for another stroke."""
        pose = self.motion.pose()
        is_raised = pose and self.motion.strokes.is_raised and not self._is_thrust(pose)
        return None if is_raised else pose

    @staticmethod
    def _is_thrust(pose: SettledSign) -> bool:
        wind_up = pose.showing.wind_up
        is_from_fist = wind_up is None or wind_up.is_closed
        return is_from_fist and pose.has_opened and not pose.is_fist


class PumpTrigger:
    """Counts each person's strokes, and gives the verdict once all have landed or time is up."""

    def __init__(self, game: Game, tolerance: Tolerance) -> None:
        self._game = game
        self._lag = tolerance.lag
        self._pumpers: list[Pumper] = []
        self._is_open = False
        self._t = 0.0
        self._deadline = math.inf

    @property
    def is_throwing(self) -> bool:
        return self._is_open and any(
            it.count >= TWO_PUMPS and self._t - it.motion.strokes.landed < UNDER_WAY
            for it in self._pumpers
        )

    @property
    def progress(self) -> float:
        if not self._is_open:
            return 0.0
        strokes = min(
            it.count * (self._t - it.motion.last_sign_of_life <= HIDDEN_PUMP[1])
            for it in self._pumpers
        )
        return min(strokes / THREE_PUMPS, 1.0)

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        if len(self._pumpers) != len(seats):
            self._pumpers = [Pumper(self._game) for _ in seats]
        for pumper in self._pumpers:
            pumper.restart(t)
        self._is_open, self._t, self._deadline = True, t, math.inf

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        if sights is None:
            return None
        self._t = t
        for pumper, sight in zip(self._pumpers, sights, strict=False):
            pumper.motion.follow(t, sight)
            pumper.look(t, any(isinstance(it.outcome, SettledSign) for it in self._pumpers))
        outcomes = [pumper.outcome for pumper in self._pumpers]
        if any(outcomes):
            self._deadline = min(self._deadline, t + self._lag + RIVAL_WAIT)
        return self._finish(outcomes) if all(outcomes) or t >= self._deadline else None

    def close(self, t: float) -> Verdict | None:
        outcomes = [pumper.cut_short() for pumper in self._pumpers]
        return self._finish(outcomes) if all(outcomes) else None

    def _finish(self, outcomes: Sequence[SettledSign | Reason | None]) -> Verdict | None:
        if not self._is_open:
            return None
        self._is_open = False
        known = [
            outcome or (verdicts.NO_HAND if pumper.motion.has_left(self._t) else verdicts.BEHIND)
            for pumper, outcome in zip(self._pumpers, outcomes, strict=True)
        ]
        return verdicts.together(self._game, known, [it.motion for it in self._pumpers], self._lag)
