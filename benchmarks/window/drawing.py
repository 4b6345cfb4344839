"""What the window costs at 1280 × 720, beside the tracker on the same video in the same run.

python -m benchmarks.window.drawing [--data DIR]

It draws on SDL's dummy driver unless SDL_VIDEODRIVER names another, such as x11.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from handmorra.devices.media.video import Video
from handmorra.games import load_game
from handmorra.live.plan import Plan
from handmorra.referee.setup import Setup
from handmorra.tracking.tracker import Tracker
from handmorra.ui.app import App
from handmorra.ui.match.scene import MatchScene

SIZE = (1280, 720)
# The video, and the match that is played on it.
MATCHES = (
    ("poses_dex.mp4", Setup(game=load_game("well"), points=99, tempo=20, seed=1)),
    ("count_coderenko.mp4", Setup(game=load_game("morra"), points=99, tempo=60, call=5, seed=1)),
)
# Run in a new process, so that nothing is imported yet. It starts a match as the command does.
START_UP = """
import sys, time
from handmorra.cli.main import main
from handmorra.ui.app import App
from handmorra.ui.display import Display

greet, frame, times = Display.greet, App.frame, []

def greeted(display):
    greet(display)
    times.append(time.time())

def timed(app):
    frame(app)
    if len(times) < 2:
        times.append(time.time())
    session = getattr(app.scenes[-1], "session", None) if app.scenes else None
    if session and session.hand_source.latest:
        print("times", *times, time.time())
        app.quit()

Display.greet = greeted
App.frame = timed
main(["play", "--source", sys.argv[1], "--no-record"])
"""


@dataclass
class Frames:
    """Seconds, for each frame drawn while the video played."""

    drawing: list[float] = field(default_factory=list)
    shown_at: list[float] = field(default_factory=list)
    video_time: float = 0.0


class TimedApp(App):
    """Counts all of the window's thread but the scene's update, in which the engine runs."""

    def __init__(self) -> None:
        super().__init__(size=SIZE)
        self.frames = Frames()
        self.updating = 0.0

    def frame(self) -> None:
        (scene,) = self.scenes
        assert isinstance(scene, MatchScene)
        before = time.thread_time()
        super().frame()
        if scene.session.match.t > 0:
            self.frames.drawing.append(time.thread_time() - before - self.updating)
            self.frames.shown_at.append(time.perf_counter())
            self.frames.video_time = scene.session.match.t
        if scene.session.match.end:
            self.quit()


class TimedMatch(MatchScene):
    app: TimedApp

    def update(self) -> None:
        before = time.thread_time()
        super().update()
        self.app.updating = time.thread_time() - before


def tracker_time(path: Path) -> float:
    """CPU seconds a frame, on all of the tracker's threads, without decoding."""
    times = []
    with Video(path) as video, Tracker() as tracker:
        for frame in list(video):
            before = time.process_time()
            tracker.track(frame.pixels, frame.t)
            times.append(time.process_time() - before)
    return statistics.mean(times)


def play(path: Path, setup: Setup) -> Frames:
    with TimedApp() as app:
        app.run(TimedMatch(app, Plan(setup=setup, source=path)))
    return app.frames


def start_up(path: Path) -> list[float]:
    """Seconds from starting Python to the window, to its first moving picture, and to play."""
    began = time.time()
    command = [sys.executable, "-c", START_UP, str(path)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    line = next(line for line in done.stdout.splitlines() if line.startswith("times "))
    return [float(word) - began for word in line.split()[1:]]


def report(path: Path, setup: Setup) -> None:
    tracking, frames = tracker_time(path), play(path, setup)
    drawing = statistics.mean(frames.drawing)
    slow = statistics.quantiles(frames.drawing, n=100)[-1]
    elapsed = frames.shown_at[-1] - frames.shown_at[0]
    print(f"{path.name}, {setup.game.name}")
    print(f"  drawing {1000 * drawing:.2f} ms a frame (99th percentile {1000 * slow:.1f} ms)")
    print(f"  tracker {1000 * tracking:.2f} ms a frame; drawing is {drawing / tracking:.2f} of it")
    print(
        f"  {len(frames.shown_at) / elapsed:.1f} frames a second, "
        f"with the video tracked at {frames.video_time / elapsed:.2f} of its own speed"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    clips = parser.parse_args().data / "clips"
    with tempfile.TemporaryDirectory() as home:
        os.environ["HANDMORRA_HOME"] = home
        for name, setup in MATCHES:
            report(clips / name, setup)
        runs = [start_up(clips / MATCHES[0][0]) for _ in range(3)]
    window, match, model = map(statistics.median, zip(*runs, strict=True))
    print(f"window after {window:.2f} s, moving after {match:.2f} s, playing after {model:.2f} s")


if __name__ == "__main__":
    main()
