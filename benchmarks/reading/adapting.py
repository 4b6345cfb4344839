"""Learning a hand in play without drifting, and reading new signs."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from benchmarks.reading import photo_sets
from benchmarks.reading.photo_sets import CGI, POSED, Photo
from benchmarks.reading.table import Seen, parse_folders, tally, tracked
from handmorra.errors import HandmorraError
from handmorra.games import load_game
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.calibrate.learning import Learner
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.reading import NONE

WELL, RPS = load_game("well"), load_game("rps")
# Throws that are learnt from, examples of a new sign, and how many times each is drawn.
THROWS, EXAMPLES, DRAWS = 24, 5, 10
# Photos of one pose that are tracked, at most.
MOST_PHOTOS = 40
# A source, and two of its poses that stand in for new signs.
STAND_INS = {
    "Four fingers; thumb up": (POSED, "4", "6"),
    "Letter O; letter B": ("davidlee_asl", "O", "B"),
    "Letter C; letter U": ("davidlee_asl", "C", "U"),
}


def thinned(photos: Sequence[Photo]) -> list[Photo]:
    by_pose = defaultdict(list)
    for photo in photos:
        by_pose[photo.pose].append(photo)
    return [it for each in by_pose.values() for it in each[:: -(-len(each) // MOST_PHOTOS)]]


def after_throws(seen: Sequence[Seen], corrections: int = 0) -> Reader:
    learner = Learner(WELL, None)
    for photo, hand in seen:
        if hand and (sign := played(learner.reader.read(hand))) != NONE:
            learner.learn(sign, [hand])
            if sign != photo.gesture and corrections:
                learner.correct(photo.gesture)
                corrections -= 1
    return learner.reader


def learning(
    real: list[Seen], rendered: list[Seen], posed: list[Seen], chance: Generator
) -> Iterator[tuple[str, Reader, list[Seen]]]:
    """Each situation, with a reader that has learnt in it, and the photos that it then meets."""

    def split(seen: Sequence[Seen]) -> tuple[list[Seen], list[Seen]]:
        shuffled = [seen[index] for index in chance.permutation(len(seen))]
        return shuffled[:THROWS], shuffled[THROWS:]

    for person in sorted({it.photo.person for it in real}):
        thrown, rest = split([it for it in real if it.photo.person == person])
        reader = after_throws(thrown)
        yield "The same person", reader, rest
        yield "Someone else sits down", reader, [it for it in real if it.photo.person != person]
    thrown, rest = split(rendered)
    yield "A habit is misread, and never corrected", after_throws(thrown), rest
    yield "The same, with two corrections", after_throws(thrown, 2), rest
    thrown, rest = split([it for it in posed if it.photo.gesture in RPS.signs])
    yield (
        "Poses that are no move",
        after_throws(thrown),
        [it for it in posed if it.photo.gesture == NONE],
    )


def teaching(seen: Sequence[Seen], poses: Sequence[str], chance: Generator) -> Counter[str]:
    """Only the new signs are taught. A refusal counts as all of their photos being misread."""
    game = replace(RPS, shapes=(*RPS.signs, *(f"sign {pose}" for pose in poses)))
    samples, new = {}, []
    for pose, sign in zip(poses, game.signs[len(RPS.signs) :], strict=True):
        own = [Seen(it._replace(gesture=sign), hand) for it, hand in seen if it.pose == pose]
        own = [own[index] for index in chance.permutation(len(own))]
        samples[sign] = [it.hand for it in own[:EXAMPLES] if it.hand]
        new += own[EXAMPLES:]
    usual = [it for it in seen if it.photo.gesture in RPS.signs and it.photo.pose not in poses]
    try:
        reader, refused = Reader(game, calibrate(game, samples).fit), 0
    except HandmorraError:
        reader, refused = Reader(game), 1
    rights = {
        "new right": tally(reader, new)["right"],
        "usual right": tally(reader, usual)["right"],
    }
    return Counter(rights, new=len(new), usual=len(usual), refused=refused)


def main() -> None:
    args = parse_folders(argparse.ArgumentParser(description=__doc__))
    sources = {
        source: tracked(
            f"thinned-{source}", thinned(photo_sets.of_source(args.data, source)), args.cache
        )
        for source in (CGI, *dict.fromkeys(it[0] for it in STAND_INS.values()))
    }
    real = tracked("play", photo_sets.real_play(args.play), args.cache)
    chance, stock = np.random.default_rng(0), Reader(WELL)
    tallies = defaultdict(lambda: (Counter(), Counter()))
    for _ in range(DRAWS):
        for situation, reader, met in learning(real, sources[CGI], sources[POSED], chance):
            for total, each in zip(tallies[situation], (stock, reader), strict=True):
                total.update(tally(each, met))
    print(f"| Right; wrong | Before | After {THROWS} throws |\n|---|---|---|")
    for situation, totals in tallies.items():
        cells = (f"{it['right'] / it.total():.1%}; {it['wrong'] / it.total():.1%}" for it in totals)
        print(f"| {situation} | {' | '.join(cells)} |")
    print("\n| Standing in | New signs right | Usual signs right | Refused |\n|---|---|---|---|")
    for title, (source, *poses) in STAND_INS.items():
        total = sum((teaching(sources[source], poses, chance) for _ in range(DRAWS)), Counter())
        cells = (f"{total[f'{it} right'] / total[it]:.1%}" for it in ("new", "usual"))
        print(f"| {title} | {' | '.join(cells)} | {total['refused']} of {DRAWS} |")


if __name__ == "__main__":
    main()
