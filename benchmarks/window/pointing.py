"""Whether real hands that are not pointing at anything press something.

The clips go through the tracker, as filmed, mirrored, moved and at half speed, into the pointer.
The whole screen is one button, which is harder than any real screen.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path

from pygame import FRect

from handmorra.devices.media.video import Video
from handmorra.live.equipment import TrackedFrame, track
from handmorra.tracking.tracker import Tracker
from handmorra.ui.kit.inputs import Control, Inputs
from handmorra.ui.pointer import Pointer

SCREEN = FRect(0, 0, 1280, 720)
# Frame heights by which the hands are moved down, and how many times slower they are played.
SHIFTS, SLOWINGS = (0.0, 0.2), (1, 2)


def variants(frames: Sequence[TrackedFrame]) -> Iterator[tuple[int, list[TrackedFrame]]]:
    for flip, shift, slowing in product((0, 1), SHIFTS, SLOWINGS):
        scale, offset = (1 - 2 * flip, 1, 1), (flip, shift, 0)
        yield (
            slowing,
            [
                replace(
                    frame,
                    t=frame.t * slowing,
                    hands=tuple(replace(it, image=it.image * scale + offset) for it in frame.hands),
                )
                for frame in frames
            ],
        )


def presses(frames: Sequence[TrackedFrame]) -> int:
    """The frames are played twice over, so that the hand also jumps from the end to the start."""
    pointer, controls = Pointer(), Inputs(lambda action, is_press: None)
    controls.add("everything", Control(SCREEN))
    again = [replace(frame, t=frame.t + frames[-1].t + 0.03) for frame in frames]
    return sum(pointer.follow(frame, SCREEN, controls, None) for frame in (*frames, *again))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    seconds, pressed = dict.fromkeys(SLOWINGS, 0.0), dict.fromkeys(SLOWINGS, 0)
    for path in sorted((parser.parse_args().data / "clips").glob("*.mp4")):
        with closing(Tracker()) as tracker, closing(Video(path)) as video:
            tracked = [track(tracker, frame) for frame in video]
        for slowing, frames in variants(tracked):
            seconds[slowing] += 2 * frames[-1].t
            pressed[slowing] += presses(frames)
    for slowing in SLOWINGS:
        print(
            f"At 1/{slowing} speed: {pressed[slowing]} presses in {seconds[slowing] / 60:.0f} min"
        )


if __name__ == "__main__":
    main()
