"""The labelled pictures that reading is measured on. No weight was fitted on any of them."""

import csv
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from handmorra.devices.media.video import Video
from handmorra.games.shapes import SHAPES
from handmorra.hands.reading import NONE

POSED, CGI = "nayak_counting", "moroney_cgi"
# Pictures that are rendered, with a seed that training does not use, and pictures with no hand.
RENDERS, UNSEEN_SEED, EMPTY = {"thrown": 400, "relaxed": 120}, 99, 62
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


def rendered(cache: Path, kind: str) -> list[Photo]:
    """Hands in plain rooms, "thrown" at the camera or "relaxed". They need the train extra."""
    listed = cache / f"{kind}.json"
    if not listed.exists():
        listed.write_text(json.dumps(list(_rendered(cache, kind))), "utf-8")
    return [Photo(*photo) for photo in json.loads(listed.read_bytes())]


def no_hand(data: Path, cache: Path) -> list[Photo]:
    """The faces that no network was trained on, then frames with no hand."""
    paths = sorted((data.resolve() / "photos" / "no_hand").glob("*.jpg"))[1::2]
    clips = sorted((data / "clips").glob("nohand_*.mp4"))
    for number, clip in enumerate(clips):
        wanted = (EMPTY - len(paths)) // (len(clips) - number)
        with Video(clip) as video:
            for frame in islice(video, 0, wanted * STRIDE, STRIDE):
                paths.append(cache / f"empty-{len(paths)}.png")
                cv2.imwrite(str(paths[-1]), frame.pixels)
    return [Photo(str(path), "nobody", NONE) for path in paths]


def _rendered(cache: Path, kind: str) -> Iterator[Photo]:
    from models.renders.hands import rendered_hands
    from models.renders.mesh import Mesh
    from models.renders.signs import SIGNS
    from models.renders.studio import Studio

    chance = np.random.default_rng(UNSEEN_SEED)
    relaxed = tuple(it for it in SIGNS if (it.fingers, it.thumb) == ("rrrr", "near"))
    choice = {"views": {"thrown": 1.0}} if kind == "thrown" else {"signs": relaxed}
    hands = rendered_hands(Mesh(), Studio(), chance, **choice)
    for number, hand in enumerate(islice(hands, 0, 2 * RENDERS[kind], 2)):
        pixels, path = hand.pixels, cache / f"{kind}-{number}.png"
        room = cv2.resize(chance.uniform(40, 220, (3, 3, 1)) + chance.normal(0, 12, 3), (480, 360))
        middle, mask = room[52:308, 112:368], pixels[..., 3:] / 255
        middle += mask * (pixels[..., :3] - middle)
        cv2.imwrite(
            str(path), (room + chance.normal(0, 2, room.shape)).clip(0, 255).astype(np.uint8)
        )
        pose = "well" if hand.poses[0] in ("ring", "tube") else hand.poses[0]
        gesture = NONE if kind == "relaxed" else pose if pose in SHAPES else ""
        count = "" if hand.count is None else str(hand.count)
        yield Photo(str(path), kind, gesture, count)
