"""Every figure of reading, beside those of release 1.0.0. The slow answers are cached."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.reading import photo_sets
from benchmarks.reading.photo_sets import Photo
from benchmarks.tracking import trembling
from handmorra.devices.media.pictures import read_picture
from handmorra.hands.reading import NONE

ROOT = Path(__file__).resolve().parents[2]
# One photo in so many is posed for, and thrown on video.
POSED_STRIDE, LIVE_STRIDE = 2, 3
# Beats that any clip with no hand lasts, at most.
EMPTY_BEATS = 100

# A photo's label, and what it was read as.
Pairs = list[tuple[str, str]]


class Release:
    """A checkout, asked in processes of its own."""

    def __init__(self, root: Path, answers: Path) -> None:
        self._root, self._answers = root.resolve(), answers
        answers.mkdir(parents=True, exist_ok=True)

    def stills(self, name: str, photos: Sequence[Photo]) -> Iterator[tuple[list[Photo], Any]]:
        for person, own in _by_person(photos):
            asked = [photo._asdict() for photo in own]
            yield own, self._cached(f"{name}-{person}", self._probe, "stills", asked)

    def live(self, name: str, photos: Sequence[Photo]) -> Pairs:
        """One match for each person, who throws their photos in a random order."""
        pairs = []
        for person, own in _by_person(photos):
            thrown = [own[it] for it in np.random.default_rng(0).permutation(len(own))]
            moves = self._cached(f"live-{name}-{person}", self._play, f"{name}-{person}", thrown)
            pairs += [(it.gesture, move or NONE) for it, move in zip(thrown, moves, strict=True)]
        return pairs

    def throws_in(self, clip: Path) -> int:
        source = self._root / "src"
        moves = self._cached(clip.stem, trembling.moves_played, clip, EMPTY_BEATS, source)
        return sum(map(bool, moves))

    def frames(self, clips: Path) -> list[float]:
        return self._cached("frames", self._probe, "frames", str(clips.resolve()))

    def _play(self, name: str, photos: Sequence[Photo]) -> list[str | None]:
        video = self._answers.parent / f"{name}.mp4"
        if not video.exists():
            pictures = (read_picture(Path(photo.path)) for photo in photos)
            trembling.write_video(video.with_stem("partial"), trembling.trembling_frames(pictures))
            video.with_stem("partial").rename(video)
        return trembling.moves_played(video, len(photos), self._root / "src")

    def _probe(self, kind: str, asked: object) -> Any:
        command = [sys.executable, "-P", Path(__file__).with_name("probe.py"), kind]
        path = os.pathsep.join(map(str, (self._root / "src", self._root)))
        with tempfile.TemporaryDirectory() as home:
            given = os.environ | {"PYTHONPATH": path, "HANDMORRA_HOME": home}
            text = json.dumps(asked).encode()
            return json.loads(
                subprocess.check_output(command, input=text, cwd=self._root, env=given)
            )

    def _cached(self, name: str, measure: Callable[..., Any], *arguments: object) -> Any:
        path = self._answers / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps(measure(*arguments)), "utf-8")
        return json.loads(path.read_bytes())


def figures(release: Release, data: Path, play: Path, cache: Path) -> Iterator[tuple[str, str]]:
    real, hard = photo_sets.real_play(play), photo_sets.hard_light(data, cache)
    sets = {
        "play": real,
        "hard": hard,
        "posed": photo_sets.of_source(data, photo_sets.POSED)[::POSED_STRIDE],
        "rendered": photo_sets.of_source(data, photo_sets.RENDERED),
        "empty": photo_sets.no_hand(data, cache),
    }
    read = {name: list(release.stills(name, photos)) for name, photos in sets.items()}
    yield _right("Real play, live path", release.live("play", real[::LIVE_STRIDE]))
    yield _right("Real play, stills", _pairs(read["play"]))
    yield _right("Dark skin in hard light, live path", release.live("hard", hard[::LIVE_STRIDE]))
    yield _right("Dark skin in hard light, stills", _pairs(read["hard"]))
    yield _right("Posed shapes and other poses", _pairs(read["posed"]))
    yield _right("Rendered hands with loose fists", _pairs(read["rendered"]))
    yield _right("Finger counts", _pairs(read["posed"], "fingers"))
    ghosts = [seen != NONE for _, seen in _pairs(read["empty"])]
    yield f"Shapes seen in {len(ghosts)} pictures with no hand", str(sum(ghosts))
    clips = sorted((data / "clips").glob("nohand_*.mp4"))
    yield "Throws in the clips with no hand", str(sum(map(release.throws_in, clips)))
    for title, name, label in (
        ("real play", "play", "gesture"),
        ("hard light", "hard", "gesture"),
        ("rendered hands", "rendered", "gesture"),
        ("posed shapes and other poses", "posed", "gesture"),
        ("finger counts", "posed", "fingers"),
    ):
        before, after = (_shares(_calibrated(read[name], label, it)) for it in (False, True))
        changes = f"{1 - before[0]:.1%} to {1 - after[0]:.1%}; {before[1]:.1%} to {after[1]:.1%}"
        yield f"Calibrating, {title}: errors; wrong", changes
    ratios = release.frames(data / "clips")
    yield "CPU a frame, against the stock loop", f"{min(ratios):.2f} to {max(ratios):.2f}"
    ours, stock = np.sum([answer["seconds"] for _, answer in read["play"]], axis=0)
    yield "CPU for a photo of real play, against one stock search", f"{ours / stock:.1f} times"


def _by_person(photos: Sequence[Photo]) -> list[tuple[str, list[Photo]]]:
    return [(person, list(own)) for person, own in groupby(photos, lambda it: it.person)]


def _pairs(answers: Sequence[tuple[list[Photo], Any]], label: str = "gesture") -> Pairs:
    return [
        (getattr(photo, label), seen)
        for photos, answer in answers
        for photo, seen in zip(photos, answer[label]["plain"], strict=True)
        if getattr(photo, label)
    ]


def _calibrated(answers: Sequence[tuple[list[Photo], Any]], label: str, is_after: bool) -> Pairs:
    """Of every draw, the photos that were not its examples."""
    return [
        (getattr(photo, label), after if is_after else before)
        for photos, answer in answers
        for draw in answer[label]["calibrated"]
        for photo, before, after in zip(photos, answer[label]["plain"], draw, strict=True)
        if after and getattr(photo, label)
    ]


def _shares(pairs: Pairs) -> tuple[float, float]:
    """Read right, and read as a wrong move."""
    right = sum(label == seen for label, seen in pairs)
    return right / len(pairs), sum(seen not in (label, NONE) for label, seen in pairs) / len(pairs)


def _right(title: str, pairs: Pairs) -> tuple[str, str]:
    return f"{title} ({len(pairs)}): right; wrong", "{:.1%}; {:.1%}".format(*_shares(pairs))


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
    return args


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="DIR", help="a checkout of release 1.0.0")
    parser.add_argument("--resume", action="store_true", help="keep this checkout's answers too")
    args = parse_folders(parser)
    if not args.resume:
        shutil.rmtree(args.cache / "now", ignore_errors=True)
    releases = {"1.0.0": args.peer, "now": ROOT} if args.peer else {"now": ROOT}
    columns = [
        figures(Release(root, args.cache / name), args.data, args.play, args.cache)
        for name, root in releases.items()
    ]
    print(f"| Measure | {' | '.join(releases)} |\n|---|{'---|' * len(releases)}")
    for cells in zip(*columns, strict=True):
        print(f"| {cells[0][0]} | {' | '.join(figure for _, figure in cells)} |", flush=True)


if __name__ == "__main__":
    main()
