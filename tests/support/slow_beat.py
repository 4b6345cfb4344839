"""Scripted hands that throw to the slow count of practice and teaching."""

from dataclasses import replace
from functools import cache

from tests.support.hands import posed
from tests.support.matches import PLACES


@cache
def _hands(signs, is_raised, turn):
    y = 0.35 if is_raised else 0.55
    return tuple(
        replace(posed(sign, at=(x, y), yaw=20 * (turn - 1), seed=turn), id=n)
        for n, (sign, x) in enumerate(zip(signs, PLACES[len(signs)], strict=True))
    )


def throw_to_the_count(window, *signs, late=0.1, seconds=30, step=0.1):
    """One sign for each person, until the screen changes or for so many seconds.

    A raised fist comes down and opens `late` after each beat.
    """
    screen = window.screen
    for _ in range(round(seconds / step)):
        if window.app.screens[-1:] != [screen]:
            break
        t = window.t + step
        beat = screen.beat.nearest(t)
        is_shown = late <= t - beat
        shown = signs if is_shown else ("stone",) * len(signs)
        window.hand_source.hands = _hands(shown, not is_shown, int(beat) % 3)
        window.frames(1, step)
    window.hand_source.hands = None
