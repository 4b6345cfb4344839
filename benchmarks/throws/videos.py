"""Throws from pixels: a resting fist, and any video of throws as a slower camera would see it."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from benchmarks.throws.matches import Tally, play, show
from handmorra.devices.frame import Pixels
from handmorra.throws.reader import Observation
from handmorra.tracking.tracker import Tracker

# The clip and the second at which a fist is held.
FIST = "clips/poses_dex.mp4", 8.7
# Grey levels of sensor noise, and the tremble's standard deviation in frame heights.
NOISE, TREMBLE = 6, 0.005
# Seconds between a video's throws: those of the usual tempo.
PERIOD = 3.0


def tracked(pictures: Iterable[Pixels], fps: float, first: float = 0.0) -> list[Observation]:
    seen = []
    with Tracker() as tracker:
        for index, pixels in enumerate(pictures):
            t = round(first + index / fps, 3)
            seen.append(Observation(t, tracker.track(pixels, t), movements=tracker.movements))
    return seen


def resting(data: Path, frames: int) -> Iterator[Pixels]:
    capture, chance = cv2.VideoCapture(str(data / FIST[0])), np.random.default_rng(1)
    capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * FIST[1])
    fist = capture.read()[1]
    for _ in range(frames):
        shift = np.column_stack([np.eye(2), chance.normal(0, TREMBLE * len(fist), 2)])
        shaken = cv2.warpAffine(fist, shift, fist.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        noise = NOISE * chance.standard_normal(fist.shape, np.float32)
        yield (shaken + noise).clip(0, 255).astype(np.uint8)


def exposed(path: Path, frames: int, skipped: int, left: int) -> Iterator[Pixels]:
    """The mean of each few frames, as a longer exposure would give it."""
    capture = cv2.VideoCapture(str(path))
    pictures = (capture.read()[1] for _ in range(int(capture.get(cv2.CAP_PROP_FRAME_COUNT))))
    pictures = (it[:, left:] for it in islice(pictures, skipped, None) if it is not None)
    for some in zip(*[pictures] * frames, strict=False):
        yield np.mean(some, axis=0).astype(np.uint8)


def slow_cameras(path: Path, signs: list[str], left: int) -> dict[str, dict[str, Tally]]:
    rows: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    fps = cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FPS)
    for frames, skipped in ((1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2)):
        first = (skipped + (frames - 1) / 2) / fps
        seen = tracked(exposed(path, frames, skipped, left), fps / frames, first)
        for name in ("beat", "pump"):
            verdicts = play(seen, trigger=name)
            for beat, sign in enumerate(signs, 1):
                own = [it for it in verdicts if round(it.t / PERIOD) == beat]
                rows[f"{fps / frames:.0f} fps"][name].add(own, (sign,), beat * PERIOD)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--video", type=Path, help="throws that land every 3 s, from 3 s on")
    parser.add_argument("--signs", default="paper,stone,paper,stone,paper", help="the video's")
    parser.add_argument("--left", type=int, default=0, help="pixels to cut off the video's left")
    args = parser.parse_args()
    if args.video:
        show("Averaged to", slow_cameras(args.video, args.signs.split(","), args.left))
        return
    seen = tracked(resting(args.data, 60 * 15), fps=15)
    rows = {
        game: {
            name: sum(bool(it.signs) for it in play(seen, game, trigger=name))
            for name in ("beat", "hold", "pump")
        }
        for game in ("well", "morra")
    }
    show("Rounds in a minute of a resting fist", rows)


if __name__ == "__main__":
    main()
