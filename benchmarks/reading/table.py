"""The figures of reading, beside stock MediaPipe's hands under the same reader."""

import argparse
import pickle
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.reading import photo_sets
from benchmarks.reading.photo_sets import CGI, POSED, Photo
from benchmarks.tracking import trembling
from benchmarks.tracking.stock import Stock
from handmorra.devices.media.pictures import read_picture
from handmorra.errors import HandmorraError
from handmorra.games import load_game
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE
from handmorra.tracking.tracker import Tracker

ROOT = Path(__file__).resolve().parents[2]
WELL, MORRA = load_game("well"), load_game("morra")
# The players in hard light, who are reported apart.
HARD = ("ceiling", "backlit")
# One photo in so many is posed for, thrown on video, and shown to stock MediaPipe.
POSED_STRIDE, LIVE_STRIDE, STOCK_STRIDE = 2, 4, 2
# Examples a sign, and how many times they are drawn.
EXAMPLES, DRAWS = 5, 10


class Seen(NamedTuple):
    photo: Photo
    hand: Hand | None


def tracked(name: str, photos: Sequence[Photo], cache: Path, is_stock: bool = False) -> list[Seen]:
    """Each photo's largest hand. Delete the cache's pickles when the tracker changes."""
    path = cache / f"{'stock' if is_stock else 'ours'}-{name}.pickle"
    if not path.exists():
        with closing(Stock(is_video=False) if is_stock else Tracker()) as finder:
            find, began = finder.hands if is_stock else finder.find, time.process_time()
            found = [next(iter(find(read_picture(Path(it.path)))), None) for it in photos]
        print(f"{path.stem}: {1000 * (time.process_time() - began) / len(photos):.0f} ms a photo")
        path.write_bytes(pickle.dumps(found))
    return list(map(Seen, photos, pickle.loads(path.read_bytes())))


def tally(reader: Reader, seen: Sequence[Seen]) -> Counter[str]:
    """In `well`. A hand that is not found shows no shape."""
    labelled = (it for it in seen if it.photo.gesture)
    return _outcomes([(it.gesture, played(reader.read(h)) if h else NONE) for it, h in labelled])


def _outcomes(pairs: Sequence[tuple[str, str]]) -> Counter[str]:
    return Counter(
        "right" if got == it else "void" if got == NONE else "wrong" for it, got in pairs
    )


def _counted(seen: Sequence[Seen]) -> Counter[str]:
    reader, labelled = Reader(MORRA), (it for it in seen if it.photo.fingers)
    return _outcomes(
        [(it.fingers, str(reader.read(h).fingers) if h else NONE) for it, h in labelled]
    )


def stills(sets: dict[str, list[Seen]]) -> Iterator[tuple[str, Counter[str]]]:
    reader = Reader(WELL)
    yield "Real play", tally(reader, [it for it in sets["play"] if it.photo.person not in HARD])
    for person in sorted({it.photo.person for it in sets["play"]}):
        yield f"… {person}", tally(reader, [it for it in sets["play"] if it.photo.person == person])
    yield "Posed shapes and other poses", tally(reader, sets["posed"])
    yield "Posed counts", _counted(sets["posed"])
    yield "Another renderer's hands, with loose fists", tally(reader, sets["cgi"])
    for title, is_well in (("paper, scissors and stone", False), ("wells", True)):
        shapes = [it for it in sets["rendered"] if (it.photo.gesture == "well") == is_well]
        yield f"Rendered throws: {title}", tally(reader, shapes)
    yield "Rendered throws: counts", _counted(sets["rendered"])
    yield "Rendered relaxed hands", tally(reader, sets["relaxed"])
    yield "No hand", tally(reader, sets["empty"])


