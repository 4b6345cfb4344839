"""Morra with calls by hand: one hand throws, and the other shows the guess."""

from collections.abc import Sequence

from handmorra.games import Game
from handmorra.hands.reading import NONE
from handmorra.throws import verdicts
from handmorra.throws.motion import Motion
from handmorra.throws.trigger import Miss, Sight, Throw, Trigger, Verdict

# Seconds after a throw that has no beat, in which the guess may still settle.
GUESS_WAIT = 0.4


class TwoHandedTrigger:
    """Takes the throwing and the calling hand's sights, and gives a verdict on each, in that order.

    On the beat, the `calling` hand has a trigger of its own, so a guess may be held up or thrown.
    Without one, the guess is what that hand shows once the other has thrown.
    """

    def __init__(self, game: Game, throwing: Trigger, calling: Trigger | None) -> None:
        self._game = game
        self._throwing, self._calling = throwing, calling
        self._motion = Motion()
        self._throw: Verdict | None = None
        self._guess: Verdict | None = None
        self._thrown_at = 0.0

    @property
    def is_throwing(self) -> bool:
        return self._throwing.is_throwing

    @property
    def progress(self) -> float:
        return self._throwing.progress

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        self._throw = self._guess = None
        self._throwing.open(t, seats, due, period)
        if self._calling:
            self._calling.open(t, seats, due, period)

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        if verdict := self._throwing.step(t, sights and sights[:1]):
            self._throw, self._thrown_at = verdict, t
        if self._calling:
            self._guess = self._calling.step(t, sights and sights[1:]) or self._guess
        elif sights:
            self._motion.follow(t, sights[1])
            self._guess = self._held_guess(is_last=t >= self._thrown_at + GUESS_WAIT)
        return self._finish()

    def close(self, t: float) -> Verdict | None:
        self._throw = self._throw or self._throwing.close(t)
        if self._calling:
            self._guess = self._guess or self._calling.close(t)
        else:
            self._guess = self._held_guess(is_last=True)
        return self._finish()

    def _held_guess(self, is_last: bool) -> tuple[Throw | Miss] | None:
        pose = self._motion.pose()
        if pose and pose.is_clear and (pose.is_settled or is_last):
            return (pose.throw,)
        if not is_last:
            return None
        if self._motion.sample is None:
            return (verdicts.NO_HAND,)
        is_illegal = pose is not None and pose.showing.sign == NONE
        return (verdicts.unclear(self._game, pose.fingers if pose and is_illegal else None),)

    def _finish(self) -> Verdict | None:
        if not (self._throw and self._guess):
            return None
        verdict, self._throw, self._guess = self._throw + self._guess, None, None
        return verdict
