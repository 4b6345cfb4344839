"""What a profile keeps of a match on the beat: the player's delay, and their best tempo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from handmorra.errors import HandmorraError
from handmorra.referee.setup import MAX_DELAY
from handmorra.referee.state import MatchState
from handmorra.storage.profiles import Profile, update_profile

# Timed throws, so that their median says something. Only the latest are taken, as a delay drifts.
FEWEST_TIMED, MOST_TIMED = 5, 20
# Seconds by which one match can move a delay, since it may have been a guest who played.
LARGEST_STEP = 0.3


def keep_timing(
    match: MatchState, profiles: Sequence[Profile], warn: Callable[[str], None]
) -> None:
    """`profiles` is by seat. A video passes through no camera or speaker, and teaches nothing."""
    if not (match.setup.live and match.setup.is_on_beat and match.rounds):
        return
    for seat, profile in enumerate(profiles):
        change = partial(_after, match, seat)
        if change(profile) != profile:
            try:
                update_profile(profile.name, change, warn)
            except HandmorraError as error:
                warn(str(error))


def _after(match: MatchState, seat: int, profile: Profile) -> Profile:
    setup = match.setup
    timings = [
        timing
        for played in match.rounds
        for thrower, timing in zip(played.seats, played.timing, strict=True)
        if thrower == seat and timing is not None
    ]
    if len(timings) >= FEWEST_TIMED:
        delay = setup.delay + _within(median(timings[-MOST_TIMED:]), LARGEST_STEP)
        profile = replace(profile, delay=round(_within(delay, MAX_DELAY), 3))
    reached = match.tempo_reached if setup.endurance else None
    if reached and reached > profile.best_tempos.get(setup.game.key, 0.0):
        profile = replace(profile, best_tempos={**profile.best_tempos, setup.game.key: reached})
    return profile


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
