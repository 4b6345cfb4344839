"""Driving a trigger as the referee does, and real traces to drive it with."""

import gzip
import json
import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from handmorra.hands.classify.reader import Reader
from handmorra.hands.hand import Hand
from handmorra.hands.identity import PlayingHands
from handmorra.reasons import worded
from handmorra.throws.trigger import Sight, Throw
from handmorra.tracking.ids import IdAssigner

REAL_THROWS = (
    "throw_a_paper",
    "throw_b_stone",
    "throw_c_paper_1",
    "throw_c_paper_2",
    "throw_c_stone",
)


@dataclass(frozen=True)
class Called:
    t: float
    verdict: tuple

    @property
    def words(self):
        """Each person's sign, or the reason for their miss up to its advice."""
        return tuple(
            one.sign if isinstance(one, Throw) else worded(one).split(":")[0]
            for one in self.verdict
        )


def referee(trigger, frames, due=3.0, period=3.0, people=1):
    """Every verdict on frames of (t, sights), where sights of None is a bare tick."""
    calls, t = [], 0.0
    trigger.open(t, range(people), due, period)
    for t, sights in frames:
        if verdict := trigger.step(t, sights):
            calls.append(Called(t, verdict))
            trigger.open(t, range(people), due + len(calls) * period, period)
    if verdict := trigger.close(t):
        calls.append(Called(t, verdict))
    return calls


def words(calls):
    """One person's signs and reasons."""
    return [call.words[0] for call in calls]


def watched(game, trigger, frames, people=1):
    """Frames of (t, hands) as frames of (t, sights). Lazy, since the trigger locks the hands."""
    playing, reader, ids = PlayingHands(people), Reader(game), IdAssigner()
    for t, hands in frames:
        chosen = playing.follow(t, ids.assign(t, hands), trigger.is_throwing)
        yield t, [hand and Sight(hand, reader.read(hand)) for hand in chosen]


@cache
def trace_labels(data, name):
    return json.loads((data / "traces/traces.json").read_text("utf-8"))[f"{name}.jsonl.gz"]


@cache
def trace(data, name):
    """A trace's frames of (t, hands)."""
    width, height = trace_labels(data, name)["size"]

    def hand(found):
        right = found["score"] if found["side"] == "Right" else 1 - found["score"]
        return Hand.from_landmarks(found["image"], found["world"], right, width / height)

    with gzip.open(data / f"traces/{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [(row["t"], tuple(map(hand, row["hands"]))) for row in map(json.loads, lines)]


def turned(frames, degrees, mirrored=False):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) * [-1 if mirrored else 1, 1, 1]

    def moved(hand):
        scale = np.array([hand.aspect, 1, hand.aspect])
        image = ((hand.image - [0.5, 0.5, 0]) * scale) @ turn / scale + [0.5, 0.5, 0]
        right = 1 - hand.right if mirrored else hand.right
        return Hand.from_landmarks(image, hand.world @ turn, right, hand.aspect)

    return [(t, tuple(map(moved, hands))) for t, hands in frames]


def retimed(frames, slower=1.0, later=0.0):
    return [(t * slower + later, hands) for t, hands in frames]


def resampled(frames, fps, phase=0.0):
    """The nearest frame to each tick of another camera."""
    times = np.array([t for t, _ in frames])
    ticks = np.arange(times[0] + phase / fps, times[-1], 1 / fps)
    return [(float(t), frames[np.abs(times - t).argmin()][1]) for t in ticks]


def blanked(frames, start, end):
    return [(t, () if start <= t < end else hands) for t, hands in frames]


def cropped(frames, share):
    """The hand leaves the picture for the upper `share` of the height that it covers."""
    heights = [hands[0].centre[1] for _, hands in frames if hands]
    top, bottom = np.percentile(heights, [5, 60])
    edge = top + share * (bottom - top)
    return [(t, tuple(hand for hand in hands if hand.centre[1] > edge)) for t, hands in frames]


def counted(data, counts, period, chance):
    """A throw of each count on its beat, cut from one real hand going fist, number, fist.

    Opening and closing keep their real speed. Only the waits in between are cut to fit.
    """
    frames = trace(data, "fist_number_fist")
    step = 1 / trace_labels(data, "fist_number_fist")["fps"]
    spans = _number_spans(frames, trace_labels(data, "fist_number_fist")["segments"], step)
    film = []
    for beat, count in enumerate(counts, 1):
        formed, dropped = spans[count or chance.randint(1, 5)]
        on_beat = round((beat * period + chance.uniform(-0.1, 0.1)) / step)
        kept = round(chance.uniform(0.2, 0.35) * period / step)
        before = on_beat - len(film)
        # The first number's fist is short, so its earliest frames are played back and forth.
        indexes = [abs(index) for index in range(formed - before, formed + kept)]
        indexes += range(dropped, dropped + round(0.25 * period / step))
        if count == 0:
            indexes = range(dropped + 24, dropped + 24 + len(indexes))
        film += [frames[index][1] for index in indexes]
    return [(index * step, hands) for index, hands in enumerate(film)]


def _number_spans(frames, segments, step):
    """For each number, the frames at which its index finger is first and last nearly straight."""
    reach = [np.linalg.norm(hands[0].world[8] - hands[0].world[0]) for _, hands in frames]
    spans = {}
    for segment in (segment for segment in segments if segment["fingers"]):
        start, end = round(segment["start_s"] / step), round(segment["end_s"] / step)
        least = 0.9 * np.median(reach[start:end])
        out = [index for index in range(start - 15, end + 15) if reach[index] > least]
        spans[segment["fingers"]] = out[0], out[-1]
    return spans


def placed(frames, x, aspect=16 / 9, scale=0.6):
    """The hands made smaller and moved, so that their usual place is at `x` of a wider frame."""
    middle = np.median([hand.centre[0] for _, hands in frames for hand in hands])

    def moved(hand):
        points = (hand.points - [middle, 0.5, 0]) * scale + [x * aspect, 0.5, 0]
        return Hand.from_landmarks(points / [aspect, 1, aspect], hand.world, hand.right, aspect)

    return [(t, tuple(map(moved, hands))) for t, hands in frames]
