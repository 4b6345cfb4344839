"""The `beat` trigger: the sign that settles around the beat."""

import math
from collections.abc import Sequence

from handmorra.games.game import Game
from handmorra.throws import verdicts
from handmorra.throws.motion import Motion, SettledSign
from handmorra.throws.trigger import Miss, Sight, Verdict
from handmorra.throws.window import BLUR, BeatJudge, Window


class BeatTrigger:
    """Runs a `BeatJudge` for each person, and gives the verdict once all have decided."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._motions: list[Motion] = []
        # Empty between a verdict and the next `open`.
        self._judges: list[BeatJudge] = []
        self._window = Window(0.0, 0.0)
        self._t = self._opened = 0.0
        self._last_verdict = -math.inf

    @property
    def is_throwing(self) -> bool:
        return bool(self._judges) and self._t >= self._window.opens

    @property
    def progress(self) -> float:
        wait = self._window.due - self._opened
        if not self._judges:
            return 0.0
        return min((self._t - self._opened) / wait, 1.0) if wait > 0 else 1.0

    def open(self, t: float, people: int, due: float, period: float) -> None:
        if len(self._motions) != people:
            self._motions = [Motion() for _ in range(people)]
        self._t = self._opened = t
        self._window = Window(due, period)
        for motion in self._motions:
            motion.restart(t)
        self._judges = [
            BeatJudge(self._game, self._window, m, self._last_verdict) for m in self._motions
        ]

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        self._t = t
        # A frame after the deadline is not weighed, since a tick might have come before it.
        is_expired = bool(self._judges) and t > self._window.deadline
        verdict = self._finish([judge.expire() for judge in self._judges]) if is_expired else None
        if sights is None:
            return verdict
        for motion, sight in zip(self._motions, sights, strict=False):
            motion.follow(t, sight)
        for judge in self._judges:
            judge.look(t)
        return verdict or self._finish([judge.outcome for judge in self._judges])

    def close(self, t: float) -> Verdict | None:
        if t < self._window.opens:
            return None
        return self._finish([judge.cut_short(t) for judge in self._judges])

    def _finish(self, outcomes: Sequence[SettledSign | Miss | None]) -> Verdict | None:
        known = [outcome for outcome in outcomes if outcome]
        if not known or len(known) < len(outcomes):
            return None
        self._judges = []
        self._last_verdict = min(self._t, self._window.deadline)
        return verdicts.together(self._game, known, since=self._window.opens - BLUR)
