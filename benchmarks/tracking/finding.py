"""How many hands are found in hard photos and videos, beside stock MediaPipe."""

import argparse
import io
import json
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path

import numpy as np

from benchmarks.tracking import spoiling
from benchmarks.tracking.scenes import report_arrivals, report_scenes
from benchmarks.tracking.stock import Stock
from handmorra.cli.main import main as handmorra
from handmorra.devices.frame import Pixels
from handmorra.devices.media.pictures import read_picture
from handmorra.games import load_game
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.hand import Hand, Points
from handmorra.hands.reading import NONE
from handmorra.referee.setup import TRIGGER_NAMES
from handmorra.tracking.tracker import Tracker
from models.photos import LEFT_OUT, faces, manifest

GAME = load_game("well")


class Bench:
    """Shows each picture to stock MediaPipe and to the tracker, and has one reader read both."""

    def __init__(self, stock: Stock, tracker: Tracker) -> None:
        self._finders, self._reader = (stock.hands, tracker.find), Reader(GAME)
        self._tallies: dict[str, tuple[Counter[str], Counter[str]]] = {}

    def score(self, row: str, pixels: Pixels, gesture: str) -> Points | None:
        """Returns the landmarks, in pixels, of the tracker's hand."""
        tallies = self._tallies.setdefault(row, (Counter(), Counter()))
        for tally, find in zip(tallies, self._finders, strict=True):
            began = time.process_time()
            hands = find(pixels)
            tally.update({"seconds": time.process_time() - began, "photos": 1})
            tally[self._outcome(hands, gesture)] += 1
        return hands[0].points[:, :2] * len(pixels) if hands else None

    def report(self) -> None:
        print(f"{'stock / ours':14} photos   no hand found     read right     wrong move   CPU")
        for row, (stock, ours) in self._tallies.items():
            total = ours["photos"]
            shares = (
                f"{stock[it] / total:7.1%} {ours[it] / total:6.1%}" for it in ("right", "wrong")
            )
            counts = f"{row:14} {total:6}   {stock['missed']:6} {ours['missed']:6} "
            print(counts, *shares, f"{ours['seconds'] / stock['seconds']:5.1f} times", flush=True)

    def _outcome(self, hands: Sequence[Hand], gesture: str) -> str:
        if not hands:
            return "missed"
        read = played(self._reader.read(hands[0]))
        return "right" if read == gesture else "void" if read == NONE else "wrong"


def report_photos(data: Path, play: Path | None, count: int) -> None:
    rows = [it for it in manifest(data) if it.source in LEFT_OUT and it.gesture in GAME.signs]
    chance = np.random.default_rng(1)
    with Tracker() as tracker, closing(Stock(is_video=False)) as stock:
        bench = Bench(stock, tracker)
        for path in sorted(play.glob("*/*/*")) if play else ():
            bench.score("real play", read_picture(path), path.parent.name)
        for row in chance.permutation(rows)[:count]:
            pixels = read_picture(row.path)
            points = bench.score("posed", pixels, row.gesture)
            for spoil in (*spoiling.LIGHT, *spoiling.FRAMING) if points is not None else ():
                bench.score(spoil.__name__, spoil(pixels, points, chance), row.gesture)
        for path in faces(data, held_out=True):
            bench.score("a face alone", read_picture(path), NONE)
        bench.report()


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
    add("--play", type=Path, metavar="DIR", help="photos of real play, as PERSON/GESTURE/PHOTO")
    add("--photos", type=int, default=40, metavar="N", help="posed, and spoiled in each way")
    args = parser.parse_args()
    if not (args.data / "photos").is_dir():
        parser.error(f"{args.data} holds no photos folder")
    report_photos(args.data, args.play, args.photos)
    report_empty_clips(args.data / "clips")
    report_scenes(args.data / "clips")
    report_arrivals(args.data / "clips")


if __name__ == "__main__":
    main()
