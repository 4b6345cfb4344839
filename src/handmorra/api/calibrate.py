"""A player's hands from a folder of photos or videos, with a folder inside for each sign."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from handmorra.devices.frame import light_of
from handmorra.devices.media.files import kind_of
from handmorra.devices.media.pictures import read_picture
from handmorra.devices.media.video import VideoFile
from handmorra.errors import HandmorraError, Warn, cause_of
from handmorra.folders import list_files
from handmorra.games import Game
from handmorra.games.shapes import identity_of
from handmorra.hands.advice import DIM, advise
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.reasons import Advice
from handmorra.tracking.tracker import Tracker

# Seconds between the frames that are tracked. Closer ones show the same view again.
FRAME_GAP = 0.06


@dataclass(frozen=True)
class _View:
    hand: Hand | None
    light: float


def files_by_sign(game: Game, folder: Path, warn: Warn) -> dict[str, list[Path]]:
    """The pictures and videos of each sign that has any."""
    try:
        if folder.exists() and not folder.is_dir():
            raise HandmorraError(f"{folder} is a file. {_layout(game)}")
        next(folder.iterdir(), None)
    except OSError as error:
        raise HandmorraError(f"Cannot read {folder}: {cause_of(error)}. {_layout(game)}") from None
    files: dict[str, list[Path]] = {}
    signs, others = {identity_of(sign): sign for sign in game.signs}, set()
    for file in list_files(folder):
        if kind_of(file) not in ("picture", "video") and os.access(file, os.R_OK):
            continue
        name = file.relative_to(folder).parts[0]
        if sign := signs.get(identity_of(name)):
            files.setdefault(sign, []).append(file)
        else:
            others.add(name)
    if not files:
        raise HandmorraError(f"{folder} has no picture or video of a sign. {_layout(game)}")
    if others:
        first, more = min(others), len(others) - 1
        also, known = f" and {more} more" if more else "", ", ".join(game.signs)
        warn(f"Left out {folder / first}{also}: the signs of {game.name} are {known}.")
    return files


def gather_hands(
    files: Mapping[str, list[Path]], tracker: Tracker, warn: Warn, report: Warn
) -> dict[str, list[Hand]]:
    """The playing hands of each sign. A file that cannot be read goes to `report`."""
    hands: dict[str, list[Hand]] = {}
    for sign, paths in files.items():
        views: list[_View] = []
        for path in paths:
            try:
                seen = list(_views(path, tracker, warn))
            except HandmorraError as error:
                report(str(error))
                continue
            if not any(view.hand for view in seen):
                warn(f"No hand was found in {path}, so it was left out.")
            views += seen
        hands[sign] = [view.hand for view in views if view.hand]
        if 2 * sum(view.light < DIM for view in views) > len(views):
            warn(f"The pictures in {sign}/ are dark. More light would read better.")
        small = [hand for hand in hands[sign] if advise(hand, None) is Advice.COME_CLOSER]
        if 2 * len(small) > len(hands[sign]):
            warn(f"The hand in {sign}/ is small. A closer one would read better.")
    return hands


def _views(path: Path, tracker: Tracker, warn: Warn) -> Iterator[_View]:
    if kind_of(path) != "video":
        pixels = read_picture(path)
        yield _View(next(iter(tracker.find(pixels)), None), light_of(pixels))
        return
    tracker.forget()
    playing, due = PlayingHands(1), 0.0
    with closing(VideoFile(path)) as video:
        for frame in video.frames():
            if frame.t >= due:
                due = frame.t + FRAME_GAP
                (hand,) = playing.follow(frame.t, tracker.track(frame.pixels, frame.t), False)
                yield _View(hand, light_of(frame.pixels))
        if video.warning:
            warn(video.warning)


def _layout(game: Game) -> str:
    signs = ", ".join(game.signs)
    return f"Give a folder with a folder inside for any of {signs}, or another --game."
