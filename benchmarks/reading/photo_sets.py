"""The labelled pictures that reading is measured on. No weight was fitted on any of them."""

import csv
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.tracking.spoiling import dark_skin
from handmorra.devices.media.pictures import read_picture
from handmorra.devices.media.video import Video
from handmorra.games.shapes import SHAPES
from handmorra.hands.reading import NONE
from handmorra.tracking.tracker import Tracker

POSED, RENDERED = "nayak_counting", "moroney_cgi"
# Photos that are spoiled, and pictures with no hand.
SPOILED, EMPTY = 150, 62
# Frames between those that are taken from the clips with no hand.
STRIDE = 2


class Photo(NamedTuple):
    path: str
    person: str
    # Empty where the source does not say.
    gesture: str
    fingers: str = ""
    # The source's own name for the pose.
    pose: str = ""


def real_play(folder: Path) -> list[Photo]:
    paths = sorted(folder.resolve().glob("*/*/*"))
    return [Photo(str(path), path.parent.parent.name, path.parent.name) for path in paths]


def of_source(data: Path, source: str) -> list[Photo]:
    folder = data.resolve() / "photos"
    with (folder / "manifest.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["source"] == source]
    return [
        Photo(
            str(folder / it["path"]), source, it["gesture"], it["fingers"], it["path"].split("/")[1]
        )
        for it in rows
    ]


def hard_light(data: Path, cache: Path) -> list[Photo]:
    """Posed shapes whose skin is darkened, then backlit, shaded or tinted. They are made once."""
    listed = cache / "hard_light.json"
    if not listed.exists():
        listed.write_text(json.dumps(list(_spoiled(data, cache))), "utf-8")
    return [Photo(*photo) for photo in json.loads(listed.read_bytes())]


def no_hand(data: Path, cache: Path) -> list[Photo]:
    """The faces that the palm detector was not trained on, then frames with no hand."""
    paths = sorted((data.resolve() / "photos" / "no_hand").glob("*.jpg"))[1::2]
    clips = sorted((data / "clips").glob("nohand_*.mp4"))
    for number, clip in enumerate(clips):
        wanted = (EMPTY - len(paths)) // (len(clips) - number)
        with Video(clip) as video:
            for frame in islice(video, 0, wanted * STRIDE, STRIDE):
                paths.append(cache / f"empty-{len(paths)}.png")
                cv2.imwrite(str(paths[-1]), frame.pixels)
    return [Photo(str(path), "nobody", NONE) for path in paths]


def _spoiled(data: Path, cache: Path) -> Iterator[Photo]:
    photos = [it for it in of_source(data, POSED) if it.gesture in SHAPES]
    chance = np.random.default_rng(0)
    with Tracker() as tracker:
        for index in chance.permutation(len(photos))[:SPOILED]:
            pixels, path = read_picture(Path(photos[index].path)), cache / f"hard-{index}.png"
            if hands := tracker.find(pixels):
                points = hands[0].points[:, :2] * len(pixels)
                cv2.imwrite(str(path), dark_skin(pixels, points, chance))
                yield photos[index]._replace(path=str(path))
