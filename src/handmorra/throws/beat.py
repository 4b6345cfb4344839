"""The `beat` trigger: the sign that settles around the beat."""

import math
from collections.abc import Sequence

from handmorra.games.game import Game
from handmorra.throws import verdicts
from handmorra.throws.motion import Motion, SettledSign
from handmorra.throws.trigger import Miss, Sight, Verdict
from handmorra.throws.window import BLUR, BeatJudge, Window


class Beat:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._motions: list[Motion] = []
        # Empty between a verdict and the next `open`.
        self._tries: list[BeatJudge] = []
        self._window = Window(0.0, 0.0)
        self._t = self._opened = 0.0
        self._last_verdict = -math.inf

    @property
    def is_throwing(self) -> bool:
        return bool(self._tries) and self._t >= self._window.opens

    @property
    def progress(self) -> float:
        wait = self._window.due - self._opened
        if not self._tries:
            return 0.0
        return min((self._t - self._opened) / wait, 1.0) if wait > 0 else 1.0

    def open(self, t: float, people: int, due: float, period: float) -> None:
        if len(self._motions) != people:
            self._motions = [Motion() for _ in range(people)]
        self._t = self._opened = t
        self._window = Window(due, period)
        for motion in self._motions:
            motion.restart(t)
        self._tries = [
            BeatJudge(self._game, self._window, m, self._last_verdict) for m in self._motions
        ]

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        self._t = t
        # A frame after the deadline is not weighed, since a tick might have come before it.
        is_expired = bool(self._tries) and t > self._window.deadline
        verdict = self._finish([one.expire() for one in self._tries]) if is_expired else None
        if sights is None:
            return verdict
        for motion, sight in zip(self._motions, sights, strict=False):
            motion.follow(t, sight)
        for one in self._tries:
            one.look(t)
        return verdict or self._finish([one.outcome for one in self._tries])

    def close(self, t: float) -> Verdict | None:
        if t < self._window.opens:
            return None
        return self._finish([one.cut_short(t) for one in self._tries])

    def _finish(self, outcomes: Sequence[SettledSign | Miss | None]) -> Verdict | None:
        known = [outcome for outcome in outcomes if outcome]
        if not known or len(known) < len(outcomes):
            return None
        self._tries = []
        self._last_verdict = min(self._t, self._window.deadline)
        return verdicts.together(self._game, known, since=self._window.opens - BLUR)
