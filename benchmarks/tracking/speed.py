"""The whole path's speed and memory, beside MediaPipe's stock loop in the same run."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import cv2

from benchmarks.tracking.endurance import endless_match
from benchmarks.tracking.stock import Stock
from handmorra.devices.media.video import Video
from handmorra.live.equipment import track
from handmorra.tracking.tracker import Tracker

ONE_PLAYER = ("count_coderenko.mp4", "poses_dex.mp4", "poses_tfjs_asl.mp4")
NO_HAND = ("nohand_intel_man.mp4", "nohand_intel_pair.mp4")
# The two loops take turns, this many frames each, so that a busy machine slows both alike.
TURN = 15
STARTS = 5


def stock_loop(path: Path, stock: Stock) -> Iterator[None]:
    capture = cv2.VideoCapture(str(path))
    while (pixels := capture.read()[1]) is not None:
        stock.detect(pixels, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        yield


def our_loop(path: Path, tracker: Tracker, record: Path) -> Iterator[None]:
    """What `play --headless` does with each frame: decode, track, read, referee and record."""
    with Video(path) as video, endless_match(record) as feed:
        for frame in video:
            feed.frame(track(tracker, frame, feed.match.due))
            yield


def milliseconds_a_frame(path: Path, folder: Path) -> tuple[float, float]:
    """The CPU time of all threads: ours, and the stock loop's."""
    with Tracker() as tracker, closing(Stock(is_video=True)) as stock:
        loops = our_loop(path, tracker, folder / f"{path.stem}.jsonl.gz"), stock_loop(path, stock)
        spent, frames = [0.0, 0.0], [0, 0]
        done = TURN
        while done:
            for which, loop in enumerate(loops):
                began = time.process_time()
                done = sum(1 for _ in islice(loop, TURN))
                spent[which] += time.process_time() - began
                frames[which] += done
    return 1000 * spent[0] / frames[0], 1000 * spent[1] / frames[1]


def seconds_to_run(*words: str) -> float:
    """CPU time where the system counts a child's, and else the clock's."""
    before, began = os.times(), time.perf_counter()
    subprocess.run([sys.executable, *words], check=True, capture_output=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]) or time.perf_counter() - began


def report_frames(clips: Path) -> None:
    print("CPU a frame                  ours     stock   ratio  reach")
    with tempfile.TemporaryDirectory() as folder:
        # A first match imports and loads what the others then find ready.
        with Tracker() as tracker:
            first = our_loop(clips / ONE_PLAYER[0], tracker, Path(folder) / "first.jsonl.gz")
            with closing(first):
                list(islice(first, TURN))
        for names, reach in ((ONE_PLAYER, 0.35), (NO_HAND, 0.9)):
            for name in names:
                ours, stock = milliseconds_a_frame(clips / name, Path(folder))
                print(f"{name:25} {ours:5.1f} ms {stock:5.1f} ms   {ours / stock:.2f}   {reach}")


def report_start() -> None:
    pairs = [
        (seconds_to_run("-m", "handmorra", "--help"), seconds_to_run("-c", "import mediapipe"))
        for _ in range(STARTS)
    ]
    ours, peer = map(statistics.median, zip(*pairs, strict=True))
    print(f"\n--help {ours:.2f} s, import mediapipe {peer:.2f} s: {ours / peer:.2f} (reach 0.25)\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="DIR")
    parser.add_argument(
        "--tracked", default="3000", metavar="N", help="frames really tracked in the memory test"
    )
    args = parser.parse_args()
    if not (args.data / "clips").is_dir():
        parser.error(f"{args.data} holds no clips folder")
    report_frames(args.data / "clips")
    report_start()
    sys.stdout.flush()
    # A process of its own, so that the stock loop's memory is not counted.
    command = [sys.executable, "-m", "benchmarks.tracking.endurance", "--data", args.data]
    subprocess.run([*command, "--tracked", args.tracked], check=True)
    print(flush=True)
    subprocess.run(
        [sys.executable, "-m", "benchmarks.window.drawing", "--data", args.data], check=True
    )


if __name__ == "__main__":
    main()
