"""The `beat` trigger: the sign that settles around the beat."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from handmorra.games import Game
from handmorra.reasons import Reason
from handmorra.throws import verdicts
from handmorra.throws.motion import DWELLS, SETTLE, STANDING, Motion, SettledSign
from handmorra.throws.sample import BLINK, CHANGE, FISTS, ROUNDING, Sample
from handmorra.throws.strokes import THREE_PUMPS, Strokes
from handmorra.throws.trigger import Sight, Throw, Verdict
from handmorra.throws.window import BLUR, STRICT, Rhythm, Tolerance, Window

# Seconds. A source's last frame is this near its end even at 7 frames a second.
LAST_FRAME = 0.15
# Seconds before the window in which a sign that is then taken back was meant for this beat.
EARLY = 0.7
# In morra each beat has its own stroke, so a fist can rest for only this share of the period.
MORRA_DWELL = 0.25
# Seconds in view. What is seen for less is the tracker's mistake.
PHANTOM = 0.1
# Seconds. A sign that formed longer before the beat was only held up, and has no timing.
HELD_UP = 1.0
TIMING_DECIMALS = 3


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

    def __init__(
        self, game: Game, window: Window, motion: Motion, last_verdict: float, is_guess: bool
    ) -> None:
        """A guess by hand need only be held up, so it may be a resting fist."""
        self.outcome: SettledSign | Reason | None = None
        self.window = window
        # Whether the player is trusted not to open a fist after it has landed.
        self.is_punctual = False
        self._is_guess = is_guess
        self._game = game
        self._motion = motion
        self._last_verdict = last_verdict
        # The best pose so far, and the newest, settled or not.
        self._best: SettledSign | None = None
        self._newest: SettledSign | None = None
        # When a sign formed that came too early, or too late.
        self._early: float | None = None
        self._late: float | None = None
        # Whether the window has closed on a still fist, which is being given time to open.
        self._is_waiting = False
        # Whether the hand has been a still fist since the beat, and so may open late.
        self._was_fist = False
        # The time of the newest frame, and the seconds for which the window has had a hand in it.
        self._looked = self._watched = 0.0
        latest = window.next_begins if game.calling and not is_guess else window.latest
        self._flash = Flash(window.earliest, latest)

    @property
    def deadline(self) -> float:
        if not self._was_fist:
            return self.window.deadline
        return self.window.last_deadline if self._is_lingering else self.window.late_deadline

    @property
    def timing(self) -> float | None:
        """Seconds from the beat to the throw's forming. None if it was not made for this beat."""
        pose, window = self.outcome, self.window
        if not isinstance(pose, SettledSign):
            return None
        # A hand closes between any two beats, which says nothing of its timing.
        since = window.opens if pose.has_only_closed else window.due - HELD_UP
        if pose.formed < since or pose.formed <= self._last_verdict:
            return None
        return round(pose.formed - window.due, TIMING_DECIMALS)

    @property
    def is_still(self) -> bool:
        """Whether the hand has neither changed its sign nor made a stroke since the last throw."""
        pose, landed = self.outcome, self._motion.strokes.landed
        is_same = isinstance(pose, SettledSign) and self._is_left_over(pose)
        return is_same and landed <= self._last_verdict

    @property
    def has_opened_since(self) -> bool:
        """Whether the outcome was a fist, which opened in time for a longer wait to have seen."""
        thrown = self.outcome
        if not (isinstance(thrown, SettledSign) and thrown.is_fist and self.is_punctual):
            return False
        showing = self._motion.showing
        if showing is None or not self.window.due < showing.made <= self.window.latest:
            return False
        pose = self._pose()
        return pose is not None and pose.has_opened and not pose.is_fist

    def report(self, rhythm: Rhythm) -> None:
        """Tell the player's rhythm how the outcome lay to the beat."""
        pose = self.outcome
        if isinstance(pose, SettledSign):
            is_timed = self._is_new(pose) and not pose.has_only_closed
            rhythm.add(self.timing if is_timed else None)
        elif (formed := self._late or self._early) is not None:
            rhythm.add(formed - self.window.due)
        elif pose in (verdicts.TOO_LATE, verdicts.TOO_BRIEF):
            rhythm.doubt()

    def look(self, t: float) -> None:
        """Weigh the frame that the motion has just followed."""
        window = self.window
        if self.outcome or t < window.opens - EARLY:
            return
        self._looked = t
        if sample := self._motion.sample:
            if sample.gap == math.inf:
                # Whatever was shown before was another hand's.
                self._best = self._early = self._late = None
            self._watched += sample.watched if t >= window.opens else 0.0
            # A stone that has landed and is being taken away blurs into other signs.
            if not (self._is_landed and self._motion.strokes.landed > window.closes + BLUR):
                self._flash.follow(sample, self._motion.strokes)
        pose = self._newest = self._pose()
        if pose:
            self._weigh(t, pose)
            self._was_fist |= self._may_open
        if self.outcome or t < window.closes - ROUNDING:
            return
        is_over = self._is_over(t, pose)
        self._is_waiting |= is_over and self._may_open and self._waits > window.closes
        if self._has_waited(t, is_over) if self._is_waiting and self._may_open else is_over:
            self.outcome = self._conclude()

    def expire(self) -> None:
        """Decide at the deadline, when no pose can be given longer to settle."""
        pose, is_raised = self._newest, self._motion.strokes.is_raised
        if pose and not self.outcome and pose.kept >= min(pose.dwell, DWELLS[0]) and not is_raised:
            self._weigh(self.deadline, replace(pose, dwell=0.0, is_flexing=False))
        self.outcome = self.outcome or self._conclude(is_forced=True)

    def cut_short(self, t: float) -> None:
        """The source ends at `t`: decide, unless nothing was being thrown."""
        if t < self.window.opens:
            return
        self._motion.end()
        pose, window = self._pose(), self.window
        is_due = t >= window.due - min(LAST_FRAME, window.due - window.opens)
        is_meant = is_due or (pose and self._is_new(pose) and not pose.has_only_closed)
        if pose and not self.outcome and self._is_final(pose) and is_meant:
            self._weigh(max(t, window.due), replace(pose, dwell=0.0, is_flexing=False))
        if self._best or t >= window.due:
            self.outcome = self.outcome or self._conclude(is_forced=True)

    @property
    def _may_open(self) -> bool:
        """Whether the throw so far is a fist, even if it is misread for the moment."""
        best = self._best
        if best is None or self._late is not None:
            return False
        return best.is_fist or (self._was_fist and best.is_closed and not best.has_opened)

    @property
    def _is_landed(self) -> bool:
        """Whether a fist was thrown at this beat, and has not merely been there."""
        return self._motion.fist_thrown >= self.window.earliest

    @property
    def _is_lingering(self) -> bool:
        """Whether it is morra's fist between two counts, which is likelier late than a 0."""
        return bool(self._game.calling) and not (self._is_landed or self._is_guess)

    @property
    def _is_idle(self) -> bool:
        """Whether a fist has not moved since the last beat, or only closed after a late count."""
        motion, window = self._motion, self.window
        last_beat = window.due - window.period
        since = max(last_beat, self._last_verdict)
        if self._is_guess or motion.fist_thrown > since:
            return False
        was_late = motion.had_opened > last_beat + STRICT.slack + BLUR
        return motion.moved <= since or (was_late and self._is_lingering)

    @property
    def _waits(self) -> float:
        """The time until which a fist must stay closed to count as the throw."""
        if self._is_lingering:
            return self.window.next_begins
        return self.window.closes if self.is_punctual and self._is_landed else self.window.latest

    @property
    def _was_just_early(self) -> bool:
        """Whether a sign opened so near the beat that the fist after it is only the way back."""
        return self._early is not None and self._early >= self.window.due - EARLY

    @property
    def _is_opening(self) -> bool:
        sample = self._motion.sample
        return sample is not None and (not sample.is_closed or self._motion.is_opening())

    def _has_waited(self, t: float, is_over: bool) -> bool:
        """Whether we have waited long enough for a fist to open."""
        sample, waits = self._motion.sample, self._waits
        # A lingering fist is judged on the frame nearest to its time, and any other by then.
        next_frame = t + (sample.watched if sample else 0.0) / (2 if self._is_lingering else 1)
        if is_over:
            return next_frame > waits or sample is None
        # A hand that is lost may have been opening, unless it was seen for nearly all its time.
        is_gone = sample is None and waits - BLINK <= self._motion.last_seen
        is_time = next_frame > (waits if is_gone else max(waits, self.window.room))
        return is_time and not self._is_opening

    def _pose(self) -> SettledSign | None:
        pose = self._motion.pose()
        # A fist is waited for anyway, so it need not outlast the slowest pump too. A hand that
        # leaves the picture between throws looks like one pump a beat, and never would.
        longest = MORRA_DWELL * self.window.period if self._game.calling else DWELLS[1]
        return replace(pose, dwell=min(pose.dwell, longest)) if pose else None

    def _is_final(self, pose: SettledSign) -> bool:
        """Whether a pose with no time left to settle is the throw all the same."""
        if pose.is_settled:
            return not (pose.is_fist and self._motion.is_opening())
        if pose.has_opened and not pose.is_fist:
            # Fingers that are still going out pass through every lower count.
            return not (pose.is_flexing and (self._game.calling or pose.is_closed))
        strokes = self._motion.strokes
        is_down = strokes.count >= THREE_PUMPS or pose.kept >= SETTLE
        return is_down and not strokes.is_raised and not self._motion.is_opening()

    def _is_left_over(self, pose: SettledSign) -> bool:
        return pose.showing.made <= self._last_verdict

    def _is_new(self, pose: SettledSign) -> bool:
        return pose.formed >= self.window.earliest and not self._is_left_over(pose)

    def _weigh(self, t: float, pose: SettledSign) -> None:
        window = self.window
        is_thrust = pose.has_opened and not pose.is_fist and not self._is_left_over(pose)
        formed = pose.showing.made if is_thrust else pose.formed - pose.doubt
        is_awaited = self._was_fist and not pose.is_fist
        if formed > max(window.closes + BLUR, window.latest if is_awaited else -math.inf):
            if pose.is_settled and not pose.is_fist:
                self._late = self._late or formed
        elif is_thrust and pose.has_landed and self._is_new(pose) and t >= window.opens:
            if pose.is_settled and pose.is_clear:
                self.outcome = pose
            elif self._outlasts(pose):
                self._best = pose
        elif pose.is_settled and t < window.due - ROUNDING:
            self._early = formed if is_thrust else self._early
        elif pose.is_settled and self._supersedes(pose):
            self._best = pose

    def _outlasts(self, pose: SettledSign) -> bool:
        """Whether it beats the best so far: of the signs passed through, the longest wins."""
        best = self._best
        if best is None or best.is_fist or not self._is_new(best):
            return True
        return pose.kept >= best.kept

    def _supersedes(self, pose: SettledSign) -> bool:
        """Whether a pose that did not open in the window is the throw, or just the way back."""
        best = self._best
        if best is None or best.is_fist or self._is_left_over(best):
            return True
        if self._game.calling and pose.is_fist and best.is_clear and self._is_new(best):
            # In morra a beat has just one stroke, so none comes after the count.
            return False
        has_pumped = self._motion.strokes.has_pumped_since(best.showing.last_seen)
        if best.showing is pose.showing or has_pumped:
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
        return pose.showing.last_seen < min(self.window.closes, self._looked) - LAST_FRAME

    def _conclude(self, is_forced: bool = False) -> SettledSign | Reason:
        """`is_forced` if time has run out while the hand may still be changing."""
        best, was_late = self._best, self._late is not None
        if best and best.is_fist and is_forced and self._may_open and self._is_opening:
            return verdicts.TOO_LATE
        if best and best.has_only_closed and self._may_open and self._was_just_early:
            return verdicts.TOO_EARLY
        if best and was_late and self._was_fist and not best.is_settled:
            # The fingers passed through it on their way to the late sign.
            best = None
        if best and not best.is_fist and self._is_left_over(best) and self._is_withdrawn(best):
            best = None
        if best and best.is_fist and self._flash.seen and not was_late:
            return verdicts.TOO_BRIEF
        if best and not (was_late and (best.is_fist or self._is_left_over(best))):
            return verdicts.NOT_THROWN if best.showing.sign in FISTS and self._is_idle else best
        if was_late:
            return verdicts.TOO_LATE
        if self._early is not None:
            return verdicts.TOO_EARLY
        if self._watched < PHANTOM:
            return verdicts.NO_HAND
        landed = self._motion.strokes.landed if self._motion.strokes.last else -math.inf
        if landed >= self.window.opens:
            return verdicts.TOO_LATE
        return verdicts.unclear(self._game) if self._motion.sample else verdicts.NO_HAND


