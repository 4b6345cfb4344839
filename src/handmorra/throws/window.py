"""The timing window around one beat, and which of a person's signs in it is the throw."""

import math
from dataclasses import dataclass, replace

from handmorra.games import Game, MorraGame
from handmorra.throws import verdicts
from handmorra.throws.motion import DWELLS, SETTLE, STANDING, Motion, SettledSign
from handmorra.throws.sample import ROUNDING, Sample
from handmorra.throws.showing import CHANGE
from handmorra.throws.strokes import THREE_PUMPS, Strokes
from handmorra.throws.trigger import Miss

# Seconds either side of the beat, unless a third of the period is less.
SLACK = 0.3
# Seconds, likewise, that a throw begun in time has to settle.
GRACE = 0.4
# Seconds. When a sign formed is known no better than this, and the player has the benefit.
BLUR = 0.07
# Seconds from when a hand nears the end of its stroke until a slow one is still. At speed it is
# a tenth of the period, so that a late throw is not taken for the next one.
LANDING = 0.15
# Seconds. A source's last frame is this near its end even at 7 frames a second.
LAST_FRAME = 0.15
# Seconds before the window in which a sign that is then taken back was meant for this beat.
EARLY = 0.7
# In morra each beat has its own stroke, so a fist can rest for only this share of the period.
MORRA_DWELL = 0.25
# Seconds in view. What is seen for less is the tracker's mistake.
PHANTOM = 0.1


@dataclass(frozen=True)
class Window:
    """The times at which a throw for the beat that is `due` may form and settle."""

    due: float
    period: float

    @property
    def opens(self) -> float:
        return self.due - min(SLACK, self.period / 3)

    @property
    def earliest(self) -> float:
        """A throw that forms from here on is still settling as the window opens."""
        return self.opens - min(LANDING, self.period / 10)

    @property
    def closes(self) -> float:
        return self.due + min(SLACK, self.period / 3)

    @property
    def deadline(self) -> float:
        """Never after the next beat's window opens."""
        return self.closes + min(GRACE, self.period / 3)


class Flash:
    """Detects fingers that went out too briefly to be read, so that the next fist is no throw."""

    def __init__(self, earliest: float, latest: float) -> None:
        # The last time that fingers were out, having gone out between `earliest` and `latest`.
        self.seen: float | None = None
        self._earliest, self._latest = earliest, latest
        self._was_closed = False
        self._out_since: float | None = None

    def follow(self, sample: Sample, strokes: Strokes) -> None:
        t = sample.t
        if sample.is_closed:
            self._out_since = None
            if self.seen and strokes.has_pumped_since(self.seen):
                self.seen = None
        elif self._was_closed and self._earliest <= t <= self._latest:
            self._out_since = t
        elif self._out_since is not None and t - self._out_since >= CHANGE:
            self.seen = t
        self._was_closed = sample.is_closed


