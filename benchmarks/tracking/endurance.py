"""Memory over an hour of play, and the time to replay a long recording."""

import argparse
import io
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from handmorra.cli.main import main as handmorra
from handmorra.devices.frame import Frame
from handmorra.devices.media.video import Video
from handmorra.games import load_game
from handmorra.live.equipment import TrackedFrame, track
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.referee.setup import MAX_POINTS, Setup
from handmorra.tracking.tracker import Tracker

FPS = 30
HOUR = 3600 * FPS
# A usual match lasts about a minute.
USUAL = 60 * FPS
# Hands come and go, so that searching is exercised as well as following.
CLIPS = ("poses_dex.mp4", "nohand_intel_man.mp4", "count_coderenko.mp4")
# Frames of landmarks that are kept, to be shown again and again.
KEPT = 1000
READINGS = 6


@contextmanager
def endless_match(record: Path) -> Iterator[Session]:
    setup = Setup(game=load_game("well"), points=MAX_POINTS, tempo=40, opponent="adaptive", seed=1)
    session = Session(Plan(setup=setup, record=record), print)
    session.start()
    yield session
    if session.match.end:
        raise RuntimeError("The match ended early, so the later frames cost nothing.")
    session.close()


def megabytes() -> float:
    """Resident now on Linux; elsewhere, the peak so far."""
    if sys.platform == "linux":
        return (
            int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
        )
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return float("nan")


def endless_frames(clips: Path) -> Iterator[Frame]:
    for name in cycle(CLIPS):
        with Video(clips / name) as video:
            yield from video


def report_memory(clips: Path, tracked: int, record: Path) -> list[TrackedFrame]:
    """One match of an hour. After `tracked` frames, landmarks seen before are fed again."""
    kept: list[TrackedFrame] = []
    with Tracker() as tracker, endless_match(record) as session:
        readings = []
        for count, frame in enumerate(islice(endless_frames(clips), tracked), 1):
            seen = track(tracker, Frame(count / FPS, frame.pixels))
            session.frame(seen)
            kept += [seen] if count <= KEPT else []
            readings += [megabytes()] if count % (tracked // READINGS) == 0 else []
        print(
            f"MB over {tracked} tracked frames:", *(f"{it:.0f}" for it in readings), "(reach 400)"
        )
        readings = []
        for count, seen in zip(range(tracked + 1, HOUR + 1), cycle(kept)):
            session.frame(replace(seen, t=count / FPS))
            readings += [megabytes()] if count % (HOUR // READINGS) == 0 else []
        print("MB over the hour, each 10 minutes:", *(f"{it:.0f}" for it in readings))
    return kept


def report_replay(kept: list[TrackedFrame], folder: Path) -> None:
    records = {frames: folder / f"{frames}.jsonl.gz" for frames in (USUAL, 10 * USUAL)}
    for frames, record in records.items():
        with endless_match(record) as session:
            for count, seen in zip(range(frames), cycle(kept)):
                session.frame(replace(seen, t=count / FPS))
    for flag in ("--headless", "--rerun"):
        seconds_to_replay(records[USUAL], flag)  # The first run also pays for imports.
        usual, tenfold = (seconds_to_replay(record, flag) for record in records.values())
        print(
            f"replay {flag}: 1 minute {usual:.2f} s, 10 minutes {tenfold:.2f} s: "
            f"{tenfold / usual:.1f} times (linear is 10); {megabytes():.0f} MB"
        )


def seconds_to_replay(record: Path, flag: str) -> float:
    began = time.process_time()
    with redirect_stdout(io.StringIO()):
        if handmorra(["replay", str(record), flag, "--json"]):
            raise RuntimeError(f"replay {flag} failed on a recording just made.")
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="DIR")
    parser.add_argument("--tracked", type=int, default=3000, metavar="N", help=f"an hour is {HOUR}")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        kept = report_memory(args.data / "clips", max(args.tracked, KEPT), folder / "hour.jsonl.gz")
        report_replay(kept, folder)


if __name__ == "__main__":
    main()
