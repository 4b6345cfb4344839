"""How often the triggers find the right throw, and how soon, on the landmarks of real hands."""

import argparse
import gzip
import json
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.throws.matches import Tally, Verdict, play, show
from handmorra.games import load_game
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand
from handmorra.throws.reader import Observation
from handmorra.tracking.ids import IdAssigner

# The hands in view at any time.
Scene = Callable[[float], Sequence[Hand]]
Table = dict[str, dict[str, Tally]]

# Seconds: the first beat at the usual tempo, and how far from it throws land.
DUE, OFFSETS = 3.0, (-0.3, 0.0, 0.3)
# Seconds that a count takes to open or close, and for which it is kept.
OPENING, KEPT = 0.15, (0.2, 0.35)


@dataclass
class Trace:
    labels: dict
    frames: list[tuple[Hand, ...]]

    @classmethod
    def load(cls, path: Path) -> "Trace":
        labels = json.loads((path.parent / "traces.json").read_text("utf-8"))[path.name]
        aspect = labels["size"][0] / labels["size"][1]
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows = [json.loads(line)["hands"] for line in lines]
        hands = [
            tuple(Hand.from_landmarks(it["image"], it["world"], 0.5, aspect) for it in row)
            for row in rows
        ]
        return cls(labels, hands)

    @property
    def sign(self) -> str:
        return self.labels["throws"][0]["gesture"]

    def at(self, t: float) -> tuple[Hand, ...]:
        index = round(t * self.labels["fps"])
        return self.frames[index] if 0 <= index < len(self.frames) else ()

    def landing(self, lands: float, slower: float = 1.0) -> Scene:
        """Its one throw, moved in time."""
        return lambda t: self.at((t - lands) / slower + self.labels["throws"][0]["t_s"])


def film(scene: Scene, until: float, fps: float = 30, phase: float = 0) -> Iterator[Observation]:
    ids = IdAssigner()
    for t in np.arange(phase / fps, until, 1 / fps).round(3).tolist():
        yield Observation(t, ids.assign(t, scene(t)))


