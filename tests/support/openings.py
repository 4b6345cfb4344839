"""Matches in which a real still fist opens, sped up, at chosen times around the beat."""

from functools import cache

import numpy as np

from handmorra.referee.events import Round, Void
from handmorra.referee.inputs import Stop
from handmorra.throws.reader import Match, Observation
from handmorra.tracking.ids import IdAssigner
from tests.support.throwing import trace, trace_labels

TRACE, TRACE_FPS = "fist_number_fist", 30
# Seconds that an opening is sped up to, and that its sign is then kept, at most.
OPENING, KEPT = 0.15, 0.8
SHAPES = {2: "scissors", 5: "paper"}


@cache
def _openings(data):
    """For each count, the frames at which its fingers are a tenth and nine tenths of the way."""
    frames = trace(data, TRACE)
    reach = np.array([np.linalg.norm(h[0].world[8] - h[0].world[0]) for _, h in frames])
    spans = {}
    for segment in trace_labels(data, TRACE)["segments"]:
        if segment["fingers"]:
            shown = round(segment["start_s"] * TRACE_FPS)
            near = reach[shown - 18 : shown + 10]
            share = (near - near[:4].mean()) / (near[-4:].mean() - near[:4].mean())
            end = int(np.argmax(share > 0.9))
            start = int(np.flatnonzero(share[:end] < 0.1)[-1])
            spans[segment["fingers"]] = shown - 18 + start, shown - 18 + end
    return spans


def _frame_of(span, since, kept):
    """The trace's frame, `since` seconds after the sign has formed. None is a fist all along."""
    start, end = span
    if since is None or since < -OPENING or since > kept + OPENING:
        return None
    if since > kept:
        since = kept - since
    return end + (since * TRACE_FPS if since >= 0 else since / OPENING * (end - start))


def played(data, setup, throws, fps, phase=0.0):
    """The round or void of each (count, seconds late that it has formed, or None for a fist)."""
    frames, period = trace(data, TRACE), 60 / setup.tempo
    match, ids = Match(setup), IdAssigner()
    events = match.start()
    for t in np.arange(phase / fps, (len(throws) + 0.6) * period, 1 / fps).round(4).tolist():
        beat = min(max(int(t / period + 0.35), 1), len(throws))
        count, late = throws[beat - 1]
        span = _openings(data)[count]
        since = None if late is None else t - beat * period - late
        index = _frame_of(span, since, min(KEPT, period / 4))
        if index is None:
            # The fist just before this opening, played back and forth.
            index = span[0] - abs(round(t * TRACE_FPS) % 12 - 6)
        events += match.step(Observation(t, ids.assign(t, frames[round(index)][1])))
    events += match.step(Observation(match.t, inputs=(Stop(),)))
    return [event for event in events if isinstance(event, Round | Void)]
