"""From a punctual throw's beat to the rival's reveal, by voice, played by the game's own command.

A real fist is cut to a real count on each beat, and a real speaker's digit begins on it.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from scipy.io import wavfile

from benchmarks.throws.hand_calls import FPS as CLIPS_FPS
from benchmarks.throws.hand_calls import PANEL, Takes, takes_of
from handmorra.devices.frame import Pixels
from handmorra.devices.media.sounds import read_sound
from handmorra.voice import RATE

# The share of a period for which a count is shown, before the hand closes again.
SHOWN = 0.5
# A word begins after the last 10 ms, before its loudest, that have under this share of that level.
ONSET = 0.1


def throwing(takes: Takes, counts: Sequence[int], period: float, fps: int) -> Iterator[Pixels]:
    for t in np.arange(0, (len(counts) + 0.95) * period, 1 / fps):
        beat, since = divmod(t / period + 1e-6, 1)
        take = takes[counts[int(beat) - 1] if beat and since < SHOWN else 0][0]
        yield take[int(t * CLIPS_FPS) % len(take)]


def calling(words: Sequence[Path], period: float) -> np.ndarray:
    sound = np.random.default_rng(0).normal(0, 0.001, round((len(words) + 2) * period * RATE))
    for beat, word in enumerate(map(read_sound, words), 1):
        step = RATE // 100
        levels = word[: len(word) // step * step].reshape(-1, step).std(axis=1)
        quiet = np.flatnonzero(levels[: levels.argmax()] < ONSET * levels.max())
        onset = step * (int(quiet[-1]) + 1 if len(quiet) else 0)
        start = round(beat * period * RATE) - onset
        sound[max(start, 0) : start + len(word)] += 0.3 * word[max(-start, 0) :] / word.max()
    return (sound.clip(-1, 1) * 32767).astype(np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--throws", type=int, default=30)
    parser.add_argument("--tempo", type=int, default=60)
    parser.add_argument("--fps", type=int, default=30)
    args = parser.parse_args()
    chance, period = random.Random(1), 60 / args.tempo
    with (args.data / "voice/manifest.csv").open(encoding="utf-8") as file:
        rows = chance.sample([row for row in csv.DictReader(file) if row["number"]], args.throws)
    counts = chance.choices(range(1, 6), k=args.throws)
    with tempfile.TemporaryDirectory() as home:
        video, audio = str(Path(home, "hand.avi")), str(Path(home, "calls.wav"))
        writer = cv2.VideoWriter(video, cv2.VideoWriter.fourcc(*"MJPG"), args.fps, PANEL)
        for picture in throwing(takes_of(args.data), counts, period, args.fps):
            writer.write(picture)
        writer.release()
        wavfile.write(audio, RATE, calling([args.data / "voice" / r["path"] for r in rows], period))
        words = f"play --game morra --tempo {args.tempo} --points 999 --headless --json".split()
        command = [sys.executable, "-m", "handmorra", *words, "--source", video, "--audio", audio]
        lines = subprocess.check_output(command, env=os.environ | {"HANDMORRA_HOME": home})
    events = list(map(json.loads, lines.splitlines()))
    verdicts = [it for it in events if it["event"] in ("round", "void")]
    moves = [f"{count}:{row['number']}" for count, row in zip(counts, rows, strict=True)]
    tally = Counter(
        it.get("cause") or ("right" if it["moves"][0] == move else "wrong")
        for it, move in zip(verdicts, moves, strict=False)
    )
    lags = [it["t"] % period for it in events if it["event"] == "reveal"]
    median, most = np.percentile(lags, [50, 90])
    print(f"{len(lags)} reveals: median {median:.2f} s, 90% within {most:.2f} s. {dict(tally)}")


if __name__ == "__main__":
    main()
