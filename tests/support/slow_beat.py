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


def throw_in_lesson(window, fingers, guess=None):
    """Open a fist just after each beat, until the morra lesson explains something."""
    rounds, beat = window.screen, 0.0
    for _ in range(800):
        if window.screen is not rounds:
            window.hand_source.signs = None
            return
        due, now = rounds.session.match.due, rounds.session.now
        beat = due if due and now > beat + 0.45 else beat
        sign = fingers if beat <= now < beat + 0.45 else "0"
        window.hand_source.signs = (guess, sign) if guess else sign
        window.frames(1, 0.05)
    raise AssertionError(f"stuck at {window.words}")
