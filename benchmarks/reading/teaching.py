"""Teaching one sign alone: what it mends, what it takes from other poses, and what is refused."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from numpy.random import Generator

from benchmarks.reading import photo_sets
from benchmarks.reading.adapting import thinned
from benchmarks.reading.photo_sets import CGI, POSED
from benchmarks.reading.table import WELL, parse_folders, tracked
from handmorra.hands.calibrate.calibration import LookalikeError, teach
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE

# Each throw is one photo, which stands for so many frames. Each sign is taught so many times.
THROWS, FRAMES, DRAWS = 4, 4, 4
ROWS = (
    "Other photos of the sign, misread",
    "Other signs, read as it",
    "Poses that are no move, read as it",
    "Refused, with photos of the sign",
    "Refused, with photos of another sign",
)


def trials(hands: Mapping[str, Sequence[Hand]], chance: Generator) -> Counter[tuple[str, str]]:
    """For one person, by row: the cases `of` which so many failed `before` and `after`."""
    counts = Counter[tuple[str, str]]()
    for sign, shown, _ in product(WELL.signs, sorted(hands.keys() - {NONE}), range(DRAWS)):
        own = [hands[shown][index] for index in chance.permutation(len(hands[shown]))]
        row = ROWS[3] if sign == shown else ROWS[4]
        counts[row, "of"] += 1
        try:
            fit = teach(WELL, sign, [it for it in own[:THROWS] for _ in range(FRAMES)], HandFit())
        except LookalikeError:
            counts[row, "after"] += 1
            continue
        for pose, met in {**hands, sign: own[THROWS:]}.items() if sign == shown else ():
            row = ROWS[0] if pose == sign else ROWS[2] if pose == NONE else ROWS[1]
            counts[row, "of"] += len(met)
            for when, reader in (("before", Reader(WELL)), ("after", Reader(WELL, fit))):
                as_sign = [played(it) == sign for it in reader.read_all(met)]
                counts[row, when] += as_sign.count(pose != sign)
    return counts


def main() -> None:
    args = parse_folders(argparse.ArgumentParser(description=__doc__))
    seen = tracked("play", photo_sets.real_play(args.play), args.cache)
    for source in (CGI, POSED):
        photos = thinned(photo_sets.of_source(args.data, source))
        seen += tracked(f"thinned-{source}", photos, args.cache)
    people = defaultdict(lambda: defaultdict(list))
    for photo, hand in seen:
        if hand and photo.gesture:
            people[photo.person][photo.gesture].append(hand)
    chance = np.random.default_rng(0)
    counts = sum((trials(hands, chance) for hands in people.values()), Counter())
    print("| One sign is taught | Cases | Before | After |\n|---|---|---|---|")
    for row in ROWS:
        before, after = (f"{counts[row, it] / counts[row, 'of']:.1%}" for it in ("before", "after"))
        print(f"| {row} | {counts[row, 'of']} | {before * (row in ROWS[:3])} | {after} |")


if __name__ == "__main__":
    main()
