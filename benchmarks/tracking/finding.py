"""How many hands are found in hard photos and videos, beside stock MediaPipe."""

import argparse
import csv
import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.tracking import spoiling
from benchmarks.tracking.scenes import report_scenes
from benchmarks.tracking.stock import Stock
from handmorra.cli.main import main as handmorra
from handmorra.devices.frame import Pixels
from handmorra.devices.media.pictures import read_picture
from handmorra.games import load_game
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand, Points
from handmorra.hands.reading import NONE
from handmorra.throws import TRIGGER_NAMES
from handmorra.tracking.tracker import Tracker

# The sources, and the one phone, on whose photos the tries and their limits were chosen.
TUNED_ON = {"hagrid", "karaage_janken", "tz28_chinese", "pairs_rps:hawkinson_phone"}
REAL_PLAY = "pairs_rps"
# Whole rooms with one raised hand, so that the part beside the hand has none.
ROOMS = {"epsrc_counting", "t32rahman_asl", "lebanese_counting"}
GAME = load_game("well")


@dataclass(frozen=True)
class Photo:
    path: Path
    source: str
    gesture: str


class Bench:
    """Shows each picture to stock MediaPipe and to the tracker, and has one reader read both."""

    def __init__(self, stock: Stock, tracker: Tracker) -> None:
        self.stock, self.tracker, self._reader = stock, tracker, Reader(GAME)
        self._tallies: dict[str, tuple[Counter[str], Counter[str]]] = {}

    def score(self, rows: Sequence[str], pixels: Pixels, gesture: str) -> Points | None:
        """Returns the landmarks, in pixels, of stock MediaPipe's hand."""
        both = self.stock.hands(pixels), self.tracker.find(pixels)
        for row in rows:
            tallies = self._tallies.setdefault(row, (Counter(), Counter()))
            for tally, hands in zip(tallies, both, strict=True):
                tally[self._outcome(hands, gesture)] += 1
        return both[0][0].image[:, :2] * pixels.shape[1::-1] if both[0] else None

    def report(self) -> None:
        print(f"{'stock / ours':22} photos    no hand found     read right     wrong move")
        for row, (stock, ours) in sorted(self._tallies.items()):
            total = ours.total()
            shares = (
                f"{stock[it] / total:7.1%} {ours[it] / total:6.1%}" for it in ("right", "wrong")
            )
            print(
                f"{row:22} {total:6}   {stock['missed']:6} {ours['missed']:6}  ",
                *shares,
                flush=True,
            )

    def _outcome(self, hands: Sequence[Hand], gesture: str) -> str:
        if not hands:
            return "missed"
        reading = self._reader.read(hands[0])
        read = reading.gesture if reading.confidence >= CLEAR else NONE
        return "right" if read == gesture else "void" if read == NONE else "wrong"


def held_out(folder: Path) -> list[Photo]:
    """The photos that have a label, shuffled."""
    with (folder / "manifest.csv").open(encoding="utf-8") as file:
        photos = [
            Photo(folder / row["path"], row["source"], row["gesture"])
            for row in csv.DictReader(file)
            if row["gesture"] and not TUNED_ON & {row["source"], row["person"]}
        ]
    return [photos[index] for index in np.random.default_rng(0).permutation(len(photos))]


def beside_the_hand(pixels: Pixels, points: Points) -> Iterator[Pixels]:
    margin = 0.3 * np.ptp(points, axis=0).max()
    left, right = int(points[:, 0].min() - margin), int(points[:, 0].max() + margin)
    part = pixels[:, : max(left, 0)] if left > pixels.shape[1] - right else pixels[:, right:]
    if part.shape[1] >= pixels.shape[0] / 3:
        yield np.ascontiguousarray(part)


def report_photos(folder: Path, posed: int, spoiled: int) -> None:
    photos = held_out(folder)
    play = [it for it in photos if it.source == REAL_PLAY]
    others = [it for it in photos if it.source != REAL_PLAY][:posed]
    chance = np.random.default_rng(1)
    rooms: list[Pixels] = []
    with Tracker() as tracker, closing(Stock(is_video=False)) as stock:
        bench = Bench(stock, tracker)
        for name, group in (("real play", play), ("posed", others)):
            to_spoil = spoiled // 2
            for photo in group:
                pixels = read_picture(photo.path)
                points = bench.score(["as they are", f"as they are: {name}"], pixels, photo.gesture)
                bench.score(["mirrored", f"mirrored: {name}"], pixels[:, ::-1], photo.gesture)
                if points is not None and photo.source in ROOMS:
                    rooms += beside_the_hand(pixels, points)
                if points is not None and photo.gesture != NONE and to_spoil:
                    to_spoil -= 1
                    for kind, spoilers in (
                        ("light", spoiling.LIGHT),
                        ("framing", spoiling.FRAMING),
                    ):
                        for spoil in spoilers:
                            rows = [kind, f"{kind}: {spoil.__name__}"]
                            bench.score(rows, spoil(pixels, points, chance), photo.gesture)
        bench.report()
        rooms = rooms[:spoiled]
        phantoms = [sum(bool(find(it)) for it in rooms) for find in (stock.hands, tracker.find)]
        print(
            f"\nHands seen in {len(rooms)} rooms with none: stock {phantoms[0]}, ours {phantoms[1]}"
        )


def report_empty_clips(clips: Path) -> None:
    for path in sorted(clips.glob("nohand_*.mp4")):
        frames = _records("recognize", str(path))
        play = ("play", "--source", str(path), "--headless", "--no-record", "--tempo", "100")
        events = [event for it in TRIGGER_NAMES for event in _records(*play, "--trigger", it)]
        seen = sum(bool(frame["hands"]) for frame in frames)
        throws = sum(event["event"] == "round" for event in events)
        print(f"{path.name}: a hand in {seen} of {len(frames)} frames, {throws} throws")


def _records(*words: str) -> list[dict[str, object]]:
    with redirect_stdout(io.StringIO()) as output:
        if handmorra([*words, "--json"]):
            raise RuntimeError(f"handmorra {words[0]} failed.")
    return [json.loads(line) for line in output.getvalue().splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, default=Path("../shared/data"), metavar="DIR")
    add("--posed", type=int, default=250, metavar="N", help="posed photos, beside all of real play")
    add("--spoiled", type=int, default=60, metavar="N", help="photos spoiled in each way")
    args = parser.parse_args()
    if not (args.data / "photos").is_dir():
        parser.error(f"{args.data} holds no photos folder")
    report_photos(args.data / "photos", args.posed, args.spoiled)
    report_empty_clips(args.data / "clips")
    report_scenes(args.data / "clips")


if __name__ == "__main__":
    main()
