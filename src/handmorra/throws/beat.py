"""The `beat` trigger: the sign that settles around the beat."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from handmorra.games.game import Game
from handmorra.reasons import Reason
from handmorra.throws import verdicts
from handmorra.throws.judge import BeatJudge
from handmorra.throws.motion import Motion, SettledSign
from handmorra.throws.trigger import Sight, Throw, Verdict
from handmorra.throws.window import BLUR, Rhythm, Tolerance, Window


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
        outcomes: list[SettledSign | Reason] = [
            j.outcome for j in self._judges.values() if j.outcome
        ]
        if not outcomes or len(outcomes) < len(self._judges):
            return None
        judges, self._judges, self._retired = self._judges, {}, self._judges
        windows = [judge.window for judge in judges.values()]
        self._last_verdict = min(self._t, max(judge.deadline for judge in judges.values()))
        for seat, judge in judges.items():
            judge.report(self._rhythms[seat])
        verdict = verdicts.together(
            self._game,
            outcomes,
            self._motions,
            self._tolerance.lag,
            since=min(window.opens for window in windows) - BLUR,
            until=max(window.closes for window in windows) + BLUR,
        )
        return tuple(
            replace(one, timing=judge.timing, is_still=judge.is_still)
            if isinstance(one, Throw)
            else one
            for one, judge in zip(verdict, judges.values(), strict=True)
        )
