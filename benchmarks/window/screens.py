"""The replay viewer on an hour's recording."""

import argparse
import gzip
import os
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from benchmarks.tracking.endurance import FPS, HOUR, endless_match, megabytes
from handmorra.live.equipment import TrackedFrame
from handmorra.recording import DEMO
from handmorra.recording.reader import read_recording

# Frames that are played before each reading of the memory.
STRETCH = 60


def record_an_hour(path: Path) -> None:
    """The demo's real landmarks, again and again, through a match."""
    frames = [it.hands for it in read_recording(DEMO).observations() if it.hands is not None]
    with endless_match(path) as feed:
        for count, hands in zip(range(HOUR), cycle(frames)):
            feed.frame(TrackedFrame(count / FPS, hands, 0.5))


def cpu_of(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def unpack(path: Path) -> None:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for _ in lines:
            pass


def report_viewer(path: Path) -> None:
    from handmorra.ui.app import App
    from handmorra.ui.screens.replay import Replay, watch

    def start() -> None:
        while not (app.screens and isinstance(app.screens[-1], Replay)):
            app.frame()
            time.sleep(1 / 60)

    def wind() -> None:
        app.frame()
        while not replay.is_wound:
            app.frame()

    peer = cpu_of(lambda: unpack(path))
    print(f"{path.stat().st_size / 1e6:.0f} MB. Python's gzip reads its lines in {peer:.2f} s.")
    with App(size=(1280, 720)) as app:
        app.start(watch(app, path))
        seconds = cpu_of(start)
        print(f"To the first frame: {seconds:.2f} s, {seconds / peer:.1f} times that.")
        replay = app.screens[-1]
        for share in (0.01, 0.5, 0.99, 0.98):
            replay.timeline.seek(share * replay.timeline.duration)
            seconds = cpu_of(wind)
            for _ in range(STRETCH):
                app.frame()
            print(f"Hands after a seek to {share:.0%}: {seconds:.2f} s; {megabytes():.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--hour", type=Path, metavar="FILE", help="keep the recording here, or reuse it"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HANDMORRA_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        path = args.hour or Path(folder) / "hour.jsonl.gz"
        if not path.exists():
            record_an_hour(path)
        report_viewer(path)


if __name__ == "__main__":
    main()