def calibrated(seen: Sequence[Seen]) -> tuple[Counter[str], Counter[str]]:
    """Each person's other photos, before and after a few examples a sign."""
    before, after, chance = Counter[str](), Counter[str](), np.random.default_rng(0)
    for person in sorted({it.photo.person for it in seen}):
        own = [it for it in seen if it.photo.person == person]
        for _ in range(DRAWS):
            samples, rest = {sign: [] for sign in WELL.signs}, []
            for one in map(own.__getitem__, chance.permutation(len(own))):
                taught = samples.get(one.photo.gesture)
                (rest if taught is None or len(taught) == EXAMPLES else taught).append(one)
            try:
                hands = {sign: [h for _, h in each if h] for sign, each in samples.items()}
                result = calibrate(WELL, hands)
                fit = None if result.is_worse else result.fit
            except HandmorraError:
                fit = None
            before += tally(Reader(WELL), rest)
            after += tally(Reader(WELL, fit), rest)
    return before, after


def live(photos: Sequence[Photo], video: Path, trigger: str) -> Counter[str]:
    """One match, in which the photos are thrown in a random order."""
    thrown = [photos[it] for it in np.random.default_rng(0).permutation(len(photos))]
    if not video.exists():
        pictures = (read_picture(Path(photo.path)) for photo in thrown)
        trembling.write_video(video.with_stem("partial"), trembling.trembling_frames(pictures))
        video.with_stem("partial").rename(video)
    moves = trembling.moves_played(video, len(thrown), trigger)
    return _outcomes([(it.gesture, move or NONE) for it, move in zip(thrown, moves, strict=True)])


def cell(outcomes: Counter[str]) -> str:
    total = outcomes.total()
    return f"{outcomes['right'] / total:.1%}; {outcomes['wrong'] / total:.1%} of {total}"


def parse_folders(parser: argparse.ArgumentParser) -> argparse.Namespace:
    add = parser.add_argument
    add("--data", type=Path, default=ROOT.parent / "shared" / "data", metavar="DIR")
    add("--play", type=Path, required=True, metavar="DIR", help="real play: PERSON/GESTURE/PHOTO")
    add("--cache", type=Path, default=ROOT / "models" / "cache" / "reading", metavar="DIR")
    args = parser.parse_args()
    if not (args.data / "photos").is_dir() or not photo_sets.real_play(args.play):
        parser.error("--data needs a photos folder, and --play a folder of photos for each person")
    args.cache = args.cache.resolve()
    args.cache.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    return args


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--live", action="store_true", help="only the live path")
    args = parse_folders(parser)
    photos = {"play": photo_sets.real_play(args.play)}
    if args.live:
        usual = [it for it in photos["play"] if it.person not in HARD]
        relaxed = photo_sets.rendered(args.cache, "relaxed")
        for name, shown, trigger in (
            ("play", usual[::LIVE_STRIDE], "beat"),
            ("play", usual[::LIVE_STRIDE], "hold"),
            ("relaxed", relaxed, "hold"),
        ):
            outcomes = live(shown, args.cache / f"{name}.mp4", trigger)
            print(f"Live path, {name} by {trigger}: {cell(outcomes)}", flush=True)
        return
    photos |= {
        "posed": photo_sets.of_source(args.data, POSED)[::POSED_STRIDE],
        "cgi": photo_sets.of_source(args.data, CGI),
        "rendered": photo_sets.rendered(args.cache, "thrown"),
        "relaxed": photo_sets.rendered(args.cache, "relaxed"),
        "empty": photo_sets.no_hand(args.data, args.cache),
    }
    ours = {name: tracked(name, each, args.cache) for name, each in photos.items()}
    stock = {
        name: tracked(name, it[::STOCK_STRIDE], args.cache, True) for name, it in photos.items()
    }
    print("| Right; wrong | handmorra | Stock MediaPipe |\n|---|---|---|")
    for (title, own), (_, peer) in zip(stills(ours), stills(stock), strict=True):
        print(f"| {title} | {cell(own)} | {cell(peer)} |")
    print("\n| Calibrating | Before | After |\n|---|---|---|")
    for name in ("play", "cgi", "posed"):
        print(f"| {name} | {' | '.join(map(cell, calibrated(ours[name])))} |")


if __name__ == "__main__":
    main()