def moved(scene: Scene, degrees: float = 0, scale: float = 1, across: float = 0) -> Scene:
    """Turned and shrunk about the picture's middle, and shifted by so many frame heights."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])

    def move(hand: Hand) -> Hand:
        middle = np.array([hand.aspect / 2, 0.5, 0])
        points = (hand.points - middle) @ turn * scale + middle + [across, 0, 0]
        image = points / [hand.aspect, 1, hand.aspect]
        return Hand.from_landmarks(image, hand.world @ turn, hand.right, hand.aspect)

    return lambda t: [move(hand) for hand in scene(t)]


def variants(trace: Trace) -> Iterator[tuple[str, Callable[[float], Scene], float, float]]:
    """A row's name, the scene for any time of landing, and the camera's rate and phase."""
    heights = [hands[0].centre[1] for hands in trace.frames if hands]
    yield "as filmed", trace.landing, 30, 0
    for degrees in (90, 180, 270):
        yield "turned", lambda lands, by=degrees: moved(trace.landing(lands), by), 30, 0
    yield "slowed 1.5 times", lambda lands: trace.landing(lands, 1.5), 30, 0
    for fps, phase in product((15, 10, 7), (0, 0.5)):
        yield f"{fps} fps", trace.landing, fps, phase
    for start in (1.0, 0.6, 0.2):

        def with_gap(lands: float, start: float = start) -> Scene:
            return lambda t: () if 0 <= t - lands + start < 0.4 else trace.landing(lands)(t)

        yield "a gap of 0.4 s", with_gap, 30, 0
    for share in (0.3, 0.7):

        def cropped(lands: float, share: float = share) -> Scene:
            edge = np.interp(share, (0, 1), np.percentile(heights, [5, 60]))
            return lambda t: [it for it in trace.landing(lands)(t) if it.centre[1] > edge]

        yield "upstrokes out of frame", cropped, 30, 0


def naive(seen: Sequence[Observation]) -> list[Verdict]:
    """The peer: whatever the first frame at the beat shows."""
    game, frame = load_game("well"), next(it for it in seen if it.t >= DUE)
    readings = map(Reader(game).read, frame.hands[:1])
    clear = (it.sign for it in readings if it.sign in game.signs and it.confidence >= CLEAR)
    return [Verdict(frame.t, tuple(clear))]


def real_throws(throws: Sequence[Trace]) -> Table:
    rows: Table = defaultdict(lambda: defaultdict(Tally))
    for trace, offset in product(throws, OFFSETS):
        for row, scene, fps, phase in variants(trace):
            seen = list(film(scene(DUE + offset), DUE + 1.6, fps, phase))
            verdicts = {"beat": play(seen), "naive": naive(seen)}
            if not offset:
                verdicts["pump"] = play(seen, trigger="pump")
            for name, total in product(verdicts, (row, f"all, {trace.sign}")):
                rows[total][name].add(verdicts[name], (trace.sign,), DUE + offset)
    return dict(sorted(rows.items(), key=lambda row: row[0].startswith("all")))


def two_people(throws: Sequence[Trace]) -> Table:
    rows: Table = defaultdict(lambda: defaultdict(Tally))
    for lag, is_relaxed in ((0.15, False), (0.45, False), (0.45, True)):
        for first, second in product(throws, throws):
            left = moved(first.landing(DUE), scale=0.5, across=0.45)
            right = moved(second.landing(DUE + lag), scale=0.5, across=-0.45)
            seen = list(film(lambda t, a=left, b=right: [*a(t), *b(t)], DUE + 1.6))
            for name in ("beat", "pump"):
                verdicts = play(seen, trigger=name, players=2, relaxed=is_relaxed)
                tally = rows[f"{lag} s apart{', relaxed' * is_relaxed}"][name]
                tally.add(verdicts, (first.sign, second.sign), DUE + lag)
    return rows


def openings(trace: Trace) -> dict[int, tuple[float, float]]:
    """For each count, when its index finger is a tenth and nine tenths of the way out."""
    spans, step = {}, 1 / trace.labels["fps"]
    for segment in (it for it in trace.labels["segments"] if it["fingers"]):
        times = segment["start_s"] + step * np.arange(-18, 10)
        reach = np.array([math.dist(*trace.at(t)[0].world[[0, 8]]) for t in times])
        share = (reach - reach[:4].mean()) / (reach[-4:].mean() - reach[:4].mean())
        end = np.argmax(share > 0.9)
        spans[segment["fingers"]] = times[np.flatnonzero(share[:end] < 0.1)[-1]], times[end]
    return spans


def counting(trace: Trace, throws: Sequence[tuple[int, float]], chance: random.Random) -> Scene:
    """Each (count, time at which it begins to open), from a still fist and back to it."""
    spans, times, sources = openings(trace), [], []
    for count, begins in throws:
        start, end = spans[count]
        kept = chance.uniform(*KEPT)
        times += np.cumsum([begins - 0.001, 0.001, OPENING, kept, OPENING]).tolist()
        sources += [sources[-1] if sources else start, start, end, end + kept, start]
        # It closes as it opened, backward.
        times.insert(-1, times[-2] + 0.001)
        sources.insert(-1, end)
    return lambda t: trace.at(float(np.interp(t, times, sources)))


def counts(trace: Trace, seed: int, beats: int = 40) -> Table:
    """Every other count is off the beat. The next shows whether it has spoilt anything."""
    rows: Table = defaultdict(lambda: defaultdict(Tally))
    for late, fps in product((-0.3, -0.1, 0.15, 0.3, 0.45, 0.55), (30, 15)):
        chance = random.Random(f"{seed} {late} {fps}")
        throws = [
            (chance.randint(1, 5), beat + (late if beat % 2 else 0.0))
            for beat in range(1, beats + 1)
        ]
        # A hand that has opened so late cannot close and open again within the half second.
        throws = [
            (count, max(begins, before + 2 * OPENING + KEPT[1] + 0.01))
            for (count, begins), (_, before) in zip(throws, [(0, 0.0), *throws], strict=False)
        ]
        scene = counting(trace, throws, chance)
        verdicts = play(film(scene, beats + 0.8, fps, chance.random()), "morra", tempo=60)
        for beat, ((count, begins), verdict) in enumerate(zip(throws, verdicts, strict=True), 1):
            column = "That count" if beat % 2 else "The next"
            rows[f"{late:+.2f} s"][column].add([verdict], (str(count),), begins + OPENING)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    throws = [Trace.load(path) for path in sorted(args.data.glob("traces/throw_*"))]
    print("Each cell: right / wrong of all tries (the rest are void), and the median delay.")
    show("Real throws", real_throws(throws))
    show("Two people", two_people(throws))
    show("Opens at", counts(Trace.load(args.data / "traces/fist_number_fist.jsonl.gz"), args.seed))


if __name__ == "__main__":
    main()
