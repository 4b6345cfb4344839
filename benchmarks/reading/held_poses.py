"""How the shipped reader reads the held poses of the clips and traces, which it never saw."""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from handmorra.devices.media.video import Video
from handmorra.games import load_game
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE
from handmorra.tracking.tracker import Tracker

Frames = Sequence[tuple[float, Sequence[Hand]]]


def traces(data: Path) -> Iterator[tuple[str, Frames, Any]]:
    """Each trace's name, frames and labelled segments."""
    for name, about in json.loads((data / "traces" / "traces.json").read_bytes()).items():
        aspect = about["size"][0] / about["size"][1]
        with gzip.open(data / "traces" / name) as file:
            lines = [json.loads(line) for line in file]
        frames = [
            (
                line["t"],
                [Hand.from_landmarks(h["image"], h["world"], 0.5, aspect) for h in line["hands"]],
            )
            for line in lines
        ]
        yield name, frames, about["segments"]


def clips(data: Path) -> Iterator[tuple[str, Frames, Any]]:
    for name, about in json.loads((data / "clips" / "clips.json").read_bytes()).items():
        if about["segments"]:
            with Tracker() as tracker, Video(data / "clips" / name) as video:
                frames = [(frame.t, tracker.track(frame.pixels, frame.t)) for frame in video]
            yield name, frames, about["segments"]


def tally(frames: Frames, segment: Any, reader: Reader) -> dict[str, Counter[bool]]:
    """Frames read right and wrong in one segment, for its shape and for its count."""
    shapes, counts = Counter[bool](), Counter[bool]()
    side = {"image-left": -1, "image-right": 1}.get(segment.get("hand"))
    for t, hands in frames:
        if segment["start_s"] <= t <= segment["end_s"] and len(hands) >= (2 if side else 1):
            hand = max(hands, key=lambda hand: side * hand.centre[0] if side else hand.span)
            reading = reader.read(hand)
            # Four fingers have no shape label, but must not be played as paper.
            shape = NONE if segment["fingers"] == 4 else segment["gesture"]
            if shape:
                shapes[(reading.gesture if reading.confidence >= CLEAR else NONE) == shape] += 1
            if segment["fingers"] is not None:
                counts[reading.fingers == segment["fingers"]] += 1
    return {"shape": shapes, "count": counts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="DIR")
    data = parser.parse_args().data
    reader = Reader(load_game("well"))
    for kind in (traces, clips):
        tallies: dict[str, list[Counter[bool]]] = {"shape": [], "count": []}
        for name, frames, segments in kind(data):
            for segment in segments:
                for measure, read in tally(frames, segment, reader).items():
                    tallies[measure] += [read] if read else []
                    if read[False]:
                        where = f"{name} at {segment['start_s']} s"
                        print(f"  {where}: {measure} wrong in {read[False]} of {read.total()}")
        for measure, each in tallies.items():
            total, held = sum(each, Counter[bool]()), sum(t[True] > t[False] for t in each)
            print(
                f"{kind.__name__}, {measure}: {total[True] / total.total():.1%} of {total.total()} "
                f"frames right, and most frames in {held} of {len(each)} poses"
            )


if __name__ == "__main__":
    main()
