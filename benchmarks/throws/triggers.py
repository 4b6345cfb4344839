"""How often the triggers find the right throw, and how soon."""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from handmorra.games import load_game
from handmorra.games.game import Game
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.reasons import Cause, Reason
from handmorra.throws import make_trigger
from handmorra.throws.trigger import Miss, Sight, Throw, Trigger, Verdict
from handmorra.tracking.ids import IdAssigner
from tests.support import arm, throwing

Frames = Sequence[tuple[float, tuple[Hand, ...]]]

WELL, MORRA = load_game("well"), load_game("morra")
TRIGGERS = ("beat", "pump", "naive")
# Seconds from the beat at which throws land.
OFFSETS = (-0.3, -0.15, 0.0, 0.15, 0.3)
# Seconds. Late enough for three of the slowest pumps to come before it.
DUE = 5.0


class Naive:
    """The peer: whatever the first frame at the beat shows."""

    is_throwing = False
    progress = 0.0

    def __init__(self, game: Game) -> None:
        self._game = game
        self._due = 0.0

    def open(self, t: float, seats: Sequence[int], due: float, period: float) -> None:
        self._due = due

    def step(self, t: float, sights: Sequence[Sight | None] | None) -> Verdict | None:
        if sights is None or t < self._due:
            return None
        reading = sights[0].reading if sights[0] else None
        if reading and reading.sign in self._game.signs and reading.confidence >= CLEAR:
            return (Throw(reading.sign, t, reading.confidence),)
        return (Miss(Reason(Cause.UNCLEAR_SHAPE)),)

    def close(self, t: float) -> Verdict | None:
        return None


@dataclass
class Tally:
    tries: int = 0
    wrong: int = 0
    # Of the right throws: seconds from forming to the verdict.
    delays: list[float] = field(default_factory=list)

    def add(self, calls: Sequence[throwing.Called], sign: str, formed: float) -> None:
        """Right is one throw, of this sign. Any other throw is wrong, and none is a void."""
        throws = [call for call in calls if isinstance(call.verdict[0], Throw)]
        self.tries += 1
        if throwing.words(throws) == [sign]:
            self.delays.append(throws[0].t - formed)
        elif throws:
            self.wrong += 1

    def __str__(self) -> str:
        delay = f"{statistics.median(self.delays):.2f} s" if self.delays else "none"
        return f"{len(self.delays)} / {self.wrong} of {self.tries}, {delay}"


def trigger_called(name: str, game: Game) -> Trigger:
    return Naive(game) if name == "naive" else make_trigger(name, game)


def offsets_for(name: str) -> Sequence[float]:
    return (0.0,) if name == "pump" else OFFSETS


def variants(frames: Frames, formed: float) -> Iterator[tuple[str, Frames, float]]:
    """A real throw as filmed and as it might have been, each with the time at which it forms."""
    yield "as filmed", frames, formed
    for degrees in range(0, 360, 45):
        yield "turned, mirrored", throwing.turned(frames, degrees, mirrored=True), formed
        if degrees:
            yield "turned, mirrored", throwing.turned(frames, degrees), formed
    for slower in (1.25, 1.5, 2.0):
        yield "slowed up to 2 times", throwing.retimed(frames, slower), formed * slower
    for fps in (60, 15, 10, 7):
        for phase in (0.0, 0.25, 0.5, 0.75):
            yield f"{fps} fps", throwing.resampled(frames, fps, phase), formed
    for before in (1.0, 0.8, 0.6, 0.4, 0.2):
        start = formed - before
        yield "a gap of 0.4 s", throwing.blanked(frames, start, start + 0.4), formed
    for share in (0.3, 0.5, 0.7):
        yield "upstrokes out of frame", throwing.cropped(frames, share), formed


def real_throws(data: Path) -> dict[str, dict[str, Tally]]:
    rows: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for name in throwing.REAL_THROWS:
        (label,) = throwing.trace_labels(data, name)["throws"]
        for row, frames, formed in variants(throwing.trace(data, name), label["t_s"]):
            for kind in TRIGGERS:
                for offset in offsets_for(kind):
                    trigger = trigger_called(kind, WELL)
                    seen = throwing.watched(WELL, trigger, frames)
                    calls = throwing.referee(trigger, seen, formed - offset, DUE)
                    for total in (row, "all", f"all, {label['gesture']}"):
                        rows[total][kind].add(calls, label["gesture"], formed)
    return dict(sorted(rows.items(), key=lambda row: row[0].startswith("all")))


def gap_of(chance: random.Random) -> tuple[float, float]:
    start = DUE - chance.uniform(0.2, 1.0)
    return start, start + 0.4