class BeatTrigger:
    """Runs a `BeatJudge` for each person, and gives the verdict once all have decided.

    Each person's window follows their `Rhythm`.
    """

    # The screen counts the beat itself.
    progress = 0.0

    def __init__(self, game: Game, tolerance: Tolerance, is_guess: bool = False) -> None:
        """`is_guess` for the hand that shows a guess in morra."""
        self._game = game
        self._tolerance = tolerance
        self._is_guess = is_guess
        self._rhythms: dict[int, Rhythm] = defaultdict(Rhythm)
        self._motions: list[Motion] = []
        # By seat. Empty between a verdict and the next `open`.
        self._judges: dict[int, BeatJudge] = {}
        # The last verdict's, which go on watching for a stone that opens after all.
        self._retired: dict[int, BeatJudge] = {}
        self._t = 0.0
        self._last_verdict = -math.inf

    @property
    def is_throwing(self) -> bool:
        return any(self._t >= judge.window.opens for judge in self._judges.values())

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        if len(self._motions) != len(seats):
            self._motions = [Motion() for _ in seats]
        self._t, self._judges = t, {}
        for seat, motion in zip(seats, self._motions, strict=True):
            motion.restart(t)
            rhythm = self._rhythms[seat]
            window = Window(due, period, rhythm.delay, self._tolerance.slack)
            judge = BeatJudge(self._game, window, motion, self._last_verdict, self._is_guess)
            judge.is_punctual = rhythm.is_punctual
            self._judges[seat] = judge

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        self._t = t
        # A frame after the deadline is not weighed, since a tick might have come before it.
        for judge in self._judges.values():
            if t > judge.deadline:
                judge.expire()
        verdict = self._finish()
        if sights is None:
            return verdict
        for motion, sight in zip(self._motions, sights, strict=False):
            motion.follow(t, sight)
        for judge in self._judges.values():
            judge.look(t)
        self._doubt_false_stones()
        return verdict or self._finish()

    def close(self, t: float) -> Verdict | None:
        for judge in self._judges.values():
            judge.cut_short(t)
        return self._finish()

    def _doubt_false_stones(self) -> None:
        """A player whose stone opens after it was called early is waited for again."""
        for seat, retired in list(self._retired.items()):
            if retired.has_opened_since:
                del self._retired[seat]
                self._rhythms[seat].doubt()
                if judge := self._judges.get(seat):
                    judge.is_punctual = False

    def _finish(self) -> Verdict | None:
        outcomes = [judge.outcome for judge in self._judges.values() if judge.outcome]
        if not outcomes or len(outcomes) < len(self._judges):
            return None
        judges, self._judges, self._retired = self._judges, {}, self._judges
        since = min(judge.window.opens for judge in judges.values()) - BLUR
        until = max(judge.window.closes for judge in judges.values()) + BLUR
        self._last_verdict = min(self._t, max(judge.deadline for judge in judges.values()))
        for seat, judge in judges.items():
            judge.report(self._rhythms[seat])
        lag = self._tolerance.lag
        verdict = verdicts.together(self._game, outcomes, self._motions, lag, since, until)
        return tuple(
            replace(it, timing=by.timing, is_still=by.is_still) if isinstance(it, Throw) else it
            for it, by in zip(verdict, judges.values(), strict=True)
        )
