"""Whole matches, in which the picture's motion and the frame rate bear on the verdict."""

import math
from dataclasses import replace
from functools import cache

import pytest

from handmorra.live.equipment import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.reasons import Cause, worded
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun
from handmorra.referee.events import Round, Void
from handmorra.throws.reader import Match, Observation
from handmorra.tracking.movements import MovementFinder
from tests.support.hands import posed
from tests.support.matches import feed, frames, only, setup_for, thrown
from tests.support.room import exposed, room

FPS, PACE, LANDS = 10, 0.6, 3.0


def height(t, pumps=3):
    """Of a fist that pumps from above, and stays down."""
    t = min(max(t, LANDS - (pumps - 0.5) * PACE), LANDS)
    return 0.5 + 0.25 * math.cos(2 * math.pi * (t - LANDS) / PACE)


@cache
def movements(pumps):
    finder = MovementFinder()
    times = [frame / FPS for frame in range(5 * FPS)]
    pictures = (exposed(lambda t: room((0.4, height(t, pumps))), t, 1 / FPS) for t in times)
    return {t: finder.find(pixels, t) for t, pixels in zip(times, pictures, strict=True)}


def blurred(sign, pumps=3):
    """A pump whose hand is found only once it has landed."""
    hands = (replace(posed(sign, at=(0.4, height(LANDS))), id=0),) if sign else ()
    return [
        Observation(t, hands if t >= LANDS else (), light=0.5, movements=moved)
        for t, moved in movements(pumps).items()
    ]


def play(seen, **changes):
    match = Match(setup_for(tempo=20, **changes))
    return match.start() + feed(match, seen)


def causes(events):
    return [void.reason.cause for void in only(Void, events)]


@pytest.mark.parametrize("trigger", ["beat", "pump"])
@pytest.mark.parametrize("sign", ["stone", "paper"])
def test_a_pump_that_is_all_blur_is_followed_by_its_arm(sign, trigger):
    events = play(blurred(sign), trigger=trigger)
    assert (thrown(events), causes(events)) == ([sign], [])


def test_one_blurred_stroke_is_no_pump():
    assert only(Round | Void, play(blurred("stone", pumps=1), trigger="pump")) == []


def test_a_pump_whose_hand_is_never_found_says_so():
    assert causes(play(blurred(None), trigger="pump")) == [Cause.NO_HAND]


def test_a_rerun_needs_no_picture_and_keeps_relaxed_timing(tmp_path):
    path = tmp_path / "match.jsonl.gz"
    session = Session(Plan(setup=setup_for(trigger="pump", relaxed=True), record=path), print)
    session.start()
    for seen in blurred("stone"):
        session.frame(TrackedFrame(seen.t, seen.hands, seen.light, seen.movements))
    session.close()
    recording = read_recording(path)
    assert recording.setup.relaxed
    assert check(recording) == []
    assert thrown(recording.events) == thrown(list(rerun(recording))) == ["stone"]


@pytest.mark.parametrize("trigger", ["beat", "pump"])
def test_landmarks_that_shake_in_a_still_picture_throw_nothing(trigger):
    def shaken(t, movements):
        fist = replace(posed("stone", at=(0.5, 0.35 + 0.3 * height(t))), id=0)
        return Observation(t, (fist,), movements=movements)

    times = [frame / FPS for frame in range(5 * FPS)]
    assert thrown(play([shaken(t, None) for t in times], trigger=trigger)) == ["stone"]
    assert thrown(play([shaken(t, ()) for t in times], trigger=trigger)) == []


def test_a_picture_on_the_wall_does_not_stand_in_for_the_player():
    poster = replace(posed("paper", at=(0.85, 0.25)), id=1)
    seen = [replace(it, hands=(*it.hands, poster)) for it in blurred("stone")]
    seen += [Observation(n / FPS, (poster,), movements=()) for n in range(5 * FPS, 13 * FPS)]
    events = play(seen)
    assert (thrown(events), causes(events)) == (["stone"], [Cause.NO_HAND] * 3)


def friends(lag):
    """Two fists, which open so far apart."""
    first, second = 2.9, 2.9 + lag
    waiting = frames(("stone", "stone"), 0, first) + frames(("paper", "stone"), first, second)
    return waiting + frames(("paper", "well"), second, 5)


def test_relaxed_timing_lets_friends_be_half_a_second_apart():
    assert causes(play(friends(0.5), players=2, computers=0)) == [Cause.BEHIND_RIVAL]
    assert thrown(play(friends(0.5), players=2, computers=0, relaxed=True), 1) == ["well"]


def test_slow_tracking_takes_the_blame_for_bad_timing_but_not_for_an_empty_picture():
    (void,) = only(Void, play(friends(0.6)[::4], players=2, computers=0))
    assert void.reason.cause is Cause.SLOW_TRACKING
    assert "light" in worded(void.reason) and "computer" in worded(void.reason)
    assert causes(play(frames(None, 0, 5)[::4])) == [Cause.NO_HAND]