LENSES: dict[str, Callable[[random.Random, arm.Style], arm.Lens]] = {
    "15 to 60 fps": lambda c, _: arm.Lens.drawn(c, fps=c.choice([15, 24, 30, 60])),
    "7 to 10 fps": lambda c, _: arm.Lens.drawn(c, fps=c.choice([7, 10])),
    "a gap of 0.4 s": lambda c, _: arm.Lens.drawn(c, gap=gap_of(c)),
    "upstrokes out of frame": lambda c, style: arm.Lens.drawn(
        c, ceiling=style.height * c.uniform(0.35, 0.7)
    ),
    "toward the camera": lambda c, _: arm.Lens.drawn(c, is_head_on=True),
}


def simulated_throws(count: int, seed: int) -> dict[str, dict[str, Tally]]:
    rows: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for row, draw_lens in LENSES.items():
        for index in range(count):
            chance = random.Random(f"{seed} {row} {index}")
            sign, style = chance.choice(WELL.signs), arm.Style.drawn(chance)
            lens = draw_lens(chance, style)
            if lens.is_head_on:
                style = replace(style, height=chance.uniform(2.5, 4.0))
            script = arm.pumped(sign, DUE, style)
            frames = arm.film(WELL, script, until=DUE + 2, lens=lens, seed=index)
            due = DUE + chance.uniform(-0.3, 0.3)
            for kind in TRIGGERS:
                calls = throwing.referee(trigger_called(kind, WELL), frames, due, DUE)
                rows[row][kind].add(calls, sign, DUE)
    return rows


def morra_throws(data: Path, seed: int) -> dict[str, dict[str, Tally]]:
    rows: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for tempo in (60, 85, 100):
        chance, period = random.Random(seed + tempo), 60 / tempo
        counts = [chance.randint(0, 5) for _ in range(100)]
        frames = throwing.counted(data, counts, period, chance)
        for fps in (30, 15):
            film = throwing.resampled(frames, fps)
            for kind in ("beat", "naive"):
                trigger = trigger_called(kind, MORRA)
                seen = throwing.watched(MORRA, trigger, film)
                calls = throwing.referee(trigger, seen, period, period)
                for beat, count in enumerate(counts, 1):
                    own = calls[beat - 1 : beat if beat < len(counts) else None]
                    rows[f"{tempo} a minute, {fps} fps"][kind].add(own, str(count), beat * period)
    return rows


def frame_costs(data: Path) -> dict[str, float]:
    """Milliseconds of CPU a frame."""
    frames = throwing.trace(data, "fist_number_fist")
    reader, playing = Reader(MORRA), PlayingHands(1)
    ids = IdAssigner()
    sights = [(t, [Sight(hands[0], reader.read(hands[0]))]) for t, hands in frames]

    def cost(work: Callable[[], Iterable[object]]) -> float:
        start = time.process_time()
        list(work())
        return 1000 * (time.process_time() - start) / len(frames)

    return {
        "the reader": cost(lambda: (reader.read(hands[0]) for _, hands in frames)),
        "the playing hand": cost(
            lambda: (playing.follow(t, ids.assign(t, hands), False) for t, hands in frames)
        ),
        "beat": cost(lambda: throwing.referee(make_trigger("beat", MORRA), sights, 1.0, 1.0)),
        "hold": cost(lambda: throwing.referee(make_trigger("hold", MORRA), sights)),
        "pump": cost(lambda: throwing.referee(make_trigger("pump", MORRA), sights)),
    }


def show(title: str, rows: dict[str, dict[str, Tally]]) -> None:
    kinds = list(next(iter(rows.values())))
    print(f"\n| {title} | {' | '.join(kinds)} |\n{'|---' * (len(kinds) + 1)}|")
    for row, tallies in rows.items():
        print(f"| {row} | {' | '.join(map(str, tallies.values()))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--throws", type=int, default=200, help="simulated throws a row")
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    print("Each cell: right / wrong of all tries (the rest are void), and the median delay.")
    show("Simulated throws", simulated_throws(args.throws, args.seed))
    if not args.data.is_dir():
        print(f"\nThere is no {args.data}, so real motion was not measured.")
        return
    show("Real throws", real_throws(args.data))
    show("Morra", morra_throws(args.data, args.seed))
    costs = frame_costs(args.data)
    print()
    for name, cost in costs.items():
        print(f"{name}: {cost:.3f} ms a frame, {cost / costs['the reader']:.2f} of the reader's")


if __name__ == "__main__":
    main()
