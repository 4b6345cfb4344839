"""Calls by hand, end to end: real clips side by side, played by the game's own command."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from handmorra.devices.frame import Pixels

# The clip that each count is cut from, and the share of its width that is kept, in the middle.
COUNTING, FIST = ("count_coderenko.mp4", 1.0), ("poses_dex.mp4", 0.6)
PANEL, FPS = (360, 480), 15
# Seconds before its beat at which a hand is cut to its next count.
LEADS = (0.0, 0.5)

Takes = dict[int, list[list[Pixels]]]


def panel(picture: Pixels) -> Pixels:
    """The picture at the panel's width, on grey."""
    scale = min(PANEL[0] / picture.shape[1], PANEL[1] / picture.shape[0])
    across, down = (np.array(PANEL) - scale * np.array(picture.shape[1::-1])) / 2
    placing = np.array([[scale, 0, across], [0, scale, down]])
    return cv2.warpAffine(picture, placing, PANEL, borderValue=(110, 110, 110))


def takes_of(data: Path) -> Takes:
    """For each count, the frames of each labelled stretch that shows it."""
    labels = json.loads((data / "clips/clips.json").read_text("utf-8"))
    takes: Takes = defaultdict(list)
    for (name, share), counts in ((COUNTING, range(1, 6)), (FIST, range(1))):
        capture = cv2.VideoCapture(str(data / "clips" / name))
        for segment in (it for it in labels[name]["segments"] if it["fingers"] in counts):
            frames = []
            for t in np.arange(segment["start_s"], segment["end_s"], 1 / FPS)[:FPS]:
                capture.set(cv2.CAP_PROP_POS_MSEC, t * 1000)
                picture = capture.read()[1]
                margin = round(picture.shape[1] * (1 - share) / 2)
                frames.append(panel(picture[:, margin : picture.shape[1] - margin]))
            takes[segment["fingers"]].append(frames + frames[-2:0:-1])
        capture.release()
    return takes


def counting(takes: Takes, counts: Sequence[int], chance: random.Random) -> Iterator[Pixels]:
    """One hand, which shows each count on its beat at 60 a minute."""
    cuts = [round((beat - chance.uniform(*LEADS)) * FPS) for beat in range(2, len(counts) + 1)]
    ends = [*cuts, round((len(counts) + 0.6) * FPS)]
    for count, start, end in zip(counts, [0, *cuts], ends, strict=True):
        take = chance.choice(takes[count])
        yield from (take[index % len(take)] for index in range(end - start))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--throws", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", type=Path, help="keep the match's recording")
    args = parser.parse_args()
    chance, takes = random.Random(args.seed), takes_of(args.data)
    # A cut cannot pump a fist, so only the guess is ever 0.
    shown, guessed = (chance.choices(range(lowest, 6), k=args.throws) for lowest in (1, 0))
    with tempfile.TemporaryDirectory() as home:
        video = str(Path(home) / "hands.avi")
        writer = cv2.VideoWriter(
            video, cv2.VideoWriter.fourcc(*"MJPG"), FPS, (2 * PANEL[0], PANEL[1])
        )
        hands = counting(takes, shown, chance), counting(takes, guessed, chance)
        for right, left in zip(*hands, strict=True):
            writer.write(np.hstack([right, left[:, ::-1]]))
        writer.release()
        words = [
            "play",
            "--game",
            "morra",
            "--calls",
            "hand",
            "--tempo",
            "60",
            "--points",
            "999",
            "--headless",
            "--json",
        ]
        words += ["--source", video, *(["--record", str(args.record)] if args.record else [])]
        command = [sys.executable, "-m", "handmorra", *words]
        lines = subprocess.check_output(command, env=os.environ | {"HANDMORRA_HOME": home})
    events = [it for it in map(json.loads, lines.splitlines()) if it["event"] in ("round", "void")]
    tally = Counter[str]()
    for beat, (event, own, guess) in enumerate(zip(events, shown, guessed, strict=True), 1):
        move, read = f"{own}:{own + guess}", event["moves"][0] if "moves" in event else None
        tally["right" if read == move else "wrong" if read else "void"] += 1
        if read != move:
            print(f"Beat {beat}: {move} gave {read or event['reason']}")
    print(f"{tally['right']} right, {tally['wrong']} wrong and {tally['void']} void")


if __name__ == "__main__":
    main()
