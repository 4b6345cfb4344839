"""What a match's frames cost to draw, beside the tracker on the same video in the same run.

python -m benchmarks.window.drawing [--data DIR] [--against SRC] [--size 2560x1440]

It draws on SDL's dummy driver unless SDL_VIDEODRIVER names another, such as x11.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from handmorra.devices.media.video import Video
from handmorra.tracking.tracker import Tracker

SIZES = ((1280, 720), (2560, 1440))
# The video, and the flags of the match that is played on it.
MATCHES = {
    "poses_dex.mp4": ("--game", "well", "--tempo", "20"),
    "count_coderenko.mp4": ("--game", "morra", "--tempo", "60", "--call", "5"),
}
# Seconds of a match that are timed.
LENGTH = 12
# Runs in a new process, and plays by the command, so that another checkout can be timed alike.
# A frame's cost is all of the window's thread but the session, in which the referee runs.
TIMED_MATCH = """
import json, sys, time
from handmorra.cli.main import main
from handmorra.live.session import Session
from handmorra.ui import display
from handmorra.ui.app import App

size, length, words = json.loads(sys.argv[1])
frame, pump = App.frame, Session.pump
drawing, shown_at, pumping = [], [], []

def timed_pump(session):
    before = time.thread_time()
    result = pump(session)
    pumping.append(time.thread_time() - before)
    return result

def timed_frame(app):
    pumping.clear()
    before = time.thread_time()
    frame(app)
    if pumping:
        drawing.append(time.thread_time() - before - sum(pumping))
        shown_at.append(time.time())
        if shown_at[-1] - shown_at[0] > length:
            app.quit()

display._first_size = lambda: tuple(size)
App.frame, Session.pump = timed_frame, timed_pump
main(["play", "--no-record", "--points", "99", "--seed", "1", *words])
print(json.dumps([drawing, shown_at]))
"""


def tracker_time(path: Path) -> float:
    """CPU seconds a frame, on all of the tracker's threads, without decoding."""
    times = []
    with Video(path) as video, Tracker() as tracker:
        for frame in list(video)[:150]:
            before = time.process_time()
            tracker.track(frame.pixels, frame.t)
            times.append(time.process_time() - before)
    return statistics.mean(times)


def drawing_time(path: Path, size: tuple[int, ...], source: Path | None = None) -> float:
    """Prints a line about the match's frames, and returns their mean CPU seconds."""
    job = json.dumps([size, LENGTH, ["--source", str(path), *MATCHES[path.name]]])
    with tempfile.TemporaryDirectory() as home:
        variables = {"HANDMORRA_HOME": home} | ({"PYTHONPATH": str(source)} if source else {})
        began = time.time()
        command = [sys.executable, "-c", TIMED_MATCH, job]
        printed = subprocess.check_output(command, env=os.environ | variables, text=True)
    drawing, shown_at = json.loads(printed.splitlines()[-1])
    mean, slow = statistics.mean(drawing), statistics.quantiles(drawing, n=100)[-1]
    print(
        f"  {size[0]} x {size[1]}, {source or 'here'}: {1000 * mean:.2f} ms a frame "
        f"(99th percentile {1000 * slow:.1f}), "
        f"{len(shown_at) / (shown_at[-1] - shown_at[0]):.0f} frames a second, "
        f"the first after {shown_at[0] - began:.1f} s"
    )
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--against", type=Path, metavar="SRC", help="another checkout's src/")
    parser.add_argument("--size", type=lambda size: tuple(map(int, size.split("x"))))
    args = parser.parse_args()
    for name in MATCHES:
        path = args.data / "clips" / name
        tracking = tracker_time(path)
        print(f"{name}: tracking takes {1000 * tracking:.2f} ms a frame")
        for size in [args.size] if args.size else SIZES:
            drawing = drawing_time(path, size)
            print(f"    drawing is {drawing / tracking:.2f} of tracking")
            if args.against:
                print(f"    here is {drawing / drawing_time(path, size, args.against):.2f} of that")


if __name__ == "__main__":
    main()
