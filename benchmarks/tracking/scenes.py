"""Hard videos made from the real clips, and how much the tracker and stock MediaPipe see."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

import cv2
import numpy as np

from benchmarks.tracking import spoiling
from benchmarks.tracking.stock import Stock
from handmorra.devices.frame import Pixels
from handmorra.devices.media.video import Video
from handmorra.tracking.tracker import Tracker

FPS = 30
FRAMES = 120
WIDTH, HEIGHT = 1280, 720
# Seconds a stroke, and the share of a frame's time for which the shutter is open.
STROKE = 0.5
SHUTTER = 0.5
# Frames for which an arriving hand is waited for.
PATIENCE = 18


@dataclass(frozen=True)
class Shot:
    pixels: Pixels
    # The left and right limits, in frame widths, of each hand that is in view.
    hands: tuple[tuple[float, float], ...] = ((0, 1),)


def clip(path: Path, start: int = 0) -> Iterator[Pixels]:
    with Video(path) as video:
        yield from (frame.pixels for frame in islice(video, start, start + FRAMES))


def _pair(clips: Path, height: int) -> Iterator[Shot]:
    """Two people, each in a panel `height` high."""
    paths = clips / "count_coderenko.mp4", clips / "poses_tfjs_asl.mp4"
    for panels in zip(*map(clip, paths), strict=True):
        frame = np.full((HEIGHT, WIDTH, 3), 120, np.uint8)
        for left, panel in zip((150, 750), panels, strict=True):
            width = height * panel.shape[1] // panel.shape[0]
            small = cv2.resize(panel, (width, height), interpolation=cv2.INTER_AREA)
            frame[HEIGHT - height :, left : left + width] = small
        yield Shot(frame, ((0, 0.5), (0.5, 1)))


def side_by_side(clips: Path) -> Iterator[Shot]:
    return _pair(clips, HEIGHT)


def small_hands(clips: Path) -> Iterator[Shot]:
    return _pair(clips, 200)


def second_hand(clips: Path) -> Iterator[Shot]:
    """One person's second hand, which appears for one second in every two."""
    for count, shot in enumerate(_pair(clips, HEIGHT)):
        is_up = count // FPS % 2 == 1
        if not is_up:
            shot.pixels[:, WIDTH // 2 :] = 120
        yield Shot(shot.pixels, ((0.5, 1),) if is_up else ())


def pumping(clips: Path) -> Iterator[Shot]:
    """A real fist, moved out of the top of the frame twice a second, with the blur of that."""
    fist = cv2.resize(next(clip(clips / "poses_dex.mp4", 267)), (640, 360))
    height = len(fist)

    def lift(t: float) -> float:
        return 0.6 * height * math.sin(math.pi * t / STROKE) ** 2

    for count in range(FRAMES):
        moments = (count + np.linspace(0, SHUTTER, 12)) / FPS
        moves = (np.array([[1, 0, 0], [0, 1, -lift(t)]]) for t in moments)
        shown = [
            cv2.warpAffine(fist, it, (640, 360), borderMode=cv2.BORDER_REPLICATE) for it in moves
        ]
        is_in_view = lift(moments.mean()) < 0.25 * height
        yield Shot(np.mean(shown, axis=0).astype(np.uint8), ((0, 1),) if is_in_view else ())


def dark_room(clips: Path) -> Iterator[Shot]:
    """Six stops under a blue screen's light, with fresh noise in each frame."""
    chance = np.random.default_rng(0)
    for pixels in clip(clips / "poses_dex.mp4", 240):
        light = spoiling.linear(pixels) * spoiling.TINTS[1] / 2**6
        yield Shot(spoiling.developed(light, 3, chance))


SCENES: tuple[tuple[Callable[[Path], Iterator[Shot]], int], ...] = (
    (side_by_side, 2),
    (small_hands, 2),
    (second_hand, 1),
    (pumping, 1),
    (dark_room, 1),
)


def report_scenes(clips: Path) -> None:
    print("\nFrames with every hand found    stock  ours")
    for scene, wanted in SCENES:
        hits = []
        with Tracker(wanted=wanted) as tracker, closing(Stock(is_video=True)) as stock:
            for count, shot in enumerate(scene(clips)):
                both = [see(shot.pixels, count / FPS) for see in (stock.hands, tracker.track)]
                places = [[hand.image[:, 0].mean() for hand in hands] for hands in both]
                if shot.hands:
                    hits.append([_has_all(shot, found) for found in places])
        shares = "  ".join(f"{share:4.0%}" for share in np.mean(hits, axis=0))
        print(f"{scene.__name__:20} of {len(hits):3}      {shares}", flush=True)


def _has_all(shot: Shot, places: list[float]) -> bool:
    return all(any(left <= x <= right for x in places) for left, right in shot.hands)


def report_arrivals(clips: Path) -> None:
    """A hand appears in the right half of a frame whose left half has been in view for a while."""
    neighbours = {"a face": "nohand_intel_man.mp4", "another hand": "poses_dex.mp4"}
    hands = list(islice(clip(clips / "poses_tfjs_asl.mp4"), PATIENCE))
    chance = np.random.default_rng(0)
    dark = [spoiling.developed(spoiling.linear(it) / 2**4, 3, chance) for it in hands]
    print("\nFrames until a hand is found, in five tries")
    with Tracker() as tracker:
        for (name, file), light in product(neighbours.items(), ("in good light", "4 stops under")):
            left = [cv2.resize(it, (640, 360)) for it in clip(clips / file)]
            right = hands if light == "in good light" else dark
            waits = [
                _wait(tracker, left[:before], left[before:], right) for before in range(20, 45, 5)
            ]
            print(f"beside {name:13} {light}:", *waits, flush=True)


def _wait(tracker: Tracker, before: list[Pixels], left: list[Pixels], right: list[Pixels]) -> str:
    tracker.forget()
    wall = np.full((360, 206, 3), 120, np.uint8)
    for count, pixels in enumerate(before):
        tracker.track(np.hstack([pixels, wall]), count / FPS)
    for count, (pixels, hand) in enumerate(zip(left, right, strict=False)):
        frame = np.hstack(
            [pixels, cv2.resize(hand, wall.shape[1::-1], interpolation=cv2.INTER_AREA)]
        )
        found = tracker.track(frame, (len(before) + count) / FPS)
        if any(it.image[:, 0].mean() * frame.shape[1] > pixels.shape[1] for it in found):
            return str(count + 1)
    return "never"
