"""Photos as a match: each trembles in view around a beat, and the game's own command plays it."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from handmorra.devices.frame import Pixels

FPS = 15
SIZE = (640, 480)
# Throws a minute, the seconds between beats, and the first beat, which follows a count-in.
TEMPO, PERIOD, FIRST_BEAT = 30, 2, 4
# Seconds either side of its beat for which a photo is in view.
IN_VIEW = 0.6
# Deviations from frame to frame: of place in pixels, of turn in degrees, and of the sensor's noise.
SHAKE, TILT, NOISE = 2.0, 0.4, 2.0
WALL = 110


def trembled(photo: Pixels, chance: Generator) -> Pixels:
    """One frame: the photo fitted to the camera's size, a little out of place, with fresh noise."""
    size = np.array(photo.shape[1::-1])
    placing = cv2.getRotationMatrix2D((size / 2).tolist(), chance.normal(0, TILT), min(SIZE / size))
    placing[:, 2] += (SIZE - size) / 2 + chance.normal(0, SHAKE, 2)
    frame = cv2.warpAffine(photo, placing, SIZE, borderValue=(WALL,) * 3)
    grain = chance.standard_normal((*SIZE[::-1], 1), np.float32) * NOISE
    return (frame + grain).clip(0, 255).astype(np.uint8)


def trembling_frames(photos: Iterable[Pixels], seed: int = 0) -> Iterator[Pixels]:
    """A bare wall, but for each photo around its own beat."""
    chance, wall = np.random.default_rng(seed), np.full((*SIZE[::-1], 3), WALL, np.uint8)
    yield from [wall] * (FPS * (FIRST_BEAT - PERIOD // 2))
    for photo in photos:
        for count in range(FPS * PERIOD):
            yield trembled(photo, chance) if abs(count / FPS - PERIOD / 2) <= IN_VIEW else wall


def write_video(path: Path, frames: Iterable[Pixels]) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, SIZE)
    for frame in frames:
        writer.write(frame)
    writer.release()


def moves_played(video: Path, beats: int, trigger: str) -> list[str | None]:
    """The person's move at each beat, or None for a void."""
    words = f"play --headless --json --no-record --tempo {TEMPO} --points 999 --seed 1".split()
    with tempfile.TemporaryDirectory() as home:
        given = {"HANDMORRA_HOME": home}
        words += ["--trigger", trigger, "--source", str(video)]
        command = [sys.executable, "-m", "handmorra", *words]
        lines = subprocess.check_output(command, env=os.environ | given).splitlines()
    moves = {
        round((event["t"] - FIRST_BEAT) / PERIOD): event["moves"][0]
        for event in map(json.loads, lines)
        if event["event"] == "round"
    }
    return [moves.get(beat) for beat in range(beats)]