class BeatJudge:
    """A sign that opens in the window is thrown at once. Any other pose may yet give way to one."""

    def __init__(self, game: Game, window: Window, motion: Motion, last_verdict: float) -> None:
        self.outcome: SettledSign | Miss | None = None
        self._game = game
        self._window = window
        self._motion = motion
        self._last_verdict = last_verdict
        # The best pose so far, and the newest, settled or not.
        self._best: SettledSign | None = None
        self._newest: SettledSign | None = None
        self._was_early = self._was_late = False
        # The time of the newest frame, and the seconds for which the window has had a hand in it.
        self._looked = self._watched = 0.0
        self._flash = Flash(window.earliest, window.closes)

    def look(self, t: float) -> None:
        """Weigh the frame that the motion has just followed."""
        window = self._window
        if self.outcome or t < window.opens - EARLY:
            return
        self._looked = t
        if sample := self._motion.sample:
            self._watched += sample.watched if t >= window.opens else 0.0
            self._flash.follow(sample, self._motion.strokes)
        pose = self._newest = self._pose()
        if pose:
            self._weigh(t, pose)
        if self.outcome is None and t >= window.closes - ROUNDING and self._is_over(t, pose):
            self.outcome = self._conclude()

    def expire(self) -> SettledSign | Miss:
        """The outcome at the deadline, when no pose can be given longer to settle."""
        pose, is_raised = self._newest, self._motion.strokes.is_raised
        if pose and not self.outcome and pose.kept >= min(pose.dwell, DWELLS[0]) and not is_raised:
            self._weigh(self._window.deadline, replace(pose, dwell=0.0, is_flexing=False))
        return self.outcome or self._conclude()

    def cut_short(self, t: float) -> SettledSign | Miss | None:
        """The outcome if the source ends at `t`, or None if nothing was being thrown."""
        self._motion.end()
        pose, window = self._pose(), self._window
        is_due = t >= window.due - min(LAST_FRAME, window.due - window.opens)
        if pose and not self.outcome and self._is_final(pose) and (is_due or self._is_new(pose)):
            self._weigh(max(t, window.due), replace(pose, dwell=0.0, is_flexing=False))
        if self.outcome or self._best or t >= window.due:
            return self.outcome or self._conclude()
        return None

    def _pose(self) -> SettledSign | None:
        pose = self._motion.pose()
        if pose and isinstance(self._game, MorraGame):
            return replace(pose, dwell=min(pose.dwell, MORRA_DWELL * self._window.period))
        return pose

    def _is_final(self, pose: SettledSign) -> bool:
        """Whether a pose with no time left to settle is the throw all the same."""
        if pose.is_settled:
            return not (pose.is_fist and self._motion.is_opening())
        if pose.has_opened and not pose.is_fist:
            # Fingers that are still going out pass through every lower count.
            return not (pose.is_flexing and (isinstance(self._game, MorraGame) or pose.is_closed))
        strokes = self._motion.strokes
        is_down = strokes.count >= THREE_PUMPS or pose.kept >= SETTLE
        return is_down and not strokes.is_raised and not self._motion.is_opening()

    def _is_left_over(self, pose: SettledSign) -> bool:
        return pose.showing.made <= self._last_verdict

    def _is_new(self, pose: SettledSign) -> bool:
        return pose.formed >= self._window.earliest and not self._is_left_over(pose)

    def _weigh(self, t: float, pose: SettledSign) -> None:
        window = self._window
        is_thrust = pose.has_opened and not pose.is_fist and not self._is_left_over(pose)
        if (pose.showing.made if is_thrust else pose.formed - pose.doubt) > window.closes + BLUR:
            self._was_late |= pose.is_settled and not pose.is_fist
        elif is_thrust and pose.has_landed and self._is_new(pose) and t >= window.opens:
            if pose.is_settled and pose.is_clear:
                self.outcome = pose
            elif self._outlasts(pose):
                self._best = pose
        elif pose.is_settled and t < window.due - ROUNDING:
            self._was_early |= is_thrust
        elif pose.is_settled and self._supersedes(pose):
            self._best = pose

    def _outlasts(self, pose: SettledSign) -> bool:
        """Of the signs that fingers pass through, opening and closing, the throw is longest."""
        best = self._best
        if best is None or best.is_fist or not self._is_new(best):
            return True
        return pose.kept >= best.kept

    def _supersedes(self, pose: SettledSign) -> bool:
        """Whether a pose that did not open in the window is the throw, or just the way back."""
        best = self._best
        if best is None or best.is_fist or self._is_left_over(best):
            return True
        if best.showing is pose.showing or self._motion.strokes.has_pumped_since(
            best.showing.last_seen
        ):
            return True
        if not best.has_opened and (best.is_closed or best.kept < STANDING):
            # A misread fist, or a sign that the last throw passed through as it closed.
            return True
        return not self._is_new(best) and not (pose.is_fist and best.is_clear)

    def _is_over(self, t: float, pose: SettledSign | None) -> bool:
        """With the window closed, whether nothing that began in it can still be settling."""
        if pose is None or not pose.is_settled:
            return self._motion.has_left(t)
        if pose.is_fist and self._motion.is_opening():
            return False
        return pose.is_clear or pose.kept >= STANDING

    def _is_withdrawn(self, pose: SettledSign) -> bool:
        """Whether its sign ended within the window, and within the source."""
        return pose.showing.last_seen < min(self._window.closes, self._looked) - LAST_FRAME

    def _conclude(self) -> SettledSign | Miss:
        best = self._best
        if best and not best.is_fist and self._is_left_over(best) and self._is_withdrawn(best):
            best = None
        if best and best.is_fist and self._flash.seen and not self._was_late:
            return verdicts.TOO_BRIEF
        if best and not (self._was_late and (best.is_fist or self._is_left_over(best))):
            return best
        if self._was_late:
            return verdicts.TOO_LATE
        if self._was_early:
            return verdicts.TOO_EARLY
        if self._watched < PHANTOM:
            return verdicts.NO_HAND
        landed = self._motion.strokes.landed if self._motion.strokes.last else -math.inf
        if landed >= self._window.opens:
            return verdicts.TOO_LATE
        return verdicts.unclear(self._game) if self._motion.sample else verdicts.NO_HAND
