"""Matches played from posed hands, with no tracker."""

from dataclasses import replace
from functools import cache

from handmorra.games import load_game
from handmorra.hands.classify.fit import HandFit
from handmorra.live.equipment import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.referee.events import Round
from handmorra.referee.setup import Setup
from handmorra.throws.reader import Observation
from tests.support.hands import posed

FPS = 20
# Where people stand in the raw frame. The screen mirrors it, so the left seat is at the right.
PLACES = {1: (0.5,), 2: (0.75, 0.25)}


def setup_for(game="well", **changes):
    return Setup(game=load_game(game), **{"points": 5, "tempo": 60, "seed": 1, **changes})


@cache
def hands_showing(signs, lift=0.0):
    """One sign, or a (left, right) pair. None is no hand. A 0 is raised by `lift` heights."""
    signs = signs if isinstance(signs, tuple) else (signs,)
    places = PLACES[len(signs)]
    shown = enumerate(zip(signs, places, strict=True))
    return tuple(
        replace(posed(sign, at=(x, 0.5 - lift * (sign == "0"))), id=n)
        for n, (sign, x) in shown
        if sign
    )


def frames(signs, start, end):
    steps = range(round(start * FPS), round(end * FPS))
    return [Observation(step / FPS, hands_showing(signs), light=0.5) for step in steps]


def on_the_beat(*throws, first=1):
    """At 60 a minute, each throw is held from half a second before its beat to as long after.

    A 0 also comes down onto its beat.
    """
    return [
        replace(frame, hands=hands_showing(signs, round(min(max(beat - frame.t, 0), 0.2) * 2, 1)))
        for beat, signs in enumerate(throws, first)
        for frame in frames(signs, beat - 0.5, beat + 0.5)
    ]


def feed(match, observations):
    return [event for observation in observations for event in match.step(observation)]


def send(match, *inputs):
    return match.step(Observation(match.t, inputs=inputs))


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def thrown(events, side=0):
    return [played.moves[side] for played in only(Round, events)]


def record(path, script, setup=None, **plan):
    """Play a script of frames, inputs and new fits to its end. Returns the events."""
    live = Session(Plan(setup=setup or setup_for(), record=path, **plan), warn=print)
    events = live.start()
    for step in script:
        if isinstance(step, HandFit):
            live.teach(0, step)
        elif isinstance(step, Observation):
            events += live.frame(TrackedFrame(step.t, step.hands, step.light))
        else:
            events += live.tick(live.match.t, step)
    return events + live.close()
